#ifndef DERIVCHECK_PARSE_INDENTATION_H_
#define DERIVCHECK_PARSE_INDENTATION_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/source_file.h"

// Lines and their indentation, which guide error recovery.
namespace derivcheck {

// The line that contains `offset`, without its line end.
Span FindLineSpan(std::string_view text, uint32_t offset);

// The width of the blanks directly before `offset`.
uint32_t MeasureIndentation(std::string_view text, uint32_t offset);

// The end of the lines after `header` that are indented further than its first line.
uint32_t FindIndentedBlockEnd(std::string_view text, Span header);

// The start of the code of the last line before that of `offset` which is not indented further than
// `offset`, which must be the start of its line's code. The search stops at `min_offset`.
std::optional<uint32_t> FindIndentedBlockHeader(std::string_view text, uint32_t offset,
                                                uint32_t min_offset);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_INDENTATION_H_

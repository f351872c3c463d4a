#ifndef DERIVCHECK_PARSE_MALFORMED_CODE_H_
#define DERIVCHECK_PARSE_MALFORMED_CODE_H_

#include <cstdint>
#include <vector>

#include "ast/parsed_file.h"

// Near a syntax error, the tree may not be what the author meant: a name may be truncated, and
// members may have lost their type. These functions find that code by lines and indentation, and
// record in the parsed `file` what it may declare, so that no error is reported from its absence.
namespace derivcheck {

// Handles the line of each of `error_offsets`, with the lines that are indented below it.
void RecordMalformedLines(std::vector<uint32_t> error_offsets, ParsedFile& file);

// Handles the code that the unclosed comment or multi-line literal at `token` has swallowed.
void RecordUnclosedText(Span token, ParsedFile& file);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_MALFORMED_CODE_H_

#ifndef DERIVCHECK_PARSE_BODY_SKIPPER_H_
#define DERIVCHECK_PARSE_BODY_SKIPPER_H_

#include <cstdint>
#include <string_view>

#include "base/source_file.h"

// Skips code without tokenizing it. `text` is the whole text of a SourceFile.
namespace derivcheck {

struct SkipResult {
  // If true, `end` is just past the closing bracket. Otherwise it is the offset of a construct that
  // needs the parser, of a syntax error or of an exceeded limit.
  bool is_closed = false;
  uint32_t end = 0;
};

// Skips from the bracket at `open` to its match. Stops at a differentiation attribute, at a type
// declaration with an inheritance clause, and at an interpolation that may contain either.
SkipResult SkipCodeBlock(std::string_view text, uint32_t open);

// Skips from the bracket at `open` to its match, regardless of the contents.
SkipResult SkipBalancedBrackets(std::string_view text, uint32_t open);

// Whether `span` contains a differentiation attribute, even in a comment.
bool MentionsDifferentiation(std::string_view text, Span span);

// The offset of the next `#name` outside comments and literals, or else the size of the text.
uint32_t SkipToPound(std::string_view text, uint32_t from);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_BODY_SKIPPER_H_

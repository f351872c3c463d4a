#ifndef DERIVCHECK_PARSE_SCAN_H_
#define DERIVCHECK_PARSE_SCAN_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/source_file.h"

// Finds the ends of comments and literals, for the lexer and the body skipper. `text` is the whole
// text of a SourceFile, and `at` points into it.
namespace derivcheck {

struct ScanResult {
  enum class Status : uint8_t {
    kClosed,
    kAbsent,  // No comment or literal begins here; `end` is past the bytes that were examined.
    kUnclosed,
    kTooDeep,
  };

  const char* end;
  Status status = Status::kClosed;
  bool may_declare = false;  // An interpolation contains a brace or an attribute.
};

// The line end, or the end of the text.
const char* FindLineEnd(std::string_view text, const char* at);

// At `/`, `/` and a backtick.
ScanResult ScanComment(std::string_view text, const char* at);
ScanResult ScanBareRegex(std::string_view text, const char* at);
ScanResult ScanBackticks(const char* at);
// At `"` or `#`: a string, raw or not, or a regex between `#/` and `/#`.
ScanResult ScanDelimitedLiteral(std::string_view text, const char* at, int depth = 0);

// The parentheses of each interpolation in the string at `at`.
std::vector<Span> FindInterpolations(std::string_view text, const char* at);

// Whichever of the above begins at `at`.
ScanResult ScanCommentOrLiteral(std::string_view text, const char* at, int depth = 0);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_SCAN_H_

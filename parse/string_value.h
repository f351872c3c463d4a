#ifndef DERIVCHECK_PARSE_STRING_VALUE_H_
#define DERIVCHECK_PARSE_STRING_VALUE_H_

#include <string>
#include <vector>

#include "base/source_file.h"

namespace derivcheck {

// The decoded text of the string literal at `literal`, split at each interpolation.
std::vector<std::string> DecodeStringSegments(const SourceFile& source, Span literal);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_STRING_VALUE_H_

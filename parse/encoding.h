#ifndef DERIVCHECK_PARSE_ENCODING_H_
#define DERIVCHECK_PARSE_ENCODING_H_

#include <optional>

#include "base/source_file.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

// The error for a file in UTF-16 or UTF-32, which cannot be parsed.
std::optional<Diagnostic> DiagnoseWideEncoding(const SourceFile& source);

// The error for the first byte that is not UTF-8. Swift rejects one even in a comment.
std::optional<Diagnostic> DiagnoseInvalidUtf8(const SourceFile& source);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_ENCODING_H_

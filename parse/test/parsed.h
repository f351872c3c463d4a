#ifndef DERIVCHECK_PARSE_TEST_PARSED_H_
#define DERIVCHECK_PARSE_TEST_PARSED_H_

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "parse/parse.h"
#include "parse/test/outline.h"

namespace derivcheck {

// Source text with its tree.
struct ParsedSource {
  explicit ParsedSource(std::string text, const Conditions& conditions = {})
      : source("test.swift", std::move(text)), file(Parse(source, conditions)) {}

  // Each diagnostic as `line:column code`.
  std::string FormatDiagnostics() const {
    return absl::StrJoin(
        file->diagnostics, ", ", [this](std::string* out, const Diagnostic& found) {
          const Position at = source.GetPosition(found.location.span.begin);
          absl::StrAppend(out, at.line, ":", at.column, " ", Describe(found.code).code);
        });
  }

  SourceFile source;
  std::unique_ptr<ParsedFile> file;
};

// The outline of the declarations, followed by any errors.
inline std::string ParseToOutline(std::string text, const Conditions& conditions = {}) {
  const ParsedSource parsed(std::move(text), conditions);
  const std::string reports = parsed.FormatDiagnostics();
  return absl::StrCat(FormatOutline(*parsed.file),
                      parsed.file->has_parse_error ? " | file-error" : "",
                      reports.empty() ? "" : " | ", reports);
}

inline std::string Repeat(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

// Source text and its expected result.
struct Example {
  std::string source;
  std::string_view expected;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_TEST_PARSED_H_

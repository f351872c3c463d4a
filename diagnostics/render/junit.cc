#include <map>

#include "absl/strings/str_replace.h"
#include "diagnostics/render/render.h"
#include "diagnostics/render/unicode.h"

namespace derivcheck {
namespace {

// `text` must come from MakePrintable(), which leaves only two code points that XML forbids.
std::string EscapeXml(std::string_view text) {
  return absl::StrReplaceAll(text, {{"&", "&amp;"},
                                    {"<", "&lt;"},
                                    {">", "&gt;"},
                                    {"\"", "&quot;"},
                                    {"\xEF\xBF\xBE", kReplacementCharacter},
                                    {"\xEF\xBF\xBF", kReplacementCharacter}});
}

struct TestCase {
  const Diagnostic* first_error = nullptr;
  std::string errors;
  std::string others;
};

void AppendTestCase(std::string& out, std::string_view path, const TestCase& test_case) {
  const std::string name = EscapeXml(MakePrintable(path));
  absl::StrAppend(&out, R"(    <testcase classname="derivcheck" name=")", name, R"(" file=")", name,
                  "\">\n");
  if (const Diagnostic* error = test_case.first_error) {
    absl::StrAppend(&out, R"(      <failure type=")", Describe(error->code).code, R"(" message=")",
                    EscapeXml(MakePrintable(error->message)), "\">", EscapeXml(test_case.errors),
                    "</failure>\n");
  }
  if (!test_case.others.empty()) {
    absl::StrAppend(&out, "      <system-out>", EscapeXml(test_case.others), "</system-out>\n");
  }
  out += "    </testcase>\n";
}

}  // namespace

std::string RenderJUnit(const Report& report, std::span<const std::string> files) {
  std::map<std::string_view, TestCase> test_cases;
  for (const std::string& file : files) test_cases.try_emplace(file);
  int failures = 0;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    TestCase& test_case = test_cases[diagnostic.location.file->path()];
    const bool is_error = diagnostic.severity == Severity::kError;
    (is_error ? test_case.errors : test_case.others) += RenderDiagnostic(diagnostic);
    if (is_error && test_case.first_error == nullptr) {
      test_case.first_error = &diagnostic;
      ++failures;
    }
  }
  std::string out = absl::StrCat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n",
                                 R"(  <testsuite name="derivcheck" tests=")", test_cases.size(),
                                 R"(" failures=")", failures, "\" errors=\"0\">\n");
  for (const auto& [path, test_case] : test_cases) AppendTestCase(out, path, test_case);
  absl::StrAppend(&out, "    <system-out>", RenderSummary(report.summary),
                  "</system-out>\n  </testsuite>\n</testsuites>\n");
  return out;
}

}  // namespace derivcheck

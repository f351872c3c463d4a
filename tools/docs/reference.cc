// Prints docs/diagnostics.md.

#include <cstdio>
#include <vector>

#include "absl/strings/str_replace.h"
#include "diagnostics/pages.h"
#include "diagnostics/report.h"

namespace derivcheck {
namespace {

constexpr std::string_view kIntroduction = R"(# Diagnostics

<!-- Made from diagnostics/ by: ./bazel run //tools/docs:reference > docs/diagnostics.md -->

`derivcheck explain CODE` prints any of these pages. In an example, a comment such as `// Lib/a.swift`
starts a file, and `// options:` gives the flags for `derivcheck check`.

)";

std::string RenderReference() {
  std::string index = "| Code | Severity | Also from `swiftc` |\n|---|---|---|\n";
  std::string pages;
  for (const Code code : GetSortedCodes()) {
    const Descriptor& descriptor = Describe(code);
    absl::StrAppend(&index, "| [`", descriptor.code, "`](#", descriptor.code, ") | ",
                    GetSeverityName(descriptor.severity), " | ",
                    descriptor.compiler_id.empty() ? "no" : "yes", " |\n");
    absl::StrAppend(&pages, "\n## ", descriptor.code, "\n\n", DescribeSeverity(code), "\n\n",
                    GetPage(code));
  }
  // A terminal shows a path better than a link.
  absl::StrReplaceAll({{"docs/gradcheck.md", "[Numerical checks](gradcheck.md)"},
                       {"docs/hazards.md", "[Hazards](hazards.md)"},
                       {"docs/limits.md", "[Limits](limits.md)"},
                       {"docs/projects.md", "[Projects](projects.md)"}},
                      &pages);
  return absl::StrCat(kIntroduction, index, pages);
}

}  // namespace
}  // namespace derivcheck

int main() { return std::fputs(derivcheck::RenderReference().c_str(), stdout) < 0; }

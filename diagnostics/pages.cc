#include "diagnostics/pages.h"

#include "absl/strings/str_replace.h"

namespace derivcheck {

std::string_view GetPage(Code code) {
  const std::string heading = absl::StrCat("\n## ", Describe(code).code, "\n\n");
  std::string_view page = internal::kPagesText;
  const size_t start = page.find(heading);
  if (start == std::string_view::npos) return {};
  page.remove_prefix(start + heading.size());
  return page.substr(0, page.find("\n## "));
}

std::string GetPageIntroduction(Code code) {
  const std::string_view page = GetPage(code);
  return absl::StrReplaceAll(page.substr(0, page.find("\n\n")), {{"\n", " "}});
}

std::string GetPageSummary(Code code) {
  const std::string introduction = GetPageIntroduction(code);
  const size_t period = introduction.find(". ");
  return period == std::string::npos ? introduction : introduction.substr(0, period + 1);
}

std::string DescribeSeverity(Code code) {
  constexpr std::string_view kSeverities[] = {"An error", "A warning", "A note"};
  const Descriptor& descriptor = Describe(code);
  const std::string_view severity = kSeverities[static_cast<size_t>(descriptor.severity)];
  if (descriptor.compiler_id.empty()) return absl::StrCat(severity, " of derivcheck's own.");
  return absl::StrCat(severity, " that `swiftc` gives too, usually as `", descriptor.compiler_id,
                      "`.");
}

}  // namespace derivcheck

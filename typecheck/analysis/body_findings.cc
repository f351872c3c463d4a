#include "typecheck/analysis/body_findings.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <tuple>
#include <utility>

namespace derivcheck {
namespace {

// Most comparisons are within one file, and need no path.
std::strong_ordering CompareLocations(const Location& a, const Location& b) {
  return a.file == b.file ? a.span.begin <=> b.span.begin : a.file->path() <=> b.file->path();
}

std::strong_ordering CompareCauses(const Diagnostic& a, const Diagnostic& b) {
  const std::strong_ordering order = CompareLocations(a.location, b.location);
  if (order != 0) return order;
  // Several properties of one memberwise initializer fail at one location.
  const bool is_distinguished_by_message =
      a.code >= Code::kTangentMemberMissing && a.code <= Code::kActivePropertyWithoutTangent;
  if (a.code != b.code || !is_distinguished_by_message) return a.code <=> b.code;
  return a.message <=> b.message;
}

}  // namespace

BodyFindings MergeBodyFindings(std::vector<BodyFindings> parts) {
  using Finding = BodyFindings::Finding;
  using CheckedBody = BodyFindings::CheckedBody;
  BodyFindings merged;
  for (BodyFindings& part : parts) {
    std::ranges::move(part.findings, std::back_inserter(merged.findings));
    std::ranges::move(part.bodies, std::back_inserter(merged.bodies));
  }

  std::ranges::stable_sort(merged.findings, [](const Finding& a, const Finding& b) {
    const std::strong_ordering order = CompareCauses(a.diagnostic, b.diagnostic);
    return (order != 0 ? order : CompareLocations(a.root, b.root)) < 0;
  });
  const auto repeated_findings =
      std::ranges::unique(merged.findings, [](const Finding& a, const Finding& b) {
        return CompareCauses(a.diagnostic, b.diagnostic) == 0;
      });
  merged.findings.erase(repeated_findings.begin(), repeated_findings.end());

  // A body is unverified if any of its tasks is.
  std::ranges::stable_sort(merged.bodies, [](const CheckedBody& a, const CheckedBody& b) {
    std::strong_ordering order = CompareLocations(a.location, b.location);
    if (order == 0) order = (a.unknown_reason == nullptr) <=> (b.unknown_reason == nullptr);
    return (order != 0 ? order : CompareLocations(a.root, b.root)) < 0;
  });
  const auto repeated_bodies =
      std::ranges::unique(merged.bodies, [](const CheckedBody& a, const CheckedBody& b) {
        return CompareLocations(a.location, b.location) == 0;
      });
  merged.bodies.erase(repeated_bodies.begin(), repeated_bodies.end());
  return merged;
}

}  // namespace derivcheck

#include "diagnostics/diagnostic.h"

#include "absl/strings/substitute.h"
#include "base/edit_distance.h"
#include "base/limits.h"

namespace derivcheck {

std::optional<Code> FindCode(std::string_view code) {
  const Descriptor* found = std::ranges::find(kDescriptors, code, &Descriptor::code);
  if (found == std::end(kDescriptors)) return std::nullopt;
  return static_cast<Code>(found - kDescriptors);
}

std::string_view FindClosestCode(std::string_view name) {
  std::vector<std::string_view> codes;
  for (const Descriptor& descriptor : kDescriptors) codes.push_back(descriptor.code);
  return FindClosestMatch(name, codes);
}

std::vector<Code> GetSortedCodes() {
  std::vector<Code> codes(std::size(kDescriptors));
  for (size_t i = 0; i < codes.size(); ++i) codes[i] = static_cast<Code>(i);
  std::ranges::sort(codes, {}, [](Code code) { return Describe(code).code; });
  return codes;
}

void TruncateMessage(std::string& message) {
  if (message.size() <= kMaxMessageBytes) return;
  const auto find_code_point_start = [&](size_t offset) {
    for (int i = 0; i < 3 && (message[offset] & 0xC0) == 0x80; ++i) --offset;
    return offset;
  };
  constexpr size_t kKeptBytes = kMaxMessageBytes / 4;
  const std::string_view whole = message;
  message = absl::StrCat(whole.substr(0, find_code_point_start(kKeptBytes)),
                         " [cut: past the limit of ", kMaxMessageBytes, " bytes] ",
                         whole.substr(find_code_point_start(whole.size() - kKeptBytes)));
}

Diagnostic internal::Format(Code code, Location location,
                            std::initializer_list<std::string_view> arguments) {
  const Descriptor& descriptor = Describe(code);
  Diagnostic diagnostic{code, descriptor.severity, descriptor.compiler_id, location};
  absl::substitute_internal::SubstituteAndAppendArray(&diagnostic.message, descriptor.format,
                                                      arguments.begin(), arguments.size());
  TruncateMessage(diagnostic.message);
  return diagnostic;
}

}  // namespace derivcheck

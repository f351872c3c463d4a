#ifndef DERIVCHECK_DIAGNOSTICS_DIAGNOSTIC_H_
#define DERIVCHECK_DIAGNOSTICS_DIAGNOSTIC_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/source_file.h"

namespace derivcheck {

enum class Severity : uint8_t { kError, kWarning, kNote };

enum class Code : uint8_t {
#define DIAGNOSTIC(name, ...) k##name,
#include "diagnostics/registry/all.def"
};

struct Descriptor {
  std::string_view code;
  Severity severity;
  std::string_view compiler_id;  // Empty for a diagnostic that the compiler does not give.
  std::string_view format;
};

// The registry, indexed by Code.
inline constexpr Descriptor kDescriptors[] = {
#define DIAGNOSTIC(name, code, severity, compiler_id, format) \
  {code, Severity::severity, compiler_id, format},
#include "diagnostics/registry/all.def"
};

constexpr const Descriptor& Describe(Code code) { return kDescriptors[static_cast<size_t>(code)]; }
std::optional<Code> FindCode(std::string_view code);
// Returns the code whose name has the smallest edit distance from `name`.
std::string_view FindClosestCode(std::string_view name);
// Returns all codes in alphabetical order.
std::vector<Code> GetSortedCodes();

// The only errors that an ignore comment can suppress, for a deliberately inexact derivative.
inline constexpr Code kGradcheckCodes[] = {Code::kWrongGradient, Code::kWrongValue,
                                           Code::kDerivativeTrap};
constexpr bool IsGradcheckCode(Code code) { return std::ranges::count(kGradcheckCodes, code) > 0; }

struct Edit {
  Location location;  // An empty span inserts.
  std::string text;   // Uses "\n" until NormalizeEdits() converts it.
};

enum class Applicability : uint8_t {
  kSafe,    // Keeps every value and gradient, even if the checker saw only part of the project.
  kUnsafe,  // May change an interface, or which code runs.
  kDisplayOnly,  // A guess at the intent, or incomplete. `--fix` never applies it.
};

struct Fix {
  std::string title;
  Applicability applicability = Applicability::kSafe;
  std::vector<Edit> edits;
};

struct Note {
  Location location;  // Has no file if the note refers to no location in the user's code.
  std::string message;
};

struct Diagnostic {
  Code code;
  Severity severity;
  std::string_view compiler_id;
  Location location;
  std::string message;
  std::string expected_type;  // Set only for a type mismatch.
  std::vector<Note> notes;
  std::vector<Fix> fixes;  // Alternatives, the best first.
};

// Removes the middle of `message` if it exceeds kMaxMessageBytes.
void TruncateMessage(std::string& message);

namespace internal {

consteval size_t CountPlaceholders(std::string_view format) {
  size_t count = 0;
  for (size_t i = 0; i + 1 < format.size(); ++i) {
    if (format[i] == '$') count = std::max(count, static_cast<size_t>(format[i + 1] - '0') + 1);
  }
  return count;
}

Diagnostic Format(Code code, Location location, std::initializer_list<std::string_view> arguments);

}  // namespace internal

// Makes a diagnostic from its registry entry. The arguments are strings or numbers.
template <Code code, typename... Arguments>
Diagnostic Diagnose(Location location, const Arguments&... arguments) {
  static_assert(sizeof...(Arguments) == internal::CountPlaceholders(Describe(code).format));
  return internal::Format(code, location, {absl::AlphaNum(arguments).Piece()...});
}

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_DIAGNOSTIC_H_

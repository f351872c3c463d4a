#include "parse/platform.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>

#include "absl/strings/str_cat.h"
#include "parse/attribute_names.h"

namespace derivcheck {
namespace {

struct Feature {
  Name name;
  Version compiler;
  int language_mode;
};

constexpr Feature kFeatures[] = {
#include "parse/features.def"
};
static_assert(std::ranges::is_sorted(kFeatures, {}, &Feature::name));

constexpr Version kLatestPatches[] = {{5, 8, 1}, {5, 9, 2}, {5, 10, 1}, {6, 0, 3},
                                      {6, 1, 3}, {6, 2, 4}, {6, 3, 1}};

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

bool HasFeature(const Conditions& conditions, Name name) {
  const auto enables = [&](Name flag) { return flag.starts_with('$') && flag.substr(1) == name; };
  if (std::ranges::any_of(conditions.flags, enables)) return true;
  const Feature* feature = std::ranges::lower_bound(kFeatures, name, {}, &Feature::name);
  return feature != std::end(kFeatures) && feature->name == name &&
         conditions.compiler >= feature->compiler &&
         conditions.language_mode >= feature->language_mode;
}

Version GetCompilerVersion(const Conditions& conditions) {
  for (const Version& latest : kLatestPatches) {
    if (conditions.compiler == Version{latest.major, latest.minor}) return latest;
  }
  return conditions.compiler;
}

// An older language mode reports the last compiler version for which it was the newest.
Version GetLanguageVersion(const Conditions& conditions) {
  if (conditions.language_mode >= conditions.compiler.major) return GetCompilerVersion(conditions);
  return conditions.language_mode == 5 ? Version{5, 10} : Version{4, 1, 50};
}

// `comparison` is like `>=5.9` or `<6`.
bool CompareVersion(Version version, std::string_view comparison) {
  const bool is_at_least = comparison.starts_with(">=");
  if (!is_at_least && !comparison.starts_with('<')) return false;
  const char* at = comparison.data() + (is_at_least ? 2 : 1);
  const char* end = comparison.data() + comparison.size();
  using Components = std::array<int, 5>;
  Components bound{};
  for (int& component : bound) {
    const std::from_chars_result read = std::from_chars(at, end, component);
    if (read.ec != std::errc()) break;
    if (read.ptr == end) {
      return (Components{version.major, version.minor, version.patch} >= bound) == is_at_least;
    }
    if (*read.ptr != '.') break;
    at = read.ptr + 1;
  }
  return false;
}

std::string_view GetCanonicalOs(std::string_view os) {
  if (os == "OSX") return "macOS";
  return os == "xrOS" ? "visionOS" : os;
}

bool IsApple(const Conditions& conditions) { return IsAppleOs(GetCanonicalOs(conditions.os)); }

bool Is32Bit(const Conditions& conditions) {
  return IsOneOf(conditions.arch, {"arm", "arm64_32", "i386", "powerpc", "riscv32", "wasm32"});
}

std::string_view GetObjectFormat(const Conditions& conditions) {
  if (IsApple(conditions)) return "MachO";
  if (conditions.os == "Windows") return "COFF";
  return conditions.arch == "wasm32" ? "Wasm" : "ELF";
}

}  // namespace

std::optional<bool> EvaluateName(const Conditions& conditions, Name name) {
  if (name == "true" || name == "false") return name == "true";
  if (name.starts_with('$') && HasFeature(conditions, name.substr(1))) return true;
  if (std::ranges::count(conditions.flags, name) > 0) return true;
  const UnknownFlags& unknown = conditions.unknown_flags;
  if (unknown.includes_any || std::ranges::count(unknown.names, name) > 0) return std::nullopt;
  return false;
}

std::string DescribeUnknownOperand(const Conditions& conditions, std::string_view operand) {
  if (operand.starts_with("canImport")) {
    return absl::StrCat("'", operand,
                        "' depends on a package that is not fetched; run 'swift package resolve'");
  }
  return absl::StrCat("'", operand, "' depends on the manifest, and ",
                      conditions.unknown_flags.reason, "; -D sets a flag");
}

std::optional<bool> EvaluateCall(const Conditions& conditions, Name function,
                                 std::string_view argument) {
  if (function == "canImport") {
    if (!conditions.can_import) return false;
    return conditions.can_import(
        ResolveModuleAlias(conditions, argument.substr(0, argument.find('.'))));
  }
  if (function == "os") return GetCanonicalOs(argument) == GetCanonicalOs(conditions.os);
  if (function == "arch") return argument == conditions.arch;
  if (function == "swift") return CompareVersion(GetLanguageVersion(conditions), argument);
  if (function == "compiler") return CompareVersion(GetCompilerVersion(conditions), argument);
  if (function == "hasFeature") return EvaluateName(conditions, absl::StrCat("$", argument));
  if (function == "hasAttribute") return IsBuiltInAttribute(argument);
  if (function == "targetEnvironment") return false;
  if (function == "objectFormat") return argument == GetObjectFormat(conditions);
  if (function == "_compiler_version") return true;
  if (function == "_ptrauth") return argument == "_none";
  if (function == "_pointerBitWidth") return argument == (Is32Bit(conditions) ? "_32" : "_64");
  if (function == "_hasAtomicBitWidth") {
    return IsOneOf(argument, {"_8", "_16", "_32", "_64"}) ||
           (argument == "_128" && !Is32Bit(conditions));
  }
  if (function == "_endian") {
    const bool is_big = IsOneOf(conditions.arch, {"powerpc", "powerpc64", "s390x"});
    return argument == (is_big ? "big" : "little");
  }
  if (function == "_runtime") {
    return argument == (IsApple(conditions) ? "_ObjC" : "_Native") || argument == "_multithreaded";
  }
  return false;
}

}  // namespace derivcheck

#include "project/settings.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/edit_distance.h"

namespace derivcheck {
namespace {

using Kind = Setting::Kind;
using Value = std::string_view;

constexpr std::string_view kOperatingSystems[] = {"Linux",   "macOS",    "iOS",     "tvOS",
                                                  "watchOS", "visionOS", "Windows", "Android",
                                                  "FreeBSD", "OpenBSD",  "WASI"};
constexpr std::string_view kArchitectures[] = {"x86_64",   "arm64",  "i386",      "arm",
                                               "arm64_32", "wasm32", "powerpc64", "powerpc64le",
                                               "s390x",    "riscv64"};

std::string ParseChoice(Value value, std::span<const std::string_view> choices,
                        std::string& chosen) {
  for (const std::string_view choice : choices) {
    if (!absl::EqualsIgnoreCase(value, choice)) continue;
    chosen = choice;
    return "";
  }
  return "expected one of " + absl::StrJoin(choices, ", ");
}

std::string AddModule(Value value, const DiskPath& base, Settings& settings) {
  const std::pair<Value, Value> parts = absl::StrSplit(value, absl::MaxSplits('=', 1));
  if (parts.second.empty()) return "expected NAME=PATH";
  if (!IsIdentifier(parts.first)) return "a module's name must be an identifier";
  settings.modules.push_back({std::string(parts.first), base / parts.second});
  return "";
}

std::string AddImportPath(Value value, const DiskPath& base, Settings& settings) {
  settings.import_paths.push_back(base / value);
  return "";
}

std::string SetToolchain(Value value, const DiskPath& base, Settings& settings) {
  settings.toolchain = base / value;
  return "";
}

std::string SetScratchPath(Value value, const DiskPath& base, Settings& settings) {
  settings.scratch_path = base / value;
  return "";
}

std::string SetConfiguration(Value value, const DiskPath&, Settings& settings) {
  if (value != "debug" && value != "release") return "expected debug or release";
  settings.options.is_release = value == "release";
  return "";
}

std::string SetClassParameters(Value value, const DiskPath&, Settings& settings) {
  if (value != "results" && value != "values") return "expected results or values";
  settings.options.language.class_parameters =
      value == "results" ? ClassParameters::kResults : ClassParameters::kValues;
  return "";
}

std::string SetCompilationMode(Value value, const DiskPath&, Settings& settings) {
  if (value != "per-file" && value != "whole-module") return "expected per-file or whole-module";
  settings.options.language.compilation_mode =
      value == "per-file" ? CompilationMode::kPerFile : CompilationMode::kWholeModule;
  return "";
}

std::string ParseBoolean(Value value, bool& result) {
  return absl::SimpleAtob(value, &result) ? "" : "expected true or false";
}

std::string SetSkipBodies(Value value, const DiskPath&, Settings& settings) {
  return ParseBoolean(value, settings.options.language.skip_bodies);
}

std::string SetCompilerVersion(Value value, const DiskPath&, Settings& settings) {
  const std::optional<Version> version = ParseVersion(value);
  if (!version) return "expected a version such as 6.3";
  if (*version < kOldestCompiler) {
    return absl::StrCat("the oldest version supported is ", kOldestCompiler.major, ".",
                        kOldestCompiler.minor);
  }
  settings.options.language.compiler = *version;
  return "";
}

std::string SetSwiftVersion(Value value, const DiskPath&, Settings& settings) {
  if (value != "5" && value != "6") return "expected 5 or 6";
  settings.options.language_mode = value[0] - '0';
  return "";
}

std::string AddFlag(Value value, const DiskPath&, Settings& settings) {
  if (!IsIdentifier(absl::StripPrefix(value, "$")))
    return "a flag is an identifier, and has no value";
  settings.options.flags.emplace_back(value);
  return "";
}

std::string SetOs(Value value, const DiskPath&, Settings& settings) {
  return ParseChoice(value, kOperatingSystems, settings.options.os);
}

std::string SetArch(Value value, const DiskPath&, Settings& settings) {
  return ParseChoice(value == "aarch64" ? "arm64" : value, kArchitectures, settings.options.arch);
}

std::string AppendCodes(Value value, bool accepts_errors, std::vector<Code>& codes) {
  for (const Value name : absl::StrSplit(value, ',')) {
    const std::optional<Code> code = FindCode(name);
    if (!code)
      return absl::StrCat("no diagnostic has that code; the nearest is '", FindClosestCode(name),
                          "'");
    if (!accepts_errors && Describe(*code).severity == Severity::kError)
      return "an error cannot be ignored";
    codes.push_back(*code);
  }
  return "";
}

std::string AddIgnored(Value value, const DiskPath&, Settings& settings) {
  return AppendCodes(value, /*accepts_errors=*/false, settings.options.ignored);
}

std::string AddSelected(Value value, const DiskPath&, Settings& settings) {
  return AppendCodes(value, /*accepts_errors=*/true, settings.options.selected);
}

std::string AddExcludedPath(Value value, const DiskPath& base, Settings& settings) {
  settings.excluded_paths.emplace_back(value, base);
  return "";
}

std::string AddPathIgnore(Value value, const DiskPath& base, Settings& settings) {
  const size_t separator = value.rfind('=');
  if (separator == Value::npos || separator == 0) return "expected GLOB=CODE";
  settings.path_ignores.push_back({PathPattern(value.substr(0, separator), base)});
  return AppendCodes(value.substr(separator + 1), /*accepts_errors=*/false,
                     settings.path_ignores.back().codes);
}

std::string SetBaseline(Value value, const DiskPath& base, Settings& settings) {
  settings.baseline = base / value;
  return "";
}

template <bool Options::* field>
std::string SetSwitch(Value value, const DiskPath&, Settings& settings) {
  return ParseBoolean(value, settings.options.*field);
}

std::string SetJobs(Value value, const DiskPath&, Settings& settings) {
  int& jobs = settings.options.jobs;
  return absl::SimpleAtoi(value, &jobs) && jobs > 0 ? "" : "expected a positive integer";
}

constexpr Setting kSettings[] = {
    {"module", "", Kind::kList, "NAME=PATH",
     "A module and its sources. Modules find each other by their imports", AddModule},
    {"import-path", "-I", Kind::kList, "DIR", "A directory of .swiftinterface files to import",
     AddImportPath},
    {"toolchain", "", Kind::kText, "DIR",
     "Use this toolchain's interfaces instead of the embedded ones", SetToolchain},
    {"scratch-path", "", Kind::kText, "DIR",
     "SwiftPM's directory for fetched dependencies (default: the package's .build)",
     SetScratchPath},
    {"configuration", "", Kind::kText, "debug|release",
     "The configuration that selects a package's settings (default debug)", SetConfiguration},
    {"class-parameters", "", Kind::kText, "results|values",
     "Treat class-typed parameters as if they were inout (results, the default), or as the "
     "compiler does (values)",
     SetClassParameters},
    {"skip-bodies", "", Kind::kSwitch, "", "Check declarations only, and no function bodies",
     SetSkipBodies},
    {"compilation-mode", "", Kind::kText, "per-file|whole-module",
     "Check bodies as a debug build does (per-file, the default), or as a release build does",
     SetCompilationMode},
    {"compiler-version", "", Kind::kText, "X.Y",
     "The compiler whose rules and #if tests apply: 5.8 and up (default 6.3)", SetCompilerVersion},
    {"swift-version", "", Kind::kText, "5|6",
     "The language mode of files outside a package's targets (default 5)", SetSwiftVersion},
    {"define", "-D", Kind::kList, "FLAG", "Set a flag for #if", AddFlag},
    {"os", "", Kind::kText, "NAME", "The target system, as in #if os(NAME) (default: the host's)",
     SetOs},
    {"arch", "", Kind::kText, "NAME",
     "The target architecture, as in #if arch(NAME) (default: the host's)", SetArch},
    {"ignore", "", Kind::kList, "CODE", "Omit warnings and notes with this code", AddIgnored},
    {"select", "", Kind::kList, "CODE", "Omit warnings and notes with any other code", AddSelected},
    {"per-path-ignore", "", Kind::kList, "GLOB=CODE",
     "Omit warnings and notes with this code in matching files", AddPathIgnore},
    {"exclude", "", Kind::kList, "GLOB", "Read matching files, but neither check nor fix them",
     AddExcludedPath},
    {"baseline", "", Kind::kText, "FILE", "Omit the warnings and notes that this file lists",
     SetBaseline},
    {"warnings-as-errors", "", Kind::kSwitch, "", "Report every warning as an error",
     SetSwitch<&Options::warnings_as_errors>},
    {"strict", "", Kind::kSwitch, "", "Report unverified code as an error",
     SetSwitch<&Options::strict>},
    {"jobs", "-j", Kind::kNumber, "N", "The maximum number of threads (default: one for each core)",
     SetJobs},
};

}  // namespace

bool IsIdentifier(std::string_view text) {
  return !text.empty() && !absl::ascii_isdigit(text[0]) && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0;
  });
}

std::span<const Setting> GetAllSettings() { return kSettings; }

absl::StatusOr<const Setting*> FindSetting(std::string_view key) {
  std::vector<std::string_view> keys;
  for (const Setting& setting : kSettings) {
    if (setting.key == key) return &setting;
    keys.push_back(setting.key);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown key '", key, "'; the nearest known key is '", FindClosestMatch(key, keys), "'"));
}

absl::Status ApplySetting(const Assignment& assignment, const DiskPath& base, Settings& settings) {
  const absl::StatusOr<const Setting*> setting = FindSetting(assignment.key);
  if (!setting.ok()) return setting.status();
  const std::string error = assignment.value.empty()
                                ? "it is empty"
                                : (*setting)->apply(assignment.value, base, settings);
  if (error.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("invalid value '", assignment.value, "' for '", assignment.key, "': ", error));
}

std::optional<Version> ParseVersion(std::string_view text) {
  int parts[3] = {};
  size_t count = 0;
  for (const std::string_view part : absl::StrSplit(text, '.')) {
    if (count == std::size(parts) || !std::ranges::all_of(part, absl::ascii_isdigit) ||
        !absl::SimpleAtoi(part, &parts[count])) {
      return std::nullopt;
    }
    ++count;
  }
  return Version{parts[0], parts[1], parts[2]};
}

}  // namespace derivcheck

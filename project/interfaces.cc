#include "project/interfaces.h"

#include <algorithm>
#include <cerrno>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "project/disk.h"
#include "project/walk.h"
#include "stdlib/library.h"

namespace derivcheck {
namespace {

constexpr std::string_view kInterface = ".swiftinterface";

// These modules re-export C headers, whose declarations only the embedded library has.
constexpr std::string_view kOverlays[] = {
    "Glibc", "Darwin", "Musl", "Android", "WASILibc", "CRT", "ucrt", "Foundation", "CoreGraphics"};

// Returns `name` without `extension`, or nullopt for other files, including private and package
// interfaces.
std::optional<std::string_view> GetStem(std::string_view name, std::string_view extension) {
  if (!absl::ConsumeSuffix(&name, extension) || absl::StrContains(name, '.')) return std::nullopt;
  return name;
}

// A .swiftmodule directory has an interface for each target triple. Returns the closest match.
std::optional<DiskPath> ChooseInterface(const DiskPath& directory, const Options& options) {
  std::optional<DiskPath> best;
  int best_score = -1;
  for (const std::string& name : ListDirectory(directory)) {
    if (!GetStem(name, kInterface)) continue;
    const bool has_arch =
        name.starts_with(options.arch) || (options.arch == "arm64" && name.starts_with("aarch64"));
    const bool has_os = absl::StrContains(name, absl::AsciiStrToLower(options.os));
    const int score = (has_os ? 2 : 0) + (has_arch ? 1 : 0);
    if (score <= best_score) continue;
    best = directory / name;
    best_score = score;
  }
  return best;
}

void AddDirectoryInterfaces(const DiskPath& directory, const Options& options,
                            std::vector<ModuleSources>& modules) {
  for (const std::string& name : ListDirectory(directory)) {
    std::optional<DiskPath> file;
    std::optional<std::string_view> stem = GetStem(name, kInterface);
    if (stem) {
      file = directory / name;
    } else {
      stem = GetStem(name, ".swiftmodule");
      if (!stem) continue;
      file = ChooseInterface(directory / name, options);
    }
    if (std::ranges::count(kOverlays, *stem) > 0 && stdlib::FindModule(*stem) != nullptr) continue;
    ModuleSources& sources = modules.emplace_back();
    sources.module = {
        .name = std::string(*stem), .package = directory.absolute + name, .is_dependency = true};
    if (file) sources.roots.push_back(*std::move(file));
  }
}

absl::StatusOr<DiskPath> FindLibraryDirectory(const DiskPath& toolchain, const Options& options) {
  const std::string platform = options.os == "macOS" ? "macosx" : absl::AsciiStrToLower(options.os);
  // `toolchain` may be a toolchain, its usr directory, an SDK, or the library directory itself.
  for (const std::string& path : {"usr/lib/swift/" + platform, "lib/swift/" + platform,
                                  std::string("usr/lib/swift"), std::string(".")}) {
    if (ChooseInterface(toolchain / path / "Swift.swiftmodule", options)) return toolchain / path;
  }
  return absl::NotFoundError(absl::StrCat("'", toolchain.c_str(), "' is not a toolchain for ",
                                          options.os, ": it has no interface in usr/lib/swift/",
                                          platform, "/Swift.swiftmodule"));
}

}  // namespace

absl::StatusOr<std::vector<ModuleSources>> FindInterfaces(const Settings& settings) {
  std::vector<ModuleSources> modules;
  for (const DiskPath& directory : settings.import_paths) {
    const FileInfo info = GetFileInfo(directory.c_str());
    if (info.kind != FileKind::kDirectory) {
      return MakeIoError("import from", directory.c_str(), info.error != 0 ? info.error : ENOTDIR);
    }
    AddDirectoryInterfaces(directory, settings.options, modules);
  }
  if (settings.toolchain) {
    const absl::StatusOr<DiskPath> directory =
        FindLibraryDirectory(*settings.toolchain, settings.options);
    if (!directory.ok()) return directory.status();
    AddDirectoryInterfaces(*directory, settings.options, modules);
  }
  std::ranges::stable_partition(
      modules, [](const ModuleSources& sources) { return !sources.roots.empty(); });
  return modules;
}

void ReadInterfaceHeader(std::string_view text, Module& module) {
  constexpr size_t kHeaderSize = 8192;
  text = text.substr(0, kHeaderSize);
  module.language_mode = absl::StrContains(text, " -swift-version 6") ? 6 : 5;
  std::string_view previous;
  for (const std::string_view word : absl::StrSplit(text, absl::ByAnyChar(" \r\n"))) {
    if (word == "import") break;
    if (previous == "-enable-experimental-feature" || previous == "-enable-upcoming-feature") {
      module.flags.push_back(absl::StrCat("$", word));
    }
    previous = word;
  }
  // An interface imports its own module to expose the C declarations of a mixed-language module.
  for (const std::string_view line_end : {"\n", "\r"}) {
    module.is_incomplete |=
        absl::StrContains(text, absl::StrCat(" import ", module.name, line_end));
  }
}

}  // namespace derivcheck

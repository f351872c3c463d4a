#include "gradcheck/toolchain.h"

#include <unistd.h>

#include <system_error>

#include "absl/strings/str_cat.h"
#include "gradcheck/build_cache.h"
#include "gradcheck/source_writer.h"
#include "gradcheck/subprocess.h"
#include "project/disk.h"

namespace derivcheck::gradcheck {
namespace {

absl::Status BuildRuntime(const Toolchain& toolchain) {
  // The rename makes a concurrent run see either no library or a complete one.
  const std::filesystem::path staging =
      absl::StrCat(toolchain.runtime_directory.string(), ".", getpid());
  std::filesystem::create_directories(staging);
  const std::string module(kRuntimeModule);
  absl::Status status = WriteFile(staging / "runtime.swift", kRuntimeSource);
  if (status.ok()) {
    const absl::StatusOr<ProcessResult> result = RunProcess(
        {{toolchain.swiftc, "-O", "-wmo", "-parse-as-library", "-emit-library", "-static",
          "-emit-module", "-module-name", module, "-module-link-name", module, "runtime.swift"},
         staging});
    status = result.status();
    if (result.ok() && !result->succeeded) {
      status = absl::FailedPreconditionError(
          absl::StrCat("'", toolchain.swiftc, "' cannot build the gradcheck runtime library:\n",
                       result->output));
    }
  }
  std::error_code already_built;
  if (status.ok()) std::filesystem::rename(staging, toolchain.runtime_directory, already_built);
  std::filesystem::remove_all(staging);
  return status;
}

}  // namespace

absl::StatusOr<Toolchain> PrepareToolchain(
    const std::optional<std::filesystem::path>& toolchain_directory,
    const std::filesystem::path& temporary_directory, const ProgressCallback& on_progress) {
  std::filesystem::path bin;
  if (toolchain_directory) {
    bin = *toolchain_directory /
          (std::filesystem::exists(*toolchain_directory / "usr/bin") ? "usr/bin" : "bin");
  }
  Toolchain toolchain{bin / "swiftc", bin / "swift", ChooseCacheDirectory(temporary_directory)};
  const absl::StatusOr<ProcessResult> version =
      RunProcess({{toolchain.swiftc, "--version"}, temporary_directory});
  if (absl::IsNotFound(version.status())) {
    return absl::NotFoundError(absl::StrCat("gradcheck needs a Swift toolchain, but ",
                                            version.status().message(),
                                            "; add it to PATH or pass --toolchain"));
  }
  if (!version.ok()) return version.status();
  toolchain.runtime_directory = UseCacheEntry(toolchain.cache_directory, "runtime",
                                              absl::StrCat(version->output, kRuntimeSource));
  EvictUnusedCacheEntries(toolchain.cache_directory);
  if (!std::filesystem::exists(toolchain.runtime_directory)) {
    on_progress("building the runtime library (once for each toolchain)");
    if (absl::Status status = BuildRuntime(toolchain); !status.ok()) return status;
  }
  return toolchain;
}

}  // namespace derivcheck::gradcheck

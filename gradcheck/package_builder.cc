#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "gradcheck/build_cache.h"
#include "gradcheck/function_builder.h"
#include "gradcheck/module_builder.h"
#include "gradcheck/source_writer.h"
#include "project/disk.h"

namespace derivcheck::gradcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRunnerName = "GradcheckRunner";

// Appended to the manifest. $0 is the module, $1 the runner, and $2 whether it needs its own
// target. No other target can depend on a test target, so one that is checked becomes a regular
// target.
constexpr std::string_view kManifestSuffix = R"(
package.targets = package.targets.map { target in
  guard target.name == $0 && target.type == .test else { return target }
  return .target(
    name: target.name, dependencies: target.dependencies, path: target.path ?? "Tests/" + target.name,
    exclude: target.exclude, sources: target.sources, resources: target.resources,
    swiftSettings: target.swiftSettings, linkerSettings: target.linkerSettings)
}
if $2 {
  package.targets.append(.executableTarget(name: "$1", dependencies: [.target(name: $0)], path: "$1"))
}
package.products.append(.executable(name: "$1", targets: [$2 ? "$1" : $0]))
)";

// Copies a tree with its modification times, so that SwiftPM rebuilds only what has changed. It
// follows symbolic links, so that no write to the copy can reach the user's files. `excluded` has
// the cache, which may be inside the package, and the directories being copied, to end link cycles.
void CopyTree(const fs::path& from, const fs::path& to, std::set<fs::path>& excluded) {
  const auto [entry_in_progress, is_new] = excluded.insert(fs::canonical(from));
  if (!is_new) return;
  fs::create_directories(to);
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path name = entry.path().filename();
    if (name == ".git" || name == ".build" || name.string().starts_with("bazel-")) continue;
    if (entry.is_directory()) {
      CopyTree(entry, to / name, excluded);
    } else if (entry.is_regular_file()) {
      fs::copy_file(entry, to / name);
      fs::permissions(to / name, fs::perms::owner_write, fs::perm_options::add);
      fs::last_write_time(to / name, entry.last_write_time());
    }
  }
  excluded.erase(entry_in_progress);
}

class PackageBuilder : public ModuleBuilder {
 public:
  PackageBuilder(const BuildContext& context, const fs::path& root)
      : context_(context),
        root_(root),
        state_directory_(
            UseCacheEntry(context.toolchain.cache_directory, "package", root.string())),
        copy_(state_directory_ / "source" / root.filename()),
        build_directory_(state_directory_ / "build") {}
  PackageBuilder(const PackageBuilder&) = delete;
  ~PackageBuilder() override { close(lock_descriptor_); }

  absl::Status Lock() {
    fs::create_directories(state_directory_);
    const fs::path path = state_directory_ / "lock";
    lock_descriptor_ = open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock_descriptor_ < 0) return MakeIoError("create", path.string(), errno);
    if (flock(lock_descriptor_, LOCK_EX | LOCK_NB) == 0) return absl::OkStatus();
    return absl::UnavailableError(
        absl::StrCat("another gradcheck process is building '", root_.string(), "'"));
  }

  absl::StatusOr<ProcessResult> Build(const ModulePlan& plan) override {
    if (absl::Status status = WriteSources(plan); !status.ok()) return status;
    const std::string runtime = context_.toolchain.runtime_directory;
    std::vector<std::string> arguments = {context_.toolchain.swift,
                                          "build",
                                          "--scratch-path",
                                          build_directory_,
                                          "--configuration",
                                          GetConfiguration(),
                                          "--product",
                                          std::string(kRunnerName),
                                          "--disable-index-store",
                                          "-debug-info-format",
                                          "none",
                                          "-Xlinker",
                                          "-L" + runtime};
    for (const std::string& argument : {"-I" + runtime, std::string("-diagnostic-style=llvm")})
      arguments.insert(arguments.end(), {"-Xswiftc", argument});
    for (const std::string& flag : context_.workspace.options().flags)
      arguments.insert(arguments.end(), {"-Xswiftc", "-D" + flag});
    absl::StatusOr<ProcessResult> result = RunProcess({arguments, copy_});
    if (result.ok()) absl::StrReplaceAll({{copy_.string(), root_.string()}}, &result->output);
    return result;
  }

  fs::path GetExecutablePath() const override {
    return build_directory_ / GetConfiguration() / kRunnerName;
  }

 private:
  std::string GetConfiguration() const { return context_.optimizes ? "release" : "debug"; }

  // Reuses the dependencies that the user has fetched, so that the build needs no network.
  void SeedBuildDirectory() const {
    if (!fs::create_directories(build_directory_)) return;
    for (const char* name :
         {"repositories", "checkouts", "artifacts", "registry", "workspace-state.json"}) {
      if (fs::exists(root_ / ".build" / name)) {
        fs::copy(root_ / ".build" / name, build_directory_ / name,
                 fs::copy_options::recursive | fs::copy_options::copy_symlinks);
      }
    }
  }

  absl::Status WriteSources(const ModulePlan& plan) {
    fs::remove_all(copy_);
    std::set<fs::path> excluded = {fs::canonical(context_.toolchain.cache_directory)};
    CopyTree(root_, copy_, excluded);
    SeedBuildDirectory();

    const std::vector<const ParsedFile*> files = context_.GetModuleFiles(plan.module_name);
    const InstrumentedModule module = InstrumentModule(plan, files, /*needs_entry_point=*/false);
    std::map<fs::path, std::string> texts;
    for (size_t index = 0; index < files.size(); ++index) {
      if (module.texts[index] == files[index]->source->text()) continue;
      const fs::path relative =
          fs::absolute(files[index]->source->path()).lexically_normal().lexically_relative(root_);
      if (relative.empty() || *relative.begin() == "..") {
        return absl::FailedPreconditionError(
            absl::StrCat("'", files[index]->source->path(), "' is outside the package '",
                         root_.string(), "'; check it separately"));
      }
      texts[copy_ / relative] = module.texts[index];
    }
    const bool is_library = module.entry_point == InstrumentedModule::EntryPoint::kNone;
    if (is_library) {
      fs::create_directories(copy_ / kRunnerName);
      texts[copy_ / kRunnerName / "main.swift"] =
          absl::StrCat("import ", plan.module_name, "\n", GetRunFunctionName(plan), "()\n");
    }
    // The opening quote and the root, to make a relative dependency path absolute.
    std::string quoted_root = QuoteString(root_.string());
    quoted_root.back() = '/';
    for (const fs::directory_entry& entry : fs::directory_iterator(copy_)) {
      const std::string name = entry.path().filename();
      if (name != "Package.swift" &&
          !(name.starts_with("Package@swift-") && name.ends_with(".swift")))
        continue;
      const absl::StatusOr<FileContents> manifest = ReadFile(entry.path());
      if (!manifest.ok()) return manifest.status();
      texts[entry.path()] =
          absl::StrReplaceAll(manifest->text,
                              {{"path: \"..", absl::StrCat("path: ", quoted_root, "..")}}) +
          absl::Substitute(kManifestSuffix, QuoteString(plan.module_name), kRunnerName, is_library);
    }
    for (const auto& [path, text] : texts) {
      if (absl::Status status = WriteFile(path, text); !status.ok()) return status;
    }
    return absl::OkStatus();
  }

  const BuildContext& context_;
  fs::path root_;
  fs::path state_directory_;
  fs::path copy_;  // Has the name of `root_`, which is the package's identity.
  fs::path build_directory_;
  int lock_descriptor_ = -1;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ModuleBuilder>> MakePackageBuilder(
    const BuildContext& context, const std::filesystem::path& root) {
  auto builder = std::make_unique<PackageBuilder>(context, root);
  if (absl::Status status = builder->Lock(); !status.ok()) return status;
  return builder;
}

}  // namespace derivcheck::gradcheck

#ifndef DERIVCHECK_GRADCHECK_MODULE_BUILDER_H_
#define DERIVCHECK_GRADCHECK_MODULE_BUILDER_H_

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gradcheck/plan.h"
#include "gradcheck/subprocess.h"
#include "gradcheck/toolchain.h"
#include "service/workspace.h"

namespace derivcheck::gradcheck {

struct BuildContext {
  Workspace& workspace;
  const Toolchain& toolchain;
  std::filesystem::path temporary_directory;
  std::vector<std::filesystem::path> import_paths;
  bool optimizes = false;

  // The module's Swift source files, sorted by path.
  std::vector<const ParsedFile*> GetModuleFiles(std::string_view module_name) const;
};

// Builds a copy of a module, with the probes of a plan, into an executable that runs them.
class ModuleBuilder {
 public:
  virtual ~ModuleBuilder() = default;

  // A compiler error is not an error status. The output refers to the user's paths.
  virtual absl::StatusOr<ProcessResult> Build(const ModulePlan& plan) = 0;
  // The result of the last successful Build().
  virtual std::filesystem::path GetExecutablePath() const = 0;
};

// Runs swiftc on the module and on the source modules that it imports.
std::unique_ptr<ModuleBuilder> MakeStandaloneBuilder(const BuildContext& context);
// Runs `swift build` on a copy of the package at `root`, and keeps its build directory in the
// cache.
absl::StatusOr<std::unique_ptr<ModuleBuilder>> MakePackageBuilder(
    const BuildContext& context, const std::filesystem::path& root);

// Builds `plan`, and sets Route::build_error on each route whose generated code does not compile.
// Fails if the module does not build without any route.
absl::Status BuildWithRecovery(ModuleBuilder& builder, ModulePlan& plan);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_MODULE_BUILDER_H_

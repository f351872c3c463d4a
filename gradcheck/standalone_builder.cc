#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gradcheck/module_builder.h"
#include "gradcheck/source_writer.h"
#include "project/disk.h"

namespace derivcheck::gradcheck {
namespace {

class StandaloneBuilder : public ModuleBuilder {
 public:
  explicit StandaloneBuilder(const BuildContext& context) : context_(context) {}

  absl::StatusOr<ProcessResult> Build(const ModulePlan& plan) override {
    const std::vector<const ParsedFile*> files = context_.GetModuleFiles(plan.module_name);
    if (absl::StatusOr<ProcessResult> result = BuildImports(files);
        !result.ok() || !result->succeeded)
      return result;

    const InstrumentedModule module = InstrumentModule(plan, files, /*needs_entry_point=*/true);
    const bool is_script = module.entry_point == InstrumentedModule::EntryPoint::kScript;
    std::vector<std::string> arguments = MakeCompilerArguments(plan.module_name);
    if (!is_script) arguments.emplace_back("-parse-as-library");
    arguments.insert(arguments.end(), {"-o", GetExecutablePath()});
    std::vector<std::pair<std::string, std::string>> original_paths;
    for (size_t index = 0; index < files.size(); ++index) {
      // swiftc requires distinct file names, and allows top-level code only in main.swift.
      const std::string name = is_script && index == module.script_index
                                   ? "main.swift"
                                   : absl::StrCat("file", index, ".swift");
      const std::filesystem::path path = context_.temporary_directory / name;
      if (absl::Status status = WriteFile(path, module.texts[index]); !status.ok()) return status;
      arguments.push_back(path);
      original_paths.emplace_back(path, files[index]->source->path());
    }
    absl::StatusOr<ProcessResult> result = RunProcess({arguments, context_.temporary_directory});
    if (result.ok()) absl::StrReplaceAll(original_paths, &result->output);
    return result;
  }

  std::filesystem::path GetExecutablePath() const override {
    return context_.temporary_directory / "runner";
  }

 private:
  std::vector<std::string> MakeCompilerArguments(const std::string& module_name) const {
    const Options& options = context_.workspace.options();
    const Module& module = *context_.workspace.FindModule(module_name);
    std::vector<std::string> arguments = {
        context_.toolchain.swiftc,
        context_.optimizes ? "-O" : "-Onone",
        "-wmo",
        "-suppress-warnings",
        "-diagnostic-style",
        "llvm",
        "-module-name",
        module_name,
        "-swift-version",
        absl::StrCat(module.language_mode.value_or(options.language_mode))};
    if (!module.package.empty())
      arguments.insert(arguments.end(), {"-package-name", module.package});
    for (const std::filesystem::path& directory :
         {context_.toolchain.runtime_directory, context_.temporary_directory}) {
      arguments.insert(arguments.end(), {"-I", directory, "-L", directory});
    }
    for (const std::filesystem::path& directory : context_.import_paths)
      arguments.insert(arguments.end(), {"-I", directory, "-L", directory});
    for (const std::vector<std::string>* flags : {&options.flags, &module.flags}) {
      for (const std::string& flag : *flags) arguments.push_back("-D" + flag);
    }
    return arguments;
  }

  // Builds each source module that `files` import as a static library, dependencies first.
  absl::StatusOr<ProcessResult> BuildImports(const std::vector<const ParsedFile*>& files) {
    for (const ParsedFile* file : files) {
      for (const Import& import : file->imports) {
        const std::string name(import.module);
        if (!visited_modules_.insert(name).second) continue;
        const std::vector<const ParsedFile*> sources = context_.GetModuleFiles(name);
        if (sources.empty()) continue;
        absl::StatusOr<ProcessResult> result = BuildImports(sources);
        if (result.ok() && result->succeeded) {
          std::vector<std::string> arguments = MakeCompilerArguments(name);
          arguments.insert(arguments.end(),
                           {"-parse-as-library", "-enable-testing", "-emit-library", "-static",
                            "-emit-module", "-module-link-name", name});
          for (const ParsedFile* source : sources)
            arguments.push_back(std::filesystem::absolute(source->source->path()));
          result = RunProcess({arguments, context_.temporary_directory});
        }
        if (!result.ok() || !result->succeeded) {
          visited_modules_.erase(name);
          return result;
        }
      }
    }
    return ProcessResult{.succeeded = true};
  }

  const BuildContext& context_;
  std::set<std::string> visited_modules_;
};

}  // namespace

std::unique_ptr<ModuleBuilder> MakeStandaloneBuilder(const BuildContext& context) {
  return std::make_unique<StandaloneBuilder>(context);
}

}  // namespace derivcheck::gradcheck

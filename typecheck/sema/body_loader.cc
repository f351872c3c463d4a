#include "typecheck/sema/body_loader.h"

#include <algorithm>

namespace derivcheck {

const Body* BodyLoader::ParseFunctionBody(const Decl& function_or_accessor, Arena& arena) {
  if (function_or_accessor.body.empty()) return nullptr;
  reads_.Record(&function_or_accessor);
  return derivcheck::ParseFunctionBody(function_or_accessor,
                                       MakeContext(*function_or_accessor.file, arena));
}

const Body* BodyLoader::ParseWithoutTrailingClosures(const Decl& function_or_accessor,
                                                     Arena& arena) {
  reads_.Record(&function_or_accessor);
  return derivcheck::ParseFunctionBody(
      function_or_accessor, {.operators = MakeContext(*function_or_accessor.file, arena).operators,
                             .local_decls = partial_local_decls_,
                             .arena = arena,
                             .skips_trailing_closures = true});
}

const Body* BodyLoader::ParseInitialValue(const Decl& variable, Arena& arena) {
  if (variable.initial_value.empty()) return nullptr;
  return derivcheck::ParseInitialValue(variable, MakeContext(*variable.file, arena));
}

const Body* BodyLoader::ParseDefaultArgument(const Decl& function, uint32_t parameter_index,
                                             Arena& arena) {
  return derivcheck::ParseDefaultArgument(function, parameter_index,
                                          MakeContext(*function.file, arena));
}

const Body* BodyLoader::ParseTopLevelCode(const ParsedFile& file, Arena& arena) {
  if (!file.has_top_level_code) return nullptr;
  return &derivcheck::ParseTopLevelCode(file, MakeContext(file, arena));
}

bool BodyLoader::HasLocalDeclsInInitialValue(const ParsedFile& file) const {
  const auto found = local_decls_.by_file.find(&file);
  return found != local_decls_.by_file.end() &&
         std::ranges::any_of(found->second.contexts, [](const auto& entry) {
           return entry.first.first->Is(DeclKind::kVar);
         });
}

BodyParseContext BodyLoader::MakeContext(const ParsedFile& file, Arena& arena) {
  OperatorTable*& table = operator_table_by_file_[&file];
  if (table == nullptr) {
    FileList files;
    for (const ModuleScope* module : modules_.GetFileScope(file).visible) {
      const FileList& module_files = GetFilesWithOperators(*module);
      files.insert(files.end(), module_files.begin(), module_files.end());
    }
    table = &operator_tables_.try_emplace(files, files).first->second;
  }
  return {*table, local_decls_, arena};
}

const BodyLoader::FileList& BodyLoader::GetFilesWithOperators(const ModuleScope& module) {
  const auto [entry, is_new] = files_with_operators_.try_emplace(&module);
  if (is_new && module.input != nullptr) {
    for (const ParsedFile* file : module.input->files) {
      if (!file->infix_operators.empty() || !file->precedence_groups.empty()) {
        entry->second.push_back(file);
      }
    }
  }
  return entry->second;
}

}  // namespace derivcheck

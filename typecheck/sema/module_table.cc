#include "typecheck/sema/module_table.h"

#include <algorithm>

#include "base/check.h"
#include "base/remove_duplicates.h"

namespace derivcheck {
namespace {

// A lookup tries each length, so longer prefixes are shortened.
constexpr size_t kMaxUndecidedPrefixBytes = 32;

// Appends the modules that those in `list` re-export, transitively. The program has `module_count`
// modules.
void AppendReexports(std::vector<ModuleScope*>& list, size_t module_count) {
  std::vector<bool> is_listed(module_count);
  for (const ModuleScope* module : list) is_listed[module->index] = true;
  for (size_t i = 0; i < list.size(); ++i) {
    for (ModuleScope* exported : list[i]->exports) {
      if (!is_listed[exported->index]) list.push_back(exported);
      is_listed[exported->index] = true;
    }
  }
}

}  // namespace

ModuleTable::ModuleTable(const Program& program, Arena& arena) : program_(program), arena_(arena) {
  for (const ModuleInput& input : program.modules)
    sources_.push_back(AddModule({.name = input.name, .input = &input}));
  swift_ = Find("Swift");
  differentiation_ = Find("_Differentiation");
  for (Name name : {"_Concurrency", "_StringProcessing"}) {
    if (ModuleScope* module = Find(name)) implicit_.push_back(module);
  }
  for (ModuleScope* module : sources_) {
    ReadImports(*module);
    has_missing_import_ |= !module->missing_imports.empty();
    std::vector<List<const Decl*>> decls;
    for (const ParsedFile* file : module->input->files) {
      scopes_[file].module = module;
      decls.push_back(file->decls);
      for (const auto& [kind, name, condition, is_prefix] : file->undecided_names) {
        const Location location{file->source, condition};
        undecided_names_.try_emplace({kind, name}, location);
        if (is_prefix)
          undecided_prefixes_.try_emplace({kind, name.substr(0, kMaxUndecidedPrefixBytes)},
                                          location);
      }
      module->may_hide_names |= file->has_parse_error;
      for (const Decl* decl : file->decls) {
        module->may_hide_names |= decl->Is(DeclKind::kMacroExpansion);
        // Of the declarations of this kind, only macros have a name.
        if (decl->Is(DeclKind::kOther) && !decl->name.empty()) macro_names_.insert(decl->name);
      }
    }
    module->top_level = NameIndex(decls, arena);
  }
}

ModuleScope* ModuleTable::AddModule(ModuleScope module) {
  module.index = modules_.size();
  module.library = stdlib::FindModule(module.name);
  ModuleScope* added = &modules_.emplace_back(std::move(module));
  by_name_.emplace(added->name, added);
  return added;
}

ModuleScope* ModuleTable::Find(Name name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  const stdlib::Module* embedded = stdlib::FindModule(name);
  if (embedded == nullptr) return nullptr;
  const Name canonical_name = stdlib::GetName(*embedded);
  if (canonical_name != name) return by_name_[name] = Find(canonical_name);
  ModuleScope* module = AddModule({.name = canonical_name, .embedded = embedded});
  embedded_.push_back(module);
  for (const stdlib::Module* exported : stdlib::GetReexportedModules(*embedded)) {
    module->exports.push_back(Find(stdlib::GetName(*exported)));
  }
  module->imports = module->exports;
  return module;
}

void ModuleTable::ReadImports(ModuleScope& module) {
  module.imports = implicit_;
  for (const ParsedFile* file : module.input->files) {
    for (const Import& import : file->imports) {
      if (ModuleScope* imported = Find(import.module)) {
        module.imports.push_back(imported);
        if (import.is_exported) module.exports.push_back(imported);
      } else if (module.library == nullptr) {
        // A toolchain's own interfaces import private modules that declare nothing for users.
        module.missing_imports.push_back(import.module);
        if (import.is_exported) module.missing_exports.push_back(import.module);
      }
    }
  }
  RemoveDuplicates(module.imports);
  RemoveDuplicates(module.exports);
  RemoveDuplicates(module.missing_imports);
  RemoveDuplicates(module.missing_exports);
}

FileScope& ModuleTable::LookupFileScope(const ParsedFile& file) {
  const auto found = scopes_.find(&file);
  DERIVCHECK_ASSERT(found != scopes_.end(), "the file belongs to no module of the program");
  return found->second;
}

void ModuleTable::BuildFileScope(FileScope& scope, const ParsedFile& file) {
  scope.visible = {scope.module};
  scope.visible.reserve(embedded_.size() + file.imports.size() + 1);
  if (scope.module->embedded != nullptr) {
    for (ModuleScope* module : embedded_) scope.visible.push_back(module);
  }
  for (const Import& import : file.imports) {
    const auto found = by_name_.find(import.module);
    if (found != by_name_.end()) {
      scope.visible.push_back(found->second);
      if (import.is_testable) scope.testable.push_back(found->second);
    } else if (scope.module->library == nullptr) {
      scope.missing.push_back(import.module);
    }
  }
  RemoveDuplicates(scope.visible);
  AppendReexports(scope.visible, modules_.size());
  for (const ModuleScope* module : scope.visible) {
    for (Name name : module->missing_exports) scope.missing.push_back(name);
  }
  scope.requires_member_imports =
      std::ranges::count(file.conditions.flags, "$MemberImportVisibility") > 0;
  scope.imports_differentiation =
      std::ranges::find(scope.visible, differentiation_) != scope.visible.end();
  // A missing module may re-export it.
  if (!scope.missing.empty() && !scope.imports_differentiation)
    scope.visible.push_back(differentiation_);
  for (ModuleScope* module : implicit_) {
    if (std::ranges::find(scope.visible, module) == scope.visible.end())
      scope.visible.push_back(module);
  }
  RemoveDuplicates(scope.missing);
  std::erase(scope.visible, swift_);
  scope.visible.push_back(swift_);
  if (scope.visible.size() <= kMaxLinearSearchModules) return;
  scope.ranks.resize(modules_.size());
  for (size_t i = 0; i < scope.visible.size(); ++i) scope.ranks[scope.visible[i]->index] = i + 1;
}

std::vector<ModuleScope*> ModuleTable::CollectExportedModules(ModuleScope& module) const {
  std::vector<ModuleScope*> list = {&module};
  AppendReexports(list, modules_.size());
  return list;
}

List<const Decl*> ModuleTable::LookupTopLevel(ModuleScope& module, HashedName name) {
  if (module.embedded == nullptr) return module.top_level.Find(name);
  return module.library_top_level.Get(name, arena_, [&] {
    absl::InlinedVector<const Decl*, 8> decls;
    if (const stdlib::Group* group = stdlib::FindGroup(*module.embedded, name.text)) {
      for (const Decl* decl : LoadLibraryGroup(module, *group).decls) {
        if (!decl->Is(DeclKind::kExtension) && decl->name == name.text) decls.push_back(decl);
      }
    }
    return arena_.Copy(decls);
  });
}

List<ModuleScope*> ModuleTable::GetModulesToSearch(const ParsedFile& file, HashedName name) {
  const FileScope& scope = GetFileScope(file);
  if (scope.ranks.empty()) return scope.visible;
  if (modules_by_top_level_name_.empty()) {
    for (ModuleScope* module : sources_) {
      for (const Decl* decl : module->top_level.all()) {
        auto& modules = modules_by_top_level_name_[HashedName(decl->name).hash];
        if (modules.empty() || modules.back() != module) modules.push_back(module);
      }
    }
  }
  std::vector<ModuleScope*> found = embedded_;
  if (const auto entry = modules_by_top_level_name_.find(name.hash);
      entry != modules_by_top_level_name_.end()) {
    if (entry->second.size() > kMaxLinearSearchModules) return scope.visible;
    found.insert(found.end(), entry->second.begin(), entry->second.end());
  }
  const auto get_rank = [&](const ModuleScope* module) { return scope.ranks[module->index]; };
  std::erase_if(found, [&](const ModuleScope* module) { return get_rank(module) == 0; });
  std::ranges::sort(found, {}, get_rank);
  return arena_.Copy(found);
}

const ParsedFile& ModuleTable::LoadLibraryGroup(ModuleScope& module, const stdlib::Group& group) {
  const ParsedFile& file = program_.library->GetParsedGroup(module.name, stdlib::GetText(group));
  scopes_[&file].module = &module;
  return file;
}

const ModuleTable::TransitiveImports& ModuleTable::GetTransitiveImports(
    const ModuleScope& from_module) {
  const auto [entry, is_new] = transitive_imports_.try_emplace(&from_module);
  TransitiveImports& imports = entry->second;
  if (!is_new) return imports;
  imports.modules.insert(&from_module);
  std::vector<const ModuleScope*> queue = {&from_module};
  for (size_t i = 0; i < queue.size(); ++i) {
    for (Name name : queue[i]->missing_imports) imports.missing.push_back(name);
    for (const ModuleScope* imported : queue[i]->imports) {
      if (imports.modules.insert(imported).second) queue.push_back(imported);
    }
  }
  RemoveDuplicates(imports.missing);
  return imports;
}

bool ModuleTable::ImportsTransitively(const ModuleScope& from_module, const ModuleScope& module) {
  if (&from_module == &module || &module == swift_) return true;
  if (&from_module == swift_) return false;
  if (&module == differentiation_) return true;
  if (from_module.embedded != nullptr) return module.embedded != nullptr;
  if (from_module.imports.size() <= kMaxLinearSearchModules &&
      std::ranges::count(from_module.imports, &module) > 0)
    return true;
  return GetTransitiveImports(from_module).modules.contains(&module);
}

List<Name> ModuleTable::GetMissingImports(const ModuleScope& module) {
  return has_missing_import_ ? List<Name>(GetTransitiveImports(module).missing) : List<Name>();
}

bool ModuleTable::IsMemberImported(const Decl& member, const ParsedFile& file) {
  const ModuleScope& module = GetParentModule(member);
  const FileScope& scope = GetFileScope(file);
  // A missing module may re-export it, as may the real version of an embedded one.
  return !scope.requires_member_imports || !scope.missing.empty() || module.embedded != nullptr ||
         std::ranges::count(scope.visible, &module) > 0;
}

const Location* ModuleTable::FindUndecidedName(UndecidedName::Kind kind, Name name) const {
  if (undecided_names_.empty()) return nullptr;
  if (const auto found = undecided_names_.find({kind, name}); found != undecided_names_.end())
    return &found->second;
  if (undecided_prefixes_.empty()) return nullptr;
  for (Name prefix = name.substr(0, kMaxUndecidedPrefixBytes);; prefix.remove_suffix(1)) {
    if (const auto found = undecided_prefixes_.find({kind, prefix});
        found != undecided_prefixes_.end())
      return &found->second;
    if (prefix.empty()) return nullptr;
  }
}

}  // namespace derivcheck

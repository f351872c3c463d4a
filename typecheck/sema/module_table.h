#ifndef DERIVCHECK_TYPECHECK_SEMA_MODULE_TABLE_H_
#define DERIVCHECK_TYPECHECK_SEMA_MODULE_TABLE_H_

#include <array>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "base/hash.h"
#include "stdlib/library.h"
#include "typecheck/program.h"
#include "typecheck/sema/name_index.h"

namespace derivcheck {

// Up to this many modules, a linear search is faster than building an index.
inline constexpr size_t kMaxLinearSearchModules = 24;

struct ModuleScope {
  Name name;
  const ModuleInput* input = nullptr;        // Null for an embedded module.
  const stdlib::Module* embedded = nullptr;  // Null for a source module.
  // The embedded module of this name, even if this source module replaces it.
  const stdlib::Module* library = nullptr;
  uint32_t index = 0;  // The index in ModuleTable.

  // The modules that its files import, and the subset that they import with `@_exported`.
  std::vector<ModuleScope*> imports;
  std::vector<ModuleScope*> exports;
  std::vector<Name> missing_imports;
  std::vector<Name> missing_exports;

  // A syntax error or a freestanding macro may hide top-level declarations.
  bool may_hide_names = false;

  NameIndex top_level;
  // An embedded module's top-level declarations. Filled on demand.
  LazyNameIndex library_top_level;
};

// The modules that are visible in one file.
struct FileScope {
  ModuleScope* module = nullptr;
  // In shadowing order: the file's own module first and Swift last.
  std::vector<ModuleScope*> visible;
  // By ModuleScope::index: the one-based position in `visible`, or zero. Empty if `visible` is
  // short.
  std::vector<uint32_t> ranks;
  std::vector<ModuleScope*> testable;
  std::vector<Name> missing;  // Imported modules that could not be loaded.
  bool imports_differentiation = false;
  bool requires_member_imports = false;  // The feature MemberImportVisibility is enabled.
};

// The modules of a program, their imports and their top-level names.
class ModuleTable {
 public:
  ModuleTable(const Program& program, Arena& arena);

  const FileScope& GetFileScope(const ParsedFile& file) {
    FileScope& scope = FindFileScope(file);
    if (scope.visible.empty()) BuildFileScope(scope, file);
    return scope;
  }
  // For an Unknown, returns an empty module that nothing imports.
  ModuleScope& GetParentModule(const Decl& decl) {
    return decl.file == nullptr ? empty_module_ : GetParentModule(*decl.file);
  }
  // Unlike GetFileScope(), takes constant time however many modules `file` imports.
  ModuleScope& GetParentModule(const ParsedFile& file) { return *FindFileScope(file).module; }
  bool IsEmbedded(const Decl& decl) { return GetParentModule(decl).embedded != nullptr; }

  ModuleScope& swift() { return *swift_; }
  ModuleScope& differentiation() { return *differentiation_; }
  // The source modules, in the order of Program::modules.
  List<ModuleScope*> sources() const { return sources_; }
  // The embedded modules that some file imports.
  List<ModuleScope*> embedded() const { return embedded_; }

  // The top-level declarations of `module` called `name`, regardless of access level.
  List<const Decl*> LookupTopLevel(ModuleScope& module, HashedName name);
  // The modules visible in `file`, in shadowing order. May omit those that do not declare `name`.
  List<ModuleScope*> GetModulesToSearch(const ParsedFile& file, HashedName name);
  // Parses `group`, which belongs to the embedded `module`, and registers its file scope.
  const ParsedFile& LoadLibraryGroup(ModuleScope& module, const stdlib::Group& group);

  // Whether any source module declares a macro called `name`.
  bool IsMacroName(Name name) const { return macro_names_.contains(name); }

  // `module` and all that it re-exports.
  std::vector<ModuleScope*> CollectExportedModules(ModuleScope& module) const;
  // Whether `from_module` is `module` or imports it, directly or not. If so, it can use the members
  // and conformances that `module` declares.
  bool ImportsTransitively(const ModuleScope& from_module, const ModuleScope& module);
  // The direct and indirect imports of `module` that could not be loaded.
  List<Name> GetMissingImports(const ModuleScope& module);
  // False if the feature MemberImportVisibility hides `member` in `file`.
  bool IsMemberImported(const Decl& member, const ParsedFile& file);
  // The `#if` directive under whose unknown condition `name` occurs as a `kind`, or null. The span
  // is empty if a syntax error is the cause.
  const Location* FindUndecidedName(UndecidedName::Kind kind, Name name) const;

 private:
  struct TransitiveImports {
    absl::flat_hash_set<const ModuleScope*> modules;
    std::vector<Name> missing;
  };

  struct RecentScope {
    const ParsedFile* file = nullptr;
    FileScope* scope = nullptr;
  };

  ModuleScope* AddModule(ModuleScope module);
  ModuleScope* Find(Name name);
  void ReadImports(ModuleScope& module);
  FileScope& FindFileScope(const ParsedFile& file) {
    RecentScope& recent =
        recent_scopes_[CombineHash(0, reinterpret_cast<uintptr_t>(&file)) % recent_scopes_.size()];
    if (recent.file != &file) recent = {&file, &LookupFileScope(file)};
    return *recent.scope;
  }
  FileScope& LookupFileScope(const ParsedFile& file);
  void BuildFileScope(FileScope& scope, const ParsedFile& file);
  const TransitiveImports& GetTransitiveImports(const ModuleScope& from_module);

  const Program& program_;
  Arena& arena_;
  std::deque<ModuleScope> modules_;
  absl::flat_hash_map<Name, ModuleScope*> by_name_;
  std::vector<ModuleScope*> sources_;
  std::vector<ModuleScope*> embedded_;
  std::vector<ModuleScope*> implicit_;
  ModuleScope* swift_;
  ModuleScope* differentiation_;
  ModuleInput no_input_;
  ModuleScope empty_module_{.input = &no_input_};
  bool has_missing_import_ = false;
  absl::flat_hash_set<Name> macro_names_;
  absl::flat_hash_map<std::pair<UndecidedName::Kind, Name>, Location> undecided_names_;
  absl::flat_hash_map<std::pair<UndecidedName::Kind, Name>, Location> undecided_prefixes_;

  absl::node_hash_map<const ParsedFile*, FileScope> scopes_;
  std::array<RecentScope, 128> recent_scopes_;  // A direct-mapped cache in front of `scopes_`.
  absl::node_hash_map<const ModuleScope*, TransitiveImports> transitive_imports_;
  // By the hash of a top-level name: the source modules that declare it. Built on first use.
  absl::flat_hash_map<size_t, absl::InlinedVector<ModuleScope*, 1>> modules_by_top_level_name_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_MODULE_TABLE_H_

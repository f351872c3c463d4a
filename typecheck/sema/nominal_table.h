#ifndef DERIVCHECK_TYPECHECK_SEMA_NOMINAL_TABLE_H_
#define DERIVCHECK_TYPECHECK_SEMA_NOMINAL_TABLE_H_

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "ast/type.h"
#include "base/hash.h"
#include "stdlib/library.h"
#include "typecheck/sema/name_index.h"

namespace derivcheck {

struct ModuleScope;
struct Sema;

// Binds extensions to their nominal types, and indexes the direct members of each type.
class NominalTable {
  struct NominalInfo;

 public:
  // The members of one type. Those in the embedded library are parsed when their name is looked up.
  class MemberTable {
   public:
    MemberTable(NominalTable& nominals, NominalInfo& info) : nominals_(nominals), info_(info) {}

    List<const Decl*> Find(HashedName name) const {
      return info_.library_groups.empty() ? info_.members->Find(name)
                                          : nominals_.FindLibraryMembers(info_, name);
    }
    // Parses every library member, so use it only when reporting an error.
    List<const Decl*> all() const { return nominals_.CollectAllMembers(info_); }

   private:
    NominalTable& nominals_;
    NominalInfo& info_;
  };

  explicit NominalTable(Sema& sema) : sema_(sema) {}

  // Binds the extensions of every source module. Must be called before any other method.
  void BindSourceExtensions();

  // `context` itself if it is a type, or the extended type, which may be an Unknown.
  const Decl* GetSelfNominal(const Decl& context);
  // The type of which `decl` is a member, or null.
  const Decl* GetParentNominal(const Decl& decl) {
    return decl.IsMember() ? GetSelfNominal(*decl.parent) : nullptr;
  }

  // The type's declaration and then its extensions, in all modules. Of the embedded library's
  // extensions, only those that declare conformances are included.
  List<const Decl*> GetDeclAndExtensions(const Decl& nominal) { return GetInfo(nominal).contexts; }
  // Whether the source type `nominal` has any extension.
  bool IsExtended(const Decl& nominal) const {
    const auto found = infos_.find(&nominal);
    return found != infos_.end() && found->second.contexts.size() > 1;
  }
  // The members of `nominal` and its extensions. Excludes inherited and derived members.
  MemberTable GetMembers(const Decl& nominal);
  // The file in which the embedded `module` declares the members of `owner` called `name` and their
  // derivatives, or null. `owner` is null for a top-level name.
  const ParsedFile* FindLibraryFile(ModuleScope& module, const Decl* owner, Name name);

  // Why `nominal` may have a member called `name` that is not among GetMembers(), or null.
  const Unknown* FindHiddenMemberReason(const Decl& nominal, Name name);
  // An Unknown for a macro attached to `nominal`, which may add members and conformances, or null.
  const Unknown* FindAttachedMacro(const Decl& nominal);

  // For example, `Outer.Inner`.
  std::string GetQualifiedName(const Decl& nominal);

 private:
  struct LibraryGroup {
    ModuleScope* module;
    const stdlib::Group* group;
  };

  struct NominalInfo {
    std::vector<const Decl*> contexts;
    std::optional<NameIndex> members;  // The members of `contexts`.
    absl::InlinedVector<LibraryGroup, 2> library_groups;
    // The members in both `library_groups` and `members`.
    LazyNameIndex merged_members;
    List<const Decl*> all_members;  // Empty until CollectAllMembers() is called.
    // These three are computed on demand by FindHiddenMemberReason().
    std::optional<const Unknown*> hidden_member_reason;
    std::optional<Name> member_macro_name;
    std::optional<List<Name>> unmodelled_members;  // Sorted; the embedded library lacks them.
  };

  int GetNestingDepth(const Decl& nominal);
  NominalInfo& GetInfo(const Decl& nominal);
  void BindLibraryGroups(NominalInfo& info, const Decl* owner);
  const ParsedFile* LoadMemberGroup(const NominalInfo& info, const LibraryGroup& parent, Name name);
  List<const Decl*> FindLibraryMembers(NominalInfo& info, HashedName name);
  List<const Decl*> LoadLibraryMembers(const NominalInfo& info, HashedName name);
  List<const Decl*> CollectAllMembers(NominalInfo& info);
  void BindExtensions(std::vector<const Decl*> extensions);
  const Decl* ResolveImportedTypeWitness(const Decl& extension);
  static void AddContext(NominalInfo& info, const Decl& extension);
  List<Name> CollectUnmodelledMembers(const Decl& nominal);
  const Unknown* ComputeHiddenMemberReason(const Decl& nominal);

  Sema& sema_;
  absl::node_hash_map<const Decl*, NominalInfo> infos_;
  FastHashMap<const Decl*, const Decl*> extended_nominals_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_NOMINAL_TABLE_H_

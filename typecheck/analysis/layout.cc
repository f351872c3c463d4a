#include "typecheck/analysis/layout.h"

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

bool HasLayout(Sema& sema, Type type, bool allows_references) {
  if (type == nullptr) return false;
  std::vector<Type> pending = {type};
  absl::flat_hash_set<const Decl*> seen;
  while (!pending.empty()) {
    const Type part = pending.back()->GetPlainType();
    pending.pop_back();
    const bool is_embedded = part->decl != nullptr && sema.modules.IsEmbedded(*part->decl);
    const Name name = is_embedded ? part->decl->name : Name();
    if (part->Is(TypeKind::kFunction) || part->IsNominal(DeclKind::kClass) || name == "Array" ||
        name == "Dictionary" || name == "Set" || name == "String") {
      if (!allows_references) return false;
      continue;
    }
    if (part->IsUnknown() || !(part->Is(TypeKind::kTuple) || part->Is(TypeKind::kNominal)))
      return false;
    if (part->IsNominal(DeclKind::kProtocol)) return false;
    if (part->decl == nullptr || is_embedded)
      pending.insert(pending.end(), part->args.begin(), part->args.end());
    if (part->decl == nullptr || is_embedded || !seen.insert(part->decl).second) continue;
    for (const Decl* property : GetStoredProperties(*part->decl)) {
      if (property->Has(Modifier::kWeak)) return false;
      pending.push_back(
          sema.GetDeclEnvironment(*property).Reduce(sema.functions.GetVariableType(*property)));
    }
  }
  return true;
}

}  // namespace

bool IsLoadable(Sema& sema, Type type) { return HasLayout(sema, type, true); }

bool IsTrivial(Sema& sema, Type type) { return HasLayout(sema, type, false); }

}  // namespace derivcheck

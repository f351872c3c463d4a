#include "typecheck/sema/attached_macros.h"

#include <algorithm>

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Uses only top-level lookup, because type resolution calls this when it fails.
bool MayBeMacro(Sema& sema, Name name, const Decl& attached_decl) {
  if (sema.modules.IsMacroName(name)) return true;
  const FileScope& scope = sema.modules.GetFileScope(*attached_decl.file);
  return !scope.missing.empty() &&
         sema.lookup.LookupTopLevelType(scope.visible, name, attached_decl) == nullptr &&
         std::ranges::none_of(sema.modules.embedded(), [&](const ModuleScope* module) {
           return stdlib::IsUnmodelled(*module->embedded, name);
         });
}

}  // namespace

Name FindAttachedMacroName(Sema& sema, List<const Decl*> decls) {
  for (const Decl* decl : decls) {
    for (const Attribute& attribute : decl->attributes) {
      if (attribute.kind == AttributeKind::kCustom && attribute.type != nullptr &&
          MayBeMacro(sema, attribute.type->name, *decl)) {
        return attribute.type->name;
      }
    }
  }
  return {};
}

}  // namespace derivcheck

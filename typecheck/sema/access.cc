#include "typecheck/sema/access.h"

#include <algorithm>

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// The default access level of a member is never `private` or `open`.
Access ClampToDefaultAccess(Access access) {
  return std::clamp(access, Access::kFilePrivate, Access::kPublic);
}

Access GetMinimumAccess(Sema& sema, Type type) {
  Access minimum = Access::kPublic;
  if (type->Is(TypeKind::kNominal) && !type->IsUnknown())
    minimum = GetFormalAccess(sema, *type->decl);
  for (Type arg : type->args) minimum = std::min(minimum, GetMinimumAccess(sema, arg));
  return minimum;
}

Access GetDefaultMemberAccess(Sema& sema, const Decl& extension) {
  const Access explicit_access = ClampToDefaultAccess(
      extension.access == Access::kUnspecified ? Access::kInternal : extension.access);
  // The types that an extension references limit its members' access only if it has a `where`
  // clause.
  if (extension.generics == nullptr) return explicit_access;
  const auto compute = [&] {
    Access access = explicit_access;
    const Decl* nominal = sema.nominals.GetSelfNominal(extension);
    if (AsUnknown(nominal) == nullptr) access = std::min(access, GetFormalAccess(sema, *nominal));
    for (const Requirement& requirement : sema.signatures.GetExtensionRequirements(extension))
      access = std::min(access, GetMinimumAccess(sema, requirement.other));
    return ClampToDefaultAccess(access);
  };
  // The `where` clause may reference a member of the extension itself, which is a cycle.
  return sema.default_access.Get(&extension, compute,
                                 [&](EvaluationFailure) { return explicit_access; });
}

bool IsInsideParentNominal(Sema& sema, const Decl& member, const Decl& from) {
  const Decl* owner = sema.nominals.GetParentNominal(member);
  for (const Decl* scope = &from; scope != nullptr; scope = scope->parent) {
    if (!scope->IsTypeContext()) continue;
    for (const Decl* type = sema.nominals.GetSelfNominal(*scope); type != nullptr;
         type = sema.nominals.GetParentNominal(*type)) {
      if (type == owner) return true;
    }
  }
  return false;
}

}  // namespace

Access GetFormalAccess(Sema& sema, const Decl& decl) {
  if (decl.access != Access::kUnspecified) return decl.access;
  if (sema.modules.IsEmbedded(decl)) return Access::kPublic;
  const Decl* parent = decl.parent;
  if (parent == nullptr) return Access::kInternal;
  if (decl.Is(DeclKind::kAccessor)) return GetFormalAccess(sema, *parent);
  if (!decl.IsMember()) return Access::kPrivate;
  if (parent->Is(DeclKind::kProtocol) || decl.Is(DeclKind::kEnumCase)) {
    return ClampToDefaultAccess(GetFormalAccess(sema, *parent));
  }
  return parent->Is(DeclKind::kExtension) ? GetDefaultMemberAccess(sema, *parent)
                                          : Access::kInternal;
}

Access GetFormalAccess(Sema& sema, const Function& function) {
  const Decl& decl = *function.decl;
  const bool has_setter_access =
      function.accessor == AccessorKind::kSet && decl.setter_access != Access::kUnspecified;
  return has_setter_access ? decl.setter_access : GetFormalAccess(sema, decl);
}

bool IsUsableFromInline(const Decl& decl) {
  return decl.Has(Modifier::kUsableFromInline) || decl.Has(Modifier::kInlinable) ||
         decl.Has(Modifier::kAlwaysEmitIntoClient);
}

bool IsAccessible(Sema& sema, const Decl& decl, const Decl& from) {
  if (decl.file == from.file) {
    return decl.access != Access::kPrivate || !decl.IsMember() ||
           IsInsideParentNominal(sema, decl, from);
  }
  const ModuleScope& defining_module = sema.modules.GetParentModule(decl);
  const FileScope& scope = sema.modules.GetFileScope(*from.file);
  if (!sema.modules.ImportsTransitively(*scope.module, defining_module)) return false;
  // GetFormalAccess() may need an extension's generic signature, which would make lookup circular.
  Access access = decl.access;
  if (access == Access::kUnspecified && defining_module.embedded != nullptr) return true;
  if (access == Access::kUnspecified && decl.IsMember() && !decl.parent->Is(DeclKind::kExtension)) {
    access = GetFormalAccess(sema, decl);
  } else if (access == Access::kUnspecified && decl.IsMember()) {
    access = decl.parent->access;
  }
  switch (access) {
    case Access::kPrivate:
    case Access::kFilePrivate:
      return false;
    case Access::kPublic:
    case Access::kOpen:
      return true;
    case Access::kPackage:
      if (defining_module.input != nullptr && scope.module->input != nullptr &&
          defining_module.input->package == scope.module->input->package) {
        return true;
      }
      [[fallthrough]];
    case Access::kUnspecified:
    case Access::kInternal:
      break;
  }
  return &defining_module == scope.module ||
         std::ranges::find(scope.testable, &defining_module) != scope.testable.end();
}

std::string_view GetAccessKeyword(Access access) {
  constexpr std::string_view kKeywords[] = {"",        "private", "fileprivate", "internal",
                                            "package", "public",  "open"};
  return kKeywords[static_cast<size_t>(access)];
}

}  // namespace derivcheck

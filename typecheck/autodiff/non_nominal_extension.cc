#include "typecheck/autodiff/non_nominal_extension.h"

#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

std::optional<Diagnostic> DiagnoseNonNominalExtension(Sema& sema, const Decl& extension) {
  if (!extension.Is(DeclKind::kExtension) || extension.type == nullptr ||
      extension.Has(DeclFlag::kHasParseError) ||
      AsUnknown(sema.nominals.GetSelfNominal(extension)) == nullptr) {
    return std::nullopt;
  }
  const Location location = MakeLocation(extension, extension.type->span);
  const std::string_view text = extension.file->source->GetText(extension.type->span);
  const Type type = sema.resolver.ResolveHead(*extension.type, extension);
  if (type->Is(TypeKind::kTuple) || type->Is(TypeKind::kFunction) ||
      type->Is(TypeKind::kMetatype)) {
    return WithCompilerId(
        type->Is(TypeKind::kMetatype) ? "extension_metatype" : "non_nominal_extension",
        Diagnose<Code::kNonNominalExtension>(
            location, text, "only a struct, class, enum or protocol can be extended"));
  }
  // The compiler binds extensions before it derives or infers any associated type.
  if (!type->Is(TypeKind::kDependentMember) || type->unknown != nullptr) return std::nullopt;
  const Decl* base = type->args[0]->decl;
  if (base == nullptr ||
      &sema.modules.GetParentModule(*base) != &sema.modules.GetParentModule(extension) ||
      sema.nominals.FindHiddenMemberReason(*base, type->name) != nullptr) {
    return std::nullopt;
  }
  const Decl* witness = sema.GetDeclEnvironment(*base).Reduce(type)->decl;
  const bool is_direct_reference =
      extension.type->base != nullptr && witness != nullptr && witness->Has(DeclFlag::kImplicit);
  return WithCompilerId(
      is_direct_reference ? "non_nominal_extension" : "invalid_nominal_extension",
      Diagnose<Code::kNonNominalExtension>(
          location, text,
          "the type is derived or inferred in this module; declare it explicitly, or extend it "
          "from another module"));
}

}  // namespace derivcheck

#include "typecheck/autodiff/type_resolution_error.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/typo_correction.h"

namespace derivcheck {
namespace {

bool IsUndeclared(Type type) {
  return type->unknown != nullptr && type->unknown->origin == Unknown::Origin::kUndeclared;
}

bool HasResolutionError(GenericEnvironment& environment, Type type) {
  if (type->Has(kHasDependentMember)) type = environment.Reduce(type);
  return type->Has(kHasError) || IsUndeclared(type);
}

Location GetTypeNameLocation(const TypeRepr& type_repr, const Decl& context) {
  return MakeLocation(context, context.file->source->GetSpan(type_repr.name));
}

Diagnostic DiagnoseUndeclaredType(Sema& sema, const TypeRepr& type_repr, const Decl& context) {
  const Location location = GetTypeNameLocation(type_repr, context);
  std::vector<Name> names = CollectNamesInScope(sema, nullptr, context, true);
  for (const GenericParam& param : sema.signatures.GetGenericSignature(context).params)
    names.push_back(param.name);
  names.push_back(kTangentVector);
  std::string message = absl::StrCat("there is no type named '", type_repr.name, "' here");
  const Name correction = FindTypoCorrection(type_repr.name, names);
  if (correction.empty()) return Diagnose<Code::kUnknownType>(location, message);
  return WithFix(Diagnose<Code::kUnknownType>(
                     location, absl::StrCat(message, "; did you mean '", correction, "'?")),
                 {absl::StrCat("Write '", correction, "'"),
                  Applicability::kDisplayOnly,
                  {{location, std::string(correction)}}});
}

Diagnostic DiagnoseMissingMemberType(const TangentSpaces& spaces, const TypeRepr& type_repr,
                                     Type base) {
  const Decl& context = spaces.decl_context();
  std::string message =
      absl::StrCat("'", spaces.Print(base), "' has no member type '", type_repr.name, "'");
  Fix fix;
  if (type_repr.name == kTangentVector) {
    absl::StrAppend(&message, ", because ", spaces.ExplainNotDifferentiable(base));
    const std::string requirements_text = spaces.PrintMissingRequirements({&base, 1});
    if (!requirements_text.empty())
      absl::StrAppend(&message, "; add 'where ", requirements_text, "'");
    if (!requirements_text.empty() && context.Is(DeclKind::kFunc)) {
      fix = {absl::StrCat("Require '", requirements_text, "'"),
             Applicability::kUnsafe,
             {AddRequirements(context, requirements_text)}};
    }
  }
  return WithFix(
      WithCompilerId("invalid_member_type", Diagnose<Code::kUnknownType>(
                                                GetTypeNameLocation(type_repr, context), message)),
      std::move(fix));
}

}  // namespace

TypeResolutionError FindTypeResolutionError(Sema& sema, GenericEnvironment& environment,
                                            const TypeRepr& type_repr, const Decl& context) {
  const Type type = sema.resolver.ResolveUnbound(type_repr, context);
  if (!HasResolutionError(environment, type)) return {};
  // Report the innermost type that fails to resolve.
  const bool has_module_qualifier =
      type_repr.kind == TypeReprKind::kNamed && type_repr.base != nullptr &&
      sema.lookup.FindModule(type_repr.base->name, context) != nullptr;
  for (const TypeElement& element : type_repr.elements) {
    if (TypeResolutionError error =
            FindTypeResolutionError(sema, environment, *element.type, context);
        error.exists())
      return error;
  }
  if (type_repr.base != nullptr && !has_module_qualifier) {
    if (TypeResolutionError error =
            FindTypeResolutionError(sema, environment, *type_repr.base, context);
        error.exists())
      return error;
  }
  if (type_repr.kind == TypeReprKind::kNamed && !has_module_qualifier) {
    if (type->IsUnknown() && type->decl->name == type_repr.name && type_repr.base == nullptr) {
      return {DiagnoseUndeclaredType(sema, type_repr, context)};
    }
    if (type_repr.base != nullptr && !IsUndeclared(environment.Reduce(type))) {
      const TangentSpaces spaces(sema, sema.signatures.GetGenericSignature(context), context);
      const Type base = environment.Reduce(sema.resolver.Resolve(*type_repr.base, context));
      const bool is_absent =
          base->IsTypeParameter() || base->decl == nullptr ||
          sema.lookup.LookupMemberType(*base->decl, type_repr.name, context) == nullptr;
      if (is_absent) return {DiagnoseMissingMemberType(spaces, type_repr, base)};
      // The member exists, but not for these generic arguments.
      if (type_repr.name == kTangentVector && spaces.IsDifferentiable(base).no() &&
          type != sema.types.MakeDependentMember(base, type_repr.name)) {
        return {WithCompilerId("type_does_not_conform",
                               DiagnoseMissingMemberType(spaces, type_repr, base))};
      }
    }
  }
  if (IsUndeclared(type)) return {.unknown_reason = type->unknown};
  return {.unknown_reason = sema.types.MakeUnknown(absl::StrCat(
              "'", context.file->source->GetText(type_repr.span), "' does not resolve to a type"))};
}

TypeResolutionError FindTypeResolutionError(Sema& sema, const Function& function) {
  const Decl& decl = *function.decl;
  if (decl.Has(DeclFlag::kHasParseError))
    return {.unknown_reason = sema.GetParseErrorUnknown(decl)};
  GenericEnvironment& environment = sema.GetEnvironment(*function.signature, decl);
  for (const Requirement& requirement : function.signature->requirements) {
    if (!IsUndeclared(requirement.other)) continue;
    return {.unknown_reason = requirement.other->unknown};
  }
  const auto check = [&](Type type, const TypeRepr* type_repr) -> TypeResolutionError {
    if (!HasResolutionError(environment, type)) return {};
    if (type_repr != nullptr) return FindTypeResolutionError(sema, environment, *type_repr, decl);
    return {.unknown_reason = IsUndeclared(type) ? type->unknown
                                                 : sema.types.MakeUnknown(
                                                       "a type in its signature does not resolve")};
  };
  if (TypeResolutionError error = check(function.result, decl.type); error.exists()) return error;
  for (const Parameter& parameter : function.parameters) {
    if (TypeResolutionError error = check(parameter.type, parameter.type_repr); error.exists())
      return error;
  }
  return {};
}

}  // namespace derivcheck

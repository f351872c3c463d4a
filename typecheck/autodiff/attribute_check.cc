#include "typecheck/autodiff/attribute_check.h"

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/type_resolution_error.h"

namespace derivcheck {

bool AttributeCheck::Reject(Diagnostic diagnostic) {
  checked.verdict = Verdict::kInvalid;
  AddDiagnostic(std::move(diagnostic));
  return false;
}

bool AttributeCheck::MarkUnverified(const Unknown* unknown_reason) {
  if (checked.is_valid()) {
    checked.verdict = Verdict::kUnverified;
    checked.unknown_reason = unknown_reason;
  }
  return false;
}

Diagnostic AttributeCheck::AddMissingRequirementsFix(Diagnostic diagnostic,
                                                     List<Type> types) const {
  const std::string requirements_text = spaces().PrintMissingRequirements(types);
  if (requirements_text.empty()) return diagnostic;
  if (attached_decl().IsMember() && attached_decl().parent->Is(DeclKind::kProtocol)) {
    absl::StrAppend(&diagnostic.message, "; the protocol must require '", requirements_text, "'");
    return diagnostic;
  }
  absl::StrAppend(&diagnostic.message, "; add 'where ", requirements_text, "'");
  Edit edit = AddRequirements(attached_decl(), requirements_text);
  if (checked.Is(AttributeKind::kDifferentiable)) {
    const uint32_t last = checked.syntax->span.end - 1;
    // The fix for `missing-reverse` adds the parentheses first.
    if (attached_decl().file->source->text()[last] != ')') return diagnostic;
    edit = InsertAt(attached_decl(), last,
                    absl::StrCat(arguments().has_where ? ", " : " where ", requirements_text));
  }
  // Code that has only a warning compiles, and a new requirement might break its callers.
  const Applicability applicability = diagnostic.severity == Severity::kError
                                          ? Applicability::kUnsafe
                                          : Applicability::kDisplayOnly;
  return WithFix(std::move(diagnostic),
                 {absl::StrCat("Require '", requirements_text, "'"), applicability, {edit}});
}

bool AttributeCheck::CheckImport() {
  const FileScope& scope = sema.modules.GetFileScope(*attached_decl().file);
  // A missing module may re-export `_Differentiation`. AttributeChecker then marks an otherwise
  // valid attribute as unverified.
  if (scope.imports_differentiation || !scope.missing.empty()) return true;
  return Reject(MakeMissingImportDiagnostic(attached_decl(), checked.syntax->span,
                                            GetKindName(checked.syntax->kind)));
}

bool AttributeCheck::CheckAttachedToFunction() {
  const std::string_view name = GetKindName(checked.syntax->kind);
  if (!attached_decl().Is(DeclKind::kFunc)) {
    return Reject(WithCompilerId("attr_only_one_decl_kind",
                                 Diagnose<Code::kMisplacedAttribute>(GetAttributeLocation(), name,
                                                                     "it belongs on a 'func'")));
  }
  if (attached_decl().parent == nullptr || attached_decl().IsMember()) return true;
  // The compiler continues with the remaining checks after this error.
  Reject(WithCompilerId(sema.options.compiler >= Version{6, 3} ? "attr_name_only_at_non_local_scope"
                                                               : "attr_only_at_non_local_scope",
                        Diagnose<Code::kMisplacedAttribute>(
                            GetAttributeLocation(), name,
                            "move the function and its original to file scope or into a type")));
  return true;
}

bool AttributeCheck::CheckSignatureTypes(const Function& function) {
  const TypeResolutionError error = FindTypeResolutionError(sema, function);
  if (!error.diagnostic)
    return error.unknown_reason == nullptr || MarkUnverified(error.unknown_reason);
  Diagnostic diagnostic = *error.diagnostic;
  if (checked.Is(AttributeKind::kDerivative)) {
    // The compiler reports a second error at the attribute, since it cannot resolve the signature.
    const bool is_in_result = attached_decl().type != nullptr &&
                              attached_decl().type->span.Contains(diagnostic.location.span.begin);
    diagnostic.compiler_id = is_in_result ? "derivative_attr_expected_result_tuple"
                                          : "autodiff_attr_original_decl_none_valid";
    diagnostic.notes.push_back(
        {std::exchange(diagnostic.location, GetAttributeLocation()), "the type is written here"});
  }
  return Reject(std::move(diagnostic));
}

bool AttributeCheck::CheckOpaqueResult() {
  const Function& original = *checked.original;
  if (!original.result->Has(kHasOpaque)) return true;
  return Reject(
      Diagnose<Code::kOpaqueResult>(GetAttributeLocation(), GetFullName(original),
                                    TypePrinter(sema, *original.decl).Print(original.result)));
}

bool AttributeCheck::CheckClassMember() {
  const Function& original = *checked.original;
  const Decl* owner = original.owner;
  if (owner == nullptr || !owner->Is(DeclKind::kClass)) return true;
  const bool is_derivative = checked.Is(AttributeKind::kDerivative);
  if (original.decl->Is(DeclKind::kInit) && !owner->Has(Modifier::kFinal)) {
    Diagnostic diagnostic = Diagnose<Code::kNonfinalClassInit>(GetAttributeLocation(), owner->name);
    if (is_derivative) diagnostic.compiler_id = "derivative_attr_nonfinal_class_init_unsupported";
    if (owner->file == attached_decl().file) {
      diagnostic.fixes.push_back({absl::StrCat("Make '", owner->name, "' final"),
                                  Applicability::kDisplayOnly,
                                  {AddModifier(*owner, "final")}});
    }
    return Reject(std::move(diagnostic));
  }
  if (!original.result->Has(kHasDynamicSelf)) return true;
  Diagnostic diagnostic = Diagnose<Code::kDynamicSelfResult>(GetAttributeLocation(),
                                                             GetFullName(original), owner->name);
  if (is_derivative)
    diagnostic.compiler_id = "derivative_attr_class_member_dynamic_self_result_unsupported";
  return Reject(std::move(diagnostic));
}

bool AttributeCheck::CheckStatic() {
  const Function& original = *checked.original;
  if (original.is_static == checked.derivative->is_static) return true;
  std::string_view kind = original.is_static ? "static" : "an instance member";
  if (original.decl->Is(DeclKind::kInit)) kind = "an initializer";
  Diagnostic diagnostic =
      Diagnose<Code::kStaticMismatch>(GetOriginalNameLocation(), GetFullName(original), kind,
                                      attached_decl().name, original.is_static ? "be" : "not be");
  if (checked.Is(AttributeKind::kTranspose))
    diagnostic.compiler_id = "transpose_attr_static_method_mismatch_original";
  diagnostic.notes.push_back(MakeNote(sema, *original.decl, "this is the original"));
  return Reject(WithFix(
      std::move(diagnostic),
      original.is_static
          ? Fix{"Add 'static'", Applicability::kUnsafe, {AddModifier(attached_decl(), "static")}}
          : Fix{"Remove 'static'", Applicability::kUnsafe,
                RemoveModifiers(attached_decl(), {"static", "class"})}));
}

}  // namespace derivcheck

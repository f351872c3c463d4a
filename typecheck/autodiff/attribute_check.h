#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_ATTRIBUTE_CHECK_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_ATTRIBUTE_CHECK_H_

#include <string>
#include <string_view>

#include "ast/checked_attribute.h"
#include "typecheck/autodiff/diagnostic_builders.h"
#include "typecheck/autodiff/tangent_space.h"

namespace derivcheck {

// The state of checking one attribute. Each step returns whether to continue, so an attribute
// yields at most one error, as in the compiler.
class AttributeCheck {
 public:
  AttributeCheck(Sema& sema, CheckedAttribute& checked) : sema(sema), checked(checked) {}

  // Each of these ends the check and returns false.
  bool Reject(Diagnostic diagnostic);
  bool MarkUnverified(const Unknown* unknown_reason);
  // Adds a diagnostic that does not end the check.
  void AddDiagnostic(Diagnostic diagnostic) {
    checked.diagnostics.push_back(std::move(diagnostic));
  }

  const Decl& attached_decl() const { return *checked.attached_decl; }
  const DifferentiationArguments& arguments() const { return *checked.syntax->arguments; }
  Location GetLocation(Span span) const { return MakeLocation(attached_decl(), span); }
  Location GetAttributeLocation() const { return GetLocation(checked.syntax->span); }
  Location GetOriginalNameLocation() const { return GetLocation(arguments().original.name_span); }
  // Requires `checked.derivative_signature` to be set.
  TangentSpaces spaces() const { return {sema, *checked.derivative_signature, attached_decl()}; }

  // Adds a suggestion and a fix for the `where` clause that makes `types` differentiable, if one
  // exists.
  Diagnostic AddMissingRequirementsFix(Diagnostic diagnostic, List<Type> types) const;

  // Steps that are common to the attribute kinds.
  bool CheckImport();
  bool CheckAttachedToFunction();
  // Checks that the types in the signature of `function` resolve.
  bool CheckSignatureTypes(const Function& function);
  bool CheckOpaqueResult();
  bool CheckClassMember();
  bool CheckStatic();

  Sema& sema;
  CheckedAttribute& checked;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_ATTRIBUTE_CHECK_H_

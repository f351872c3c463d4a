#include "typecheck/autodiff/differentiable_attribute.h"

#include <algorithm>
#include <vector>

#include "parse/lexer.h"
#include "typecheck/autodiff/class_parameters.h"
#include "typecheck/autodiff/semantic_results.h"
#include "typecheck/autodiff/type_resolution_error.h"
#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

bool CheckAttachedDecl(AttributeCheck& check) {
  const Decl& attached_decl = check.attached_decl();
  std::string_view advice = "it belongs on a function, an initializer, a subscript or a property";
  switch (attached_decl.kind) {
    case DeclKind::kFunc:
    case DeclKind::kInit:
    case DeclKind::kSubscript:
      return true;
    case DeclKind::kVar:
      if (attached_decl.parent != nullptr) return true;
      advice = "a global variable has no parameter to differentiate with respect to";
      break;
    case DeclKind::kAccessor:
      if (attached_decl.accessor == AccessorKind::kGet ||
          attached_decl.accessor == AccessorKind::kSet)
        return true;
      advice = "of the accessors, only 'get' and 'set' can be differentiated";
      break;
    default:
      break;
  }
  return check.Reject(
      Diagnose<Code::kMisplacedAttribute>(check.GetAttributeLocation(), "differentiable", advice));
}

Fix MakeRemoveWhereFix(const AttributeCheck& check) {
  const Span attribute = check.checked.syntax->span;
  uint32_t begin = attribute.begin;
  for (const Token& token : Lex(*check.attached_decl().file->source, attribute)) {
    if (token.Is(Keyword::kWhere)) break;
    begin = token.span.end;
  }
  return {"Remove the clause",
          Applicability::kSafe,
          {{check.GetLocation({begin, attribute.end - 1}), ""}}};
}

bool CheckWhereIsAllowed(AttributeCheck& check) {
  const Function& original = *check.checked.original;
  const Decl& decl = *original.decl;
  // An accessor is not itself a requirement.
  if (decl.IsMember() && decl.parent->Is(DeclKind::kProtocol) && !decl.IsStorage()) {
    return check.Reject(Diagnose<Code::kWhereOnRequirement>(check.GetAttributeLocation()));
  }
  if (check.arguments().requirements.empty())
    return check.Reject(WithFix(Diagnose<Code::kEmptyWhere>(check.GetAttributeLocation()),
                                MakeRemoveWhereFix(check)));
  if (!original.signature->params.empty()) return true;
  if (original.owner != nullptr && AsUnknown(original.owner) != nullptr)
    return check.MarkUnverified(AsUnknown(original.owner));
  return check.Reject(WithFix(
      Diagnose<Code::kWhereWithoutGenerics>(check.GetAttributeLocation(), GetFullName(original)),
      MakeRemoveWhereFix(check)));
}

bool IsLayoutName(const TypeRepr& constraint) {
  const Name name = constraint.name;
  return name.starts_with("_Trivial") || name == "_Class" || name == "_NativeClass" ||
         name.ends_with("RefCountedObject");
}

// Rejects a constraint that is neither a protocol nor a class. The compiler drops such a
// requirement and continues checking the attribute.
void CheckConstraint(AttributeCheck& check, const RequirementRepr& requirement) {
  const Type constraint =
      check.sema.resolver.Resolve(*requirement.constraint, *check.checked.original->decl);
  if (constraint->Is(TypeKind::kExistential) || constraint->IsNominal(DeclKind::kClass) ||
      constraint->IsUnknown())
    return;
  const SourceFile& source = *check.attached_decl().file->source;
  const Span between{requirement.subject->span.end, requirement.constraint->span.begin};
  check.Reject(WithFix(
      Diagnose<Code::kConstraintNotProtocol>(check.GetLocation(requirement.constraint->span),
                                             source.GetText(requirement.subject->span),
                                             source.GetText(requirement.constraint->span)),
      {"Write '=='", Applicability::kUnsafe, {{check.GetLocation(between), " == "}}}));
}

void CheckConsistency(AttributeCheck& check, const TangentSpaces& spaces) {
  const std::optional<Requirement> conflict = spaces.environment().FindConflict();
  if (!conflict) return;
  const TypePrinter printer = spaces.printer();
  check.Reject(Diagnose<Code::kConflictingRequirements>(
      check.GetAttributeLocation(), printer.Print(conflict->subject),
      spaces.Print(conflict->subject), printer.Print(*conflict)));
}

bool CheckLayouts(AttributeCheck& check, const TangentSpaces& spaces) {
  const GenericSignature& signature = *check.checked.derivative_signature;
  const auto is_new_layout = [&](const Requirement& requirement) {
    return requirement.kind == Requirement::Kind::kLayout &&
           check.sema.GetDeclEnvironment(check.attached_decl()).CheckRequirement(requirement).no();
  };
  if (std::ranges::none_of(signature.requirements, is_new_layout)) return true;
  // A layout requirement that the other requirements imply is absent from the minimal signature.
  for (const Requirement& minimal_requirement :
       check.sema.GetMinimalRequirements(signature, check.attached_decl())) {
    if (is_new_layout(minimal_requirement))
      return check.Reject(Diagnose<Code::kLayoutRequirement>(
          check.GetAttributeLocation(), spaces.printer().Print(minimal_requirement)));
  }
  return true;
}

// Whether `type_repr` is a member of a type parameter that none of its protocols declares.
bool IsUnresolvedMember(const TangentSpaces& spaces, const TypeRepr& type_repr,
                        const Decl& context) {
  const Type type = spaces.sema().resolver.Resolve(type_repr, context);
  return type->IsTypeParameter() && spaces.environment().Reduce(type)->Has(kHasError);
}

bool CheckWhere(AttributeCheck& check) {
  if (!check.arguments().has_where) return true;
  if (!CheckWhereIsAllowed(check)) return false;
  Sema& sema = check.sema;
  const Function& original = *check.checked.original;
  std::vector<RequirementRepr> clause(check.arguments().requirements.begin(),
                                      check.arguments().requirements.end());
  const auto set_signature = [&] {
    check.checked.derivative_signature =
        &sema.signatures.ExtendSignature(*original.signature, clause, *original.decl);
  };
  set_signature();
  // The compiler silently drops a requirement on a member type that does not exist.
  const auto is_dropped = [&](const RequirementRepr& requirement) {
    return IsUnresolvedMember(check.spaces(), *requirement.subject, *original.decl) ||
           IsUnresolvedMember(check.spaces(), *requirement.constraint, *original.decl);
  };
  if (std::erase_if(clause, is_dropped) > 0) set_signature();

  const TangentSpaces spaces = check.spaces();
  for (const RequirementRepr& requirement : clause) {
    if (IsLayoutName(*requirement.constraint)) {
      return check.Reject(Diagnose<Code::kLayoutRequirement>(check.GetAttributeLocation(),
                                                             requirement.constraint->name));
    }
    for (const TypeRepr* type_repr : {requirement.subject, requirement.constraint}) {
      const TypeResolutionError error =
          FindTypeResolutionError(sema, spaces.environment(), *type_repr, *original.decl);
      if (error.diagnostic) return check.Reject(*error.diagnostic);
      if (error.unknown_reason != nullptr) return check.MarkUnverified(error.unknown_reason);
    }
    if (!requirement.is_same_type) CheckConstraint(check, requirement);
  }
  CheckConsistency(check, spaces);
  return CheckLayouts(check, spaces);
}

void DiagnoseUnsupportedResults(AttributeCheck& check) {
  const CheckedAttribute& checked = check.checked;
  if (checked.expected_original_type != checked.original) {
    check.AddDiagnostic(Diagnose<Code::kFunctionResult>(check.GetAttributeLocation(),
                                                        GetFullName(*checked.original)));
  } else if (FindSemanticResults(check.spaces(), *checked.expected_original_type, checked.wrt,
                                 ClassParameters::kValues)
                 .empty()) {
    check.AddDiagnostic(Diagnose<Code::kClassResultUnsupported>(
        check.GetAttributeLocation(),
        DescribeClassResults(*checked.expected_original_type, checked.results)));
  }
}

}  // namespace

bool AppliesToSetter(Sema& sema, const Decl& attached_decl) {
  if (!attached_decl.IsStorage()) return false;
  const Decl* owner = sema.nominals.GetParentNominal(attached_decl);
  return (owner == nullptr || !owner->Is(DeclKind::kClass)) &&
         IsSettable(sema, attached_decl).yes();
}

bool CheckDifferentiable(AttributeCheck& check, AccessorKind accessor) {
  if (!check.CheckImport() || !CheckAttachedDecl(check)) return false;
  CheckedAttribute& checked = check.checked;
  checked.original = &check.sema.functions.GetFunction(check.attached_decl(), accessor);
  checked.expected_original_type = UncurryFunctionResult(check, checked.original);
  checked.derivative_signature = checked.original->signature;
  if (!check.CheckSignatureTypes(*checked.original) || !check.CheckOpaqueResult() ||
      !check.CheckClassMember() || !CheckWhere(check) || !CheckWrtSet(check) ||
      !CheckSemanticResults(check)) {
    return false;
  }
  DiagnoseUnsupportedResults(check);
  return true;
}

}  // namespace derivcheck

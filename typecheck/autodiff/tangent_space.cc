#include "typecheck/autodiff/tangent_space.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace derivcheck {

DeclaredConformance TangentSpaces::LookupDeclaredConformance(Type type,
                                                             const Decl& protocol) const {
  return sema_.conformances.LookupConformance(type, protocol,
                                              sema_.modules.GetParentModule(decl_context_));
}

Type TangentSpaces::GetTangentType(Type type) const {
  type = environment_.Reduce(type);
  if (type->Is(TypeKind::kTuple)) {
    TypeList elements;
    for (Type element : type->args) {
      if (Type tangent = GetTangentType(element->GetPlainType())) {
        elements.push_back(sema_.types.MakeLabelled(element->label(), tangent));
      }
    }
    return sema_.types.MakeTuple(elements);
  }
  Tristate conforms = IsDifferentiable(type);
  if (!conforms.yes() && !type->IsTypeParameter())
    conforms = LookupDeclaredConformance(type, *sema_.GetDifferentiableProtocol()).exists;
  if (conforms.no()) return nullptr;
  if (!conforms.yes()) return sema_.types.MakeNominal(conforms.unknown_reason());
  const Type tangent = environment_.Reduce(sema_.types.MakeDependentMember(type, kTangentVector));
  return tangent->Has(kHasError) ? nullptr : tangent;
}

Tristate TangentSpaces::IsLinear(Type type) const {
  Tristate is_linear = IsDifferentiable(type);
  if (!is_linear.no())
    is_linear &=
        environment_.AreTypesEqual(type, sema_.types.MakeDependentMember(type, kTangentVector));
  return is_linear;
}

Type TangentSpaces::FindUnsoundComponent(Type type) const {
  type = environment_.Reduce(type);
  if (!type->Is(TypeKind::kTuple)) {
    return IsDifferentiable(type).no() && GetTangentType(type) != nullptr ? type : nullptr;
  }
  for (Type element : type->args) {
    if (Type component = FindUnsoundComponent(element->GetPlainType())) return component;
  }
  return nullptr;
}

// Appends the innermost unsatisfied requirements that make `requirement` fail. Returns whether the
// subject of each is a type parameter.
bool TangentSpaces::CollectUnsatisfied(const Requirement& requirement,
                                       std::vector<Requirement>& unsatisfied,
                                       int& remaining_steps) const {
  if (--remaining_steps < 0) return false;
  if (!environment_.CheckRequirement(requirement).no()) return true;
  const Type subject = environment_.GetCanonicalType(requirement.subject);
  if (requirement.kind == Requirement::Kind::kConformance && !subject->IsTypeParameter()) {
    const DeclaredConformance declared =
        LookupDeclaredConformance(subject, *requirement.protocol());
    if (declared.exists.yes()) {
      return std::ranges::all_of(declared.conditions, [&](const Requirement& condition) {
        return CollectUnsatisfied(condition, unsatisfied, remaining_steps);
      });
    }
  }
  // A member type that does not resolve may resolve once an earlier requirement is satisfied.
  const Requirement found{requirement.kind, subject->Has(kHasError) ? requirement.subject : subject,
                          requirement.other};
  if (std::ranges::find(unsatisfied, found) == unsatisfied.end()) unsatisfied.push_back(found);
  return found.subject->IsTypeParameter();
}

// The overload for `type: Differentiable`. Conditional requirements branch, so the steps are
// limited.
bool TangentSpaces::CollectUnsatisfied(Type type, std::vector<Requirement>& unsatisfied) const {
  int remaining_steps = kMaxTypeDepth;
  return CollectUnsatisfied({Requirement::Kind::kConformance, type,
                             sema_.types.MakeNominal(sema_.GetDifferentiableProtocol())},
                            unsatisfied, remaining_steps);
}

std::vector<Requirement> TangentSpaces::GetMissingRequirements(Type type) const {
  std::vector<Requirement> unsatisfied;
  if (!CollectUnsatisfied(type, unsatisfied)) unsatisfied.clear();
  return unsatisfied;
}

std::string TangentSpaces::PrintMissingRequirements(List<Type> types) const {
  std::vector<Requirement> missing;
  for (Type type : types) {
    for (const Requirement& requirement : GetMissingRequirements(type)) {
      if (printer().CanPrint(requirement.subject) &&
          std::ranges::find(missing, requirement) == missing.end())
        missing.push_back(requirement);
    }
  }
  return Print(missing);
}

std::string TangentSpaces::Print(const std::vector<Requirement>& requirements) const {
  return absl::StrJoin(requirements, ", ", [&](std::string* out, const Requirement& requirement) {
    *out += printer().Print(requirement);
  });
}

std::string TangentSpaces::ExplainNotDifferentiable(Type type) const {
  type = environment_.GetCanonicalType(type);
  const std::string name = absl::StrCat("'", Print(type), "'");
  switch (type->kind) {
    case TypeKind::kTuple:
      return absl::StrCat(name, " is a tuple, which cannot conform to 'Differentiable'");
    case TypeKind::kFunction:
      return absl::StrCat(name, " is a function");
    case TypeKind::kExistential:
      return absl::StrCat(name,
                          " is an existential, which does not itself conform to 'Differentiable'");
    default:
      break;
  }
  std::vector<Requirement> unsatisfied;
  CollectUnsatisfied(type, unsatisfied);
  if (unsatisfied.empty()) return absl::StrCat(name, " has no valid 'TangentVector'");
  if (unsatisfied[0].subject == type)
    return absl::StrCat(name, " does not conform to 'Differentiable'");
  return absl::StrCat(
      name, " is differentiable only where '", printer().Print(unsatisfied.back()),
      unsatisfied.back().subject->IsTypeParameter() ? "'" : "', which does not hold");
}

std::string TangentSpaces::ExplainNotLinear(Type type) const {
  if (!IsDifferentiable(type).yes()) return ExplainNotDifferentiable(type);
  return absl::StrCat("the tangent of '", Print(type), "' is '",
                      Print(sema_.types.MakeDependentMember(type, kTangentVector)), "'");
}

}  // namespace derivcheck

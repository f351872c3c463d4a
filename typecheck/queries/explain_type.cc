#include "typecheck/queries/explain_type.h"

#include "typecheck/autodiff/tangent_space.h"
#include "typecheck/checker_state.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

using TangentKind = TypeExplanation::TangentKind;

std::string GetExclusionReason(const TangentSpaces& spaces, const TangentField& field) {
  switch (field.role) {
    case TangentField::Role::kIncluded:
      break;
    case TangentField::Role::kNoDerivative:
      return "it is marked '@noDerivative'";
    case TangentField::Role::kLazy:
      return "it is 'lazy'";
    case TangentField::Role::kImmutableWrapper:
      return "its property wrapper has no setter";
    case TangentField::Role::kNotDifferentiable:
      return spaces.ExplainNotDifferentiable(field.type);
    case TangentField::Role::kImmutable:
      return "it is a 'let', so 'move(by:)' cannot update it";
    case TangentField::Role::kUnknown:
      return std::string(field.unknown_reason->reason);
  }
  return "";
}

TypeExplanation::Property DescribeStoredProperty(const TangentSpaces& spaces, const Decl& decl) {
  const Type type = spaces.sema().functions.GetVariableType(decl);
  const bool is_known = type->unknown == nullptr && !type->Has(kHasError);
  return {std::string(decl.name), is_known ? spaces.Print(type) : ""};
}

TypeExplanation::Property ExplainTangentField(const TangentSpaces& spaces,
                                              const TangentField& field) {
  using Status = TypeExplanation::Property::Status;
  TypeExplanation::Property property = DescribeStoredProperty(spaces, *field.property);
  if (field.role == TangentField::Role::kIncluded) {
    if (const Type tangent = spaces.GetTangentType(field.type))
      property.tangent_type = spaces.Print(tangent);
  } else {
    property.status =
        field.role == TangentField::Role::kUnknown ? Status::kUnverified : Status::kExcluded;
    property.reason = GetExclusionReason(spaces, field);
  }
  return property;
}

}  // namespace

TypeExplanation ExplainType(Checker& checker, const Decl& nominal) {
  Sema& sema = checker.state().sema;
  TypeExplanation explanation{GetNameLocation(nominal), sema.nominals.GetQualifiedName(nominal)};
  const Decl* context = sema.conformances.FindConformanceContext(
      nominal, *sema.GetDifferentiableProtocol(), sema.modules.GetParentModule(nominal));
  const bool declares_conformance =
      context != nullptr && sema.nominals.GetSelfNominal(*context) == &nominal;
  if (!declares_conformance) context = &nominal;
  const TangentSpaces spaces(sema, sema.signatures.GetGenericSignature(*context), *context);
  const Type self = sema.resolver.GetSelfType(*context);
  const Tristate conforms = spaces.IsDifferentiable(self);
  const Type tangent = conforms.yes() ? spaces.GetTangentType(self) : nullptr;
  if (const Unknown* unknown = tangent != nullptr ? tangent->unknown : conforms.unknown_reason()) {
    explanation.kind = TangentKind::kUnverified;
    explanation.reason = unknown->reason;
    return explanation;
  }
  if (tangent == nullptr || tangent->Has(kHasError)) {
    explanation.reason = conforms.no() ? spaces.ExplainNotDifferentiable(self)
                                       : "its conformance to 'Differentiable' is invalid";
    return explanation;
  }

  explanation.tangent_type = spaces.Print(tangent);
  if (!declares_conformance) {
    explanation.kind = TangentKind::kInherited;
    for (const Decl* decl : GetStoredProperties(nominal)) {
      TypeExplanation::Property& property =
          explanation.properties.emplace_back(DescribeStoredProperty(spaces, *decl));
      property.status = TypeExplanation::Property::Status::kExcluded;
      property.reason = "a subclass cannot extend the tangent of its superclass";
    }
    return explanation;
  }
  const bool is_synthesized = tangent->Is(TypeKind::kNominal) &&
                              tangent->decl->Has(DeclFlag::kImplicit) &&
                              tangent->decl->parent == context;
  const bool is_self = spaces.environment().AreTypesEqual(tangent, self).yes();
  explanation.kind = is_synthesized ? TangentKind::kSynthesized
                     : is_self      ? TangentKind::kSelf
                                    : TangentKind::kDeclared;
  if (is_synthesized || (is_self && sema.tangents.IsOwnTangent(*context).yes())) {
    for (const TangentField& field : sema.tangents.GetFields(*context)) {
      explanation.properties.push_back(ExplainTangentField(spaces, field));
    }
  }
  return explanation;
}

}  // namespace derivcheck

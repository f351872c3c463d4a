#include "typecheck/sema/tangent_derivation.h"

#include <algorithm>
#include <vector>

#include "typecheck/sema/access.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"
#include "typecheck/sema/witnesses.h"

namespace derivcheck {

using Role = TangentField::Role;

TangentDerivation::TangentDerivation(Sema& sema)
    : sema_(sema), derived_(sema.evaluator), fields_(sema.evaluator) {}

std::vector<Witness> TangentDerivation::FindMoveWitnesses(const Decl& context) {
  for (const Decl* member : sema_.GetDifferentiableProtocol()->members) {
    if (member->Is(DeclKind::kFunc) && member->name == "move") {
      return FindWitnesses(sema_, context, *member);
    }
  }
  return {};
}

Type TangentDerivation::DeriveTangentType(const Decl& context) {
  return derived_.Get(
      &context, [&] { return ComputeTangentType(context); },
      [&](EvaluationFailure failure) {
        return sema_.MakeFailureType(failure, "a derived tangent");
      });
}

Type TangentDerivation::ComputeTangentType(const Decl& context) {
  const Decl& nominal = *sema_.nominals.GetSelfNominal(context);
  const Type self = sema_.resolver.GetSelfType(context);
  // A derived tangent is its own tangent.
  if (nominal.Has(DeclFlag::kImplicit)) return self;
  if (const Unknown* hidden = sema_.nominals.FindHiddenMemberReason(nominal, kTangentVector)) {
    return sema_.MakeUnknownMemberType(self, kTangentVector, hidden);
  }
  if (!nominal.Is(DeclKind::kStruct) && !nominal.Is(DeclKind::kClass)) {
    return sema_.types.GetErrorType();
  }

  const Tristate is_own_tangent = IsOwnTangent(context);
  if (is_own_tangent.yes()) return self;
  if (is_own_tangent.no()) {
    return sema_.types.MakeNominal(GetOrCreateStruct(context), GetTypeArguments(self));
  }
  return sema_.MakeUnknownMemberType(self, kTangentVector, is_own_tangent.unknown_reason());
}

Tristate TangentDerivation::IsOwnTangent(const Decl& context) {
  const Decl& nominal = *sema_.nominals.GetSelfNominal(context);
  if (!nominal.Is(DeclKind::kStruct)) return Tristate::No();
  GenericEnvironment& environment = sema_.GetDeclEnvironment(context);
  Tristate is_own_tangent = environment.CheckConformance(sema_.resolver.GetSelfType(context),
                                                         sema_.GetStdlibDecl("AdditiveArithmetic"));
  if (is_own_tangent.no()) return is_own_tangent;
  for (const Decl* property : GetStoredProperties(nominal)) {
    if (HasNoDerivativeAttribute(*property) || property->Has(Modifier::kLazy))
      return Tristate::No();
    // The storage of a wrapped property has the wrapper's type.
    for (const Decl* wrapper : GetPropertyWrappers(sema_, *property)) {
      is_own_tangent &= sema_.conformances
                            .LookupConformance(sema_.types.MakeNominal(wrapper),
                                               *sema_.GetDifferentiableProtocol(),
                                               sema_.modules.GetParentModule(context))
                            .exists;
    }
    const Type type = sema_.functions.GetVariableType(*property);
    is_own_tangent &= environment.CheckConformance(type, sema_.GetDifferentiableProtocol());
    if (is_own_tangent.no()) break;
    const Type tangent = sema_.types.MakeDependentMember(type, kTangentVector);
    is_own_tangent &= environment.AreTypesEqual(tangent, type);
  }
  return is_own_tangent;
}

const Decl* TangentDerivation::GetOrCreateStruct(const Decl& context) {
  if (const auto found = structs_.find(&context); found != structs_.end()) return found->second;
  const Decl& nominal = *sema_.nominals.GetSelfNominal(context);
  Decl tangent{
      .kind = DeclKind::kStruct,
      .access = std::clamp(GetFormalAccess(sema_, nominal), Access::kFilePrivate, Access::kPublic),
      .name = kTangentVector,
      .parent = &context};
  return structs_.emplace(&context, sema_.CreateImplicitDecl(tangent)).first->second;
}

List<const Decl*> TangentDerivation::CollectTangentProtocols(const Decl& tangent) {
  const Decl& nominal = *sema_.nominals.GetParentNominal(tangent);
  const Type subject =
      sema_.types.MakeDependentMember(sema_.types.GetGenericParam(0), kTangentVector);
  std::vector<const Decl*> protocols;
  for (const Decl* protocol : sema_.conformances.GetNonStdlibProtocols(nominal)) {
    if (AsUnknown(protocol) != nullptr) protocols.push_back(protocol);
    for (const Requirement& requirement : sema_.signatures.GetProtocolRequirements(*protocol)) {
      if (requirement.kind == Requirement::Kind::kConformance && requirement.subject == subject) {
        protocols.push_back(requirement.protocol());
      }
    }
  }
  return sema_.types.arena().Copy(protocols);
}

List<TangentField> TangentDerivation::GetFields(const Decl& context) {
  const auto compute = [&] {
    GenericEnvironment& environment = sema_.GetDeclEnvironment(context);
    std::vector<TangentField> fields;
    for (const Decl* property : GetStoredProperties(*sema_.nominals.GetSelfNominal(context))) {
      fields.push_back(ClassifyProperty(*property, context, environment));
    }
    return sema_.types.arena().Copy(fields);
  };
  return fields_.Get(&context, compute);
}

TangentField TangentDerivation::ClassifyProperty(const Decl& property, const Decl& context,
                                                 GenericEnvironment& environment) {
  if (HasNoDerivativeAttribute(property)) return {&property, nullptr, Role::kNoDerivative};
  if (property.Has(Modifier::kLazy)) return {&property, nullptr, Role::kLazy};
  const Type type = environment.Reduce(sema_.functions.GetVariableType(property));
  const bool is_let = property.Has(Modifier::kLet);
  const Tristate is_settable = is_let ? Tristate::Yes() : IsSettable(sema_, property);
  if (is_settable.no()) return {&property, type, Role::kImmutableWrapper};

  Tristate conforms = environment.CheckConformance(type, sema_.GetDifferentiableProtocol());
  if (type->Has(kHasError) || property.Has(DeclFlag::kHasParseError)) {
    conforms = Tristate::NoOrUnknown(
        sema_.types.MakeUnknown("the type of a stored property does not resolve"));
  }
  if (conforms.no() && is_settable.yes()) return {&property, type, Role::kNotDifferentiable};
  if (!conforms.yes() || !is_settable.yes()) {
    return {&property, type, Role::kUnknown,
            is_settable.yes() ? conforms.unknown_reason() : is_settable.unknown_reason()};
  }
  const bool can_move =
      !is_let ||
      HasNonmutatingMove(type->IsTypeParameter() ? environment.GetSuperclassBound(type) : type,
                         context);
  return {&property, type, can_move ? Role::kIncluded : Role::kImmutable};
}

bool TangentDerivation::HasNonmutatingMove(Type type, const Decl& from_module) {
  for (; type != nullptr && type->Is(TypeKind::kNominal);
       type = sema_.inheritance.GetSuperclass(type)) {
    const Decl* context =
        sema_.conformances.FindConformanceContext(*type->decl, *sema_.GetDifferentiableProtocol(),
                                                  sema_.modules.GetParentModule(from_module));
    if (context == nullptr) continue;
    const std::vector<Witness> witnesses = FindMoveWitnesses(*context);
    if (witnesses.empty()) return type->IsNominal(DeclKind::kClass);
    // A default from a protocol that inherits `Differentiable` takes precedence.
    const auto best = std::ranges::min_element(witnesses, {}, [&](const Witness& witness) {
      return witness.function->owner == sema_.GetDifferentiableProtocol();
    });
    return !best->function->is_mutating();
  }
  return false;
}

}  // namespace derivcheck

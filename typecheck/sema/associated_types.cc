#include "typecheck/sema/associated_types.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ast/type_matching.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/witnesses.h"

namespace derivcheck {
namespace {

bool ContainsMemberType(Type type, Type component) {
  return type == component ||
         (type->Has(kHasDependentMember) && std::ranges::any_of(type->args, [&](Type arg) {
            return ContainsMemberType(arg, component);
          }));
}

bool HasGenericParamAtOrAfter(Type type, size_t first_index) {
  if (type->Is(TypeKind::kGenericParam)) return type->bits >= first_index;
  return type->Has(kHasGenericParam) && std::ranges::any_of(type->args, [&](Type arg) {
           return HasGenericParamAtOrAfter(arg, first_index);
         });
}

class AssociatedTypeInference {
 public:
  AssociatedTypeInference(Sema& sema, const Decl& context, Name name, const Decl* excluded_member)
      : sema_(sema),
        types_(sema.types),
        context_(context),
        nominal_(*sema.nominals.GetSelfNominal(context)),
        name_(name),
        self_(sema.resolver.GetSelfType(context)),
        abstract_member_(types_.MakeDependentMember(types_.GetGenericParam(0), name)),
        concrete_member_(types_.MakeDependentMember(self_, name)),
        environment_(sema.GetDeclEnvironment(context)),
        excluded_member_(excluded_member) {
    // The Swift module's protocols cannot constrain a tangent, and are expensive to parse.
    for (const Decl* protocol : name == kTangentVector
                                    ? sema.conformances.GetNonStdlibProtocols(nominal_)
                                    : sema.conformances.GetAllProtocols(nominal_)) {
      if (AsUnknown(protocol) == nullptr) protocols_.push_back(protocol);
    }
  }

  Type Infer() {
    if (Type param = sema_.lookup.FindEnclosingGenericParam(nominal_, name_)) return param;
    if (Type alias = InferFromProtocolAlias(name_)) return alias;
    if (Type concrete = InferFromSameTypeRequirement(/*expects_concrete=*/true)) return concrete;
    if (name_ == kTangentVector) return sema_.tangents.DeriveTangentType(context_);
    if (Type inferred = InferFromWitnesses(/*uses_defaults=*/false)) return inferred;
    if (!is_ambiguous_) {
      // The standard library declares conditional defaults with this prefix.
      if (Type alias = InferFromProtocolAlias(absl::StrCat("_Default_", name_))) return alias;
      if (Type inferred = InferFromWitnesses(/*uses_defaults=*/true)) return inferred;
      if (Type fallback = InferFromDefault()) return fallback;
      if (Type equal = InferFromSameTypeRequirement(/*expects_concrete=*/false)) return equal;
    }
    return types_.MakeNominal(types_.MakeUnknown(absl::StrCat(
        "derivcheck cannot infer '", nominal_.name, ".", name_, "'; declare it with a typealias")));
  }

 private:
  Type SubstituteSelf(Type type) { return types_.Substitute(type, {self_}); }

  bool AreRequirementsSatisfied(List<Requirement> requirements) {
    return std::ranges::all_of(requirements, [&](const Requirement& requirement) {
      return environment_.CheckRequirement(types_.Substitute(requirement, {self_})).yes();
    });
  }

  // Whether `type` reduces without an error or a cycle.
  bool IsReducible(Type type) {
    const Type reduced = environment_.Reduce(type);
    return !reduced->Has(kHasError) &&
           (reduced->unknown == nullptr || reduced->unknown->origin != Unknown::Origin::kOther);
  }

  Type InferFromProtocolAlias(Name name) {
    for (const Decl* protocol : protocols_) {
      for (const Decl* member : sema_.nominals.GetMembers(*protocol).Find(name)) {
        if (member->Is(DeclKind::kTypeAlias) &&
            AreRequirementsSatisfied(sema_.signatures.GetExtensionRequirements(*member->parent))) {
          return sema_.resolver.Specialize(*member, self_);
        }
      }
    }
    return nullptr;
  }

  // Infers from a same-type requirement of a protocol, `where Name == Other`.
  Type InferFromSameTypeRequirement(bool expects_concrete) {
    for (const Decl* protocol : protocols_) {
      for (const Requirement& requirement :
           sema_.associated_type_index.FindReferencingRequirements(*protocol, name_)) {
        if (requirement.kind != Requirement::Kind::kSameType) continue;
        for (const auto& [operand, other] : {std::pair(requirement.subject, requirement.other),
                                             std::pair(requirement.other, requirement.subject)}) {
          if (ContainsMemberType(other, abstract_member_) ||
              !ContainsMemberType(operand, abstract_member_))
            continue;
          if (expects_concrete) {
            if (operand == abstract_member_ && !other->Has(kHasDependentMember))
              return SubstituteSelf(other);
          } else if (IsReducible(SubstituteSelf(other))) {
            if (Type component =
                    ExtractTypeWitness(operand, environment_.Reduce(SubstituteSelf(other))))
              return component;
          }
        }
      }
    }
    return nullptr;
  }

  Type InferFromDefault() {
    for (const Decl* protocol : protocols_) {
      for (const Decl* member : sema_.nominals.GetMembers(*protocol).Find(name_)) {
        if (member->Is(DeclKind::kAssociatedType) && member->type != nullptr) {
          return SubstituteSelf(sema_.resolver.Resolve(*member->type, *member));
        }
      }
    }
    return nullptr;
  }

  // The component of `provided` at the position where `required` has the associated type, or null.
  Type ExtractTypeWitness(Type required, Type provided) {
    Type type_witness = nullptr;
    MatchTypeParameters(required, provided, [&](Type type_parameter, Type component) {
      if (type_witness == nullptr && type_parameter == abstract_member_) type_witness = component;
    });
    return type_witness;
  }

  // Whether `provided` differs from `required` at a position that is already determined.
  bool HasConflict(Type required, Type provided) {
    if (required->Is(TypeKind::kDependentMember) &&
        required->args[0] == types_.GetGenericParam(0)) {
      // An associated type with an explicit witness is already determined.
      const Decl* explicit_decl = sema_.lookup.LookupMemberType(nominal_, required->name, context_);
      if (explicit_decl == nullptr || explicit_decl->Is(DeclKind::kAssociatedType) ||
          provided->Has(kHasDependentMember))
        return false;
      return !HasGenericParamAtOrAfter(provided, self_->args.size()) &&
             environment_.AreTypesEqual(SubstituteSelf(required), provided).no();
    }
    if (required->IsTypeParameter() || provided->IsTypeParameter() ||
        provided->Is(TypeKind::kDependentMember) || required->Is(TypeKind::kDependentMember) ||
        provided->IsUnknown() || required->IsUnknown()) {
      return false;
    }
    if (!required->HasSameHead(provided)) return true;
    for (size_t i = 0; i < required->args.size(); ++i) {
      if (HasConflict(required->args[i], provided->args[i])) return true;
    }
    return false;
  }

  // Whether `type` fails a conformance requirement on the associated type.
  bool ViolatesRequirements(Type type) {
    return std::ranges::any_of(protocols_, [&](const Decl* protocol) {
      return std::ranges::any_of(
          sema_.associated_type_index.FindReferencingRequirements(*protocol, name_),
          [&](const Requirement& requirement) {
            return requirement.subject == abstract_member_ &&
                   requirement.kind == Requirement::Kind::kConformance &&
                   environment_.CheckConformance(type, requirement.protocol()).no();
          });
    });
  }

  static TypeList GetResultAndParameterTypes(const Function& function) {
    TypeList components = GetParameterAndResultTypes(function);
    std::ranges::rotate(components, components.end() - 1);
    return components;
  }

  // The type witness that `candidate` implies, or null.
  Type InferFromCandidate(const TypeList& required, const Decl& candidate) {
    const Function& function = sema_.functions.GetFunction(candidate);
    TypeList arguments = sema_.resolver.GetContextArguments(self_, *function.owner);
    // Renumber the candidate's own generic parameters to follow those of the conforming type.
    for (size_t i = 0; arguments.size() < function.signature->params.size(); ++i) {
      arguments.push_back(types_.GetGenericParam(self_->args.size() + i));
    }
    TypeList provided = GetResultAndParameterTypes(function);
    if (provided.size() != required.size()) return nullptr;
    Type type_witness = nullptr;
    for (size_t i = 0; i < required.size(); ++i) {
      provided[i] = types_.Substitute(provided[i], arguments);
      if (HasConflict(required[i], provided[i])) return nullptr;
      const Type component = ExtractTypeWitness(required[i], provided[i]);
      if (component == nullptr || HasGenericParamAtOrAfter(component, self_->args.size())) continue;
      if (type_witness == nullptr && !ContainsMemberType(component, concrete_member_))
        type_witness = component;
    }
    if (type_witness == nullptr) return nullptr;
    if (function.owner->Is(DeclKind::kProtocol) &&
        !AreRequirementsSatisfied(sema_.signatures.GetExtensionRequirements(*candidate.parent))) {
      return nullptr;
    }
    if (!type_witness->Has(kHasDependentMember)) return environment_.Reduce(type_witness);
    return IsReducible(type_witness) ? environment_.Reduce(type_witness) : nullptr;
  }

  // Intersects the type witnesses implied by the candidates for each requirement that references
  // the associated type.
  Type InferFromWitnesses(bool uses_defaults) {
    TypeList viable;
    for (const Decl* protocol : protocols_) {
      for (const Decl* requirement :
           sema_.associated_type_index.FindReferencingMembers(*protocol, name_)) {
        if (requirement->IsType() || requirement->name.empty() || !IsCallable(*requirement))
          continue;
        std::vector<const Decl*> candidates = FindWitnessCandidates(sema_, context_, *requirement);
        std::erase_if(candidates, [&](const Decl* candidate) {
          return sema_.nominals.GetParentNominal(*candidate)->Is(DeclKind::kProtocol) !=
                     uses_defaults ||
                 (excluded_member_ != nullptr && !requirement->attributes.empty() &&
                  (candidate == excluded_member_ || IsGenericAndDifferentiable(*candidate)));
        });
        if (candidates.empty()) continue;
        const TypeList required =
            GetResultAndParameterTypes(sema_.functions.GetFunction(*requirement));
        if (std::ranges::none_of(required, [&](Type component) {
              return ContainsMemberType(component, abstract_member_);
            }))
          continue;
        TypeList type_witnesses;
        for (const Decl* candidate : candidates) {
          const Type type_witness = InferFromCandidate(required, *candidate);
          if (type_witness != nullptr && std::ranges::count(type_witnesses, type_witness) == 0)
            type_witnesses.push_back(type_witness);
        }
        IntersectTypeWitnesses(viable, type_witnesses);
        if (viable.size() == 1) return viable[0];
      }
    }
    is_ambiguous_ |= viable.size() > 1;
    return nullptr;
  }

  void IntersectTypeWitnesses(TypeList& viable, TypeList type_witnesses) {
    const auto is_rejected = [&](Type type_witness) {
      return (!viable.empty() && std::ranges::count(viable, type_witness) == 0) ||
             (type_witnesses.size() > 1 && ViolatesRequirements(type_witness));
    };
    TypeList remaining;
    std::ranges::remove_copy_if(type_witnesses, std::back_inserter(remaining), is_rejected);
    if (!remaining.empty()) viable = remaining;
  }

  bool IsGenericAndDifferentiable(const Decl& member) {
    return !member.IsStorage() && sema_.signatures.HasOwnGenericParams(member) &&
           std::ranges::count(member.attributes, AttributeKind::kDifferentiable,
                              &Attribute::kind) != 0;
  }

  Sema& sema_;
  TypeTable& types_;
  const Decl& context_;
  const Decl& nominal_;
  Name name_;
  Type self_;
  Type abstract_member_;  // `Self.Name`
  Type concrete_member_;  // `ConformingType.Name`
  GenericEnvironment& environment_;
  const Decl* excluded_member_;
  std::vector<const Decl*> protocols_;
  bool is_ambiguous_ = false;
};

}  // namespace

Type InferAssociatedType(Sema& sema, const Decl& context, Name name, const Decl* excluded_member) {
  return AssociatedTypeInference(sema, context, name, excluded_member).Infer();
}

std::vector<Name> FindInferredAssociatedTypes(Sema& sema, const Decl& context,
                                              const Function& requirement) {
  const Decl& nominal = *sema.nominals.GetSelfNominal(context);
  std::vector<Name> names;
  for (const Decl* protocol : sema.inheritance.GetAllInheritedProtocols(*requirement.owner)) {
    for (const Decl* member : protocol->members) {
      // A tangent is derived, never inferred.
      if (!member->Is(DeclKind::kAssociatedType) || member->name == kTangentVector) continue;
      const Type associated =
          sema.types.MakeDependentMember(sema.types.GetGenericParam(0), member->name);

      const auto references_associated_type = [&](const Parameter& parameter) {
        return ContainsMemberType(parameter.type, associated);
      };
      if ((ContainsMemberType(requirement.result, associated) ||
           std::ranges::any_of(requirement.parameters, references_associated_type)) &&
          sema.nominals.GetMembers(nominal).Find(member->name).empty() &&
          sema.conformances.OwnsConformance(context, *protocol)) {
        names.push_back(member->name);
      }
    }
  }
  return names;
}

}  // namespace derivcheck

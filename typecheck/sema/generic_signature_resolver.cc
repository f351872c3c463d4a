#include "typecheck/sema/generic_signature_resolver.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

using Kind = Requirement::Kind;

namespace {

// The parameters of `outer`, followed by those that `decl` introduces.
std::vector<GenericParam> CollectGenericParams(const Decl& decl, const GenericSignature& outer) {
  if (decl.Is(DeclKind::kProtocol)) return {{.name = "Self"}};
  std::vector<GenericParam> params(outer.params.begin(), outer.params.end());
  if (decl.Is(DeclKind::kExtension)) return params;
  if (decl.generics != nullptr) {
    params.insert(params.end(), decl.generics->params.begin(), decl.generics->params.end());
  }
  for (const TypeRepr* opaque : CollectOpaqueParameters(decl)) {
    params.push_back({.constraint = opaque->base});
  }
  return params;
}

}  // namespace

// Collects the requirements of one declaration.
class GenericSignatureResolver::Builder {
 public:
  Builder(Sema& sema, const Decl& context, List<Requirement> outer)
      : sema_(sema),
        types_(sema.types),
        context_(context),
        requirements_(outer.begin(), outer.end()) {}

  // Adds `subject: constraint`.
  void AddConstraint(Type subject, Type constraint) {
    if (subject->Is(TypeKind::kPackExpansion)) subject = subject->args[0];
    if (constraint->Is(TypeKind::kExistential)) {
      if (constraint->bits != 0)
        AddRequirement({Kind::kLayout, subject, types_.GetAnyObjectType()});
      for (Type operand : constraint->args) AddConstraint(subject, operand);
    } else if (constraint->IsNominal(DeclKind::kClass)) {
      AddRequirement({Kind::kSuperclass, subject, constraint});
    } else if (constraint->IsNominal(DeclKind::kProtocol) || constraint->IsUnknown()) {
      const Decl& protocol = *constraint->decl;
      AddRequirement({Kind::kConformance, subject, types_.MakeNominal(&protocol)});
      const List<GenericParam> primary =
          protocol.generics ? protocol.generics->params : List<GenericParam>();
      for (size_t i = 0; i < std::min(primary.size(), constraint->args.size()); ++i) {
        AddRequirement({Kind::kSameType, types_.MakeDependentMember(subject, primary[i].name),
                        constraint->args[i]});
      }
    }
  }

  void AddExtendedTypeRequirements() {
    const Type extended = sema_.resolver.ResolveUnbound(*context_.type, context_);
    if (const Decl* alias = sema_.resolver.FindUnboundGenericAlias(*context_.type, context_)) {
      // An alias that forwards its parameters unchanged contributes its requirements. With any
      // other, the compiler extends the underlying type without constraints.
      const GenericSignature& signature = sema_.signatures.GetGenericSignature(*alias);
      if (HaveSameElements(extended->args, types_.GetGenericParams(signature.params.size()))) {
        for (const Requirement& requirement : signature.requirements) AddRequirement(requirement);
      }
    } else if (extended->Is(TypeKind::kExistential)) {
      // As in `extension Collection<Float>`.
      AddConstraint(types_.GetGenericParam(0), extended);
    } else if (extended->Is(TypeKind::kNominal)) {
      // As in `extension [Float]`.
      for (size_t i = 0; i < extended->args.size(); ++i) {
        AddRequirement({Kind::kSameType, types_.GetGenericParam(i), extended->args[i]});
      }
    }
  }

  void AddClause(List<RequirementRepr> clause) {
    for (const RequirementRepr& type_repr : clause) {
      const Type subject = ResolveAndInfer(*type_repr.subject);
      const Type constraint = ResolveAndInfer(*type_repr.constraint);
      if (type_repr.is_same_type) {
        AddRequirement({Kind::kSameType, subject, constraint});
      } else {
        AddConstraint(subject, constraint);
      }
    }
  }

  // Resolves `type_repr` and infers its requirements. For example, `Set<T>` requires `T: Hashable`.
  Type ResolveAndInfer(const TypeRepr& type_repr) {
    if (context_.Is(DeclKind::kProtocol)) return sema_.resolver.Resolve(type_repr, context_);
    std::vector<Requirement> implied;
    const Type type = sema_.resolver.Resolve(type_repr, context_, &implied);
    for (const Requirement& requirement : implied) {
      if (TryCountInference()) AddRequirement(requirement);
    }
    InferRequirements(type);
    return type;
  }

  void AddRequirement(const Requirement& requirement, int depth = 0) {
    const Type subject = requirement.subject;
    // An unknown name may be a generic parameter of an unknown type, as in `extension Tensor where
    // Scalar: P`.
    const auto may_be_generic = [](Type type) {
      return type->Has(kHasGenericParam) || type->IsUnknown();
    };
    if (requirement.kind == Kind::kSameType) {
      if ((may_be_generic(subject) || may_be_generic(requirement.other)) &&
          subject != requirement.other)
        requirements_.push_back(requirement);
    } else if (!may_be_generic(subject)) {
      return;
    } else if (subject->Is(TypeKind::kGenericParam) || subject->Is(TypeKind::kDependentMember) ||
               subject->IsUnknown()) {
      requirements_.push_back(requirement);
    } else if (requirement.kind == Kind::kConformance && depth < kMaxTypeDepth) {
      const ModuleScope& from_module = sema_.modules.GetParentModule(context_);
      for (const Requirement& condition :
           sema_.conformances.LookupConformance(subject, *requirement.protocol(), from_module)
               .conditions) {
        // Require a smaller subject, so that the recursion terminates.
        if ((condition.subject->size < subject->size || condition.subject->IsTypeParameter()) &&
            TryCountInference()) {
          AddRequirement(condition, depth + 1);
        }
      }
    }
  }

  std::vector<Requirement>& requirements() { return requirements_; }
  List<Requirement> InternRequirements() {
    return types_.InternRequirements(std::move(requirements_));
  }

 private:
  // The number of inferred requirements can double with each type in a chain. At the limit, make
  // every parameter conform to an unknown protocol.
  bool TryCountInference() {
    if (inferred_count_++ == kMaxInferredRequirements) {
      const Type unknown_protocol = types_.MakeNominal(
          types_.MakeUnknown(absl::StrCat("a signature implies more than the limit of ",
                                          kMaxInferredRequirements, " requirements")));
      for (Type param : types_.GetGenericParams(sema_.signatures.GetGenericParamCount(context_))) {
        requirements_.push_back({Kind::kConformance, param, unknown_protocol});
      }
    }
    return inferred_count_ <= kMaxInferredRequirements;
  }

  void InferRequirements(Type type) {
    if (!type->Has(kHasGenericParam)) return;
    for (Type arg : type->args) InferRequirements(arg);
    if (type->Is(TypeKind::kNominal) && !type->decl->Is(DeclKind::kProtocol) &&
        type->decl != &context_) {
      for (const Requirement& requirement :
           sema_.signatures.GetGenericSignature(*type->decl).requirements) {
        if (!TryCountInference()) return;
        AddRequirement(types_.Substitute(requirement, GetTypeArguments(type)));
      }
    } else if (type->Is(TypeKind::kFunction) && (type->bits & kDifferentiableFunction) != 0 &&
               !context_.Is(DeclKind::kTypeAlias)) {
      for (Type parameter : type->parameters()) {
        if ((parameter->flags() & kNoDerivativeParameter) == 0)
          InferDifferentiable(parameter->GetPlainType(), type);
      }
      InferDifferentiable(type->result(), type);
    }
  }

  void InferDifferentiable(Type operand, Type function) {
    AddRequirement(
        {Kind::kConformance, operand, types_.MakeNominal(sema_.GetDifferentiableProtocol())});
    if ((function->bits & kLinearFunction) != 0 && operand->IsTypeParameter()) {
      AddRequirement(
          {Kind::kSameType, operand, types_.MakeDependentMember(operand, kTangentVector)});
    }
  }

  Sema& sema_;
  TypeTable& types_;
  const Decl& context_;
  std::vector<Requirement> requirements_;
  size_t inferred_count_ = 0;
};

GenericSignatureResolver::GenericSignatureResolver(Sema& sema)
    : sema_(sema), signatures_(sema.evaluator), protocols_(sema.evaluator) {}

size_t GenericSignatureResolver::GetOuterGenericParamCount(const Decl& decl) {
  return decl.parent == nullptr || decl.Is(DeclKind::kProtocol)
             ? 0
             : GetGenericParamCount(*decl.parent);
}

size_t GenericSignatureResolver::GetGenericParamCount(const Decl& decl) {
  if (decl.Is(DeclKind::kProtocol)) return 1;
  if (decl.Is(DeclKind::kExtension))
    return GetGenericParamCount(*sema_.nominals.GetSelfNominal(decl));
  return GetOuterGenericParamCount(decl) +
         (decl.generics == nullptr ? 0 : decl.generics->params.size()) +
         CollectOpaqueParameters(decl).size();
}

const GenericSignature& GenericSignatureResolver::GetGenericSignature(const Decl& decl) {
  const bool is_extension = decl.Is(DeclKind::kExtension);
  const bool is_protocol = decl.Is(DeclKind::kProtocol);
  const Decl* enclosing = is_extension ? sema_.nominals.GetSelfNominal(decl) : decl.parent;
  const GenericSignature& outer =
      enclosing == nullptr || is_protocol ? empty_ : GetGenericSignature(*enclosing);
  const bool may_add = is_protocol || (is_extension && !outer.params.empty()) ||
                       (decl.generics != nullptr && !decl.Is(DeclKind::kAssociatedType)) ||
                       !CollectOpaqueParameters(decl).empty();
  if (!may_add) return outer;
  const auto fallback = [&](EvaluationFailure failure) {
    // Only requirement inference reaches a signature that is being built, and it can skip it.
    return failure == EvaluationFailure::kCycle ? &outer : BuildUnknown(decl, outer, failure);
  };
  return *signatures_.Get(&decl, [&] { return Build(decl, outer); }, fallback);
}

// Every parameter conforms to an unknown protocol, so no query about one returns a definite no.
const GenericSignature* GenericSignatureResolver::BuildUnknown(const Decl& decl,
                                                               const GenericSignature& outer,
                                                               EvaluationFailure failure) {
  TypeTable& types = sema_.types;
  const std::vector<GenericParam> params = CollectGenericParams(decl, outer);
  std::vector<Requirement> requirements(outer.requirements.begin(), outer.requirements.end());
  const Type protocol = sema_.MakeFailureType(failure, "a generic signature");
  for (Type param : types.GetGenericParams(params.size())) {
    requirements.push_back({Kind::kConformance, param, protocol});
  }
  return types.arena().New<GenericSignature>(
      {types.arena().Copy(params), types.InternRequirements(std::move(requirements))});
}

const GenericSignature* GenericSignatureResolver::Build(const Decl& decl,
                                                        const GenericSignature& outer) {
  TypeTable& types = sema_.types;
  Builder builder(sema_, decl, outer.requirements);
  const std::vector<GenericParam> params = CollectGenericParams(decl, outer);
  for (size_t i = outer.params.size(); i < params.size(); ++i) {
    if (params[i].constraint != nullptr && params[i].kind != GenericParam::Kind::kValue) {
      builder.AddConstraint(types.GetGenericParam(i),
                            builder.ResolveAndInfer(*params[i].constraint));
    }
  }

  if (decl.Is(DeclKind::kProtocol)) {
    builder.AddConstraint(types.GetGenericParam(0), types.MakeNominal(&decl));
  } else if (decl.Is(DeclKind::kExtension)) {
    builder.AddExtendedTypeRequirements();
    if (decl.generics != nullptr) builder.AddClause(decl.generics->requirements);
  } else {
    if (decl.generics != nullptr) builder.AddClause(decl.generics->requirements);
    for (const Param& param : decl.params) builder.ResolveAndInfer(*param.type);
    if (decl.type != nullptr) builder.ResolveAndInfer(*decl.type);
    if (decl.thrown != nullptr)
      builder.AddConstraint(builder.ResolveAndInfer(*decl.thrown), sema_.GetAnyErrorType());
  }
  const bool has_own_params = params.size() > outer.params.size();
  return types.arena().New<GenericSignature>(
      {has_own_params ? types.arena().Copy(params) : outer.params, builder.InternRequirements()});
}

const GenericSignature& GenericSignatureResolver::ExtendSignature(const GenericSignature& base,
                                                                  List<RequirementRepr> clause,
                                                                  const Decl& context) {
  Builder builder(sema_, context, base.requirements);
  builder.AddClause(clause);
  return *sema_.types.arena().New<GenericSignature>({base.params, builder.InternRequirements()});
}

List<Requirement> GenericSignatureResolver::GetExtensionRequirements(const Decl& context) {
  if (!context.Is(DeclKind::kExtension)) return {};
  const List<Requirement> all = GetGenericSignature(context).requirements;
  return all.subspan(
      std::min(all.size(),
               GetGenericSignature(*sema_.nominals.GetSelfNominal(context)).requirements.size()));
}

List<Requirement> GenericSignatureResolver::GetProtocolRequirements(const Decl& protocol) {
  const auto compute = [&] {
    const Type self = sema_.types.GetGenericParam(0);
    Builder builder(sema_, protocol, {});
    for (const TypeRepr* inherited : protocol.inherited) {
      builder.AddConstraint(self, builder.ResolveAndInfer(*inherited));
    }
    if (protocol.generics != nullptr) builder.AddClause(protocol.generics->requirements);
    for (const Decl* member : protocol.members) {
      if (!member->IsType()) continue;
      const Type subject = sema_.types.MakeDependentMember(self, member->name);
      if (member->Is(DeclKind::kAssociatedType)) {
        for (const TypeRepr* inherited : member->inherited) {
          builder.AddConstraint(subject, builder.ResolveAndInfer(*inherited));
        }
        if (member->generics != nullptr) builder.AddClause(member->generics->requirements);
      } else if (const Decl* member_type =
                     sema_.lookup.LookupMemberType(protocol, member->name, protocol);
                 member_type != nullptr && member_type->Is(DeclKind::kAssociatedType)) {
        // An alias with the name of an inherited associated type is a same-type requirement.
        builder.AddRequirement(
            {Kind::kSameType, subject, sema_.resolver.Specialize(*member, self)});
      }
    }
    std::erase_if(builder.requirements(), [&](const Requirement& requirement) {
      return requirement.kind == Kind::kConformance && requirement.subject == self;
    });
    return builder.InternRequirements();
  };
  return protocols_.Get(&protocol, compute);
}

}  // namespace derivcheck

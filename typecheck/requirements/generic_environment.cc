#include "typecheck/requirements/generic_environment.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/limits.h"

namespace derivcheck {

// Every public query that reads the graph runs through this, so that its result does not depend on
// the state in which earlier queries left the graph.
template <typename Query>
auto GenericEnvironment::RunQuery(const Query& query) {
  if (has_active_query_) {
    if (graph_.is_provisional()) evaluator_.MarkProvisional();
    return query();
  }
  if (!is_initialized_) Initialize();
  if (graph_.is_provisional()) ResetGraph();
  const bool was_used = graph_.is_started();
  has_active_query_ = true;
  auto result = query();
  // Earlier queries consumed some of the steps. Only failure on a new graph is final.
  if (graph_.is_exhausted() && was_used) {
    ResetGraph();
    result = query();
  }
  has_active_query_ = false;
  return result;
}

// Not part of the constructor, which runs while the DeclProvider updates its table of environments.
void GenericEnvironment::Initialize() {
  is_initialized_ = true;
  graph_.SetRequirements(PartitionRequirements(types_, requirements_));
  for (const List<Requirement> own : graph_.partition().isolated) {
    GenericEnvironment* delegate = own.empty() ? nullptr : &provider_.GetEnvironment(own);
    delegates_by_param_.push_back(delegate);
    if (delegate != nullptr && std::ranges::count(distinct_delegates_, delegate) == 0)
      distinct_delegates_.push_back(delegate);
  }
}

std::optional<GenericEnvironment::Delegate> GenericEnvironment::FindDelegate(Type type) {
  if (delegates_by_param_.empty() || !type->IsTypeParameter()) return std::nullopt;
  const uint32_t index = GetRootIndex(type);
  if (!graph_.partition().IsIsolated(index)) return std::nullopt;
  return Delegate{delegates_by_param_[index], RebaseToFirstParam(types_, type),
                  types_.GetGenericParam(index)};
}

uint32_t GenericEnvironment::GetRevision() const {
  uint32_t revision = graph_.revision();
  for (const GenericEnvironment* delegate : distinct_delegates_)
    revision += delegate->graph_.revision();
  return revision;
}

bool GenericEnvironment::ExpandFrontier() {
  bool has_expanded = graph_.ExpandFrontier();
  for (GenericEnvironment* delegate : distinct_delegates_) {
    has_expanded |= delegate->RunQuery([&] { return delegate->graph_.ExpandFrontier(); });
  }
  return has_expanded;
}

// Why the type parameter `type` may have conformances that are not known, or null.
const Unknown* GenericEnvironment::FindUnknownReason(Type type) {
  return RunQuery([&]() -> const Unknown* {
    if (const std::optional<Delegate> delegate = FindDelegate(type))
      return delegate->environment->FindUnknownReason(delegate->type);
    return graph_.FindUnknownReason(graph_.Resolve(type).node, nullptr);
  });
}

const Unknown* GenericEnvironment::FindStepLimitReason() {
  const Unknown* reason = graph_.FindUnknownReason(nullptr, nullptr);
  for (GenericEnvironment* delegate : distinct_delegates_) {
    if (reason == nullptr) reason = delegate->FindStepLimitReason();
  }
  return reason;
}

void GenericEnvironment::ResetGraph() {
  graph_.Reset();
  reduced_types_.Clear();
  conformances_.Clear();
  is_known_consistent_ = false;
}

const Unknown* GenericEnvironment::GetNonConvergenceUnknown() {
  evaluator_.MarkProvisional();
  return types_.MakeUnknown(
      absl::StrCat("reducing a type exceeds the limit of ", kMaxReductions, " passes"));
}

// A pass may add facts to the graph that allow further reduction, so iterate to a fixed point.
Type GenericEnvironment::ReduceDependentType(Type type) {
  return RunQuery([&] {
    for (int pass = 0; pass < kMaxReductions; ++pass) {
      const uint32_t revision = GetRevision();
      const Type reduced = ReduceOnce(type);
      if (revision == GetRevision()) return reduced;
    }
    return types_.MakeNominal(GetNonConvergenceUnknown());
  });
}

Type GenericEnvironment::GetCanonicalType(Type type) {
  return RunQuery([&] {
    const Type reduced = Reduce(type);
    return reduced->Has(kHasGenericParam) && ExpandFrontier() ? Reduce(reduced) : reduced;
  });
}

Type GenericEnvironment::GetShortestTypeParameter(Type type) {
  return RunQuery([&] {
    if (const std::optional<Delegate> delegate = FindDelegate(type)) {
      return types_.Substitute(delegate->environment->GetShortestTypeParameter(delegate->type),
                               {delegate->root});
    }
    EquivalenceClass* node = GetExpandedClass(type);
    return node == nullptr ? type : graph_.GetPath(node);
  });
}

Type GenericEnvironment::ReduceOnce(Type type) {
  if (!type->Has(kHasGenericParam | kHasDependentMember)) return type;
  const auto compute = [&] {
    const TermGraph::Term term = graph_.Resolve(type);
    if (term.node == nullptr) {
      if (const std::optional<Delegate> delegate = FindDelegate(term.type)) {
        return types_.Substitute(delegate->environment->Reduce(delegate->type), {delegate->root});
      }
      return types_.TransformArguments(term.type, [&](Type arg) { return ReduceOnce(arg); });
    }
    return term.node->concrete != nullptr ? ReduceOnce(term.node->concrete)
                                          : graph_.GetPath(term.node);
  };
  return reduced_types_.Get({type, GetRevision()}, compute, [&](EvaluationFailure failure) {
    return types_.MakeNominal(types_.MakeUnknown(DescribeFailure(failure, "a type")));
  });
}

Tristate GenericEnvironment::AreTypesEqual(Type a, Type b) {
  if (a == b && a->unknown == nullptr) return Tristate::Yes();
  return RunQuery([&] {
    for (int pass = 0; pass < kMaxReductions; ++pass) {
      const uint32_t revision = GetRevision();
      const Type reduced = ReduceOnce(a);
      bool may_expand = false;
      const Tristate is_equal = CompareReducedTypes(reduced, ReduceOnce(b), may_expand);
      if (is_equal.yes()) return is_equal;
      if (may_expand) ExpandFrontier();
      if (revision == GetRevision()) return is_equal;
    }
    return Tristate::NoOrUnknown(GetNonConvergenceUnknown());
  });
}

// Sets `may_expand` if the types differ only where one has a type parameter.
Tristate GenericEnvironment::CompareReducedTypes(Type a, Type b, bool& may_expand) {
  if (a == b) {
    const bool lacks_identity =
        a->unknown != nullptr && a->unknown->origin == Unknown::Origin::kOther;
    return lacks_identity ? Tristate::NoOrUnknown(a->unknown) : Tristate::Yes();
  }
  if (a->IsUnknown() || b->IsUnknown())
    return Tristate::NoOrUnknown((a->IsUnknown() ? a : b)->unknown);
  if (a->IsTypeParameter() || b->IsTypeParameter()) {
    may_expand = true;
    for (Type operand : {a, b}) {
      if (!operand->Is(TypeKind::kDependentMember)) continue;
      if (const Unknown* unknown_reason = FindUnknownReason(operand->args[0]))
        return Tristate::NoOrUnknown(unknown_reason);
    }
    return Tristate::NoOrUnknown(FindStepLimitReason());
  }
  if (!a->HasSameHead(b)) {
    may_expand = false;
    // An unknown member of a composition may be an alias that expands to several protocols.
    const bool are_plain_types = a->GetPlainType() == a && b->GetPlainType() == b;
    const bool is_composition = a->Is(TypeKind::kExistential) && b->Is(TypeKind::kExistential);
    if (are_plain_types && is_composition)
      return Tristate::NoOrUnknown(a->unknown ? a->unknown : b->unknown);
    return Tristate::No();
  }
  Tristate is_equal = Tristate::Yes();
  for (size_t i = 0; i < a->args.size() && !is_equal.no(); ++i) {
    is_equal &= CompareReducedTypes(a->args[i], b->args[i], may_expand);
  }
  return is_equal;
}

Tristate GenericEnvironment::CheckConformance(Type type, const Decl* protocol) {
  const auto fallback = [&](EvaluationFailure failure) {
    return Tristate::NoOrUnknown(types_.MakeUnknown(
        DescribeFailure(failure, absl::StrCat("a conformance to '", protocol->name, "'"))));
  };
  return RunQuery([&] {
    const Type reduced = Reduce(type);
    const auto compute = [&] {
      if (const std::optional<Delegate> delegate = FindDelegate(reduced))
        return delegate->environment->CheckConformance(delegate->type, protocol);
      return reduced->IsTypeParameter()
                 ? CheckTypeParameterConformance(graph_.Resolve(reduced).node, protocol)
                 : CheckConcreteConformance(reduced, protocol);
    };
    return conformances_.Get({reduced, protocol}, compute, fallback);
  });
}

Tristate GenericEnvironment::CheckTypeParameterConformance(EquivalenceClass* node,
                                                           const Decl* protocol) {
  if (node == nullptr) return Tristate::No();
  Tristate result = Tristate::No();
  do {
    node = TermGraph::FindRepresentative(node);
    if (node->concrete != nullptr) return CheckConformance(node->concrete, protocol);
    if (node->Has(protocol)) return Tristate::Yes();
    if (node->superclass != nullptr) result = CheckConformance(node->superclass, protocol);
  } while (!result.yes() && graph_.ExpandFrontier());
  return result |= Tristate::NoOrUnknown(graph_.FindUnknownReason(node, protocol));
}

Tristate GenericEnvironment::CheckConcreteConformance(Type type, const Decl* protocol) {
  const DeclaredConformance conformance = provider_.FindConformance(type, protocol);
  Tristate result = conformance.exists;
  for (const Requirement& condition : conformance.conditions) {
    if (result.no()) break;
    result &= CheckRequirement(condition);
  }
  return result;
}

TermGraph::EquivalenceClass* GenericEnvironment::GetExpandedClass(Type type) {
  EquivalenceClass* node = graph_.Resolve(type).node;
  if (node == nullptr) return nullptr;
  graph_.ExpandFrontier();
  return TermGraph::FindRepresentative(node);
}

std::optional<List<const Decl*>> GenericEnvironment::GetConformedProtocols(Type type) {
  return RunQuery([&]() -> std::optional<List<const Decl*>> {
    if (const std::optional<Delegate> delegate = FindDelegate(type))
      return delegate->environment->GetConformedProtocols(delegate->type);
    EquivalenceClass* node = type->IsTypeParameter() ? GetExpandedClass(type) : nullptr;
    if (node == nullptr || node->concrete != nullptr || node->superclass != nullptr ||
        graph_.FindUnknownReason(node, nullptr) != nullptr) {
      return std::nullopt;
    }
    return node->protocols;
  });
}

List<const Decl*> GenericEnvironment::GetRequiredProtocols(Type type) {
  return RunQuery([&]() -> List<const Decl*> {
    if (const std::optional<Delegate> delegate = FindDelegate(type))
      return delegate->environment->GetRequiredProtocols(delegate->type);
    const EquivalenceClass* node = GetExpandedClass(type);
    return node == nullptr ? List<const Decl*>() : types_.arena().Copy(node->protocols);
  });
}

Type GenericEnvironment::GetSuperclassBound(Type type) {
  return RunQuery([&]() -> Type {
    if (const std::optional<Delegate> delegate = FindDelegate(type)) {
      const Type bound = delegate->environment->GetSuperclassBound(delegate->type);
      return bound == nullptr ? nullptr : types_.Substitute(bound, {delegate->root});
    }
    const EquivalenceClass* node = graph_.Resolve(type).node;
    return node == nullptr ? nullptr : node->superclass;
  });
}

std::optional<Requirement> GenericEnvironment::FindConflict() {
  return RunQuery([&]() -> std::optional<Requirement> {
    if (is_known_consistent_) return std::nullopt;
    const uint64_t provisional_read_count = evaluator_.provisional_read_count();
    for (const Requirement& obligation : graph_.GetObligations()) {
      const bool is_resolvable =
          !Reduce(obligation.subject)->Has(kHasError) && !Reduce(obligation.other)->Has(kHasError);
      if (is_resolvable && CheckRequirement(obligation).no()) return obligation;
    }
    for (uint32_t index = 0; index < delegates_by_param_.size(); ++index) {
      if (delegates_by_param_[index] == nullptr) continue;
      if (const std::optional<Requirement> conflict = delegates_by_param_[index]->FindConflict()) {
        return types_.Substitute(*conflict, {types_.GetGenericParam(index)});
      }
    }
    is_known_consistent_ = provisional_read_count == evaluator_.provisional_read_count();
    return std::nullopt;
  });
}

Tristate GenericEnvironment::IsClass(Type type) {
  return RunQuery([&]() -> Tristate {
    type = Reduce(type);
    if (type->IsUnknown()) return Tristate::NoOrUnknown(type->unknown);
    if (const std::optional<Delegate> delegate = FindDelegate(type))
      return delegate->environment->IsClass(delegate->type);
    if (type->IsTypeParameter()) {
      const EquivalenceClass* node = graph_.Resolve(type).node;
      if (node != nullptr && node->is_any_object) return Tristate::Yes();
      return Tristate::NoOrUnknown(FindStepLimitReason());
    }
    return Tristate(type->IsNominal(DeclKind::kClass) || type->Is(TypeKind::kDynamicSelf) ||
                    type == types_.GetAnyObjectType());
  });
}

Tristate GenericEnvironment::CheckSubclass(Type type, Type superclass) {
  type = GetCanonicalType(type);
  if (type->IsTypeParameter()) {
    const Type bound = GetSuperclassBound(type);
    if (bound == nullptr) return Tristate::NoOrUnknown(FindUnknownReason(type));
    type = bound;
  }
  while (type != nullptr && type->decl != superclass->decl && !type->IsUnknown()) {
    type = provider_.GetSuperclass(type);
  }
  return type == nullptr ? Tristate::No() : AreTypesEqual(type, superclass);
}

Tristate GenericEnvironment::CheckRequirement(const Requirement& requirement) {
  // The graph has no node for an unknown type, so look for the requirement verbatim.
  const Unknown* unknown =
      requirement.subject->unknown ? requirement.subject->unknown : requirement.other->unknown;
  if (unknown != nullptr && unknown->origin != Unknown::Origin::kOther &&
      std::ranges::count(requirements_, requirement) != 0) {
    return Tristate::Yes();
  }
  switch (requirement.kind) {
    case Requirement::Kind::kConformance:
      return CheckConformance(requirement.subject, requirement.protocol());
    case Requirement::Kind::kSuperclass:
      return RunQuery([&] { return CheckSubclass(requirement.subject, requirement.other); });
    case Requirement::Kind::kLayout:
      return IsClass(GetCanonicalType(requirement.subject));
    case Requirement::Kind::kSameType:
      // Two nonexistent member types both reduce to the error type, but are not equal.
      if (Reduce(requirement.subject)->Has(kHasError)) return Tristate::No();
      return AreTypesEqual(requirement.subject, requirement.other);
  }
  return Tristate::No();
}

}  // namespace derivcheck

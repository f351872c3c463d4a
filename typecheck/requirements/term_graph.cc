#include "typecheck/requirements/term_graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/check.h"
#include "base/limits.h"

namespace derivcheck {
namespace {

using EquivalenceClass = TermGraph::EquivalenceClass;
using Kind = Requirement::Kind;

// How many member edges ExpandFrontier() follows from a queried class. Real code needs one: `T:
// SIMDScalar` implies `T: Hashable` only through `T.SIMD2Storage.Scalar`.
constexpr int kMaxExpansionDepth = 2;

bool HasLesserPath(const EquivalenceClass* a, const EquivalenceClass* b);

// Whether `base.name` orders before the path of `node`: by length, root parameter and member names.
bool IsLesserMemberPath(EquivalenceClass* base, Name name, const EquivalenceClass* node) {
  if (base->length + 1 != node->length) return base->length + 1 < node->length;
  const EquivalenceClass* other = TermGraph::FindRepresentative(node->base);
  return base == other ? name < node->name : HasLesserPath(base, other);
}

bool HasLesserPath(const EquivalenceClass* a, const EquivalenceClass* b) {
  if (a->base == nullptr) return b->base != nullptr || a->index < b->index;
  return IsLesserMemberPath(TermGraph::FindRepresentative(a->base), a->name, b);
}

// A range over the member edges that a class has at construction.
struct EdgeRange {
  explicit EdgeRange(const EquivalenceClass* node) : edge(node->members) {}

  EdgeRange begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return edge == nullptr; }
  const EquivalenceClass::Edge& operator*() const { return *edge; }
  void operator++() { edge = edge->next; }

  const EquivalenceClass::Edge* edge;
};

// Up to this many edges, a linear search is faster than a hash table.
constexpr uint32_t kMaxLinearSearchEdges = 32;

}  // namespace

// Encloses code that adds facts and may call the DeclProvider.
class TermGraph::UpdateScope {
 public:
  explicit UpdateScope(TermGraph& graph)
      : graph_(graph), provisional_read_count_(graph.evaluator_.provisional_read_count()) {
    ++graph_.update_depth_;
  }
  UpdateScope(const UpdateScope&) = delete;
  ~UpdateScope() {
    --graph_.update_depth_;
    if (graph_.evaluator_.provisional_read_count() != provisional_read_count_) {
      graph_.has_provisional_facts_ = true;
    }
  }

 private:
  TermGraph& graph_;
  uint64_t provisional_read_count_;
};

void TermGraph::Reset() {
  DERIVCHECK_ASSERT(update_depth_ == 0, "cannot reset a graph during an update");
  is_started_ = false;
  has_provisional_facts_ = false;
  arena_ = {};
  classes_ = nullptr;
  roots_.clear();
  indexed_edges_.clear();
  frontier_.clear();
  rebindings_.clear();
  remaining_steps_ = kMaxRequirementSteps;
  ++revision_;
}

bool TermGraph::ConsumeSteps(size_t steps) {
  if (remaining_steps_ > steps) {
    remaining_steps_ -= steps;
    return true;
  }
  // Start() takes the same steps whatever the query, so exhaustion there is final.
  if (std::exchange(remaining_steps_, 0) != 0 && !is_starting_) {
    has_provisional_facts_ = true;
    evaluator_.MarkProvisional();
  }
  return false;
}

// Not part of the constructor, because the DeclProvider may query this graph.
void TermGraph::Start() {
  is_started_ = true;
  is_starting_ = true;
  for (const Requirement& requirement : partition_.others) {
    pending_.push_back(
        {requirement.kind, {.type = requirement.subject}, {.type = requirement.other}});
  }
  Saturate();
  for (const Requirement& requirement : partition_.others) {
    for (Type operand : {requirement.subject, requirement.other}) {
      if (operand->Is(TypeKind::kDependentMember)) Resolve(operand);
    }
  }
  is_starting_ = false;
}

EquivalenceClass* TermGraph::FindRepresentative(EquivalenceClass* node) {
  EquivalenceClass* representative = node;
  while (representative->representative != nullptr) representative = representative->representative;
  while (node != representative) node = std::exchange(node->representative, representative);
  return representative;
}

Type TermGraph::GetPath(EquivalenceClass* node) {
  node = FindRepresentative(node);
  if (node->path == nullptr) {
    node->path = node->base == nullptr
                     ? types_.GetGenericParam(node->index)
                     : types_.MakeDependentMember(GetPath(node->base), node->name);
  }
  return node->path;
}

const Unknown* TermGraph::FindUnknownReason(EquivalenceClass* node, const Decl* protocol) {
  if (remaining_steps_ == 0) {
    return types_.MakeUnknown(absl::StrCat("solving the generic requirements exceeds the limit of ",
                                           kMaxRequirementSteps, " steps"));
  }
  for (; node != nullptr; node = node->base) {
    node = FindRepresentative(node);
    for (const Decl* known : node->protocols) {
      const Unknown* unknown = AsUnknown(known);
      if (unknown != nullptr && (protocol == nullptr || provider_.MayRefine(*unknown, protocol))) {
        return unknown;
      }
    }
  }
  return nullptr;
}

TermGraph::Term TermGraph::Resolve(Type type) {
  if (!is_started_) Start();
  if (has_provisional_facts_) evaluator_.MarkProvisional();
  int remaining_steps = kMaxTypeDepth;
  return Resolve(type, remaining_steps);
}

TermGraph::Term TermGraph::Resolve(Type type, int& remaining_steps) {
  if (type->Is(TypeKind::kGenericParam) && !partition_.IsIsolated(type->bits))
    return {.node = MarkObserved(GetRootClass(type->bits))};
  if (!type->Is(TypeKind::kDependentMember)) return {.type = type};
  if (!is_starting_) evaluator_.ConsumeSteps(1);
  if (--remaining_steps < 0) {
    return {.type = types_.MakeNominal(types_.MakeUnknown(
                DescribeFailure(EvaluationFailure::kCycle, absl::StrCat("'", type->name, "'"))))};
  }
  const Term base = Resolve(type->args[0], remaining_steps);
  if (base.node != nullptr) return ResolveMember(base.node, type->name);
  if (base.type->IsTypeParameter()) {
    return {.type = base.type == type->args[0] ? type
                                               : types_.MakeDependentMember(base.type, type->name)};
  }
  return Resolve(provider_.GetMemberType(base.type, type->name), remaining_steps);
}

TermGraph::Term TermGraph::ResolveMember(EquivalenceClass* base, Name name) {
  if (HasMember(base, name) || (ExpandFrontier() && HasMember(FindRepresentative(base), name))) {
    return {.node = MarkObserved(GetMemberClass(FindRepresentative(base), name))};
  }
  base = FindRepresentative(base);
  const Unknown* unknown_reason = FindUnknownReason(base, nullptr);
  return {.type = unknown_reason == nullptr
                      ? types_.GetErrorType()
                      : provider_.GetMemberType(types_.MakeNominal(unknown_reason, {GetPath(base)}),
                                                name)};
}

bool TermGraph::HasMember(EquivalenceClass* base, Name name) {
  for (Type bound : {base->concrete, base->superclass}) {
    if (bound != nullptr && !provider_.GetMemberType(bound, name)->Is(TypeKind::kError))
      return true;
  }
  const List<const Decl*> protocols = base->protocols;
  for (const Decl* protocol : protocols) {
    if (provider_.HasAssociatedType(protocol, name)) return true;
  }
  const UpdateScope update(*this);
  for (const Decl* protocol : protocols) {
    if (Type alias = provider_.FindProtocolTypeAlias(protocol, name)) {
      base = FindRepresentative(base);
      const Fact fact{
          Kind::kSameType, {.node = GetMemberClass(base, name)}, ResolveRelativeTo(base, alias)};
      pending_.push_back(fact);
      return true;
    }
  }
  return false;
}

EquivalenceClass* TermGraph::MarkObserved(EquivalenceClass* node) {
  node = FindRepresentative(node);
  Expand(node);
  Saturate();
  node = FindRepresentative(node);
  if (!node->is_observed) frontier_.push_back(node);
  node->is_observed = true;
  return node;
}

bool TermGraph::ExpandFrontier() {
  if (frontier_.empty()) return false;
  std::vector<EquivalenceClass*> layer = std::exchange(frontier_, {});
  // A generic parameter that no query has reached may still constrain one that a query has.
  for (EquivalenceClass* root : roots_) {
    if (root != nullptr && !FindRepresentative(root)->is_expanded) layer.push_back(root);
  }
  for (int distance = 0;; ++distance) {
    for (EquivalenceClass* node : layer) Expand(FindRepresentative(node));
    Saturate();
    if (distance == kMaxExpansionDepth || !ConsumeSteps(layer.size())) return true;
    std::vector<EquivalenceClass*> next_layer;
    for (EquivalenceClass* node : layer) {
      for (const EquivalenceClass::Edge& edge : EdgeRange(FindRepresentative(node))) {
        if (!FindRepresentative(edge.target)->is_observed && next_layer.size() < remaining_steps_)
          next_layer.push_back(edge.target);
      }
    }
    layer = std::move(next_layer);
  }
}

std::vector<Requirement> TermGraph::GetObligations() {
  if (!is_started_) Start();
  for (size_t i = 0; i < roots_.size(); ++i) Resolve(types_.GetGenericParam(i));
  std::vector<Requirement> obligations = rebindings_;
  for (EquivalenceClass* current = classes_; current != nullptr; current = current->previous) {
    EquivalenceClass& node = *current;
    if (node.representative != nullptr || node.concrete == nullptr) continue;
    const Type path = GetPath(&node);
    for (const Decl* protocol : node.protocols)
      obligations.push_back({Kind::kConformance, path, types_.MakeNominal(protocol)});
    if (node.superclass != nullptr)
      obligations.push_back({Kind::kSuperclass, path, node.superclass});
    if (node.is_any_object) obligations.push_back({Kind::kLayout, path, types_.GetAnyObjectType()});
  }
  return obligations;
}

void TermGraph::Saturate() {
  if (pending_.empty()) return;
  const UpdateScope update(*this);
  while (next_pending_ < pending_.size() && ConsumeSteps(1)) {
    const Fact fact = pending_[next_pending_++];
    AddFact(fact);
  }
  pending_.clear();
  next_pending_ = 0;
}

void TermGraph::AddFact(const Fact& fact) {
  const Term subject = FindOrCreateTerm(fact.subject);
  switch (fact.kind) {
    case Kind::kSameType:
      AddSameTypeFact(subject, FindOrCreateTerm(fact.other));
      break;
    case Kind::kConformance:
      if (subject.node == nullptr) {
        AddConditionalRequirements(subject.type, fact.other.type->decl);
      } else if (!subject.node->Has(fact.other.type->decl)) {
        const List<const Decl*> protocols =
            provider_.GetAllInheritedProtocols(fact.other.type->decl);
        AddProtocols(FindRepresentative(subject.node), protocols);
      }
      break;
    case Kind::kSuperclass:
      if (subject.node != nullptr) BindSuperclass(subject.node, fact.other.type);
      break;
    case Kind::kLayout:
      if (subject.node != nullptr) subject.node->is_any_object = true;
      break;
  }
}

void TermGraph::AddSameTypeFact(Term a, Term b) {
  if (a.node == nullptr) std::swap(a, b);
  if (b.node != nullptr) {
    Merge(FindRepresentative(a.node), FindRepresentative(b.node));
  } else if (a.node != nullptr) {
    if (!b.type->Is(TypeKind::kError)) BindConcreteType(FindRepresentative(a.node), b.type);
  } else if (a.type != b.type && a.type->HasSameHead(b.type)) {
    for (size_t i = 0; i < a.type->args.size(); ++i) {
      pending_.push_back({Kind::kSameType, {.type = a.type->args[i]}, {.type = b.type->args[i]}});
    }
  }
}

// For example, `[T]: Differentiable` implies `T: Differentiable`.
void TermGraph::AddConditionalRequirements(Type type, const Decl* protocol) {
  if (!type->Has(kHasGenericParam)) return;
  for (const Requirement& condition : provider_.FindConformance(type, protocol).conditions) {
    pending_.push_back({condition.kind, {.type = condition.subject}, {.type = condition.other}});
  }
}

// Like Resolve(), but does not expand classes or check that members exist.
TermGraph::Term TermGraph::FindOrCreateTerm(Term term, int depth) {
  if (term.node != nullptr) return {.node = FindRepresentative(term.node)};
  const Type type = term.type;
  if (type->Is(TypeKind::kGenericParam))
    return {.node = FindRepresentative(GetRootClass(type->bits))};
  if (!type->Is(TypeKind::kDependentMember)) return term;
  if (depth > kMaxTypeDepth || !ConsumeSteps(1)) return {.type = types_.GetErrorType()};
  const Term base = FindOrCreateTerm({.type = type->args[0]}, depth + 1);
  if (base.node != nullptr) return {.node = GetMemberClass(base.node, type->name)};
  return FindOrCreateTerm({.type = provider_.GetMemberType(base.type, type->name)}, depth + 1);
}

// Resolves `type`, which is declared in a protocol, with `self` substituted for `Self`.
TermGraph::Term TermGraph::ResolveRelativeTo(EquivalenceClass* self, Type type) {
  if (type->Is(TypeKind::kGenericParam)) return {.node = self};
  if (type->IsTypeParameter())
    return {.node = GetMemberClass(ResolveRelativeTo(self, type->args[0]).node, type->name)};
  return {.type = type->Has(kHasGenericParam) ? types_.Substitute(type, {GetPath(self)}) : type};
}

EquivalenceClass* TermGraph::CreateClass(EquivalenceClass initial_state) {
  initial_state.previous = classes_;
  return classes_ = arena_.New(initial_state);
}

EquivalenceClass::Edge& TermGraph::AddEdge(EquivalenceClass* base, Name name,
                                           EquivalenceClass* target) {
  base->members = arena_.New<EquivalenceClass::Edge>({name, target, base->members});
  if (++base->member_count > kMaxLinearSearchEdges) {
    // Indexes the new edge, or every edge when the class first exceeds the threshold.
    for (const EquivalenceClass::Edge& edge : EdgeRange(base)) {
      if (!indexed_edges_.try_emplace({base, edge.name}, &edge).second) break;
    }
  }
  for (Type bound : {base->concrete, base->superclass}) BindMember(bound, *base->members);
  return *base->members;
}

const EquivalenceClass::Edge* TermGraph::FindEdge(const EquivalenceClass* node, Name name) const {
  if (node->member_count > kMaxLinearSearchEdges) {
    const auto found = indexed_edges_.find({node, name});
    return found == indexed_edges_.end() ? nullptr : found->second;
  }
  const EquivalenceClass::Edge* edge = node->members;
  while (edge != nullptr && !AreNamesEqual(edge->name, name)) edge = edge->next;
  return edge;
}

EquivalenceClass* TermGraph::GetRootClass(uint32_t index) {
  if (roots_.size() <= index) roots_.resize(index + 1);
  if (roots_[index] == nullptr) roots_[index] = CreateClass({.index = index});
  return roots_[index];
}

EquivalenceClass* TermGraph::GetMemberClass(EquivalenceClass* base, Name name) {
  if (const EquivalenceClass::Edge* edge = FindEdge(base, name))
    return FindRepresentative(edge->target);
  return AddEdge(base, name, CreateClass({.base = base, .name = name, .length = base->length + 1}))
      .target;
}

void TermGraph::Expand(EquivalenceClass* node) {
  if (std::exchange(node->is_expanded, true)) return;
  const UpdateScope update(*this);
  for (const Decl* protocol : List<const Decl*>(node->protocols))
    InstantiateRequirements(node, protocol);
}

void TermGraph::InstantiateRequirements(EquivalenceClass* node, const Decl* protocol) {
  // The conformance of a concrete type already satisfies the protocol's requirements.
  if (node->concrete != nullptr) return;
  const List<Requirement> requirements = provider_.GetProtocolRequirements(protocol);
  if (!ConsumeSteps(requirements.size())) return;
  for (const Requirement& requirement : requirements) {
    node = FindRepresentative(node);
    if (requirement.kind == Kind::kSameType && requirement.subject->IsTypeParameter() &&
        requirement.other->IsTypeParameter()) {
      EquateMembers(node, requirement.subject, requirement.other);
      continue;
    }
    const Fact fact{requirement.kind, ResolveRelativeTo(node, requirement.subject),
                    ResolveRelativeTo(node, requirement.other)};
    pending_.push_back(fact);
  }
}

// Applies `a == b` relative to `self`. A member that has no class yet gets only an edge.
void TermGraph::EquateMembers(EquivalenceClass* self, Type a, Type b) {
  if (a->height < b->height) std::swap(a, b);
  if (a == b) return;
  EquivalenceClass* target = ResolveRelativeTo(self, b).node;
  EquivalenceClass* base = ResolveRelativeTo(self, a->args[0]).node;
  if (const EquivalenceClass::Edge* edge = FindEdge(base, a->name)) {
    if (FindRepresentative(edge->target) != target)
      pending_.push_back({Kind::kSameType, {.node = edge->target}, {.node = target}});
  } else {
    PropagatePath(base, AddEdge(base, a->name, target));
  }
}

void TermGraph::AddProtocols(EquivalenceClass* node, List<const Decl*> protocols) {
  if (protocols.data() == node->protocols.data()) return;
  // Charge for copying the list once it is longer than any one protocol can make it.
  if (node->protocols.size() > kMaxRefinedProtocols && !ConsumeSteps(node->protocols.size()))
    return;
  absl::InlinedVector<const Decl*, 32> all(node->protocols.begin(), node->protocols.end());
  const size_t known = all.size();
  for (const Decl* protocol : protocols) {
    if (known == 0 || !node->Has(protocol)) all.push_back(protocol);
  }
  if (all.size() == known) return;
  node->protocols = all.size() == protocols.size() ? protocols : types_.arena().Copy(all);
  // Instantiate() may merge `node` into another class, so use a snapshot of its state.
  const EquivalenceClass snapshot = *node;
  for (const Decl* protocol : std::span(all).subspan(known)) {
    if (snapshot.concrete != nullptr) {
      pending_.push_back({Kind::kConformance,
                          {.type = snapshot.concrete},
                          {.type = types_.MakeNominal(protocol)}});
    } else if (snapshot.is_expanded) {
      InstantiateRequirements(FindRepresentative(node), protocol);
    }
  }
}

void TermGraph::BindConcreteType(EquivalenceClass* node, Type concrete) {
  if (node->concrete != nullptr) {
    if (concrete != node->concrete)
      rebindings_.push_back({Kind::kSameType, GetPath(node), concrete});
    AddSameTypeFact({.type = node->concrete}, {.type = concrete});
    return;
  }
  node->concrete = concrete;
  Invalidate(node);
  for (const EquivalenceClass::Edge& edge : EdgeRange(node)) BindMember(concrete, edge);
  if (!concrete->Has(kHasGenericParam)) return;
  for (const Decl* protocol : node->protocols) {
    pending_.push_back(
        {Kind::kConformance, {.type = concrete}, {.type = types_.MakeNominal(protocol)}});
  }
}

void TermGraph::BindSuperclass(EquivalenceClass* node, Type superclass) {
  const auto find_ancestor = [&](Type type, Type target) {
    while (type != nullptr && type->decl != target->decl) type = provider_.GetSuperclass(type);
    return type;
  };
  if (Type known = node->superclass) {
    if (Type ancestor = find_ancestor(known, superclass)) {
      AddSameTypeFact({.type = ancestor}, {.type = superclass});
      return;
    }
    if (Type ancestor = find_ancestor(superclass, known))
      AddSameTypeFact({.type = ancestor}, {.type = known});
  }
  node = FindRepresentative(node);
  node->superclass = superclass;
  node->is_any_object = true;
  for (const EquivalenceClass::Edge& edge : EdgeRange(node)) BindMember(superclass, edge);
}

void TermGraph::BindMember(Type type, const EquivalenceClass::Edge& edge) {
  if (type == nullptr) return;
  pending_.push_back({Kind::kSameType,
                      {.node = edge.target},
                      {.type = types_.MakeDependentMember(type, edge.name)}});
}

void TermGraph::Merge(EquivalenceClass* survivor, EquivalenceClass* merged) {
  DERIVCHECK_ASSERT(survivor->representative == nullptr && merged->representative == nullptr,
                    "only representatives can be merged");
  if (survivor == merged) return;
  if (std::pair(merged->is_expanded, merged->protocols.size()) >
      std::pair(survivor->is_expanded, survivor->protocols.size())) {
    std::swap(survivor, merged);
  }
  const bool takes_path = HasLesserPath(merged, survivor);
  Invalidate(takes_path ? survivor : merged);
  if (survivor->concrete != nullptr) Invalidate(merged);
  merged->representative = survivor;
  survivor->is_observed |= merged->is_observed;
  survivor->is_any_object |= merged->is_any_object;
  if (takes_path) {
    survivor->base = merged->base;
    survivor->name = merged->name;
    survivor->index = merged->index;
    survivor->length = merged->length;
    survivor->path = nullptr;
    for (const EquivalenceClass::Edge& edge : EdgeRange(survivor)) PropagatePath(survivor, edge);
  }
  for (const EquivalenceClass::Edge& edge : EdgeRange(merged)) {
    if (const EquivalenceClass::Edge* duplicate = FindEdge(survivor, edge.name)) {
      pending_.push_back({Kind::kSameType, {.node = duplicate->target}, {.node = edge.target}});
    } else {
      AddEdge(survivor, edge.name, edge.target);
    }
    PropagatePath(survivor, edge);
  }
  if (merged->concrete != nullptr) BindConcreteType(survivor, merged->concrete);
  if (merged->superclass != nullptr) {
    pending_.push_back({Kind::kSuperclass, {.node = survivor}, {.type = merged->superclass}});
  }
  AddProtocols(FindRepresentative(survivor), merged->protocols);
}

// Propagates a lesser path of `base` through `edge` to its members.
void TermGraph::PropagatePath(EquivalenceClass* base, const EquivalenceClass::Edge& edge) {
  EquivalenceClass* target = FindRepresentative(edge.target);
  const bool is_on_path = target->base != nullptr && FindRepresentative(target->base) == base &&
                          AreNamesEqual(target->name, edge.name);
  if (!is_on_path && !IsLesserMemberPath(base, edge.name, target)) return;
  Invalidate(target);
  target->base = base;
  target->name = edge.name;
  target->length = base->length + 1;
  target->path = nullptr;
  for (const EquivalenceClass::Edge& member_edge : EdgeRange(target))
    PropagatePath(target, member_edge);
}

}  // namespace derivcheck

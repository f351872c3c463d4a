#ifndef DERIVCHECK_TYPECHECK_REQUIREMENTS_TERM_GRAPH_H_
#define DERIVCHECK_TYPECHECK_REQUIREMENTS_TERM_GRAPH_H_

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ast/type_table.h"
#include "base/arena.h"
#include "base/limits.h"
#include "typecheck/evaluator/evaluator.h"
#include "typecheck/requirements/decl_provider.h"
#include "typecheck/requirements/requirement_partition.h"

namespace derivcheck {

// The type parameters of one generic signature, as a union-find with congruence closure.
//
// Recursive associated types make the complete graph infinite, so a class receives the requirements
// of its protocols only when it is expanded. Resolve() expands the classes along a path, and
// ExpandFrontier() their neighbours. Every fact in the graph is proved, but an absent fact may
// merely be unexplored.
class TermGraph {
 public:
  // A set of equal type parameters. Only the representative's fields are up to date.
  struct EquivalenceClass {
    struct Edge {
      Name name;
      EquivalenceClass* target = nullptr;
      Edge* next = nullptr;
    };

    EquivalenceClass* representative = nullptr;  // Null for the representative itself.

    // The least path to this class: generic parameter `index` if `base` is null, otherwise
    // `base.name`.
    EquivalenceClass* base = nullptr;
    Name name;
    uint32_t index = 0;
    uint32_t length = 0;
    Type path = nullptr;  // That path as a type. Computed by GetPath().

    Type concrete = nullptr;
    Type superclass = nullptr;
    bool is_any_object = false;
    bool is_expanded = false;
    bool is_observed = false;  // A query has reached it.
    // Includes inherited protocols. Usually shares the DeclProvider's list.
    List<const Decl*> protocols;
    Edge* members = nullptr;
    uint32_t member_count = 0;
    EquivalenceClass* previous = nullptr;

    bool Has(const Decl* protocol) const {
      return std::ranges::find(protocols, protocol) != protocols.end();
    }
  };

  // An equivalence class, or else a concrete type or an isolated type parameter.
  struct Term {
    EquivalenceClass* node = nullptr;
    Type type = nullptr;
  };

  TermGraph(TypeTable& types, Evaluator& evaluator, DeclProvider& provider)
      : types_(types), evaluator_(evaluator), provider_(provider) {}

  // Must be called once, before any query. The graph does not hold the isolated parameters.
  void SetRequirements(RequirementPartition partition) { partition_ = std::move(partition); }
  const RequirementPartition& partition() const { return partition_; }

  // Discards every derived fact, and invalidates every EquivalenceClass.
  void Reset();

  // Resolves the dependent members at the root of `type`. A nonexistent member gives the error
  // type, or an unknown type if it may exist.
  Term Resolve(Type type);

  // Expands the classes near those that queries have reached. Returns false if there were none.
  bool ExpandFrontier();

  static EquivalenceClass* FindRepresentative(EquivalenceClass* node);
  Type GetPath(EquivalenceClass* node);

  // Why `node` may conform to `protocol` although the graph does not show it: the step limit, or an
  // unknown protocol on its path. A null `protocol` matches any unknown protocol.
  const Unknown* FindUnknownReason(EquivalenceClass* node, const Decl* protocol);

  // The requirements that the bound concrete types must satisfy for the signature to be consistent.
  std::vector<Requirement> GetObligations();

  // Changes whenever an earlier result of Resolve() may be out of date.
  uint32_t revision() const { return revision_; }

  bool is_started() const { return is_started_; }
  // Whether queries have consumed the steps that remained after Start().
  bool is_exhausted() const { return remaining_steps_ == 0 && has_provisional_facts_; }
  // Whether facts may be missing or wrong: an update is in progress, has read a provisional result,
  // or has run out of steps.
  bool is_provisional() const { return update_depth_ > 0 || has_provisional_facts_; }

 private:
  class UpdateScope;

  struct Fact {
    Requirement::Kind kind;
    Term subject;
    Term other;
  };

  bool ConsumeSteps(size_t steps);
  void Start();
  void Saturate();
  void AddFact(const Fact& fact);
  void AddSameTypeFact(Term a, Term b);
  void AddConditionalRequirements(Type type, const Decl* protocol);

  Term FindOrCreateTerm(Term term, int depth = 0);
  Term ResolveRelativeTo(EquivalenceClass* self, Type type);
  Term Resolve(Type type, int& remaining_steps);
  Term ResolveMember(EquivalenceClass* base, Name name);
  bool HasMember(EquivalenceClass* base, Name name);
  EquivalenceClass* GetRootClass(uint32_t index);
  EquivalenceClass* GetMemberClass(EquivalenceClass* base, Name name);
  EquivalenceClass* CreateClass(EquivalenceClass initial_state);
  EquivalenceClass::Edge& AddEdge(EquivalenceClass* base, Name name, EquivalenceClass* target);
  const EquivalenceClass::Edge* FindEdge(const EquivalenceClass* node, Name name) const;
  void EquateMembers(EquivalenceClass* self, Type a, Type b);
  EquivalenceClass* MarkObserved(EquivalenceClass* node);

  void Expand(EquivalenceClass* node);
  void InstantiateRequirements(EquivalenceClass* node, const Decl* protocol);
  void AddProtocols(EquivalenceClass* node, List<const Decl*> protocols);
  void BindConcreteType(EquivalenceClass* node, Type concrete);
  void BindSuperclass(EquivalenceClass* node, Type superclass);
  void BindMember(Type type, const EquivalenceClass::Edge& edge);
  void Merge(EquivalenceClass* survivor, EquivalenceClass* merged);
  void PropagatePath(EquivalenceClass* base, const EquivalenceClass::Edge& edge);
  void Invalidate(const EquivalenceClass* node) { revision_ += node->is_observed; }

  TypeTable& types_;
  Evaluator& evaluator_;
  DeclProvider& provider_;
  RequirementPartition partition_;
  bool is_started_ = false;
  bool is_starting_ = false;
  bool has_provisional_facts_ = false;
  int update_depth_ = 0;

  Arena arena_;
  EquivalenceClass* classes_ = nullptr;  // The head of a list, newest first.
  std::vector<EquivalenceClass*> roots_;
  // The edges of the classes that have many.
  absl::flat_hash_map<std::pair<const EquivalenceClass*, Name>, const EquivalenceClass::Edge*>
      indexed_edges_;
  std::vector<EquivalenceClass*> frontier_;
  std::vector<Requirement> rebindings_;  // Bindings of classes that were already concrete.
  std::vector<Fact> pending_;
  size_t next_pending_ = 0;
  size_t remaining_steps_ = kMaxRequirementSteps;
  uint32_t revision_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_REQUIREMENTS_TERM_GRAPH_H_

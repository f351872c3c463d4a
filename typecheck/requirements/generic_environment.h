#ifndef DERIVCHECK_TYPECHECK_REQUIREMENTS_GENERIC_ENVIRONMENT_H_
#define DERIVCHECK_TYPECHECK_REQUIREMENTS_GENERIC_ENVIRONMENT_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "typecheck/evaluator/request_cache.h"
#include "typecheck/requirements/term_graph.h"

namespace derivcheck {

// Evaluates queries about types under a list of requirements. A yes is proved. A no is returned
// only after TermGraph::ExpandFrontier() has found nothing new. Queries about an isolated parameter
// (see RequirementPartition) are delegated to the environment that it shares with others.
class GenericEnvironment {
 public:
  GenericEnvironment(TypeTable& types, Evaluator& evaluator, DeclProvider& provider,
                     List<Requirement> requirements)
      : types_(types),
        evaluator_(evaluator),
        provider_(provider),
        requirements_(requirements),
        graph_(types, evaluator, provider),
        reduced_types_(evaluator),
        conformances_(evaluator) {}

  // Resolves member types, and replaces each type parameter with its concrete type or its shortest
  // known path. To compare types use AreTypesEqual(), which expands the graph before returning no.
  Type Reduce(Type type) {
    return type->Has(kHasGenericParam | kHasDependentMember) ? ReduceDependentType(type) : type;
  }
  // Reduce() after expanding the graph. Use it to print or destructure a type.
  Type GetCanonicalType(Type type);
  // The shortest type parameter that equals the type parameter `type`, even if both are concrete.
  Type GetShortestTypeParameter(Type type);

  Tristate AreTypesEqual(Type a, Type b);
  Tristate CheckConformance(Type type, const Decl* protocol);
  // Whether `type` is a class or a class-constrained type parameter.
  Tristate IsClass(Type type);
  Tristate CheckRequirement(const Requirement& requirement);

  // Every protocol to which the reduced type parameter `type` conforms. Empty if it also has a
  // concrete type, a superclass or an unknown protocol.
  std::optional<List<const Decl*>> GetConformedProtocols(Type type);
  // The protocols that requirements state or imply for the type parameter `type`.
  List<const Decl*> GetRequiredProtocols(Type type);
  // The superclass bound of the type parameter `type`, or null.
  Type GetSuperclassBound(Type type);
  // A requirement that the concrete type of its subject does not satisfy, if there is one.
  std::optional<Requirement> FindConflict();

 private:
  using EquivalenceClass = TermGraph::EquivalenceClass;
  template <typename Key, typename Value>
  using QueryCache = RequestCache<Key, Value, CyclePolicy::kConservativeResultWithStepLimit>;

  // An isolated type parameter, as its shared environment knows it.
  struct Delegate {
    GenericEnvironment* environment;
    Type type;
    Type root;  // The parameter here that parameter 0 of `environment` stands for.
  };

  void Initialize();
  std::optional<Delegate> FindDelegate(Type type);
  // These four also cover the shared environments.
  uint32_t GetRevision() const;
  bool ExpandFrontier();
  const Unknown* FindUnknownReason(Type type);
  const Unknown* FindStepLimitReason();

  template <typename Query>
  auto RunQuery(const Query& query);
  void ResetGraph();

  Type ReduceDependentType(Type type);
  Type ReduceOnce(Type type);
  Tristate CompareReducedTypes(Type a, Type b, bool& may_expand);
  Tristate CheckTypeParameterConformance(EquivalenceClass* node, const Decl* protocol);
  Tristate CheckConcreteConformance(Type type, const Decl* protocol);
  Tristate CheckSubclass(Type type, Type superclass);
  EquivalenceClass* GetExpandedClass(Type type);
  const Unknown* GetNonConvergenceUnknown();

  TypeTable& types_;
  Evaluator& evaluator_;
  DeclProvider& provider_;
  List<Requirement> requirements_;
  TermGraph graph_;
  bool is_initialized_ = false;
  std::vector<GenericEnvironment*> delegates_by_param_;  // Null unless the parameter is isolated.
  std::vector<GenericEnvironment*> distinct_delegates_;

  QueryCache<std::pair<Type, uint32_t>, Type> reduced_types_;  // By type and graph revision.
  QueryCache<std::pair<Type, const Decl*>, Tristate> conformances_;
  bool is_known_consistent_ = false;
  bool has_active_query_ = false;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_REQUIREMENTS_GENERIC_ENVIRONMENT_H_

#include "typecheck/requirements/minimize.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/limits.h"
#include "typecheck/requirements/generic_environment.h"

namespace derivcheck {
namespace {

using Kind = Requirement::Kind;

// Orders type parameters by length, then by root parameter, then by member names.
bool IsTypeParameterLess(Type a, Type b) {
  if (a->height != b->height) return a->height < b->height;
  if (a->Is(TypeKind::kGenericParam)) return a->bits < b->bits;
  return a->args[0] == b->args[0] ? a->name < b->name : IsTypeParameterLess(a->args[0], b->args[0]);
}

class Minimizer {
 public:
  Minimizer(TypeTable& types, Evaluator& evaluator, DeclProvider& provider,
            List<Requirement> requirements)
      : types_(types),
        evaluator_(evaluator),
        provider_(provider),
        environment_(types, evaluator, provider, requirements) {
    for (const Requirement& requirement : requirements) AddRequirement(requirement, 0);
  }

  List<Requirement> Run() {
    SortRules();
    // Iterate backward, so that the lesser of two equivalent requirements is kept.
    for (size_t i = rules_.size() <= kMaxMinimizedRequirements ? rules_.size() : 0; i-- > 0;) {
      std::vector<Requirement> other_rules = rules_;
      other_rules.erase(other_rules.begin() + static_cast<ptrdiff_t>(i));
      if (GenericEnvironment(types_, evaluator_, provider_, other_rules)
              .CheckRequirement(rules_[i])
              .yes())
        rules_ = other_rules;
    }
    // The compiler lists the type parameters of one equivalence class as a chain: `A == B, B == C`.
    absl::flat_hash_map<Type, Type> last_link;
    for (Requirement& rule : rules_) {
      if (rule.kind != Kind::kSameType || !rule.other->IsTypeParameter()) continue;
      Type& link = last_link.try_emplace(rule.other, rule.other).first->second;
      rule = {Kind::kSameType, std::exchange(link, rule.subject), rule.subject};
    }
    SortRules();
    return types_.InternRequirements(rules_);
  }

 private:
  // Adds the rules on type parameters that `requirement` implies. A same-type rule maps a type
  // parameter to its reduced type.
  void AddRequirement(const Requirement& requirement, int depth) {
    if (depth > kMaxTypeDepth || (depth > 0 && seen_.size() > kMaxInferredRequirements) ||
        !seen_.insert(requirement).second)
      return;
    if (requirement.kind == Kind::kSameType) {
      AddSameTypeRules(ResolveConcreteMember(requirement.subject),
                       ResolveConcreteMember(requirement.other), depth);
      return;
    }
    const Type subject = environment_.GetCanonicalType(requirement.subject);
    if (subject->IsTypeParameter()) {
      rules_.push_back(
          {requirement.kind, subject, environment_.GetCanonicalType(requirement.other)});
    } else if (requirement.kind == Kind::kConformance) {
      for (const Requirement& condition :
           provider_.FindConformance(subject, requirement.protocol()).conditions) {
        AddRequirement(condition, depth + 1);
      }
    }
  }

  void AddSameTypeRules(Type a, Type b, int depth) {
    for (Type operand : {a, b}) {
      if (!operand->IsTypeParameter()) continue;
      // A prefix of the path may need a rule too, as in `T.TangentVector.TangentVector`.
      Type prefix = operand;
      for (; prefix->Is(TypeKind::kDependentMember); prefix = prefix->args[0]) {
        AddRule(types_.MakeDependentMember(environment_.GetShortestTypeParameter(prefix->args[0]),
                                           prefix->name));
      }
      AddRule(prefix);
      AddRule(environment_.GetShortestTypeParameter(operand));
    }
    const Type reduced = environment_.GetCanonicalType(a);
    if (reduced->IsTypeParameter()) return;
    // Binding a concrete type may also bind the type parameters in its arguments.
    for (Type operand : {a, b}) {
      if (!operand->HasSameHead(reduced)) continue;
      for (size_t i = 0; i < operand->args.size(); ++i) {
        AddRequirement({Kind::kSameType, operand->args[i], reduced->args[i]}, depth + 1);
      }
    }
  }

  void AddRule(Type path) {
    const Type reduced = environment_.GetCanonicalType(path);
    if (reduced != path) rules_.push_back({Kind::kSameType, path, reduced});
  }

  // Resolves a member of a concrete type. Leaves a type parameter unreduced.
  Type ResolveConcreteMember(Type type) {
    for (int i = 0;
         i < kMaxTypeDepth && type->Is(TypeKind::kDependentMember) && !type->IsTypeParameter();
         ++i) {
      const Type base = environment_.GetCanonicalType(type->args[0]);
      type = base->IsTypeParameter() ? types_.MakeDependentMember(base, type->name)
                                     : provider_.GetMemberType(base, type->name);
    }
    return type;
  }

  void SortRules() {
    std::ranges::stable_sort(rules_, [&](const Requirement& a, const Requirement& b) {
      if (a.subject != b.subject) return IsTypeParameterLess(a.subject, b.subject);
      if (a.kind != b.kind) return a.kind < b.kind;
      return a.kind == Kind::kConformance && provider_.IsOrderedBefore(a.protocol(), b.protocol());
    });
  }

  TypeTable& types_;
  Evaluator& evaluator_;
  DeclProvider& provider_;
  GenericEnvironment environment_;
  absl::flat_hash_set<Requirement> seen_;
  std::vector<Requirement> rules_;
};

}  // namespace

List<Requirement> MinimizeRequirements(TypeTable& types, Evaluator& evaluator,
                                       DeclProvider& provider, List<Requirement> requirements) {
  return Minimizer(types, evaluator, provider, requirements).Run();
}

}  // namespace derivcheck

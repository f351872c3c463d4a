#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_CANDIDATES_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_CANDIDATES_H_

#include <vector>

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// The maximum number of declarations that are compared in full to explain a failed lookup.
inline constexpr size_t kMaxExplainedCandidates = 64;

// The module that the qualifier after `of:` names, or null if it names a type or is absent.
ModuleScope* FindQualifyingModule(const AttributeCheck& check);

// Name lookup for the `of:` argument of one `@derivative` or `@transpose` attribute.
class OriginalCandidateLookup {
 public:
  explicit OriginalCandidateLookup(AttributeCheck& check);

  // The accessible declarations called `name` that have the attribute's argument labels. Only a
  // type's own members can be the original; `include_inherited` adds the inherited ones and keeps
  // overloads of any type, to explain a failure.
  std::vector<const Decl*> FindCandidates(Name name, bool include_inherited);
  // The only declaration called `name` whose type matches, ignoring labels; or null.
  const Function* FindViableCandidatesNamed(Name name);
  // A member called `name` of a type that is declared near the derivative, or null.
  const Decl* FindMemberOfAdjacentType(Name name);

  List<ModuleScope*> GetSearchedModules() const;
  // nominal(), its supertypes, and the protocols to which the derivative constrains `Self`.
  std::vector<const Decl*> GetSearchedContexts();

  // The type whose members are searched, or null for a lookup at file scope.
  const Decl* nominal() const { return nominal_; }
  bool exceeds_candidate_limit() const { return exceeds_candidate_limit_; }

 private:
  const Decl* GetSelfNominal(Type type);
  bool IsCandidateAccessible(const Decl& decl) const;
  bool HasMatchingLabels(const Decl& decl) const;
  template <typename Add>
  void AddMemberOperators(Name name, const Add& add);

  AttributeCheck& check_;
  Sema& sema_;
  const Decl& attached_decl_;
  OriginalName name_;
  const Decl* nominal_;
  std::vector<ModuleScope*> qualifying_modules_;
  bool exceeds_candidate_limit_ = false;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_CANDIDATES_H_

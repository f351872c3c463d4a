#ifndef DERIVCHECK_TYPECHECK_INFER_DIFFERENTIABLE_TYPE_INDEX_H_
#define DERIVCHECK_TYPECHECK_INFER_DIFFERENTIABLE_TYPE_INDEX_H_

#include <bitset>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "ast/decl.h"

namespace derivcheck {

struct Sema;

// The declarations whose types may contain a `@differentiable` function type, and their names. A
// type contains one if it is written there, or comes from an alias, a supertype, a requirement or
// an initial value. Names are not resolved, so the index errs toward too many.
class DifferentiableTypeIndex {
 public:
  // The uses of one name through which such a type may reach an expression.
  struct Trigger {
    bool is_any_use = false;      // If false, only a call that starts with one of `first_labels`.
    bool may_yield_type = false;  // The type of the use itself may contain one.
    bool converts_only_last_argument = true;
    absl::InlinedVector<Name, 2> first_labels;
  };

  explicit DifferentiableTypeIndex(Sema& sema);

  const Trigger* FindTrigger(Name word) const {
    if (!filter_.test(HashWord(word))) return nullptr;
    const auto found = triggers_.find(word);
    return found == triggers_.end() ? nullptr : &found->second;
  }
  // Whether `text` has a trigger that is not a word: an operator, or the bracket of a subscript.
  bool HasPunctuationTrigger(std::string_view text) const;

  // Whether the header of `decl`, or the type of the variable `decl`, may contain such a type.
  bool Contains(const Decl& decl) const { return !is_complete_ || decls_.contains(&decl); }
  // `type` may be null.
  bool IsInType(const TypeRepr* type) const;
  bool IsInGenerics(const Decl& decl) const;

 private:
  static constexpr size_t kFilterSize = 4096;

  static size_t HashWord(Name word) {
    return (word.size() * 613 + static_cast<uint8_t>(word.front()) * size_t{37} +
            static_cast<uint8_t>(word.back())) %
           kFilterSize;
  }

  Trigger& AddTrigger(Name name);
  Trigger& AddCallTrigger(Name name, Name label);
  void AddYieldingName(Name name);
  void AddTypeName(Name name);
  void AddDeclaration(const Decl& decl);
  void AddValueDeclaration(const Decl& decl);
  void AddDependentDeclarations(List<const Decl*> decls);
  bool IsInSupertypes(const Decl& decl) const;
  bool IsInParams(List<Param> params) const;
  bool IsInInitialValue(const Decl& decl) const;

  Sema& sema_;
  absl::flat_hash_set<const Decl*> decls_;
  absl::flat_hash_map<Name, Trigger> triggers_;
  absl::flat_hash_set<Name> type_names_;
  std::vector<Name> punctuation_triggers_;
  std::bitset<kFilterSize> filter_;  // By HashWord() of each key of `triggers_`.
  bool has_new_yielding_name_ = false;
  bool is_complete_ = true;  // False if the search stopped at its limit.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_DIFFERENTIABLE_TYPE_INDEX_H_

#ifndef DERIVCHECK_TYPECHECK_INFER_OVERLOAD_RESOLUTION_H_
#define DERIVCHECK_TYPECHECK_INFER_OVERLOAD_RESOLUTION_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "typecheck/infer/call_solver.h"

namespace derivcheck {

// The overload that a call uses, or why there is none.
struct ResolvedCall {
  const Decl* decl = nullptr;  // Null for a failure.
  Type base_type = nullptr;
  List<Type> substitutions;
  List<ParameterBinding> parameters;
  Type result = nullptr;
  Type thrown = nullptr;
  bool is_disfavored = false;
  bool is_result_fixed = false;  // No other overload or substitution could give another result.
  const Unknown* unknown_reason = nullptr;
};

struct OverloadCandidates {
  List<OverloadChoice> choices;
  bool is_base_unbound = false;
  const Unknown* incomplete_reason = nullptr;  // See OverloadSet.
  bool is_narrowed = false;  // By a ChoiceIndex, so other arguments may have other choices.
};

// Chooses the best of `candidates` for `arguments`. `expected` may be null. The result is in
// `arena`.
const ResolvedCall& ResolveOverloads(TypeRelations& relations, ExprSolver* expr_solver,
                                     const ModuleScope& from_module,
                                     const OverloadCandidates& candidates,
                                     const ArgumentList& arguments, Type expected, Arena& arena);

// Remembers the resolution of calls whose operands all have fixed types or are scalar literals.
// Numeric code repeats a few such calls, so most of its operators cost one hash lookup.
class ResolutionCache {
 public:
  // With the argument list and the expected type, it determines the result.
  struct Callee {
    const void* overloads = nullptr;
    const GenericEnvironment* environment = nullptr;
    bool is_base_unbound = false;
    Name operator_name;  // The members of the operand types add to `overloads`.
  };

  const ResolvedCall* Find(const Callee& callee, const ArgumentList& arguments,
                           Type expected) const;
  void Insert(const Callee& callee, const ArgumentList& arguments, Type expected,
              const ResolvedCall& call, Arena& arena);

 private:
  struct OperandKey {
    Name label;
    uintptr_t shape = 0;  // The type or the kind of literal, and whether it is `inout`.
  };
  struct Key {
    Callee callee;
    Type expected = nullptr;
    CallSyntax syntax = CallSyntax::kLabelled;
    List<OperandKey> operands;
  };
  struct KeyHash {
    size_t operator()(const Key& key) const;
  };
  struct KeyEqual {
    bool operator()(const Key& a, const Key& b) const;
  };
  using OperandKeys = absl::InlinedVector<OperandKey, 4>;

  static OperandKeys MakeOperandKeys(const ArgumentList& arguments);

  absl::flat_hash_map<Key, const ResolvedCall*, KeyHash, KeyEqual> calls_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_OVERLOAD_RESOLUTION_H_

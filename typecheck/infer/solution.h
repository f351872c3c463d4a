#ifndef DERIVCHECK_TYPECHECK_INFER_SOLUTION_H_
#define DERIVCHECK_TYPECHECK_INFER_SOLUTION_H_

#include "typecheck/infer/inference_result.h"
#include "typecheck/infer/score.h"

namespace derivcheck {

struct ClosureTyping;

// The best typing of one expression in one context, or the failure to find any. It never changes,
// so alternative typings of an enclosing expression share it.
struct Solution {
  const Expr* expr = nullptr;  // For a failure, the innermost expression known to cause it.
  Type type = nullptr;         // Null for a failure.
  Type converted_type = nullptr;
  Score score;                              // Including that of the subexpressions.
  const Unknown* unknown_reason = nullptr;  // Set if missing information caused the failure.
  const ConcreteDeclRef* reference = nullptr;
  List<const Solution*> children;
  ClosureTyping* closure = nullptr;  // Of a closure, and of an `if` or `switch` expression.

  bool is_rigid : 1 = false;      // No context can change `type`, except by a conversion.
  bool is_type_expr : 1 = false;  // `expr` names the instance type of the metatype `type`.
  bool is_unbound : 1 = false;    // `expr` names a generic type without its arguments.
  bool may_unwrap : 1 = false;    // Its declaration has a type `T!`, and `type` is still optional.
  bool is_implicitly_unwrapped : 1 = false;

  bool ok() const { return type != nullptr; }
  ConstraintResult AsConstraintResult() const { return {ok(), score, unknown_reason}; }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_SOLUTION_H_

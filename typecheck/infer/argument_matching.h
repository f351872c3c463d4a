#ifndef DERIVCHECK_TYPECHECK_INFER_ARGUMENT_MATCHING_H_
#define DERIVCHECK_TYPECHECK_INFER_ARGUMENT_MATCHING_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "ast/decl.h"
#include "ast/expr.h"
#include "ast/type.h"
#include "typecheck/infer/inference_result.h"

namespace derivcheck {

// One argument, as overload resolution sees it: an expression that may still take its type from the
// parameter, or a value whose type is fixed.
struct Operand {
  Name label;
  const Expr* expr = nullptr;  // Without any `&`.
  Type fixed_type = nullptr;   // If it is set, `expr` is ignored.
  bool is_inout = false;       // Written with `&`.
};

// How the arguments are written, which decides the parameters that they can bind to.
enum class CallSyntax : uint8_t {
  kLabelled,
  // One argument for each parameter. An `inout` parameter needs no `&`.
  kPrefixOperator,
  kPostfixOperator,
  kInfixOperator,
  kUnapplied,  // A function used as a value: one argument for each parameter, whatever its label.
};

struct ArgumentList {
  absl::InlinedVector<Operand, 4> operands;
  CallSyntax syntax = CallSyntax::kLabelled;
  uint8_t trailing_closure_count = 0;

  bool is_operator() const {
    return syntax != CallSyntax::kLabelled && syntax != CallSyntax::kUnapplied;
  }
};

using ParameterBindings = absl::InlinedVector<ParameterBinding, 4>;

// Whether a call may give `param` no argument.
bool IsOmittable(const Param& param);

// Assigns arguments to the parameters of `callee` by label and position. It needs no types, so most
// overloads are rejected before their signatures are resolved. The types in `bindings` are left
// null.
bool MatchArguments(const Decl& callee, const ArgumentList& arguments, ParameterBindings& bindings);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_ARGUMENT_MATCHING_H_

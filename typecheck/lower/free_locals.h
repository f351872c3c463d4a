#ifndef DERIVCHECK_TYPECHECK_LOWER_FREE_LOCALS_H_
#define DERIVCHECK_TYPECHECK_LOWER_FREE_LOCALS_H_

#include <vector>

#include "typecheck/infer/inference_result.h"

namespace derivcheck {

// A local that some code uses and does not declare.
struct FreeLocal {
  const Local* local = nullptr;
  bool may_be_written = false;  // Judged by syntax alone.
  // Set for `self` if only names in untyped code may use it. It is why that code has no type.
  const Unknown* uncertain_reason = nullptr;
};

// These find what closures capture, and what untyped expressions may read and write. A use of a
// nested function counts as a use of all that the function captures. The results are sorted by id.
std::vector<FreeLocal> FindFreeLocals(const InferenceResult& types, const Expr& expr);
std::vector<FreeLocal> FindFreeLocals(const InferenceResult& types, const Stmt& stmt);
// The entries of the capture list are free.
std::vector<FreeLocal> FindFreeLocals(const InferenceResult& types, const Closure& closure);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_LOWER_FREE_LOCALS_H_

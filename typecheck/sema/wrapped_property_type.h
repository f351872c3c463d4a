#ifndef DERIVCHECK_TYPECHECK_SEMA_WRAPPED_PROPERTY_TYPE_H_
#define DERIVCHECK_TYPECHECK_SEMA_WRAPPED_PROPERTY_TYPE_H_

#include "absl/functional/function_ref.h"
#include "ast/type.h"

namespace derivcheck {

struct Sema;

// The type of `variable`, which has no annotation. Its property wrappers determine the type if they
// can; otherwise `infer_initial_value_type` is called.
Type InferUnannotatedVariableType(Sema& sema, const Decl& variable,
                                  absl::FunctionRef<Type()> infer_initial_value_type);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_WRAPPED_PROPERTY_TYPE_H_

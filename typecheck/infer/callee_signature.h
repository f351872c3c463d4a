#ifndef DERIVCHECK_TYPECHECK_INFER_CALLEE_SIGNATURE_H_
#define DERIVCHECK_TYPECHECK_INFER_CALLEE_SIGNATURE_H_

#include "absl/container/inlined_vector.h"
#include "ast/generic_signature.h"
#include "ast/type_table.h"
#include "typecheck/infer/value_lookup.h"

namespace derivcheck {

struct CalleeParameter {
  Type type = nullptr;
  unsigned flags = 0;  // ParameterFlags
};

// The type of one overload, ready to be matched with arguments. A generic parameter in these types
// is a type variable, whose index is that of its entry in `bindings`; it never means a generic
// parameter of the caller. A variable is a callee with no parameters.
struct CalleeSignature {
  absl::InlinedVector<CalleeParameter, 4> parameters;
  Type result = nullptr;
  Type thrown = nullptr;
  absl::InlinedVector<Requirement, 4> requirements;
  TypeList bindings;       // In terms of the caller. Null if inferred from the arguments.
  TypeList substitutions;  // One for each generic parameter of the declaration.
  Type base = nullptr;     // The type in which the declaration was found.
};

// With `is_base_unbound`, `choice.base_type` is a generic type in terms of its own parameters, and
// the call decides its arguments, as in `SIMD2(x, y)`. It may also be a protocol's `Self`.
CalleeSignature OpenOverloadChoice(Sema& sema, const OverloadChoice& choice, bool is_base_unbound,
                                   const ModuleScope& from_module);

// Resolves the members of concrete types in a type that contains type variables.
Type ResolveConcreteMembers(Sema& sema, Type type, const ModuleScope& from_module);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_CALLEE_SIGNATURE_H_

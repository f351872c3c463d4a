#ifndef DERIVCHECK_TYPECHECK_SEMA_INITIAL_VALUE_TYPER_H_
#define DERIVCHECK_TYPECHECK_SEMA_INITIAL_VALUE_TYPER_H_

#include "ast/type.h"

namespace derivcheck {

// The interface through which Sema calls type inference, which itself depends on Sema.
class InitialValueTyper {
 public:
  virtual ~InitialValueTyper() = default;

  // The type of a variable that has no annotation; an unknown type if it cannot be inferred.
  virtual Type InferVariableType(const Decl& variable) = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_INITIAL_VALUE_TYPER_H_

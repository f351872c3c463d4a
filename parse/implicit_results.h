#ifndef DERIVCHECK_PARSE_IMPLICIT_RESULTS_H_
#define DERIVCHECK_PARSE_IMPLICIT_RESULTS_H_

#include "ast/decl.h"
#include "ast/stmt.h"

// Rewrites expression statements that yield a value. The statements must be under construction.
namespace derivcheck {

// Whether `function` is a getter, or declares a result other than `Void`.
bool HasResultValue(const Decl& function);

// If `block` is one expression, or one `if` or `switch` expression, makes it return its value.
void AddImplicitReturns(const Stmt& block);

// Turns each branch of an `if` or `switch` that is one expression into a kThen.
void AddImplicitThens(const Stmt& statement);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_IMPLICIT_RESULTS_H_

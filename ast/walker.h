#ifndef DERIVCHECK_AST_WALKER_H_
#define DERIVCHECK_AST_WALKER_H_

#include "absl/functional/function_ref.h"
#include "ast/body.h"

namespace derivcheck {

// Each visitor returns whether to visit the node's children.
using ExprVisitor = absl::FunctionRef<bool(const Expr&)>;
using StmtVisitor = absl::FunctionRef<bool(const Stmt&)>;

// Visits a tree in source order, parents first, including its closures and nested functions. It
// does not recurse.
void Walk(const Expr& root, ExprVisitor visit_expr, StmtVisitor visit_stmt);
void Walk(const Stmt& root, ExprVisitor visit_expr, StmtVisitor visit_stmt);

// Visits the locals that `pattern` binds.
void ForEachBinding(const Pattern& pattern, absl::FunctionRef<void(const Local&)> visit);

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_WALKER_H_

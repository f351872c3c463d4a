#ifndef DERIVCHECK_TYPECHECK_INFER_STATEMENT_CHECKER_H_
#define DERIVCHECK_TYPECHECK_INFER_STATEMENT_CHECKER_H_

#include <vector>

#include "typecheck/infer/expr_solver.h"

namespace derivcheck {

// Types the statements and patterns of one body in order, and gives its locals their types. An
// expression that cannot be typed leaves the locals that it initializes without one, and checking
// goes on with the next statement.
class StatementChecker {
 public:
  StatementChecker(Sema& sema, InferenceCaches& caches, InferenceResult& result, Arena& arena)
      : sema_(sema),
        known_(caches.known),
        result_(result),
        solver_(sema, caches, *this, result, arena) {}

  void CheckBody();
  // Checks the statements of a closure, or of an `if` or `switch` expression, and returns the
  // values that they produce. If `result_type` is null, each has the type that it has without
  // context.
  std::vector<const Expr*> CheckNestedBody(const Expr& expr, Type result_type);

 private:
  // Where the values of `return` statements, or of branches, go.
  struct ResultContext {
    Type type = nullptr;
    std::vector<const Expr*> values;
  };

  void DeclareParameters(const Function& function, List<const Local*> locals);
  void CheckFunctionBody();
  void CheckNestedFunction(const Closure& function);
  void CheckStatement(const Stmt& statement);
  void CheckBlock(const Stmt& block);
  void CheckBinding(const Stmt& binding);
  void CheckResult(const Stmt& statement, ResultContext& context);
  void CheckFor(const Stmt& loop);
  void CheckConditions(List<Condition> conditions);
  void CheckClauses(List<CaseClause> clauses, Type subject, const Unknown* unknown_reason);
  Type CheckExpr(const Expr& expr, Type expected);
  void CheckInitialization(const Pattern& pattern, const Expr& value);

  // check_pattern.cc
  Type FindAnnotatedType(const Pattern& pattern, const Expr* value);
  // `type` is null if the value has none, because of `unknown_reason`.
  void CheckPattern(const Pattern& pattern, Type type, const Unknown* unknown_reason);
  void CheckEnumCasePattern(const Pattern& pattern, Type type, const Unknown* unknown_reason);

  Sema& sema_;
  KnownTypes& known_;
  InferenceResult& result_;
  ExprSolver solver_;
  ResultContext* return_context_ = nullptr;
  ResultContext* branch_context_ = nullptr;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_STATEMENT_CHECKER_H_

#ifndef DERIVCHECK_AST_STMT_H_
#define DERIVCHECK_AST_STMT_H_

#include <cstdint>

#include "ast/pattern.h"

namespace derivcheck {

// `expr`; or `case pattern = expr`, to which `let x = expr` and `let x` reduce. Both are null for
// `#available`.
struct Condition {
  const Pattern* pattern = nullptr;
  const Expr* expr = nullptr;
};

struct CaseItem {
  const Pattern* pattern = nullptr;  // A bare `catch` binds `error`; `default` is a wildcard.
  const Expr* where_clause = nullptr;
};

// A `case`, `default` or `catch` clause.
struct CaseClause {
  Span span;
  List<CaseItem> items;
  const Stmt* body = nullptr;
};

// Inactive `#if` branches and local type declarations leave no statement.
enum class StmtKind : uint8_t {
  kError,  // Malformed or unsupported; `label` is the reason. It may use or declare any local.
  kBlock,  // `{ statements }`
  kExpr,
  kBinding,   // `let pattern = expr`, one for each binding of a declaration; `expr` may be null.
  kFunction,  // The nested function or computed variable `local`.
  // `return expr`; `expr` may be null. It is implicit for the only expression of a body, and for
  // each branch of an `if` or `switch` expression that is a body's only statement.
  kReturn,
  kThen,  // The value `expr` of a branch of an ExprKind::kStatement.
  kThrow,
  kYield,
  kBreak,     // Of the statement `target`.
  kContinue,  // Likewise.
  kFallthrough,
  kDefer,   // `defer body`
  kIf,      // `if conditions body else else_body`; `else_body` is null, a kBlock or a kIf.
  kGuard,   // `guard conditions else else_body`
  kWhile,   // `while conditions body`
  kRepeat,  // `repeat body while expr`
  kFor,     // `for pattern in expr where conditions body`
  kSwitch,  // `switch expr { clauses }`
  kDo,      // `do body clauses`
};

struct Stmt {
  StmtKind kind = StmtKind::kError;
  bool is_implicit = false;
  bool is_async = false;  // `for await`
  Span span;              // From the keyword, without any label.
  Name label;
  const Expr* expr = nullptr;
  const Pattern* pattern = nullptr;
  const Stmt* body = nullptr;
  const Stmt* else_body = nullptr;
  List<const Stmt*> statements;
  List<Condition> conditions;
  List<CaseClause> clauses;
  union {
    const Stmt* target = nullptr;
    const Local* local;
  };

  bool Is(StmtKind other) const { return kind == other; }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_STMT_H_

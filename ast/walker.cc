#include "ast/walker.h"

#include <cstdint>
#include <ranges>

#include "absl/container/inlined_vector.h"

namespace derivcheck {
namespace {

class Walker {
 public:
  template <typename Root>
  void Run(const Root& root, ExprVisitor visit_expr, StmtVisitor visit_stmt) {
    for (Push(&root); !stack_.empty();) {
      const Node node = stack_.back();
      stack_.pop_back();
      if (node.kind == Kind::kExpr) {
        if (visit_expr(*node.expr)) PushChildren(*node.expr);
      } else if (node.kind == Kind::kStmt) {
        if (visit_stmt(*node.stmt)) PushChildren(*node.stmt);
      } else {
        PushChildren(*node.pattern);
      }
    }
  }

 private:
  enum class Kind : uint8_t { kExpr, kStmt, kPattern };
  struct Node {
    Kind kind;
    union {
      const Expr* expr;
      const Stmt* stmt;
      const Pattern* pattern;
    };
  };

  void Push(const Expr* expr) {
    if (expr != nullptr) stack_.push_back({.kind = Kind::kExpr, .expr = expr});
  }
  void Push(const Stmt* stmt) {
    if (stmt != nullptr) stack_.push_back({.kind = Kind::kStmt, .stmt = stmt});
  }
  void Push(const Pattern* pattern) {
    if (pattern != nullptr) stack_.push_back({.kind = Kind::kPattern, .pattern = pattern});
  }

  // These push the last child first, so that children are popped in source order.
  void PushChildren(const Expr& expr) {
    if (expr.Is(ExprKind::kClosure)) {
      Push(expr.closure->body);
      for (const Capture& capture : std::views::reverse(expr.closure->captures))
        Push(capture.value);
    }
    if (expr.Is(ExprKind::kStatement)) Push(expr.statement);
    for (const Argument& argument : std::views::reverse(expr.arguments)) Push(argument.value);
    Push(expr.base);
  }

  void PushChildren(const Stmt& stmt) {
    if (stmt.Is(StmtKind::kFunction) && stmt.local->closure != nullptr)
      Push(stmt.local->closure->body);
    for (const CaseClause& clause : std::views::reverse(stmt.clauses)) {
      Push(clause.body);
      for (const CaseItem& item : std::views::reverse(clause.items)) {
        Push(item.where_clause);
        Push(item.pattern);
      }
    }
    for (const Stmt* child : std::views::reverse(stmt.statements)) Push(child);
    Push(stmt.else_body);
    Push(stmt.body);
    for (const Condition& condition : std::views::reverse(stmt.conditions)) {
      Push(condition.expr);
      Push(condition.pattern);
    }
    Push(stmt.expr);
    Push(stmt.pattern);
  }

  void PushChildren(const Pattern& pattern) {
    for (const PatternElement& element : std::views::reverse(pattern.elements))
      Push(element.pattern);
    Push(pattern.base);
    Push(pattern.expr);
  }

  absl::InlinedVector<Node, 32> stack_;
};

}  // namespace

void Walk(const Expr& root, ExprVisitor visit_expr, StmtVisitor visit_stmt) {
  Walker().Run(root, visit_expr, visit_stmt);
}

void Walk(const Stmt& root, ExprVisitor visit_expr, StmtVisitor visit_stmt) {
  Walker().Run(root, visit_expr, visit_stmt);
}

void ForEachBinding(const Pattern& pattern, absl::FunctionRef<void(const Local&)> visit) {
  if (pattern.local != nullptr) visit(*pattern.local);
  if (pattern.base != nullptr) ForEachBinding(*pattern.base, visit);
  for (const PatternElement& element : pattern.elements) ForEachBinding(*element.pattern, visit);
}

}  // namespace derivcheck

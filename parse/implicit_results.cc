#include "parse/implicit_results.h"

#include <algorithm>

namespace derivcheck {
namespace {

// Calls `visit` on each innermost block of nested `if` and `switch` statements, and with null for
// a missing `else`. Returns false as soon as `visit` does.
template <typename Visitor>
bool VisitBranches(const Stmt* statement, const Visitor& visit) {
  for (; statement != nullptr && statement->Is(StmtKind::kIf); statement = statement->else_body) {
    if (!VisitBranches(statement->body, visit)) return false;
  }
  if (statement == nullptr) return visit(statement);
  if (statement->Is(StmtKind::kSwitch)) {
    return std::ranges::all_of(statement->clauses, [&visit](const CaseClause& clause) {
      return VisitBranches(clause.body, visit);
    });
  }
  const Stmt* only_statement =
      statement->statements.size() == 1 ? statement->statements[0] : nullptr;
  const bool is_nested = only_statement != nullptr && (only_statement->Is(StmtKind::kIf) ||
                                                       only_statement->Is(StmtKind::kSwitch));
  return is_nested ? VisitBranches(only_statement, visit) : visit(statement);
}

const Stmt* FindOnlyExprStatement(const Stmt* block) {
  if (block == nullptr || block->statements.size() != 1) return nullptr;
  return block->statements[0]->Is(StmtKind::kExpr) ? block->statements[0] : nullptr;
}

void SetBranchKinds(const Stmt& statement, StmtKind kind) {
  VisitBranches(&statement, [kind](const Stmt* block) {
    if (auto* result = const_cast<Stmt*>(FindOnlyExprStatement(block))) {
      result->kind = kind;
      result->is_implicit = true;
    }
    return true;
  });
}

}  // namespace

bool HasResultValue(const Decl& function) {
  if (function.Is(DeclKind::kAccessor)) {
    return function.accessor == AccessorKind::kGet || function.accessor == AccessorKind::kAddress ||
           function.accessor == AccessorKind::kMutableAddress;
  }
  const TypeRepr* result = function.type;
  if (result == nullptr) return false;
  if (result->kind == TypeReprKind::kTuple) return !result->elements.empty();
  return result->kind != TypeReprKind::kNamed || result->name != "Void";
}

void AddImplicitReturns(const Stmt& block) {
  const auto is_value_or_throw = [](const Stmt* branch) {
    if (branch == nullptr || branch->statements.empty()) return false;
    return FindOnlyExprStatement(branch) != nullptr ||
           branch->statements.back()->Is(StmtKind::kThrow);
  };
  if (VisitBranches(&block, is_value_or_throw)) SetBranchKinds(block, StmtKind::kReturn);
}

void AddImplicitThens(const Stmt& statement) { SetBranchKinds(statement, StmtKind::kThen); }

}  // namespace derivcheck

// Checks that the body parser keeps the invariants of ast/ on any input.

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "ast/ast_printer.h"
#include "base/limits.h"
#include "fuzz/fuzzer.h"
#include "parse/parse.h"
#include "parse/test/all_bodies.h"

namespace derivcheck {
namespace {

class BodyVerifier {
 public:
  explicit BodyVerifier(const Body& body) : body_(body), has_expr_(body.expr_count) {}

  void Verify(const Stmt* statement) {
    if (statement == nullptr) return;
    Require(!statement->Is(StmtKind::kError) || statement == body_.error);
    Verify(statement->span);
    if (statement->Is(StmtKind::kBreak) || statement->Is(StmtKind::kContinue)) {
      Require(std::ranges::count(enclosing_statements_, statement->target) == 1);
    }
    enclosing_statements_.push_back(statement);
    if (statement->Is(StmtKind::kFunction)) Verify(statement->local->closure);
    Verify(statement->pattern);
    Verify(statement->expr);
    for (const Condition& condition : statement->conditions) {
      Verify(condition.pattern);
      Verify(condition.expr);
    }
    Verify(statement->body);
    Verify(statement->else_body);
    for (const Stmt* child : statement->statements) Verify(child);
    for (const CaseClause& clause : statement->clauses) {
      for (const CaseItem& item : clause.items) {
        Verify(item.pattern);
        Verify(item.where_clause);
      }
      Verify(clause.body);
    }
    enclosing_statements_.pop_back();
  }

 private:
  void Verify(Span span) const { RequireInFile({body_.owner->file->source, span}); }

  void Verify(const Local* local) const {
    Require(local == nullptr ||
            (local->id < body_.locals.size() && body_.locals[local->id] == local));
  }

  void Verify(const Closure* closure) {
    if (closure == nullptr) return;
    for (const Capture& capture : closure->captures) Verify(capture.value);
    for (const ClosureParameter& parameter : closure->parameters) {
      Require(parameter.local->owner == closure);
    }
    Verify(closure->body);
  }

  void Verify(const Pattern* pattern) {
    if (pattern == nullptr) return;
    Require(pattern->id < body_.pattern_count);
    Verify(pattern->span);
    Verify(pattern->local);
    Verify(pattern->base);
    Verify(pattern->expr);
    for (const PatternElement& element : pattern->elements) Verify(element.pattern);
  }

  void Verify(const Expr* expr) {
    if (expr == nullptr) return;
    Require(!expr->Is(ExprKind::kError) && expr->height <= kMaxBodyHeight);
    Require(expr->id < body_.expr_count && !has_expr_[expr->id]);
    has_expr_[expr->id] = true;
    Require(expr->trailing_closure_count <= expr->arguments.size());
    Verify(expr->span);
    Verify(expr->base);
    for (const Argument& argument : expr->arguments) {
      Require(expr->is_compound_name || argument.value->height < expr->height);
      Verify(argument.value);
    }
    if (expr->Is(ExprKind::kName)) Verify(expr->local);
    if (expr->Is(ExprKind::kClosure)) Verify(expr->closure);
    if (expr->Is(ExprKind::kStatement)) Verify(expr->statement);
  }

  const Body& body_;
  std::vector<bool> has_expr_;
  std::vector<const Stmt*> enclosing_statements_;
};

}  // namespace

void FuzzOneInput(std::string_view input) {
  const SourceFile source("", std::string(input));
  const std::unique_ptr<ParsedFile> file = Parse(source, {.unknown_flags = {.names = {"DEBUG"}}});
  OperatorTable operators(std::vector<const ParsedFile*>{file.get()});
  LocalDeclCache local_decls;
  Arena arena;
  const BodyParseContext context{operators, local_decls, arena};
  std::vector<const Body*> bodies = ParseAllBodies(*file, context);
  bodies.push_back(&ParseScript(*file, context));
  for (const Body* body : bodies) {
    BodyVerifier(*body).Verify(body->block);
    Require(!PrintBody(*body).empty());
  }
}

}  // namespace derivcheck

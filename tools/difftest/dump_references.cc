// Usage: dump_references MODULE/FILE...
//
// Infers every function body, and prints one tab-separated line for each reference to a
// declaration: file, line, column, name, module, owner, 1 if it is generic, and the result type.

#include <iostream>
#include <span>
#include <string>
#include <tuple>

#include "absl/strings/str_join.h"
#include "project/disk.h"
#include "service/workspace.h"
#include "typecheck/checker_state.h"
#include "typecheck/sema/type_printer.h"

namespace derivcheck {
namespace {

class ReferencePrinter {
 public:
  explicit ReferencePrinter(Checker::State& state) : state_(state) {}

  void VisitDecls(List<const Decl*> decls) {
    for (const Decl* decl : decls) {
      if (decl->IsTypeContext() || decl->IsStorage()) VisitDecls(decl->members);
      if (!decl->Is(DeclKind::kFunc) && !decl->Is(DeclKind::kInit) &&
          !decl->Is(DeclKind::kAccessor)) {
        continue;
      }
      Arena arena;
      if (const Body* body = state_.sema.bodies.ParseFunctionBody(*decl, arena)) {
        result_ = state_.inference.InferBody(*body, arena);
        VisitStatement(body->block);
      }
    }
  }

 private:
  void VisitStatement(const Stmt* statement) {
    if (statement == nullptr) return;
    for (const Condition& condition : statement->conditions) VisitExpr(condition.expr);
    VisitExpr(statement->expr);
    for (const Stmt* child : statement->statements) VisitStatement(child);
    for (const CaseClause& clause : statement->clauses) VisitStatement(clause.body);
    VisitStatement(statement->body);
    VisitStatement(statement->else_body);
  }

  void VisitExpr(const Expr* expr) {
    if (expr == nullptr || result_[*expr].unknown_reason != nullptr) return;
    if (expr->Is(ExprKind::kKeyPath)) return;  // The compiler prints components in another form.
    const ExprInfo& info = result_[*expr];
    if (info.reference != nullptr && info.reference->kind == ConcreteDeclRef::Kind::kDecl) {
      PrintReference(*expr, info);
    }
    VisitExpr(expr->base);
    for (const Argument& argument : expr->arguments) VisitExpr(argument.value);
    if (expr->Is(ExprKind::kClosure)) VisitStatement(expr->closure->body);
    if (expr->Is(ExprKind::kStatement)) VisitStatement(expr->statement);
  }

  void PrintReference(const Expr& expr, const ExprInfo& info) {
    Sema& sema = state_.sema;
    const Decl& context = *result_.body->context;
    const Decl& decl = *info.reference->decl;
    const SourceFile& source = *context.file->source;
    const auto position = source.GetPosition((expr.Is(ExprKind::kCall) ? *expr.base : expr).anchor);
    const Decl* owner = sema.nominals.GetParentNominal(decl);
    std::cout << absl::StrJoin(
                     std::tuple(
                         source.path(), position.line, position.column, decl.name,
                         sema.modules.GetParentModule(decl).name,
                         owner == nullptr ? "" : sema.nominals.GetQualifiedName(*owner),
                         info.reference->substitutions.empty() ? 0 : 1,
                         info.type == nullptr ? "" : TypePrinter(sema, context).Print(info.type)),
                     "\t")
              << "\n";
  }

  Checker::State& state_;
  InferenceResult result_;
};

}  // namespace
}  // namespace derivcheck

int main(int argc, char** argv) {
  const std::span<char*> paths(argv + 1, argv + argc);
  derivcheck::Workspace workspace;
  for (const std::string path : paths) {
    const auto file = derivcheck::ReadFile(path);
    if (!file.ok()) {
      std::cerr << file.status() << "\n";
      return 2;
    }
    workspace.SetFile(path.substr(0, path.find('/')), path, file->text);
  }
  for (const char* path : paths) {
    const derivcheck::ParsedFile& file = *workspace.Parsed(path);
    derivcheck::ReferencePrinter(workspace.checker().state()).VisitDecls(file.decls);
  }
  return 0;
}

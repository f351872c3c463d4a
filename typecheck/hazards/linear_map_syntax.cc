#include "typecheck/hazards/linear_map_syntax.h"

#include <algorithm>

#include "ast/walker.h"

namespace derivcheck {
namespace {

ExprList GetResultValues(const Stmt& root, StmtKind kind) {
  ExprList values;
  Walk(
      root, [](const Expr&) { return false; },
      [&](const Stmt& statement) {
        if (statement.Is(kind) && statement.expr != nullptr) values.push_back(statement.expr);
        return !statement.Is(StmtKind::kFunction);
      });
  return values;
}

}  // namespace

ExprList GetReturnedValues(const Stmt& block) { return GetResultValues(block, StmtKind::kReturn); }

bool IsDiagnosticCall(const Expr& expr) {
  constexpr Name kNames[] = {"assert",       "assertionFailure",    "debugPrint", "fatalError",
                             "precondition", "preconditionFailure", "print"};
  return expr.Is(ExprKind::kCall) && expr.base->Is(ExprKind::kName) &&
         std::ranges::find(kNames, expr.base->text) != std::end(kNames);
}

DerivativeBody::DerivativeBody(const CheckedAttribute& attribute, const Body& body)
    : attribute_(attribute), body_(body) {
  for (const Expr* returned : GetReturnedValues(*body.block)) {
    for (const Expr* pair : GetAlternatives(*returned)) {
      if (!pair->Is(ExprKind::kTuple) || pair->arguments.size() != 2) continue;
      for (const Expr* map : GetAlternatives(*pair->arguments[1].value)) {
        const Closure* closure = nullptr;
        if (map->Is(ExprKind::kClosure)) closure = map->closure;
        if (map->Is(ExprKind::kName) && map->local != nullptr) closure = map->local->closure;
        if (closure != nullptr && std::ranges::find(linear_maps_, closure) == linear_maps_.end()) {
          linear_maps_.push_back(closure);
        }
      }
    }
  }
}

Type DerivativeBody::GetLinearMapType() const {
  const Type pair = attribute_.derivative->result;
  if (!pair->Is(TypeKind::kTuple) || pair->args.size() != 2) return nullptr;
  const Type map = pair->args[1]->GetPlainType();
  return map->Is(TypeKind::kFunction) ? map : nullptr;
}

ExprList DerivativeBody::GetAlternatives(const Expr& expr) const {
  // Conditionals over shared constants could otherwise multiply.
  constexpr size_t kMaxVisits = 256;
  ExprList alternatives;
  ExprList pending = {&expr};
  for (size_t visits = 0; !pending.empty() && visits < kMaxVisits; ++visits) {
    const Expr& next = *pending.back();
    pending.pop_back();
    const Local* local = next.Is(ExprKind::kName) ? next.local : nullptr;
    if (next.Is(ExprKind::kParen) || next.Is(ExprKind::kTry) || next.Is(ExprKind::kCoerce)) {
      pending.push_back(next.base);
    } else if (next.Is(ExprKind::kTernary)) {
      pending.insert(pending.end(), {next.arguments[1].value, next.arguments[0].value});
    } else if (next.Is(ExprKind::kStatement)) {
      const ExprList branches = GetResultValues(*next.statement, StmtKind::kThen);
      pending.insert(pending.end(), branches.rbegin(), branches.rend());
    } else if (local != nullptr && local->kind == LocalKind::kLet &&
               local->initializer != nullptr) {
      pending.push_back(local->initializer);
    } else {
      alternatives.push_back(&next);
    }
  }
  return alternatives;
}

}  // namespace derivcheck

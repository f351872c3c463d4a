#include <algorithm>

#include "ast/walker.h"
#include "typecheck/hazards/linear_map_syntax.h"
#include "typecheck/sema/sema.h"

// The zero tangent of an array is empty, and a pullback receives it whenever the array does not
// reach the result on the path that ran.
namespace derivcheck {
namespace {

bool IsArrayTangent(Sema& sema, const DerivativeBody& derivative, Type type) {
  type = sema.GetDeclEnvironment(*derivative.attribute().attached_decl).Reduce(type);
  return type->Is(TypeKind::kNominal) && type->decl->name == "DifferentiableView" &&
         !type->IsUnknown() && sema.modules.IsEmbedded(*type->decl);
}

// Finds the first access to an element of `tangent`, unless the pullback does anything else with
// it, which may be a test or may make it non-empty.
class ElementAccessFinder {
 public:
  ElementAccessFinder(const DerivativeBody& derivative, const Local& tangent)
      : derivative_(derivative), tangent_(tangent) {}

  Span Find(const Closure& pullback) {
    Walk(
        *pullback.body, [this](const Expr& expr) { return VisitExpr(expr); },
        [this](const Stmt& statement) {
          // `let elements = tangent.base` only gives it another name.
          return !statement.Is(StmtKind::kBinding) || statement.expr == nullptr ||
                 statement.pattern->local == nullptr ||
                 statement.pattern->local->kind != LocalKind::kLet || !IsElements(*statement.expr);
        });
    return first_other_use_ < first_access_.begin ? Span() : first_access_;
  }

 private:
  bool IsTangent(const Expr& expr) const {
    return expr.Is(ExprKind::kName) && expr.local == &tangent_;
  }

  // `tangent.base`, whose subscript traps where that of the tangent itself gives zero.
  bool IsElements(const Expr& expr) const {
    const ExprList values = derivative_.GetAlternatives(expr);
    return values.size() == 1 && values[0]->Is(ExprKind::kMember) && values[0]->text == "base" &&
           IsTangent(*values[0]->base);
  }

  bool IsElementAccess(const Expr& expr) const {
    if (expr.Is(ExprKind::kSubscript)) return IsElements(*expr.base);
    const bool has_member = (expr.Is(ExprKind::kCall) || expr.Is(ExprKind::kForceUnwrap)) &&
                            expr.base->Is(ExprKind::kMember);
    if (!has_member) return false;
    const Name name = expr.base->text;
    const bool traps = expr.Is(ExprKind::kCall) ? name == "remove" || name == "removeFirst" ||
                                                      name == "removeLast" || name == "swapAt"
                                                : name == "first" || name == "last";
    return traps && (IsElements(*expr.base->base) || IsTangent(*expr.base->base));
  }

  bool VisitExpr(const Expr& expr) {
    if (IsDiagnosticCall(expr)) return false;
    if (IsElementAccess(expr)) {
      if (first_access_.empty() || expr.span.begin < first_access_.begin) first_access_ = expr.span;
      return false;
    }
    if (IsTangent(expr) || (expr.Is(ExprKind::kName) && IsElements(expr))) {
      first_other_use_ = std::min(first_other_use_, expr.span.begin);
    }
    return true;
  }

  const DerivativeBody& derivative_;
  const Local& tangent_;
  Span first_access_;
  uint32_t first_other_use_ = UINT32_MAX;
};

}  // namespace

std::optional<Location> FindUnguardedTangentSubscript(Sema& sema,
                                                      const CheckedAttribute& attribute) {
  Arena arena;
  const Body* body = sema.bodies.ParseFunctionBody(*attribute.attached_decl, arena);
  if (body == nullptr) return std::nullopt;
  const DerivativeBody derivative(attribute, *body);
  const Type type = derivative.GetLinearMapType();
  if (type == nullptr || derivative.attribute().kind != LinearMapKind::kPullback) return {};
  for (const Closure* pullback : derivative.linear_maps()) {
    for (size_t i = 0; i < std::min(pullback->parameters.size(), type->parameters().size()); ++i) {
      if (!IsArrayTangent(sema, derivative, type->parameters()[i]->GetPlainType())) continue;
      const Span access =
          ElementAccessFinder(derivative, *pullback->parameters[i].local).Find(*pullback);
      if (!access.empty()) return MakeLocation(*attribute.attached_decl, access);
    }
  }
  return {};
}

}  // namespace derivcheck

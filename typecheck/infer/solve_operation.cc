#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"

// The part of ExprSolver that types the operators that are built into the language.
namespace derivcheck {

// Conservative: returns false if the mutability of `destination` is unknown.
bool ExprSolver::IsImmutable(const Solution& destination) {
  for (const Solution* solution = &destination;; solution = solution->children[0]) {
    const Expr& expr = *solution->expr;
    const ConcreteDeclRef* reference = solution->reference;
    const Local* local = expr.Is(ExprKind::kName) ? expr.local : nullptr;
    if (reference != nullptr && reference->decl != nullptr && reference->decl->IsStorage()) {
      const Decl& storage = *reference->decl;
      const bool may_initialize = storage.Has(Modifier::kLet) && storage.initial_value.empty() &&
                                  !body_.owner->Is(DeclKind::kFunc);
      if (IsSettable(sema_, storage).no()) return !may_initialize;
      const bool is_in_value = reference->base_type != nullptr &&
                               reference->base_type->IsNominal(DeclKind::kStruct) &&
                               IsMutating(sema_, storage, AccessorKind::kSet);
      if (!is_in_value || (reference->self == nullptr && !reference->has_implicit_self))
        return false;
      if (reference->has_implicit_self) local = body_.self;
    } else if (reference != nullptr && reference->kind != ConcreteDeclRef::Kind::kTupleElement) {
      return reference->kind == ConcreteDeclRef::Kind::kDecl;
    }
    if (local != nullptr) {
      return (local->kind == LocalKind::kLet || local->kind == LocalKind::kParameter) &&
             !is_assignable_[local->id] &&
             (result_[*local].flags & (kInoutParameter | kConsumingParameter)) == 0;
    }
    if (solution->children.empty() || expr.Is(ExprKind::kTuple)) return IsScalarLiteral(expr.kind);
  }
}

const Solution& ExprSolver::SolveAssignment(const Expr& expr) {
  const Expr& destination_expr = *expr.arguments[0].value;
  const Expr& source_expr = *expr.arguments[1].value;
  const Solution* destination = &Solve(destination_expr, nullptr);
  if (destination->unknown_reason != nullptr) return *destination;
  const Solution* source = &Solve(source_expr, destination->type);
  // A destination that holds `_` takes its type from the source, and so may an overloaded one.
  if (!destination->ok() || (!source->ok() && !destination->is_rigid)) {
    const Solution& unconstrained = Solve(source_expr, nullptr);
    if (!unconstrained.ok()) return destination->ok() ? *source : unconstrained;
    source = &unconstrained;
    destination = &Solve(destination_expr, source->type);
    if (!destination->ok()) return *destination;
    if (destination->type != source->type) source = &Solve(source_expr, destination->type);
  }
  if (!source->ok()) return *source;
  if (IsImmutable(*destination)) return MakeFailure(expr);
  Solution& solution = MakeSolution(expr, types_.GetVoidType(), {destination, source});
  solution.is_rigid = true;
  return solution;
}

const Solution& ExprSolver::SolveTernary(const Expr& expr, Type expected) {
  const Solution& condition = Solve(*expr.base, known_.GetType(KnownDecl::kBool));
  if (!condition.ok()) return condition;
  const Expr& then_expr = *expr.arguments[0].value;
  const Expr& else_expr = *expr.arguments[1].value;
  const Type type = expected != nullptr ? expected : JoinTypes({&then_expr, &else_expr});
  const Solution& then_value = Solve(then_expr, type);
  if (!then_value.ok()) return then_value;
  const Solution& else_value = Solve(else_expr, type);
  if (!else_value.ok()) return else_value;
  if (type == nullptr) return MakeFailure(expr);
  return MakeSolution(expr, type, {&condition, &then_value, &else_value});
}

const Solution& ExprSolver::SolveUnwrap(const Expr& expr, Type expected) {
  const Solution& operand =
      Solve(*expr.base, expected == nullptr ? nullptr : known_.MakeOptional(expected));
  if (!operand.ok()) return operand;
  if (operand.is_type_expr) return MakeTypeExpr(expr, known_.MakeOptional(operand.type->args[0]));
  if (!known_.Is(operand.type, KnownDecl::kOptional))
    return MakeFailure(expr, operand.type->unknown);
  Solution& solution = MakeSolution(expr, operand.converted_type->args[0], {&operand});
  solution.is_rigid = operand.is_rigid;
  return solution;
}

// An optional chain and `try?` add a level of optionality only to an operand that has none.
const Solution& ExprSolver::SolveOptionalResult(const Expr& expr, Type expected) {
  const Solution* operand = &Solve(*expr.base, nullptr);
  if (Type wrapped = expected == nullptr ? nullptr : known_.GetWrappedType(expected)) {
    operand = &Solve(*expr.base, wrapped);
    if (!operand->ok()) operand = &Solve(*expr.base, expected);
  }
  if (!operand->ok()) return *operand;
  const Type type = operand->converted_type;
  if (operand->is_type_expr) return MakeTypeExpr(expr, type->args[0]);
  // `Float?.none` and `[Float]?()` are no chains.
  const bool is_of_type = !operand->children.empty() && operand->children[0]->is_type_expr &&
                          operand->children[0]->expr->Is(ExprKind::kBindOptional);
  const bool is_flat = is_of_type || known_.Is(type, KnownDecl::kOptional);
  Solution& solution = MakeSolution(expr, is_flat ? type : known_.MakeOptional(type), {operand});
  solution.is_rigid = operand->is_rigid;
  return solution;
}

const Solution& ExprSolver::SolveCast(const Expr& expr) {
  const Type target = ResolveType(*expr.type);
  const Solution& operand = Solve(*expr.base, expr.Is(ExprKind::kCoerce) ? target : nullptr);
  if (!operand.ok()) return operand;
  if (target->Has(kHasError)) return MakeFailure(expr);
  Type type = target;
  if (expr.Is(ExprKind::kTypeTest)) type = known_.GetType(KnownDecl::kBool);
  if (expr.Is(ExprKind::kConditionalCast)) type = known_.MakeOptional(target);
  Solution& solution = MakeSolution(expr, type, {&operand});
  solution.is_rigid = true;
  return solution;
}

// Swift Testing's `#expect` evaluates its arguments as they are written. Tests take gradients in
// it.
const Solution& ExprSolver::SolveMacroExpansion(const Expr& expr) {
  if (expr.text != "expect" || sema_.lookup.FindModule("Testing", *context_) == nullptr) {
    return MakeUnsupported(expr, absl::StrCat("the macro '#", expr.text, "'"));
  }
  absl::InlinedVector<const Solution*, 2> arguments;
  for (const Argument& argument : expr.arguments) {
    arguments.push_back(&Solve(*argument.value, nullptr));
    if (!arguments.back()->ok()) return *arguments.back();
  }
  return MakeSolution(expr, types_.GetVoidType(), arguments);
}

}  // namespace derivcheck

#include "typecheck/infer/expr_solver.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Below this depth of Solve(), operands are solved bottom-up, so that long chains need no stack.
constexpr int kMaxRecursiveDepth = 12;

// Whether typing `expr` without a context is wasted work when there is one.
bool IsDirectedByContext(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kClosure:
    case ExprKind::kKeyPath:
    case ExprKind::kStatement:
    case ExprKind::kImplicitMember:
    case ExprKind::kDiscard:
      return true;
    default:
      return false;
  }
}

bool IsArithmeticNode(const Expr& expr) {
  return expr.Is(ExprKind::kBinary) || expr.Is(ExprKind::kPrefix) || expr.Is(ExprKind::kParen);
}

// The subexpression that is solved as the base of `expr`, or null. A callee's name is not one.
const Expr* GetSolvedBase(const Expr& expr) {
  if (expr.Is(ExprKind::kKeyPath)) return nullptr;
  if (!expr.Is(ExprKind::kCall)) return expr.base;
  if (expr.base->Is(ExprKind::kMember)) return expr.base->base;
  return expr.base->Is(ExprKind::kName) ? nullptr : expr.base;
}

}  // namespace

const Expr& SkipParentheses(const Expr& expr) {
  const Expr* inner = &expr;
  while (inner->Is(ExprKind::kParen)) inner = inner->base;
  return *inner;
}

ExprSolver::ExprSolver(Sema& sema, InferenceCaches& caches, StatementChecker& statements,
                       InferenceResult& result, Arena& arena)
    : sema_(sema),
      types_(sema.types),
      caches_(caches),
      known_(caches.known),
      statements_(statements),
      result_(result),
      body_(*result.body),
      arena_(arena),
      module_(sema.modules.GetParentModule(*body_.context)),
      context_(body_.context),
      relations_(sema, caches.known, sema.GetDeclEnvironment(*body_.context)),
      memo_(arena.NewArray<const MemoEntry*>(body_.expr_count)),
      is_assignable_(arena.NewArray<bool>(body_.locals.size())) {
  std::ranges::fill(memo_, nullptr);
  std::ranges::fill(is_assignable_, false);
}

void ExprSolver::SetContext(const Decl& context) {
  context_ = &context;
  relations_.set_environment(sema_.GetDeclEnvironment(context));
}

Type ExprSolver::ResolveType(const TypeRepr& repr) {
  return relations_.Reduce(sema_.resolver.Resolve(repr, *context_));
}

void ExprSolver::ResetBudget(const Expr& root) {
  // The statements of a closure count toward the expression whose typing is still being chosen.
  if (depth_ != 0) return;
  step_count_ = 0;
  step_limit_ = kMinSolverSteps + kSolverStepsPerByte * (root.span.end - root.span.begin);
}

// Outside closures, which is most code, an expression has one scope and a few expected types.
const ExprSolver::MemoEntry*& ExprSolver::GetMemoList(const Expr& expr) {
  return scope_ == 0 ? memo_[expr.id] : scoped_memo_[uint64_t{scope_} << 32 | expr.id];
}

const Solution* ExprSolver::FindMemoized(const Expr& expr, Type expected) {
  for (const MemoEntry* entry = GetMemoList(expr); entry != nullptr; entry = entry->next) {
    if (entry->expected == expected) return entry->solution;
  }
  return nullptr;
}

const Solution& ExprSolver::Solve(const Expr& expr, Type expected) {
  if (IsScalarLiteral(expr.kind)) return SolveScalarLiteral(expr, expected);
  if (const Solution* memoized = FindMemoized(expr, expected)) return *memoized;
  if (++step_count_ > step_limit_) return MakeFailure(expr);
  if (depth_ >= kMaxSolverDepth) {
    return MakeFailure(expr, types_.MakeUnknown(absl::StrCat(
                                 "closures or contextually typed expressions are nested past the "
                                 "limit of ",
                                 kMaxSolverDepth, " levels")));
  }
  ++depth_;
  if (depth_ % kMaxRecursiveDepth == 0) SolveOperandsIteratively(expr, expected);
  const Solution& solution =
      expected == nullptr ? Infer(expr, nullptr) : SolveInContext(expr, expected);
  --depth_;
  const MemoEntry*& list = GetMemoList(expr);
  list = arena_.New<MemoEntry>({list, expected, &solution});
  return solution;
}

// Memoizes the operands of `root` in post-order. Those of arithmetic likely share its type.
void ExprSolver::SolveOperandsIteratively(const Expr& root, Type expected) {
  std::vector<const Expr*> order = {&root};
  const auto add = [&](const Expr* operand) {
    if (operand != nullptr && !IsScalarLiteral(operand->kind) && !IsDirectedByContext(*operand) &&
        (expected == nullptr || IsArithmeticNode(*operand)) &&
        FindMemoized(*operand, expected) == nullptr) {
      order.push_back(operand);
    }
  };
  for (size_t i = 0; i < order.size(); ++i) {
    const Expr& expr = *order[i];
    if (expr.Is(ExprKind::kError) || expr.Is(ExprKind::kInterpolatedString)) continue;
    add(GetSolvedBase(expr));
    for (const Argument& argument : expr.arguments) add(argument.value);
  }
  while (order.size() > 1) {
    Solve(*order.back(), expected);
    order.pop_back();
  }
}

const Solution& ExprSolver::SolveInContext(const Expr& expr, Type expected) {
  // The best typing of all is also the best in any context that it suits.
  const Solution* unconstrained = IsDirectedByContext(expr) ? nullptr : &Solve(expr, nullptr);
  if (unconstrained != nullptr && unconstrained->ok() &&
      (unconstrained->type == expected || unconstrained->is_rigid)) {
    return Coerce(*unconstrained, expected);
  }
  const Solution& direct = Coerce(Infer(expr, expected), expected);
  if (direct.ok() || direct.unknown_reason != nullptr) return direct;
  if (Type wrapped = known_.GetWrappedType(expected)) {
    const Solution& payload = Solve(expr, wrapped);
    if (payload.ok() || payload.unknown_reason != nullptr) return Coerce(payload, expected);
  }
  if (unconstrained != nullptr &&
      (unconstrained->ok() || unconstrained->unknown_reason != nullptr)) {
    return Coerce(*unconstrained, expected);
  }
  return direct;
}

const Solution& ExprSolver::SolveResult(const Expr& expr, Type expected, bool is_implicit) {
  // The type behind `some P` is whatever is returned.
  if (expected != nullptr && expected->Has(kHasOpaque)) expected = nullptr;
  const Solution& solution = Solve(expr, expected);
  if (solution.ok() || !is_implicit || expected == nullptr) return solution;
  const Solution& unconstrained = Solve(expr, nullptr);
  if (!unconstrained.ok() || (unconstrained.type != sema_.GetNeverType() && !expected->IsVoid())) {
    return solution;
  }
  Solution& discarded = *arena_.New(unconstrained);
  discarded.score += Score(ScoreKind::kFunctionConversion);
  return discarded;
}

const Solution& ExprSolver::Infer(const Expr& expr, Type expected) {
  switch (expr.kind) {
    case ExprKind::kIntegerLiteral:
    case ExprKind::kFloatLiteral:
    case ExprKind::kStringLiteral:
    case ExprKind::kInterpolatedString:
    case ExprKind::kBoolLiteral:
    case ExprKind::kNilLiteral:
      return SolveScalarLiteral(expr, expected);
    case ExprKind::kArrayLiteral:
    case ExprKind::kDictionaryLiteral:
      return SolveCollectionLiteral(expr, expected);
    case ExprKind::kTuple:
      return SolveTuple(expr, expected);
    case ExprKind::kParen:
    case ExprKind::kTry:
    case ExprKind::kForceTry:
    case ExprKind::kAwait:
    case ExprKind::kOwnership:
    case ExprKind::kInOut: {
      const Solution& operand = Solve(*expr.base, expected);
      if (!operand.ok()) return operand;
      Solution& solution = MakeSolution(expr, operand.converted_type, {&operand});
      solution.is_rigid = operand.is_rigid;
      solution.is_type_expr = operand.is_type_expr;
      solution.may_unwrap = operand.may_unwrap && operand.type == operand.converted_type;
      return solution;
    }
    case ExprKind::kName:
    case ExprKind::kSuper:
    case ExprKind::kMember:
    case ExprKind::kImplicitMember:
      return SolveName({.name = expr, .expected = expected});
    case ExprKind::kDiscard:
      return expected == nullptr ? MakeFailure(expr) : MakeSolution(expr, expected);
    case ExprKind::kType:
      return MakeTypeExpr(expr, ResolveType(*expr.type));
    case ExprKind::kCall:
      return SolveCall(expr, expected);
    case ExprKind::kSubscript:
      return SolveSubscript(expr, expected);
    case ExprKind::kPrefix:
    case ExprKind::kPostfix:
    case ExprKind::kBinary:
      return SolveOperator(expr, expected);
    case ExprKind::kAssign:
      return SolveAssignment(expr);
    case ExprKind::kTernary:
      return SolveTernary(expr, expected);
    case ExprKind::kForceUnwrap:
    case ExprKind::kBindOptional:
      return SolveUnwrap(expr, expected);
    case ExprKind::kOptionalTry:
    case ExprKind::kOptionalChain:
      return SolveOptionalResult(expr, expected);
    case ExprKind::kCoerce:
    case ExprKind::kConditionalCast:
    case ExprKind::kForcedCast:
    case ExprKind::kTypeTest:
      return SolveCast(expr);
    case ExprKind::kClosure:
      return SolveClosure(expr, expected);
    case ExprKind::kKeyPath:
      return SolveKeyPath(expr, expected);
    case ExprKind::kKeyPathRoot: {
      Solution& root = MakeSolution(expr, key_path_root_);
      root.is_rigid = true;
      return root;
    }
    case ExprKind::kStatement:
      return SolveStatementExpr(expr, expected);
    case ExprKind::kRegexLiteral:
      return MakeUnsupported(expr, "regular expression literals");
    case ExprKind::kMacroExpansion:
      return SolveMacroExpansion(expr);
    case ExprKind::kPackExpansion:
    case ExprKind::kPackElement:
      return MakeUnsupported(expr, "parameter packs");
    case ExprKind::kError:
      break;
  }
  return MakeFailure(expr, types_.MakeUnknown(expr.text));
}

const Solution& ExprSolver::Coerce(const Solution& solution, Type expected) {
  if (!solution.ok() || expected == nullptr ||
      (solution.converted_type == expected && expected->unknown == nullptr)) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every Solution is in the arena.
    return solution;
  }
  const ConstraintResult conversion = relations_.CheckConversion(solution.converted_type, expected);
  if (!conversion.holds) {
    return solution.may_unwrap && conversion.is_mismatch()
               ? Coerce(ForceUnwrap(solution), expected)
               : MakeFailure(*solution.expr, conversion.unknown_reason);
  }
  Solution& converted = *arena_.New(solution);
  converted.converted_type = expected;
  converted.score += conversion.score;
  return converted;
}

const Solution& ExprSolver::ForceUnwrap(const Solution& solution) {
  Solution& forced = *arena_.New(solution);
  forced.type = forced.converted_type = solution.type->args[0];
  forced.may_unwrap = false;
  forced.is_implicitly_unwrapped = true;
  forced.score += Score(ScoreKind::kImplicitUnwrap);
  return forced;
}

Solution& ExprSolver::MakeSolution(const Expr& expr, Type type,
                                   absl::Span<const Solution* const> children) {
  Solution& solution = *arena_.New<Solution>({.expr = &expr, .type = type, .converted_type = type});
  solution.children = arena_.Copy(children);
  for (const Solution* child : children) solution.score += child->score;
  return solution;
}

const Solution& ExprSolver::MakeFailure(const Expr& expr, const Unknown* reason) {
  return *arena_.New<Solution>({.expr = &expr, .unknown_reason = reason});
}

const Solution& ExprSolver::MakeUnsupported(const Expr& expr, std::string_view construct) {
  return MakeFailure(expr,
                     types_.MakeUnknown(absl::StrCat("derivcheck does not type ", construct)));
}

}  // namespace derivcheck

#include <algorithm>

#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

// The part of ExprSolver that types literals and tuples.
namespace derivcheck {

const Solution& ExprSolver::SolveScalarLiteral(const Expr& expr, Type expected) {
  if (expected == nullptr) {
    const Type type = relations_.GetDefaultLiteralType(expr.kind);
    return type == nullptr ? MakeFailure(expr) : MakeSolution(expr, type);
  }
  Type type = nullptr;
  const ConstraintResult result = relations_.CheckLiteral(expr.kind, expected, type);
  if (!result.holds) return MakeFailure(expr, result.unknown_reason);
  Solution& solution = MakeSolution(expr, type);
  solution.converted_type = expected;
  solution.score = result.score;
  return solution;
}

// `[Float]`, `[String: Int]` and `(Float, Int)` parse as expressions. Null unless it denotes a
// type.
const Solution* ExprSolver::SolveAsTypeSugar(const Expr& expr) {
  const size_t count = expr.arguments.size();
  if (count == 0 || (expr.Is(ExprKind::kArrayLiteral) && count != 1) ||
      (expr.Is(ExprKind::kDictionaryLiteral) && count != 2)) {
    return nullptr;
  }
  TypeList parts;
  for (const Argument& argument : expr.arguments) {
    if (argument.value->Is(ExprKind::kClosure)) return nullptr;
    const Solution& part = Solve(*argument.value, nullptr);
    if (!part.is_type_expr || part.is_unbound) return nullptr;
    parts.push_back(types_.MakeLabelled(argument.label, part.type->args[0]));
  }
  if (expr.Is(ExprKind::kTuple)) return &MakeTypeExpr(expr, types_.MakeTuple(parts));
  return &MakeTypeExpr(
      expr, known_.GetType(count == 1 ? KnownDecl::kArray : KnownDecl::kDictionary, parts));
}

// The type to which all of `exprs` convert at the lowest score, or null. The candidates are their
// own types, made optional if one of them is `nil`.
Type ExprSolver::JoinTypes(absl::Span<const Expr* const> exprs) {
  constexpr size_t kMaxCandidateTypes = 8;
  TypeList candidates;
  bool has_nil = false;
  bool is_uniform = true;
  for (const Expr* expr : exprs) {
    const Solution& solution = Solve(*expr, nullptr);
    has_nil |= SkipParentheses(*expr).Is(ExprKind::kNilLiteral);
    is_uniform &= solution.ok() && (candidates.empty() || candidates[0] == solution.type);
    if (solution.ok() && candidates.size() < kMaxCandidateTypes &&
        std::ranges::find(candidates, solution.type) == candidates.end()) {
      candidates.push_back(solution.type);
    }
  }
  if (is_uniform) return candidates.empty() ? nullptr : candidates[0];

  Type best = nullptr;
  Score best_score;
  const auto attempt = [&](Type candidate) {
    ConstraintResult total = ConstraintResult::Success();
    for (size_t i = 0; i < exprs.size() && total.holds; ++i) {
      total &= Solve(*exprs[i], candidate).AsConstraintResult();
    }
    if (!total.holds || (best != nullptr && best_score <= total.score)) return;
    best = candidate;
    best_score = total.score;
  };
  for (Type candidate : candidates) {
    const bool needs_optional = has_nil && !known_.Is(candidate, KnownDecl::kOptional);
    attempt(needs_optional ? known_.MakeOptional(candidate) : candidate);
  }
  if (best != nullptr || candidates.empty()) return best;
  for (Type superclass = relations_.FindSuperclass(candidates[0]);
       superclass != nullptr && best == nullptr;
       superclass = relations_.FindSuperclass(superclass)) {
    attempt(superclass);
  }
  return best;
}

const Solution& ExprSolver::SolveCollectionLiteral(const Expr& expr, Type expected) {
  const bool is_array = expr.Is(ExprKind::kArrayLiteral);
  const KnownDecl default_decl = is_array ? KnownDecl::kArray : KnownDecl::kDictionary;
  const size_t stride = is_array ? 1 : 2;
  TypeList element_types;
  Score score;
  if (expected == nullptr) {
    if (const Solution* type = SolveAsTypeSugar(expr)) return *type;
    for (size_t first = 0; first < stride; ++first) {
      std::vector<const Expr*> elements;
      for (size_t i = first; i < expr.arguments.size(); i += stride) {
        elements.push_back(expr.arguments[i].value);
      }
      const Type joined = JoinTypes(elements);
      if (joined == nullptr) {
        for (const Expr* element : elements) {
          if (const Solution& each = Solve(*element, nullptr); each.unknown_reason) return each;
        }
        return MakeFailure(expr);
      }
      element_types.push_back(joined);
    }
    expected = known_.GetType(default_decl, element_types);
  } else if (known_.Is(expected, default_decl)) {
    element_types.assign(expected->args.begin(), expected->args.end());
  } else {
    const ConstraintResult conforms = relations_.CheckConforms(
        expected, *known_.GetDecl(is_array ? KnownDecl::kExpressibleByArrayLiteral
                                           : KnownDecl::kExpressibleByDictionaryLiteral));
    // `InlineArray` takes a literal without conforming.
    const bool is_inline = is_array && known_.GetLibraryName(expected) == "InlineArray";
    if (!conforms.holds && !is_inline) return MakeFailure(expr, conforms.unknown_reason);
    if (is_array) {
      element_types = {is_inline ? expected->args[1]
                                 : relations_.FindMemberType(expected, "ArrayLiteralElement")};
    } else {
      element_types = {relations_.FindMemberType(expected, "Key"),
                       relations_.FindMemberType(expected, "Value")};
    }
    if (std::ranges::count(element_types, nullptr) != 0) return MakeFailure(expr);
    score = Score(ScoreKind::kNonDefaultLiteral);
  }

  std::vector<const Solution*> elements;
  elements.reserve(expr.arguments.size());
  for (size_t i = 0; i < expr.arguments.size(); ++i) {
    elements.push_back(&Solve(*expr.arguments[i].value, element_types[i % stride]));
    if (!elements.back()->ok()) return *elements.back();
  }
  Solution& solution = MakeSolution(expr, expected, elements);
  solution.score += score;
  return solution;
}

const Solution& ExprSolver::SolveTuple(const Expr& expr, Type expected) {
  const size_t count = expr.arguments.size();
  if (expected == nullptr) {
    if (const Solution* type = SolveAsTypeSugar(expr)) return *type;
  } else if (!expected->Is(TypeKind::kTuple) || expected->args.size() != count) {
    return MakeFailure(expr);
  }
  absl::InlinedVector<const Solution*, 4> elements;
  TypeList element_types;
  for (size_t i = 0; i < count; ++i) {
    const Argument& argument = expr.arguments[i];
    const Solution& element =
        Solve(*argument.value, expected == nullptr ? nullptr : expected->args[i]->GetPlainType());
    if (!element.ok()) return element;
    elements.push_back(&element);
    element_types.push_back(types_.MakeLabelled(argument.label, element.converted_type));
  }
  return MakeSolution(expr, types_.MakeTuple(element_types), elements);
}

}  // namespace derivcheck

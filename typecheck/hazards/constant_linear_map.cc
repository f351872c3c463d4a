#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "ast/walker.h"
#include "typecheck/hazards/linear_map_syntax.h"
#include "typecheck/sema/sema.h"

// A linear map sends zero to zero, so a result that does not depend on its argument must be zero.
namespace derivcheck {
namespace {

// The locals of a linear map that may depend on its parameters, regardless of statement order.
class ArgumentDependence {
 public:
  ArgumentDependence(const Body& body, const Closure& map) : is_dependent_(body.locals.size()) {
    for (const ClosureParameter& parameter : map.parameters)
      is_dependent_[parameter.local->id] = true;
    // Each pass follows one more assignment against the order of the statements.
    constexpr int kMaxPasses = 8;
    for (int pass = 0; pass < kMaxPasses && has_changed_; ++pass) {
      has_changed_ = false;
      Walk(
          *map.body, [](const Expr& expr) { return expr.Is(ExprKind::kStatement); },
          [this](const Stmt& statement) { return Propagate(statement); });
    }
  }

  template <typename Node>
  bool MayDepend(const Node& node) const {
    bool depends = has_changed_;
    Walk(
        node,
        [&](const Expr& expr) {
          depends = depends || (expr.Is(ExprKind::kName) && expr.local != nullptr &&
                                is_dependent_[expr.local->id]);
          return !depends;
        },
        [](const Stmt&) { return true; });
    return depends;
  }

 private:
  void Mark(const Local& local) {
    has_changed_ = has_changed_ || !is_dependent_[local.id];
    is_dependent_[local.id] = true;
  }

  template <typename Node>
  bool Mentions(const Node& node) {
    const bool had_changed = std::exchange(has_changed_, false);
    const bool depends = MayDepend(node);
    has_changed_ = had_changed;
    return depends;
  }

  // Code that reads a dependent value may store it in any variable that it names, and a statement
  // may store it in an object that a `let` refers to.
  template <typename Node>
  void MarkWritten(const Node& node, bool includes_constants) {
    Walk(
        node,
        [&](const Expr& expr) {
          const Local* local = expr.Is(ExprKind::kName) ? expr.local : nullptr;
          if (local != nullptr &&
              (local->kind == LocalKind::kVar || (includes_constants && local->owner != nullptr))) {
            Mark(*local);
          }
          return true;
        },
        [](const Stmt&) { return true; });
  }

  void MarkBound(const Pattern* pattern, const Expr* value) {
    if (pattern != nullptr && value != nullptr && Mentions(*value)) {
      ForEachBinding(*pattern, [this](const Local& local) { Mark(local); });
    }
  }

  bool Propagate(const Stmt& statement) {
    if (statement.Is(StmtKind::kFunction)) {
      const Closure* function = statement.local->closure;
      if (function == nullptr || Mentions(*function->body)) Mark(*statement.local);
      if (function != nullptr) MarkWritten(*function->body, false);
      return false;
    }
    if (statement.expr != nullptr && !statement.Is(StmtKind::kReturn) &&
        Mentions(*statement.expr) && !IsDiagnosticCall(*statement.expr)) {
      MarkWritten(*statement.expr, statement.Is(StmtKind::kExpr));
    }
    MarkBound(statement.pattern, statement.expr);
    for (const Condition& condition : statement.conditions)
      MarkBound(condition.pattern, condition.expr);
    for (const CaseClause& clause : statement.clauses) {
      for (const CaseItem& item : clause.items) MarkBound(item.pattern, statement.expr);
    }
    return true;
  }

  std::vector<bool> is_dependent_;  // By LocalId.
  bool has_changed_ = true;         // Still set after the last pass, everything may depend.
};

bool SuggestsZero(Name name) {
  const std::string lowercase = absl::AsciiStrToLower(name);
  return absl::StrContains(lowercase, "zero") || absl::StrContains(lowercase, "empty") ||
         lowercase == "nan" || lowercase == "none";
}

bool IsZeroLiteral(Name text) {
  const Name mantissa =
      text.substr(0, text.find_first_of(absl::StrContains(text, "0x") ? "pP" : "eE"));
  return mantissa.find_first_not_of("-0._xob") == Name::npos;
}

// Decides, from its syntax alone, whether a value is certainly not meant as zero.
class NonzeroAnalysis {
 public:
  // A helper function plausibly builds the zero of an aggregate, but not that of a scalar.
  NonzeroAnalysis(const DerivativeBody& derivative, bool is_scalar)
      : derivative_(derivative), is_scalar_(is_scalar) {}

  bool IsNonzero(const Expr& expr) {
    constexpr int kMaxVisits = 64;
    if (++visit_count_ > kMaxVisits) return false;
    return std::ranges::any_of(derivative_.GetAlternatives(expr),
                               [this](const Expr* each) { return IsNonzeroAlternative(*each); });
  }

 private:
  bool IsNonzeroArgument(const Argument& argument) {
    return !SuggestsZero(argument.label) && IsNonzero(*argument.value);
  }

  bool IsNonzeroCall(const Expr& call) {
    const Expr& callee = *call.base;
    const auto is_nonzero = [this](const Argument& argument) {
      return IsNonzeroArgument(argument);
    };
    if (IsDiagnosticCall(call) || SuggestsZero(callee.text) || callee.text.empty()) return false;
    if (callee.text == "init" || absl::ascii_isupper(callee.text[0])) {
      return !call.arguments.empty() && std::ranges::all_of(call.arguments, is_nonzero);
    }
    // `exp(0)` is not zero, but so many calls on a zero are that none counts.
    return is_scalar_ && std::ranges::all_of(call.arguments, is_nonzero) &&
           (!call.arguments.empty() || (callee.base != nullptr && IsNonzero(*callee.base)));
  }

  bool IsNonzeroAlternative(const Expr& expr) {
    const auto is_nonzero = [this](const Argument& argument) {
      return IsNonzeroArgument(argument);
    };
    switch (expr.kind) {
      case ExprKind::kIntegerLiteral:
      case ExprKind::kFloatLiteral:
        return !IsZeroLiteral(expr.text);
      case ExprKind::kName:
        if (expr.local == nullptr || expr.local->kind == LocalKind::kParameter)
          return !SuggestsZero(expr.text);
        if (const Expr* initializer = expr.local->initializer)
          return is_scalar_ && IsNonzero(*initializer);
        return false;
      case ExprKind::kMember:
        return !SuggestsZero(expr.text) && (is_scalar_ || expr.text == "pi") &&
               IsNonzero(*expr.base);
      case ExprKind::kImplicitMember:
        return expr.text == "pi";
      case ExprKind::kSubscript:
        return IsNonzero(*expr.base);
      case ExprKind::kPrefix:
        return is_nonzero(expr.arguments[0]);
      case ExprKind::kBinary:
        if (expr.text == "/") return is_nonzero(expr.arguments[0]);
        if (expr.text == "*") return std::ranges::all_of(expr.arguments, is_nonzero);
        return (expr.text == "+" || expr.text == "-") &&
               std::ranges::any_of(expr.arguments, is_nonzero);
      case ExprKind::kArrayLiteral:
        return std::ranges::any_of(expr.arguments, is_nonzero);
      case ExprKind::kCall:
        return IsNonzeroCall(expr);
      default:
        return false;
    }
  }

  const DerivativeBody& derivative_;
  bool is_scalar_;
  int visit_count_ = 0;
};

// A floating-point type, a SIMD vector or a type parameter.
bool IsScalarTangent(Sema& sema, const DerivativeBody& derivative, Type tangent) {
  tangent = sema.GetDeclEnvironment(*derivative.attribute().attached_decl).Reduce(tangent);
  if (tangent->IsTypeParameter()) return true;
  return tangent->Is(TypeKind::kNominal) && !tangent->IsUnknown() &&
         tangent->decl->parent == nullptr && sema.modules.IsEmbedded(*tangent->decl);
}

void CheckLinearMap(Sema& sema, const DerivativeBody& derivative, const Closure& map, Type result,
                    ExprList& constants) {
  std::optional<ArgumentDependence> dependence;  // Costly, so it is tested last.
  const auto check = [&](const Expr& component, Type tangent) {
    // The branches of a conditional are separate paths, but those of a `let` are a factor's values.
    const Expr* inner = &component;
    while (inner->Is(ExprKind::kParen)) inner = inner->base;
    for (const Expr* value :
         inner->Is(ExprKind::kName) ? ExprList{inner} : derivative.GetAlternatives(component)) {
      if (!NonzeroAnalysis(derivative, IsScalarTangent(sema, derivative, tangent))
               .IsNonzero(*value))
        continue;
      if (!dependence) dependence.emplace(derivative.body(), map);
      if (!dependence->MayDepend(*value)) return constants.push_back(value);
    }
  };
  for (const Expr* returned : GetReturnedValues(*map.body)) {
    if (!result->Is(TypeKind::kTuple)) {
      check(*returned, result);
      continue;
    }
    for (const Expr* tuple : derivative.GetAlternatives(*returned)) {
      if (!tuple->Is(ExprKind::kTuple) || tuple->arguments.size() != result->args.size()) continue;
      for (size_t i = 0; i < result->args.size(); ++i) {
        check(*tuple->arguments[i].value, result->args[i]->GetPlainType());
      }
    }
  }
}

}  // namespace

ExprList FindConstantLinearMapResults(Sema& sema, const DerivativeBody& derivative) {
  ExprList constants;
  if (const Type type = derivative.GetLinearMapType()) {
    for (const Closure* map : derivative.linear_maps())
      CheckLinearMap(sema, derivative, *map, type->result(), constants);
  }
  return constants;
}

}  // namespace derivcheck

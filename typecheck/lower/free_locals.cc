#include "typecheck/lower/free_locals.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "ast/walker.h"

namespace derivcheck {
namespace {

// Sorts `locals` by id, and merges the entries of each local.
void MergeUses(std::vector<FreeLocal>& locals) {
  std::ranges::stable_sort(locals, {}, [](const FreeLocal& use) { return use.local->id; });
  size_t count = 0;
  for (const FreeLocal& use : locals) {
    if (count == 0 || locals[count - 1].local != use.local) {
      locals[count++] = use;
      continue;
    }
    FreeLocal& merged = locals[count - 1];
    merged.may_be_written |= use.may_be_written;
    if (use.uncertain_reason == nullptr) merged.uncertain_reason = nullptr;
  }
  locals.resize(count);
}

// Collects the free locals of one tree, without those of the nested functions that it calls.
class UseCollector {
 public:
  explicit UseCollector(const InferenceResult& types) : types_(types) {}

  template <typename Node>
  std::vector<FreeLocal> Collect(const Node& root) && {
    Walk(
        root, [this](const Expr& expr) { return VisitExpr(expr); },
        [this](const Stmt& stmt) { return VisitStmt(stmt); });
    std::ranges::sort(declared_);
    std::erase_if(uses_, [&](const FreeLocal& use) {
      return std::ranges::binary_search(declared_, use.local);
    });
    MergeUses(uses_);
    return std::move(uses_);
  }

  std::vector<FreeLocal> Collect(const Closure& closure) && {
    DeclareParameters(closure);
    return std::move(*this).Collect(*closure.body);
  }

 private:
  void DeclareParameters(const Closure& closure) {
    for (const ClosureParameter& parameter : closure.parameters)
      declared_.push_back(parameter.local);
  }

  void Declare(const Pattern* pattern) {
    if (pattern != nullptr)
      ForEachBinding(*pattern, [this](const Local& local) { declared_.push_back(&local); });
  }

  // Without types, any name that is not a local may be a member of `self`.
  void AddUse(const Expr& expr, bool is_written) {
    const bool is_name = expr.Is(ExprKind::kName) || expr.Is(ExprKind::kSuper);
    if (is_name && expr.local != nullptr) return uses_.push_back({expr.local, is_written});
    const ConcreteDeclRef* reference = types_[expr].reference;
    const bool is_untyped = untyped_span_.Contains(expr.span.begin);
    const bool may_use_self =
        is_untyped ? is_name : reference != nullptr && reference->has_implicit_self;
    if (may_use_self && types_.body->self != nullptr)
      uses_.push_back({types_.body->self, is_written, is_untyped ? untyped_reason_ : nullptr});
  }

  void AddWrite(const Expr& target) {
    const Expr* root = &target;
    while (root->base != nullptr) root = root->base;
    AddUse(*root, true);
    if (!root->Is(ExprKind::kTuple)) return;
    for (const Argument& element : root->arguments) AddWrite(*element.value);
  }

  bool VisitExpr(const Expr& expr) {
    if (types_[expr].unknown_reason != nullptr && !untyped_span_.Contains(expr.span.begin)) {
      untyped_span_ = expr.span;
      untyped_reason_ = types_[expr].unknown_reason;
    }
    AddUse(expr, false);
    if (expr.Is(ExprKind::kInOut) || expr.Is(ExprKind::kCall)) AddWrite(*expr.base);
    if (expr.Is(ExprKind::kAssign) ||
        (expr.Is(ExprKind::kBinary) && IsCompoundAssignment(expr.text)))
      AddWrite(*expr.arguments[0].value);
    if (expr.Is(ExprKind::kClosure)) {
      for (const Capture& capture : expr.closure->captures) declared_.push_back(capture.local);
      DeclareParameters(*expr.closure);
    }
    return true;
  }

  bool VisitStmt(const Stmt& stmt) {
    if (stmt.Is(StmtKind::kFunction)) {
      declared_.push_back(stmt.local);
      if (stmt.local->closure != nullptr) DeclareParameters(*stmt.local->closure);
    }
    Declare(stmt.pattern);
    for (const Condition& condition : stmt.conditions) Declare(condition.pattern);
    for (const CaseClause& clause : stmt.clauses) {
      for (const CaseItem& item : clause.items) Declare(item.pattern);
    }
    return true;
  }

  const InferenceResult& types_;
  Span untyped_span_;  // Of the last expression whose inference failed.
  const Unknown* untyped_reason_ = nullptr;
  std::vector<FreeLocal> uses_;
  std::vector<const Local*> declared_;
};

std::vector<FreeLocal> ExpandNestedFunctions(const InferenceResult& types,
                                             std::vector<FreeLocal> locals) {
  absl::flat_hash_set<const Local*> functions;
  for (size_t i = 0; i < locals.size(); ++i) {
    const Local* local = locals[i].local;
    if (local->kind != LocalKind::kFunction) continue;
    for (; local != nullptr && functions.insert(local).second; local = local->next_overload) {
      for (const FreeLocal& use : UseCollector(types).Collect(*local->closure))
        locals.push_back(use);
    }
  }
  if (functions.empty()) return locals;
  std::erase_if(locals,
                [](const FreeLocal& use) { return use.local->kind == LocalKind::kFunction; });
  MergeUses(locals);
  return locals;
}

}  // namespace

std::vector<FreeLocal> FindFreeLocals(const InferenceResult& types, const Expr& expr) {
  return ExpandNestedFunctions(types, UseCollector(types).Collect(expr));
}

std::vector<FreeLocal> FindFreeLocals(const InferenceResult& types, const Stmt& stmt) {
  return ExpandNestedFunctions(types, UseCollector(types).Collect(stmt));
}

std::vector<FreeLocal> FindFreeLocals(const InferenceResult& types, const Closure& closure) {
  return ExpandNestedFunctions(types, UseCollector(types).Collect(closure));
}

}  // namespace derivcheck

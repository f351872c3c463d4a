#include "absl/strings/str_cat.h"
#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

// The part of ExprSolver that writes a chosen typing, or its absence, to the InferenceResult.
namespace derivcheck {

Type ExprSolver::Apply(const Expr& root, const Solution& solution) {
  if (!solution.ok() || step_count_ > step_limit_) {
    if (solution.unknown_reason == nullptr) ++mismatch_count_;
    result_.exprs[root.id] = {.unknown_reason = ExplainFailure(solution)};
    return nullptr;
  }
  ApplySuccess(solution);
  return solution.converted_type;
}

void ExprSolver::ApplySuccess(const Solution& root) {
  absl::InlinedVector<const Solution*, 16> pending = {&root};
  while (!pending.empty()) {
    const Solution& solution = *pending.back();
    pending.pop_back();
    result_.exprs[solution.expr->id] = {
        .type = solution.type,
        .converted_type = solution.converted_type,
        .reference = solution.reference,
        .is_implicitly_unwrapped = solution.is_implicitly_unwrapped};
    if (solution.closure != nullptr) {
      ApplyClosure(solution);
    } else if (solution.expr->Is(ExprKind::kInterpolatedString)) {
      for (const Argument& segment : solution.expr->arguments) {
        Apply(*segment.value, Solve(*segment.value, nullptr));
      }
    } else {
      for (const Solution* child : solution.children) pending.push_back(child);
    }
  }
}

const Unknown* ExprSolver::ExplainFailure(const Solution& failure) {
  if (step_count_ > step_limit_) {
    return types_.MakeUnknown(
        absl::StrCat("typing an expression exceeds the limit of ", step_limit_, " steps"));
  }
  if (failure.unknown_reason != nullptr) return failure.unknown_reason;
  const Expr& expr = *failure.expr;
  const Expr& named = expr.Is(ExprKind::kCall) ? *expr.base : expr;
  const bool has_name = !named.text.empty() && !IsScalarLiteral(named.kind);
  if (has_name && !sema_.modules.GetMissingImports(module_).empty())
    return sema_.GetMissingModuleUnknown(named.text);
  if (expr.Is(ExprKind::kName) && expr.local == nullptr) {
    const Unknown* hidden = sema_.lookup.FindHiddenTopLevelReason(
        sema_.modules.GetFileScope(*context_->file).visible, expr.text);
    if (hidden != nullptr) return hidden;
  }
  // A reason has no line number, because it outlasts edits that move the code.
  const std::string_view text = has_name ? named.text : context_->file->source->GetText(expr.span);
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  return types_.MakeUnknown(
      absl::StrCat(has_name ? "the use of '" : "the expression '", first_line,
                   first_line.size() < text.size() ? " ...'" : "'",
                   " has a type error, or a type that derivcheck cannot infer"));
}

}  // namespace derivcheck

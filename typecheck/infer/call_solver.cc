#include "typecheck/infer/call_solver.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

Type GetArgumentType(Type parameter_type, unsigned flags) {
  const bool is_autoclosure =
      (flags & kAutoclosureParameter) != 0 && parameter_type->Is(TypeKind::kFunction);
  return is_autoclosure ? parameter_type->result() : parameter_type;
}

CallSolver::VariableSet CallSolver::GetVariables(Type pattern) {
  if (!pattern->Has(kHasGenericParam)) return 0;
  if (pattern->Is(TypeKind::kGenericParam)) return VariableSet{1} << pattern->bits;
  VariableSet variables = 0;
  for (Type arg : pattern->args) variables |= GetVariables(arg);
  return variables;
}

Type CallSolver::Substitute(Type pattern) {
  return relations_.Reduce(types_.Substitute(pattern, signature_.bindings));
}

void CallSolver::RecordFailure(const Unknown* reason) {
  if (unknown_reason_ == nullptr) unknown_reason_ = reason;
}

ConstraintResult CallSolver::Solve(bool is_base_unbound, CallSolution& solution) {
  const Decl& callee = *solution.choice.decl;
  signature_ =
      OpenOverloadChoice(relations_.sema(), solution.choice, is_base_unbound, from_module_);
  if (signature_.parameters.size() != solution.parameters.size()) {
    return ConstraintResult::Failure(signature_.result->unknown);
  }
  if (signature_.bindings.size() > std::numeric_limits<VariableSet>::digits) {
    return ConstraintResult::Failure(types_.MakeUnknown(
        absl::StrCat("'", callee.name, "' has more than the limit of ",
                     std::numeric_limits<VariableSet>::digits, " generic parameters")));
  }
  best_ = &solution;
  has_solution_ = false;
  unknown_reason_ = nullptr;
  attempt_count_ = 0;

  VariableSet unbound = 0;
  for (size_t i = 0; i < signature_.bindings.size(); ++i) {
    if (signature_.bindings[i] == nullptr) unbound |= VariableSet{1} << i;
  }
  if (CheckFixedOperands(unbound) && CheckRequirements(~unbound, unbound)) Search(unbound);
  if (!has_solution_) return ConstraintResult::Failure(unknown_reason_);
  if (callee.Has(Modifier::kDisfavoredOverload) || callee.effects.is_async) {
    solution.score += Score(ScoreKind::kDisfavoredOverload);
  }
  return ConstraintResult::Success(solution.score);
}

// Rejects most overloads before any conformance is looked up or any subexpression is solved.
bool CallSolver::CheckFixedOperands(VariableSet unbound) {
  for (size_t i = 0; i < signature_.parameters.size(); ++i) {
    const auto& [pattern, flags] = signature_.parameters[i];
    const ParameterBinding& binding = best_->parameters[i];
    if (binding.argument_count == 0 || (GetVariables(pattern) & unbound) != 0) continue;
    const Operand& operand = arguments_.operands[binding.first_argument];
    if (operand.fixed_type != nullptr &&
        CheckOperand(operand, Substitute(pattern), flags).is_mismatch()) {
      return false;
    }
  }
  return true;
}

// Checks each requirement as soon as its last variable is bound.
bool CallSolver::CheckRequirements(VariableSet newly_bound, VariableSet unbound) {
  ConstraintResult result = ConstraintResult::Success();
  for (const Requirement& requirement : signature_.requirements) {
    const VariableSet variables =
        GetVariables(requirement.subject) | GetVariables(requirement.other);
    if ((variables & unbound) != 0 || (variables & newly_bound) == 0) continue;
    result &= relations_.CheckRequirement(
        {requirement.kind, Substitute(requirement.subject), Substitute(requirement.other)});
    if (result.is_mismatch()) return false;
  }
  RecordFailure(result.unknown_reason);
  return result.holds;
}

void CallSolver::Search(VariableSet unbound) {
  if (unbound == 0) return Evaluate();
  PotentialBindings potential;
  CollectBindings(unbound, potential);
  if (potential.empty()) return;
  const uint32_t variable = std::ranges::min(potential, {}, &PotentialBinding::tier).variable;
  potential.erase(
      std::remove_if(potential.begin(), potential.end(),
                     [&](const PotentialBinding& each) { return each.variable != variable; }),
      potential.end());
  const VariableSet bit = VariableSet{1} << variable;
  const bool had_solution = HasAcceptedSolution();
  TypeList tried;
  for (const Tier tier : {Tier::kValue, Tier::kLiteralDefault, Tier::kLiteralAlternative}) {
    if (tier == Tier::kLiteralAlternative) AddLiteralAlternatives(variable, potential);
    for (const PotentialBinding& binding : potential) {
      if (binding.tier != tier || std::ranges::find(tried, binding.type) != tried.end()) continue;
      if (++attempt_count_ > kMaxBindingAttempts) {
        has_solution_ = false;
        return RecordFailure(types_.MakeUnknown(
            absl::StrCat("inferring the generic arguments of '", best_->choice.decl->name,
                         "' exceeds the limit of ", kMaxBindingAttempts, " attempts")));
      }
      tried.push_back(binding.type);
      signature_.bindings[variable] = binding.type;
      const bool was_literal =
          std::exchange(has_literal_binding_, has_literal_binding_ || tier != Tier::kValue);
      if (CheckRequirements(bit, unbound & ~bit)) Search(unbound & ~bit);
      has_literal_binding_ = was_literal;
      if (tier == Tier::kLiteralAlternative && HasAcceptedSolution()) break;
    }
    if (HasAcceptedSolution() && (!had_solution || tier != Tier::kValue)) break;
  }
  signature_.bindings[variable] = nullptr;
}

ConstraintResult CallSolver::CheckOperand(const Operand& operand, Type type, unsigned flags) {
  const bool needs_inout = (flags & kInoutParameter) != 0;
  if (needs_inout && !operand.is_inout && !arguments_.is_operator()) {
    return ConstraintResult::Failure();
  }
  type = GetArgumentType(type, flags);
  if (operand.fixed_type != nullptr) {
    return needs_inout
               ? relations_.CheckEqual(operand.fixed_type, type)
               : relations_.CheckArgumentConversion(operand.fixed_type, type, operand.is_inout);
  }
  if (IsScalarLiteral(operand.expr->kind)) {
    Type literal_type = nullptr;
    return needs_inout ? ConstraintResult::Failure()
                       : relations_.CheckLiteral(operand.expr->kind, type, literal_type);
  }
  return expr_solver_->SolveArgument(operand, type, needs_inout).AsConstraintResult();
}

// In `values.reduce(0) { ... }`, only the statements of the closure may show that `0` is no `Int`.
bool CallSolver::HasMismatchInClosure(const ParameterBindings& parameters) {
  return std::ranges::any_of(parameters, [&](const ParameterBinding& binding) {
    if (binding.argument_count != 1) return false;
    const Operand& operand = arguments_.operands[binding.first_argument];
    return operand.fixed_type == nullptr && operand.expr->Is(ExprKind::kClosure) &&
           expr_solver_->HasMismatchInClosure(*operand.expr, binding.type);
  });
}

void CallSolver::Evaluate() {
  const Type result = Substitute(signature_.result);
  if (result->Has(kHasError)) return;
  ConstraintResult total = ConstraintResult::Success();
  if (expected_ != nullptr) total = relations_.CheckConversion(result, expected_);

  ParameterBindings parameters = best_->parameters;
  for (size_t i = 0; i < parameters.size() && !total.is_mismatch(); ++i) {
    ParameterBinding& binding = parameters[i];
    binding.type = Substitute(signature_.parameters[i].type);
    binding.flags = signature_.parameters[i].flags;
    for (uint32_t offset = 0; offset < binding.argument_count && !total.is_mismatch(); ++offset) {
      total &= CheckOperand(arguments_.operands[binding.first_argument + offset], binding.type,
                            binding.flags);
    }
  }
  if (!total.holds) return RecordFailure(total.unknown_reason);
  if (has_literal_binding_ && HasMismatchInClosure(parameters))
    total.score += Score(ScoreKind::kMismatchInClosure);
  if (has_solution_ && best_->score <= total.score) return;

  has_solution_ = true;
  best_->score = total.score;
  best_->parameters = std::move(parameters);
  best_->result = result;
  best_->thrown = Substitute(signature_.thrown);
  best_->base_type = signature_.base == nullptr ? nullptr : Substitute(signature_.base);
  best_->substitutions.clear();
  for (Type pattern : signature_.substitutions) best_->substitutions.push_back(Substitute(pattern));
}

}  // namespace derivcheck

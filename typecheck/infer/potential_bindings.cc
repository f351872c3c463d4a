#include <algorithm>

#include "base/limits.h"
#include "typecheck/infer/call_solver.h"
#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

// The part of CallSolver that proposes types for the unbound variables of a callee.
namespace derivcheck {

void CallSolver::CollectBindings(VariableSet unbound, PotentialBindings& bindings) {
  for (const Requirement& requirement : signature_.requirements) {
    if (requirement.kind != Requirement::Kind::kSameType) continue;
    const bool is_subject_open = (GetVariables(requirement.subject) & unbound) != 0;
    if (is_subject_open == ((GetVariables(requirement.other) & unbound) != 0)) continue;
    const auto [open, closed] = is_subject_open ? std::pair(requirement.subject, requirement.other)
                                                : std::pair(requirement.other, requirement.subject);
    CollectFromType(open, Substitute(closed), Tier::kValue, unbound, bindings);
  }
  // A same-type requirement leaves no choice.
  if (!bindings.empty()) return;

  for (size_t i = 0; i < signature_.parameters.size(); ++i) {
    const Type pattern =
        GetArgumentType(signature_.parameters[i].type, signature_.parameters[i].flags);
    if ((GetVariables(pattern) & unbound) == 0) continue;
    const ParameterBinding& binding = best_->parameters[i];
    for (uint32_t offset = 0; offset < binding.argument_count; ++offset) {
      const Operand& operand = arguments_.operands[binding.first_argument + offset];
      if (operand.fixed_type != nullptr) {
        CollectFromType(pattern, operand.fixed_type, Tier::kValue, unbound, bindings);
      } else {
        CollectFromExpr(pattern, *operand.expr, unbound, bindings);
      }
    }
  }
  for (Type expected = expected_; expected != nullptr;
       expected = relations_.known().GetWrappedType(expected)) {
    // Any type converts to an existential, so that barely constrains the result.
    const Tier tier =
        expected->Is(TypeKind::kExistential) ? Tier::kLiteralAlternative : Tier::kValue;
    CollectFromType(signature_.result, expected, tier, unbound, bindings);
  }
}

void CallSolver::CollectFromType(Type pattern, Type type, Tier tier, VariableSet unbound,
                                 PotentialBindings& bindings) {
  pattern = pattern->GetPlainType();
  type = type->GetPlainType();
  if ((GetVariables(pattern) & unbound) == 0 || pattern->Is(TypeKind::kDependentMember) ||
      type->Has(kHasError)) {
    return;
  }
  if (pattern->Is(TypeKind::kGenericParam)) {
    const auto is_same = [&](const PotentialBinding& each) {
      return each.variable == pattern->bits && each.tier == tier && each.type == type;
    };
    if (std::ranges::none_of(bindings, is_same)) bindings.push_back({pattern->bits, tier, type});
  } else if (pattern->kind == type->kind && pattern->decl == type->decl) {
    // A function may take the elements of a tuple parameter apart; its result and thrown type
    // match.
    const bool has_same_size = pattern->args.size() == type->args.size();
    const size_t count = has_same_size                      ? type->args.size()
                         : pattern->Is(TypeKind::kFunction) ? 2
                                                            : 0;
    for (size_t i = 0; i < count; ++i) {
      CollectFromType(pattern->args[i], type->args[i], tier, unbound, bindings);
    }
  } else if (type->IsUnknown()) {
    RecordFailure(type->unknown);
  } else if (Type wrapped = relations_.known().GetWrappedType(pattern)) {
    CollectFromType(wrapped, type, tier, unbound, bindings);
  } else if (pattern->IsNominal(DeclKind::kClass)) {
    if (Type superclass = relations_.FindSuperclass(type)) {
      CollectFromType(pattern, superclass, tier, unbound, bindings);
    }
  } else if (Type pointee = relations_.FindPointeeType(pattern)) {
    const bool is_array = relations_.known().Is(type, KnownDecl::kArray);
    CollectFromType(pointee, is_array ? type->args[0] : type, tier, unbound, bindings);
  }
}

void CallSolver::CollectFromExpr(Type pattern, const Expr& argument, VariableSet unbound,
                                 PotentialBindings& bindings) {
  if ((GetVariables(pattern) & unbound) == 0) return;
  const Expr& expr = SkipParentheses(argument);
  const Type payload = relations_.known().StripOptionals(pattern);
  if (IsScalarLiteral(expr.kind)) {
    if (Type type = relations_.GetDefaultLiteralType(expr.kind)) {
      CollectFromType(payload, type, Tier::kLiteralDefault, unbound, bindings);
    }
    return;
  }
  if (expr.Is(ExprKind::kTuple) && payload->Is(TypeKind::kTuple)) {
    for (size_t i = 0; i < std::min(expr.arguments.size(), payload->args.size()); ++i) {
      CollectFromExpr(payload->args[i]->GetPlainType(), *expr.arguments[i].value, unbound,
                      bindings);
    }
    return;
  }
  if (expr.Is(ExprKind::kArrayLiteral) || expr.Is(ExprKind::kDictionaryLiteral)) {
    CollectFromCollectionLiteral(payload, expr, unbound, bindings);
    if (!payload->Is(TypeKind::kGenericParam)) return;
  }
  if (payload->Is(TypeKind::kFunction)) {
    CollectFromFunction(payload, expr, unbound, bindings);
    if (expr.Is(ExprKind::kClosure)) return;
  }
  const Solution& solution = expr_solver_->Solve(expr, nullptr);
  if (solution.ok()) {
    CollectFromType(pattern, solution.type, Tier::kValue, unbound, bindings);
    if (solution.may_unwrap) {
      CollectFromType(pattern, solution.type->args[0], Tier::kValue, unbound, bindings);
    }
    // Literals within it may have other types than their defaults.
    if (!solution.is_rigid) {
      CollectFromType(pattern, solution.type, Tier::kLiteralDefault, unbound, bindings);
    }
  } else if (solution.unknown_reason != nullptr) {
    RecordFailure(solution.unknown_reason);
  } else if (payload->Is(TypeKind::kGenericParam) && !expr.Is(ExprKind::kClosure)) {
    // Such as `.zero`: only the rest of the call determines its type.
    bindings.push_back({payload->bits, Tier::kLiteralAlternative, types_.GetErrorType()});
  }
}

void CallSolver::CollectFromCollectionLiteral(Type pattern, const Expr& literal,
                                              VariableSet unbound, PotentialBindings& bindings) {
  const bool is_array = literal.Is(ExprKind::kArrayLiteral);
  if (pattern->Is(TypeKind::kNominal)) {
    for (size_t i = 0; i < literal.arguments.size(); ++i) {
      const Name name = is_array ? "ArrayLiteralElement" : i % 2 == 0 ? "Key" : "Value";
      const Type element = ResolveConcreteMembers(
          relations_.sema(), types_.MakeDependentMember(pattern, name), from_module_);
      CollectFromExpr(element, *literal.arguments[i].value, unbound, bindings);
    }
    return;
  }
  // For `S: Sequence where S.Element == Float`, the literal is an array of that element type.
  if (!is_array) return;
  const Type element = types_.MakeDependentMember(pattern, "Element");
  for (const Requirement& requirement : signature_.requirements) {
    if (requirement.kind != Requirement::Kind::kSameType) continue;
    const Type other = requirement.subject == element ? requirement.other
                       : requirement.other == element ? requirement.subject
                                                      : nullptr;
    if (other != nullptr && (GetVariables(other) & unbound) == 0) {
      CollectFromType(pattern, relations_.known().GetType(KnownDecl::kArray, {Substitute(other)}),
                      Tier::kValue, unbound, bindings);
    }
  }
}

// A closure's written types bind variables at once. Its result can be inferred only after its
// parameter types are known, and the same holds for an overloaded function's or a key path's.
void CallSolver::CollectFromFunction(Type pattern, const Expr& expr, VariableSet unbound,
                                     PotentialBindings& bindings) {
  TypeList parameters(pattern->parameters().begin(), pattern->parameters().end());
  if (expr.Is(ExprKind::kClosure)) {
    const Closure& closure = *expr.closure;
    const size_t count = closure.parameters.size() == parameters.size() ? parameters.size() : 0;
    for (size_t i = 0; i < count; ++i) {
      if (closure.parameters[i].type == nullptr) continue;
      CollectFromType(parameters[i], expr_solver_->ResolveType(*closure.parameters[i].type),
                      Tier::kValue, unbound, bindings);
    }
    CollectFromType(pattern->thrown(), expr_solver_->GetThrownType(closure), Tier::kValue, unbound,
                    bindings);
    if (closure.result != nullptr) {
      return CollectFromType(pattern->result(), expr_solver_->ResolveType(*closure.result),
                             Tier::kValue, unbound, bindings);
    }
  }
  if (((GetVariables(pattern->result()) | GetVariables(pattern->thrown())) & unbound) == 0) return;
  for (Type& parameter : parameters) {
    if ((GetVariables(parameter) & unbound) != 0) return;
    parameter = Substitute(parameter);
  }
  if (expr.Is(ExprKind::kClosure)) {
    if ((GetVariables(pattern->result()) & unbound) == 0) return;
    const auto collect = [&](const Expr* result) {
      if (result != nullptr) return CollectFromExpr(pattern->result(), *result, unbound, bindings);
      CollectFromType(pattern->result(), types_.GetVoidType(), Tier::kValue, unbound, bindings);
    };
    return RecordFailure(expr_solver_->ForEachClosureResult(expr, parameters, collect));
  }
  const Solution& solution = expr_solver_->SolveFunctionValue(expr, parameters, nullptr);
  if (!solution.ok()) return RecordFailure(solution.unknown_reason);
  CollectFromType(pattern, solution.type, Tier::kValue, unbound, bindings);
}

// In `points.reduce(.zero) { $0 + $1.position }`, only an operand in the closure determines the
// type of the initial value. A placeholder for each unbound variable lets the other operands be
// typed.
void CallSolver::AddClosureOperandTypes(TypeList& types) {
  TypeList stand_ins = signature_.bindings;
  std::ranges::replace(stand_ins, nullptr, types[0]);
  const auto add_operands = [&](const Expr* result) {
    absl::InlinedVector<const Expr*, 8> pending = {result};
    while (result != nullptr && !pending.empty() && types.size() < kMaxBindingAttempts) {
      const Expr& expr = SkipParentheses(*pending.back());
      pending.pop_back();
      if (IsScalarLiteral(expr.kind) || expr.Is(ExprKind::kClosure)) continue;
      if (Type type = expr_solver_->Solve(expr, nullptr).type) {
        types.push_back(type);
      } else if (!expr.is_compound_name) {
        for (const Argument& argument : expr.arguments) pending.push_back(argument.value);
      }
    }
  };
  for (size_t i = 0; i < signature_.parameters.size(); ++i) {
    const Type pattern = signature_.parameters[i].type;
    const ParameterBinding& binding = best_->parameters[i];
    if (binding.argument_count != 1 || !pattern->Is(TypeKind::kFunction)) continue;
    const Expr* argument = arguments_.operands[binding.first_argument].expr;
    if (argument == nullptr || !argument->Is(ExprKind::kClosure) || expr_solver_ == nullptr)
      continue;
    TypeList parameters;
    for (Type parameter : pattern->parameters()) {
      parameters.push_back(relations_.Reduce(types_.Substitute(parameter, stand_ins)));
    }
    expr_solver_->ForEachClosureResult(*argument, parameters, add_operands);
  }
}

// A literal whose default type fails may have any type that the call mentions, as the `0` in
// `values.reduce(0, +)` has.
void CallSolver::AddLiteralAlternatives(uint32_t variable, PotentialBindings& bindings) {
  const auto is_open = [](const PotentialBinding& each) { return each.tier != Tier::kValue; };
  if (std::ranges::none_of(bindings, is_open)) return;
  const auto placeholders =
      std::ranges::remove(bindings, types_.GetErrorType(), &PotentialBinding::type);
  bindings.erase(placeholders.begin(), placeholders.end());

  KnownTypes& known = relations_.known();
  TypeList scalars = {known.GetType(KnownDecl::kDouble), known.GetType(KnownDecl::kFloat)};
  const auto add_with_arguments = [&](Type type, const auto& self) -> void {
    if (type->Is(TypeKind::kNominal) || type->IsTypeParameter()) scalars.push_back(type);
    if (type->Is(TypeKind::kDependentMember)) return;
    for (Type arg : type->args) self(arg, self);
  };
  for (Type bound : signature_.bindings) {
    if (bound == nullptr || bound == signature_.bindings[variable]) continue;
    add_with_arguments(bound, add_with_arguments);
    if (!bound->IsTypeParameter()) continue;
    if (Type element = relations_.FindMemberType(bound, "Element")) scalars.push_back(element);
  }
  AddClosureOperandTypes(scalars);
  const auto open = std::ranges::find(bindings, Tier::kLiteralDefault, &PotentialBinding::tier);
  const Type shape = open == bindings.end() ? scalars[0] : open->type;
  for (Type scalar : scalars) {
    bindings.push_back(
        {variable, Tier::kLiteralAlternative, known.ReplaceLiteralDefaults(shape, scalar)});
  }
}

}  // namespace derivcheck

#include <algorithm>

#include "typecheck/infer/expr_solver.h"
#include "typecheck/sema/sema.h"

// The part of ExprSolver that types calls, operators, subscripts and references to functions.
namespace derivcheck {
namespace {

using RefKind = ConcreteDeclRef::Kind;

ArgumentList MakeArgumentList(const Expr& expr, CallSyntax syntax) {
  ArgumentList list{.syntax = syntax, .trailing_closure_count = expr.trailing_closure_count};
  for (const Argument& argument : expr.arguments) {
    const bool is_inout = argument.value->Is(ExprKind::kInOut);
    list.operands.push_back({.label = argument.label,
                             .expr = is_inout ? argument.value->base : argument.value,
                             .is_inout = is_inout});
  }
  return list;
}

bool IsName(const Expr& expr) {
  return expr.Is(ExprKind::kName) || expr.Is(ExprKind::kMember) ||
         expr.Is(ExprKind::kImplicitMember);
}

bool IsTypeOfCall(const Expr& call) {
  return call.base->Is(ExprKind::kName) && call.base->local == nullptr &&
         call.base->text == "type" && call.arguments.size() == 1 && call.arguments[0].label == "of";
}

bool MatchesCompoundName(const Expr& name, const Decl& decl) {
  return !name.is_compound_name ||
         std::ranges::equal(name.arguments, decl.params, {}, &Argument::label, &Param::label);
}

bool HasImplicitlyUnwrappedResult(const Decl& decl) {
  return decl.type != nullptr && IsImplicitlyUnwrapped(*decl.type);
}

}  // namespace

const Solution& ExprSolver::SolveArgument(const Operand& operand, Type type, bool needs_inout) {
  const Expr& expr = *operand.expr;
  if (needs_inout) {
    const Solution& solution = Solve(expr, type);
    if (!solution.ok()) return solution;
    const bool is_assignable =
        relations_.CheckEqual(solution.type, type).holds && !IsImmutable(solution);
    return is_assignable ? solution : MakeFailure(expr);
  }
  const Solution& solution = operand.is_inout ? MakeFailure(expr) : Solve(expr, type);
  if (solution.ok() || relations_.FindPointeeType(known_.StripOptionals(type)) == nullptr) {
    return solution;
  }
  const Solution& pointee = Solve(expr, nullptr);
  if (!pointee.ok()) return pointee;
  const ConstraintResult conversion =
      relations_.CheckArgumentConversion(pointee.type, type, operand.is_inout);
  if (!conversion.holds) return solution;
  Solution& pointer = *arena_.New(pointee);
  pointer.converted_type = type;
  pointer.score += conversion.score;
  return pointer;
}

const Solution& ExprSolver::MakeApplication(const Expr& expr, const ArgumentList& arguments,
                                            const ResolvedCall& call, const NameTarget& target) {
  if (call.result == nullptr) {
    // An argument that has no typing at all explains the failure better than the call does.
    for (const Operand& operand : arguments.operands) {
      if (operand.expr == nullptr || operand.expr->Is(ExprKind::kClosure)) continue;
      const Solution& argument = Solve(*operand.expr, nullptr);
      const bool is_undeclared = !argument.ok() && (argument.expr->Is(ExprKind::kName) ||
                                                    argument.expr->Is(ExprKind::kMember));
      if (argument.unknown_reason != nullptr || is_undeclared) return argument;
    }
    return MakeFailure(expr, call.unknown_reason);
  }
  absl::InlinedVector<const Solution*, 4> children;
  if (target.base != nullptr) children.push_back(target.base);
  const bool is_applied = arguments.syntax != CallSyntax::kUnapplied;
  for (const ParameterBinding& binding : is_applied ? call.parameters : List<ParameterBinding>()) {
    const Type type = GetArgumentType(binding.type, binding.flags);
    for (uint32_t i = binding.first_argument; i < binding.first_argument + binding.argument_count;
         ++i) {
      const Operand& operand = arguments.operands[i];
      const Solution* argument =
          &SolveArgument(operand, type, (binding.flags & kInoutParameter) != 0);
      if (!argument->ok()) return *argument;
      if (operand.is_inout) {
        Solution& inout = MakeSolution(*expr.arguments[i].value, argument->type,
                                       {&Solve(*operand.expr, argument->type)});
        inout.converted_type = argument->converted_type;
        inout.score = argument->score;
        argument = &inout;
      }
      children.push_back(argument);
    }
  }

  ConcreteDeclRef& reference = *arena_.New<ConcreteDeclRef>(
      {.kind = call.decl == nullptr ? RefKind::kFunctionValue : RefKind::kDecl,
       .has_implicit_self = target.has_implicit_self,
       .is_delegation = target.is_delegation,
       .decl = call.decl,
       .base_type = call.base_type,
       .substitutions = call.substitutions,
       .parameters = is_applied ? call.parameters : List<ParameterBinding>()});
  if (call.decl != nullptr && target.base != nullptr && !target.is_static) {
    reference.self = target.base->expr;
    if (call.decl->Has(Modifier::kMutating) && IsImmutable(*target.base) &&
        !target.base_type->IsNominal(DeclKind::kClass)) {
      return MakeFailure(expr);
    }
  }
  for (const Local* local = target.nested_function; local != nullptr;
       local = local->next_overload) {
    reference.kind = RefKind::kNestedFunction;
    if (local->closure->decl == call.decl) reference.local = local;
  }
  Solution& solution = MakeSolution(expr, call.result, children);
  solution.reference = &reference;
  solution.is_rigid = call.is_result_fixed && (target.base == nullptr || target.base->is_rigid);
  solution.may_unwrap = call.decl != nullptr && HasImplicitlyUnwrappedResult(*call.decl);
  if (call.is_disfavored) solution.score += Score(ScoreKind::kDisfavoredOverload);
  return solution;
}

// A call or subscript, or a variable, which is a callee with no arguments.
const Solution& ExprSolver::SolveDirectUse(const Expr& expr, const NameTarget& target,
                                           List<OverloadChoice> choices, Type expected) {
  const ArgumentList arguments =
      IsName(expr) ? ArgumentList() : MakeArgumentList(expr, CallSyntax::kLabelled);
  return MakeApplication(expr, arguments, ResolveAmong(choices, target, arguments, expected),
                         target);
}

const Solution& ExprSolver::SolveOperator(const Expr& expr, Type expected) {
  const ArgumentList arguments =
      MakeArgumentList(expr, expr.Is(ExprKind::kBinary)   ? CallSyntax::kInfixOperator
                             : expr.Is(ExprKind::kPrefix) ? CallSyntax::kPrefixOperator
                                                          : CallSyntax::kPostfixOperator);
  return MakeApplication(expr, arguments, ResolveOperator(expr.text, arguments, expected), {});
}

const Solution& ExprSolver::SolveCall(const Expr& expr, Type expected) {
  if (IsTypeOfCall(expr)) {
    const Solution& operand = Solve(*expr.arguments[0].value, nullptr);
    if (!operand.ok()) return operand;
    Solution& solution = MakeTypeExpr(expr, operand.type);
    solution.is_type_expr = false;
    return solution;
  }
  const Expr& callee = *expr.base;
  if (IsName(callee) && !callee.is_compound_name) {
    return SolveName({.name = callee, .call = &expr, .expected = expected});
  }
  const Solution* value = &Solve(callee, nullptr);
  // The parameters of a closure that is called at once have the types of the arguments.
  if (SkipParentheses(callee).Is(ExprKind::kClosure) && (!value->ok() || expected != nullptr)) {
    TypeList parameters;
    for (const Argument& argument : expr.arguments) {
      const Solution& solution = Solve(*argument.value, nullptr);
      if (!solution.ok()) return solution;
      const bool is_inout = argument.value->Is(ExprKind::kInOut);
      parameters.push_back(types_.MakeFunctionParam(is_inout ? kInoutParameter : 0, solution.type));
    }
    if (value->ok())
      parameters.assign(value->type->parameters().begin(), value->type->parameters().end());
    value = &SolveFunctionValue(callee, parameters, expected);
  }
  return value->ok() ? SolveValueCall(expr, *value, expected) : *value;
}

const Solution& ExprSolver::SolveValueCall(const Expr& call, const Solution& callee,
                                           Type expected) {
  if (callee.may_unwrap) return SolveValueCall(call, ForceUnwrap(callee), expected);
  const Type type = callee.type;
  if (type->Is(TypeKind::kMetatype)) return SolveConstruction(call, callee, expected);
  if (!type->Is(TypeKind::kFunction)) {
    NameTarget target = LookupMember(type, "callAsFunction", false);
    target.base = &callee;
    if (target.overloads->functions.empty()) return MakeFailure(call, type->unknown);
    return SolveDirectUse(call, target, target.overloads->functions, expected);
  }

  const ArgumentList arguments = MakeArgumentList(call, CallSyntax::kLabelled);
  const auto count = static_cast<uint32_t>(arguments.operands.size());
  ParameterBindings bindings;
  uint32_t next = 0;
  for (Type parameter : type->parameters()) {
    const bool is_variadic = (parameter->flags() & kVariadicParameter) != 0;
    if (!is_variadic && next == count) return MakeFailure(call);
    const uint32_t taken = is_variadic ? count - next : 1;
    bindings.push_back({next, taken, parameter->flags(), parameter->GetPlainType()});
    next += taken;
  }
  if (next != count) return MakeFailure(call);
  return MakeApplication(
      call, arguments,
      {.parameters = arena_.Copy(bindings), .result = type->result(), .is_result_fixed = true},
      {.base = &callee});
}

const Solution& ExprSolver::SolveConstruction(const Expr& call, const Solution& type,
                                              Type expected) {
  const Type instance = type.type->args[0];
  // `Float(1)` means `1 as Float`.
  if (call.arguments.size() == 1 && call.arguments[0].label.empty() && !type.is_unbound) {
    const Expr& argument = *call.arguments[0].value;
    if (IsScalarLiteral(argument.kind) &&
        relations_.CheckLiteralType(argument.kind, instance).holds) {
      Solution& solution = MakeSolution(call, instance, {&type, &Solve(argument, instance)});
      solution.reference = arena_.New<ConcreteDeclRef>({.kind = RefKind::kLiteralCoercion});
      solution.score = {};
      solution.is_rigid = true;
      return solution;
    }
  }
  NameTarget target = LookupMember(instance, "init", true);
  target.base = &type;
  target.is_base_unbound = type.is_unbound;
  return SolveDirectUse(call, target, target.overloads->functions, expected);
}

const Solution& ExprSolver::SolveSubscript(const Expr& expr, Type expected) {
  if (expr.arguments.size() != 1 || expr.arguments[0].label != "keyPath") {
    return SolveMember({.name = expr, .call = &expr, .expected = expected});
  }
  const Solution& base = Solve(*expr.base, nullptr);
  return base.ok() ? SolveKeyPathApplication(expr, base) : base;
}

const Solution& ExprSolver::SolveKeyPathApplication(const Expr& expr, const Solution& base) {
  const Expr& argument = *expr.arguments[0].value;
  const auto solve = [&](const auto& self, const Expr& path) -> const Solution& {
    if (path.Is(ExprKind::kKeyPath)) return SolveKeyPathFrom(path, base.type, nullptr);
    if (!path.Is(ExprKind::kParen)) return Solve(path, nullptr);
    const Solution& inner = self(self, *path.base);
    return inner.ok() ? MakeSolution(path, inner.type, {&inner}) : inner;
  };
  const Solution& key_path = solve(solve, argument);
  if (!key_path.ok()) return key_path;
  if (!known_.GetLibraryName(key_path.type).ends_with("KeyPath") ||
      key_path.type->args.size() != 2) {
    return MakeUnsupported(expr, "type-erased key paths");
  }
  Solution& solution = MakeSolution(expr, key_path.type->args[1], {&base, &key_path});
  solution.reference =
      arena_.New<ConcreteDeclRef>({.kind = RefKind::kKeyPathApplication, .self = base.expr});
  solution.is_rigid = true;
  return solution;
}

// The parameter types on which all the overloads agree, if they are not generic.
std::optional<TypeList> ExprSolver::FindOnlyParameterTypes(const NameUse& use,
                                                           const NameTarget& target) {
  std::optional<TypeList> only;
  for (const OverloadChoice& choice : target.overloads->functions) {
    if (!MatchesCompoundName(use.name, *choice.decl)) continue;
    const CalleeSignature signature =
        OpenOverloadChoice(sema_, choice, target.is_base_unbound, module_);
    if (std::ranges::count(signature.bindings, nullptr) != 0) return std::nullopt;
    TypeList types;
    for (const CalleeParameter& parameter : signature.parameters) {
      types.push_back(types_.MakeFunctionParam(
          parameter.flags,
          relations_.Reduce(types_.Substitute(parameter.type, signature.bindings))));
    }
    if (only && *only != types) return std::nullopt;
    only = std::move(types);
  }
  return only;
}

// A function or operator that is named and not called. An operator has no `target.overloads`.
const Solution& ExprSolver::SolveUnapplied(const NameUse& use, const NameTarget& target) {
  const Expr& name = use.name;
  std::optional<TypeList> parameters;
  Type result = nullptr;
  if (use.parameters) {
    parameters.emplace(use.parameters->begin(), use.parameters->end());
    result = use.expected;
  } else if (use.expected != nullptr && use.expected->Is(TypeKind::kFunction)) {
    parameters.emplace(use.expected->parameters().begin(), use.expected->parameters().end());
    result = use.expected->result();
  } else if (target.overloads != nullptr) {
    parameters = FindOnlyParameterTypes(use, target);
  }
  if (!parameters || use.call != nullptr) return MakeFailure(name);

  std::vector<OverloadChoice> named;
  List<OverloadChoice> choices = target.overloads != nullptr ? target.overloads->functions : named;
  if (name.is_compound_name) {
    std::ranges::copy_if(choices, std::back_inserter(named), [&](const OverloadChoice& each) {
      return MatchesCompoundName(name, *each.decl);
    });
    choices = named;
  }
  ArgumentList arguments;
  const auto resolve = [&](List<Type> types) -> const ResolvedCall& {
    arguments = {.syntax = CallSyntax::kUnapplied};
    for (Type type : types) {
      arguments.operands.push_back(
          {.fixed_type = GetArgumentType(type->GetPlainType(), type->flags()),
           .is_inout = (type->flags() & kInoutParameter) != 0});
    }
    return target.overloads == nullptr ? ResolveOperator(name.text, arguments, result)
                                       : ResolveAmong(choices, target, arguments, result);
  };
  ResolvedCall call = resolve(*parameters);
  // `pairs.map(*)` passes the elements of each tuple.
  const bool is_splat =
      call.decl == nullptr && parameters->size() == 1 && (*parameters)[0]->Is(TypeKind::kTuple);
  if (is_splat) call = resolve((*parameters)[0]->args);
  if (call.decl != nullptr) {
    if (!is_splat) {
      parameters->clear();
      for (const ParameterBinding& binding : call.parameters) {
        parameters->push_back(types_.MakeFunctionParam(binding.flags, binding.type));
      }
    }
    call.result = types_.MakeFunction(*parameters, call.result, call.thrown,
                                      call.decl->effects.is_async ? kAsyncFunction : 0);
    call.is_result_fixed = false;
  }
  return MakeApplication(name, arguments, call, target);
}

}  // namespace derivcheck

#include <algorithm>

#include "ast/walker.h"
#include "base/remove_duplicates.h"
#include "typecheck/infer/expr_solver.h"
#include "typecheck/infer/statement_checker.h"
#include "typecheck/sema/sema.h"

// The part of ExprSolver that types closures, key paths, and `if` and `switch` expressions.
namespace derivcheck {
namespace {

// The `return` that is all of a closure's body, or null. Only then does the body take part in the
// choice of overloads around the closure.
const Stmt* FindSingleReturn(const Expr& expr) {
  if (!expr.Is(ExprKind::kClosure)) return nullptr;
  const List<const Stmt*> statements = expr.closure->body->statements;
  const bool is_single = statements.size() == 1 && statements[0]->Is(StmtKind::kReturn) &&
                         statements[0]->expr != nullptr;
  return is_single ? statements[0] : nullptr;
}

const Expr& FindKeyPathRoot(const Expr& key_path) {
  const Expr* part = key_path.base;
  while (part->base != nullptr) part = part->base;
  return *part;
}

// The span of `$0` is that of its first use, so a parameter counts as declared where its closure
// starts.
uint32_t GetDeclarationOffset(const Local& local) {
  const bool is_closure_parameter = local.kind == LocalKind::kParameter && local.owner != nullptr;
  return is_closure_parameter ? local.owner->body->span.begin : local.span.begin;
}

}  // namespace

ExprSolver::ClosureScope::ClosureScope(ExprSolver& solver, const ClosureTyping& typing)
    : solver_(solver),
      outer_scope_(std::exchange(solver.scope_, typing.scope)),
      outer_key_path_root_(solver.key_path_root_) {
  if (typing.expr->Is(ExprKind::kKeyPath)) solver.key_path_root_ = typing.inputs[0];
  if (!typing.expr->Is(ExprKind::kClosure)) return;
  const Closure& closure = *typing.expr->closure;
  for (size_t i = 0; i < closure.parameters.size(); ++i) {
    solver.result_.locals[closure.parameters[i].local->id] = {typing.inputs[i]->GetPlainType(),
                                                              typing.inputs[i]->flags()};
  }
  for (size_t i = 0; i < typing.captures.size(); ++i) {
    const Solution& value = *typing.captures[i];
    const bool needs_optional = closure.captures[i].is_weak && value.ok() &&
                                !solver.known_.Is(value.type, KnownDecl::kOptional);
    solver.result_.locals[closure.captures[i].local->id] = {
        .type = needs_optional ? solver.known_.MakeOptional(value.type) : value.type,
        .unknown_reason = value.unknown_reason};
  }
}

ExprSolver::ClosureScope::~ClosureScope() {
  solver_.scope_ = outer_scope_;
  solver_.key_path_root_ = outer_key_path_root_;
}

List<const Local*> ExprSolver::GetOuterLocals(const Expr& expr) {
  const auto [entry, is_new] = outer_locals_.try_emplace(&expr);
  if (!is_new) return entry->second;
  std::vector<const Local*> locals;
  Walk(
      expr,
      [&](const Expr& each) {
        if (each.Is(ExprKind::kName) && each.local != nullptr &&
            !expr.span.Contains(GetDeclarationOffset(*each.local)))
          locals.push_back(each.local);
        return true;
      },
      [](const Stmt&) { return true; });
  RemoveDuplicates(locals);
  return entry->second = arena_.Copy(locals);
}

// An enclosing closure is typed once for each candidate type of its parameters. Those typings share
// the typing of `expr` unless it uses a local whose type differs, so nesting does not multiply
// them.
ClosureTyping& ExprSolver::GetClosureTyping(const Expr& expr, Types inputs) {
  TypeList key(inputs.begin(), inputs.end());
  for (const Local* local : scope_ == 0 ? List<const Local*>() : GetOuterLocals(expr)) {
    const LocalInfo& info = result_[*local];
    key.push_back(info.type == nullptr ? nullptr : types_.MakeFunctionParam(info.flags, info.type));
  }
  if (const auto found = closure_typings_.find({&expr, key}); found != closure_typings_.end()) {
    return *found->second;
  }
  ClosureTyping& typing = *arena_.New<ClosureTyping>({&expr, ++scope_count_, arena_.Copy(inputs)});
  if (expr.Is(ExprKind::kClosure)) {
    std::vector<const Solution*> captures;
    for (const Capture& capture : expr.closure->captures) {
      captures.push_back(&Solve(*capture.value, nullptr));
    }
    typing.captures = arena_.Copy(captures);
  }
  const List<Type> stored_key = arena_.Copy(key);
  return *closure_typings_.try_emplace({&expr, {stored_key.data(), stored_key.size()}}, &typing)
              .first->second;
}

Type ExprSolver::GetThrownType(const Closure& closure) {
  return closure.effects.throws == Throws::kNo ? sema_.GetNeverType() : sema_.GetAnyErrorType();
}

// `parameters` is null without a context. Returns a failure, or else sets `typing` and returns
// null.
const Solution* ExprSolver::BindClosureParameters(const Expr& expr, const Types* parameters,
                                                  ClosureTyping*& typing) {
  const List<ClosureParameter> declared = expr.closure->parameters;
  TypeList inputs(declared.size(), nullptr);
  if (parameters != nullptr && parameters->size() == declared.size()) {
    inputs.assign(parameters->begin(), parameters->end());
  } else if (parameters != nullptr) {
    // A closure may take the elements of a tuple as separate parameters.
    const Type tuple = parameters->size() == 1 ? (*parameters)[0]->GetPlainType() : nullptr;
    if (tuple == nullptr || !tuple->Is(TypeKind::kTuple) || tuple->args.size() != declared.size()) {
      return &MakeFailure(expr, tuple == nullptr ? nullptr : tuple->unknown);
    }
    std::ranges::transform(tuple->args, inputs.begin(), &TypeNode::GetPlainType);
  }
  for (size_t i = 0; i < declared.size(); ++i) {
    if (declared[i].type != nullptr) {
      const Parameter parameter = sema_.resolver.ResolveParameter(*declared[i].type, *context_);
      inputs[i] = types_.MakeFunctionParam(parameter.flags, relations_.Reduce(parameter.type));
    }
    if (inputs[i] == nullptr) return &MakeFailure(expr);
  }
  typing = &GetClosureTyping(expr, inputs);
  return nullptr;
}

// The caller has entered the scope of `typing`.
List<const Expr*> ExprSolver::CollectResults(ClosureTyping& typing) {
  const Expr& expr = *typing.expr;
  if (const Stmt* single = FindSingleReturn(expr)) return {&single->expr, 1};
  if (const auto found = recorded_typings_.find(&expr);
      found != recorded_typings_.end() && found->second == &typing) {
    return typing.results;
  }
  const size_t outer_count = mismatch_count_;  // This typing may never be chosen.
  std::vector<const Expr*> results = statements_.CheckNestedBody(expr, nullptr);
  mismatch_count_ = outer_count;
  if (results.empty() && expr.Is(ExprKind::kClosure)) results.push_back(nullptr);
  typing.results = arena_.Copy(results);
  recorded_typings_[&expr] = &typing;
  return typing.results;
}

Type ExprSolver::InferResultType(ClosureTyping& typing, const Unknown*& unknown_reason) {
  const List<const Expr*> results = CollectResults(typing);
  if (std::ranges::count(results, nullptr) != 0) return types_.GetVoidType();
  if (Type type = JoinTypes({results.data(), results.size()})) return type;
  for (const Expr* result : results) {
    if (unknown_reason == nullptr) unknown_reason = Solve(*result, nullptr).unknown_reason;
  }
  return nullptr;
}

const Unknown* ExprSolver::ForEachClosureResult(const Expr& expr, Types parameters,
                                                absl::FunctionRef<void(const Expr*)> visit) {
  ClosureTyping* typing = nullptr;
  if (const Solution* failure = BindClosureParameters(expr, &parameters, typing)) {
    return failure->unknown_reason;
  }
  const ClosureScope scope(*this, *typing);
  for (const Expr* result : CollectResults(*typing)) visit(result);
  return nullptr;
}

const Solution& ExprSolver::SolveFunctionValue(const Expr& expr, Types parameters, Type result) {
  if (expr.Is(ExprKind::kParen)) {
    const Solution& inner = SolveFunctionValue(*expr.base, parameters, result);
    return inner.ok() ? MakeSolution(expr, inner.type, {&inner}) : inner;
  }
  if (expr.Is(ExprKind::kClosure)) return SolveClosureWithParameters(expr, &parameters, result);
  if (expr.Is(ExprKind::kName) || expr.Is(ExprKind::kMember)) {
    return SolveName({.name = expr, .expected = result, .parameters = parameters});
  }
  if (!expr.Is(ExprKind::kKeyPath) || parameters.size() != 1) return Solve(expr, nullptr);
  const Solution& key_path = SolveKeyPathFrom(expr, parameters[0]->GetPlainType(), result);
  if (!key_path.ok()) return key_path;
  Solution& function = *arena_.New(key_path);
  function.type = types_.MakeFunction(parameters, key_path.type->args[1], sema_.GetNeverType());
  function.converted_type = function.type;
  function.score += Score(ScoreKind::kFunctionConversion);
  return function;
}

const Solution& ExprSolver::SolveClosure(const Expr& expr, Type expected) {
  if (expected == nullptr || expected->Is(TypeKind::kExistential)) {
    return SolveClosureWithParameters(expr, nullptr, nullptr);
  }
  if (!expected->Is(TypeKind::kFunction)) return MakeFailure(expr, expected->unknown);
  const Types parameters(expected->parameters().data(), expected->parameters().size());
  return SolveClosureWithParameters(expr, &parameters, expected->result());
}

const Solution& ExprSolver::SolveClosureWithParameters(const Expr& expr, const Types* parameters,
                                                       Type result) {
  const Closure& closure = *expr.closure;
  ClosureTyping* typing = nullptr;
  if (const Solution* failure = BindClosureParameters(expr, parameters, typing)) return *failure;
  const ClosureScope scope(*this, *typing);
  if (closure.result != nullptr) result = ResolveType(*closure.result);

  const Stmt* single = FindSingleReturn(expr);
  const Solution* value = nullptr;
  if (single != nullptr) {
    value = &SolveResult(*single->expr, result, single->is_implicit);
    if (!value->ok()) return *value;
    if (result == nullptr) result = value->type;
  } else if (result == nullptr) {
    const Unknown* unknown_reason = nullptr;
    result = InferResultType(*typing, unknown_reason);
    if (result == nullptr) return MakeFailure(expr, unknown_reason);
  }
  const bool is_splat = parameters != nullptr && parameters->size() != typing->inputs.size();
  const Type type = types_.MakeFunction(
      is_splat ? *parameters : Types(typing->inputs.data(), typing->inputs.size()), result,
      GetThrownType(closure), closure.effects.is_async ? kAsyncFunction : 0);
  Solution& solution =
      value != nullptr ? MakeSolution(expr, type, {value}) : MakeSolution(expr, type);
  solution.closure = typing;
  if (closure.is_differentiable) {
    solution.converted_type = types_.Make(TypeKind::kFunction, GetTypeArguments(type),
                                          type->bits | kDifferentiableFunction);
  }
  return solution;
}

bool ExprSolver::HasMismatchInClosure(const Expr& expr, Type type) {
  if (FindSingleReturn(expr) != nullptr) return false;
  const Solution& solution = Solve(expr, type);
  if (!solution.ok()) return false;
  const size_t outer_count = std::exchange(mismatch_count_, 0);
  recorded_typings_.erase(&expr);
  ApplyClosure(solution);
  return std::exchange(mismatch_count_, outer_count) > 0;
}

const Solution& ExprSolver::SolveStatementExpr(const Expr& expr, Type expected) {
  ClosureTyping& typing = GetClosureTyping(expr, {});
  const ClosureScope scope(*this, typing);
  const Unknown* unknown_reason = nullptr;
  const Type type = expected != nullptr ? expected : InferResultType(typing, unknown_reason);
  if (type == nullptr) return MakeFailure(expr, unknown_reason);
  Solution& solution = MakeSolution(expr, type);
  solution.closure = &typing;
  return solution;
}

const Solution& ExprSolver::SolveKeyPath(const Expr& expr, Type expected) {
  if (expected != nullptr && expected->Is(TypeKind::kFunction)) {
    const List<Type> parameters = expected->parameters();
    if (parameters.size() != 1) return MakeFailure(expr);
    return SolveFunctionValue(expr, {parameters.data(), 1}, expected->result());
  }
  if (expected == nullptr || !known_.GetLibraryName(expected).ends_with("KeyPath") ||
      expected->args.size() != 2) {
    return SolveKeyPathFrom(expr, nullptr, nullptr);
  }
  const Solution& key_path = SolveKeyPathFrom(expr, expected->args[0], expected->args[1]);
  if (!key_path.ok()) return key_path;
  Solution& solution = *arena_.New(key_path);
  solution.type = solution.converted_type = expected;
  return solution;
}

// `root` and `value` are the types that the context expects, or null.
const Solution& ExprSolver::SolveKeyPathFrom(const Expr& expr, Type root, Type value) {
  if (const TypeRepr* repr = FindKeyPathRoot(expr).type) root = ResolveType(*repr);
  if (root == nullptr) return MakeFailure(expr);
  ClosureTyping& typing = GetClosureTyping(expr, {root});
  const ClosureScope scope(*this, typing);
  const Solution& path = Solve(*expr.base, value);
  if (!path.ok()) return path;
  const KnownDecl kind = IsImmutable(path) ? KnownDecl::kKeyPath : KnownDecl::kWritableKeyPath;
  Solution& solution =
      MakeSolution(expr, known_.GetType(kind, {root, path.converted_type}), {&path});
  solution.closure = &typing;
  return solution;
}

void ExprSolver::ApplyClosure(const Solution& solution) {
  const Expr& expr = *solution.expr;
  const ClosureTyping& typing = *solution.closure;
  for (size_t i = 0; i < typing.captures.size(); ++i) {
    Apply(*expr.closure->captures[i].value, *typing.captures[i]);
  }
  const ClosureScope scope(*this, typing);
  if (!solution.children.empty()) return ApplySuccess(*solution.children[0]);

  // Checking the statements a second time would take time exponential in the depth of closures.
  const Type result = expr.Is(ExprKind::kClosure) ? solution.type->result() : solution.type;
  const auto recorded = recorded_typings_.find(&expr);
  if (recorded != recorded_typings_.end() && recorded->second == &typing &&
      std::ranges::all_of(typing.results, [&](const Expr* value) {
        return value == nullptr || result_[*value].type == result;
      })) {
    return;
  }
  recorded_typings_.erase(&expr);
  statements_.CheckNestedBody(expr, result);
}

}  // namespace derivcheck

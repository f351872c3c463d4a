#include "typecheck/infer/statement_checker.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

void StatementChecker::CheckBody() {
  const Body& body = *result_.body;
  const Decl& owner = *body.owner;
  TypeRelations& relations = solver_.relations();
  if (body.self != nullptr) {
    const Decl& member = owner.Is(DeclKind::kAccessor) ? *owner.parent : owner;
    const Type self = relations.Reduce(sema_.resolver.GetSelfType(*member.parent));
    result_.locals[body.self->id] = {
        member.Has(Modifier::kStatic) ? sema_.types.Make(TypeKind::kMetatype, {self}) : self};
  }
  if (body.kind == Body::Kind::kFunction) return CheckFunctionBody();

  ResultContext context;
  if (body.kind == Body::Kind::kDefaultArgument) {
    const Parameter& parameter =
        sema_.functions.GetFunction(owner).declared_parameters()[body.parameter_index];
    context.type = relations.Reduce(GetArgumentType(parameter.type, parameter.flags));
  } else if (body.kind == Body::Kind::kInitialValue && owner.type != nullptr &&
             !owner.Has(DeclFlag::kInTuplePattern)) {
    context.type = solver_.ResolveType(*owner.type);
  }
  return_context_ = &context;
  CheckStatement(*body.block);
  return_context_ = nullptr;
  result_.result_type = context.type;
  if (context.type == nullptr && context.values.size() == 1 && context.values[0] != nullptr) {
    result_.result_type = result_[*context.values[0]].converted_type;
  }
}

void StatementChecker::CheckFunctionBody() {
  const Body& body = *result_.body;
  const Decl& owner = *body.owner;
  TypeRelations& relations = solver_.relations();
  const Function& function = sema_.functions.GetFunction(owner);
  ResultContext context{.type = relations.Reduce(function.result)};
  const AccessorKind accessor = owner.accessor;
  if (accessor == AccessorKind::kWillSet || accessor == AccessorKind::kDidSet ||
      accessor == AccessorKind::kInit) {
    for (const Local* value : body.parameters) result_.locals[value->id] = {context.type};
    context.type = sema_.types.GetVoidType();
  } else {
    DeclareParameters(function, body.parameters);
  }
  if (body.self != nullptr && (function.has_self || owner.Is(DeclKind::kInit))) {
    const bool is_initialized = owner.Is(DeclKind::kInit) && !function.owner->Is(DeclKind::kClass);
    unsigned& flags = result_.locals[body.self->id].flags;
    if (function.has_self) flags = function.parameters.back().flags;
    if (is_initialized) flags = kInoutParameter;
  }
  result_.result_type = context.type;
  return_context_ = &context;
  CheckStatement(*body.block);
  return_context_ = nullptr;
}

void StatementChecker::DeclareParameters(const Function& function, List<const Local*> locals) {
  for (size_t i = 0; i < std::min(locals.size(), function.declared_parameters().size()); ++i) {
    const Parameter& parameter = function.declared_parameters()[i];
    Type type = solver_.relations().Reduce(parameter.type);
    if ((parameter.flags & kVariadicParameter) != 0)
      type = known_.GetType(KnownDecl::kArray, {type});
    result_.locals[locals[i]->id] = {.type = type->Has(kHasError) ? nullptr : type,
                                     .flags = parameter.flags,
                                     .may_unwrap = parameter.type_repr != nullptr &&
                                                   IsImplicitlyUnwrapped(*parameter.type_repr)};
  }
}

void StatementChecker::CheckNestedFunction(const Closure& nested) {
  const Decl& outer_context = solver_.context();
  solver_.SetContext(*nested.context);
  const Function& function = sema_.functions.GetFunction(*nested.decl);
  absl::InlinedVector<const Local*, 4> locals;
  for (const ClosureParameter& parameter : nested.parameters) locals.push_back(parameter.local);
  DeclareParameters(function, locals);
  ResultContext context{.type = solver_.relations().Reduce(function.result)};
  ResultContext* outer = std::exchange(return_context_, &context);
  CheckStatement(*nested.body);
  return_context_ = outer;
  solver_.SetContext(outer_context);
}

std::vector<const Expr*> StatementChecker::CheckNestedBody(const Expr& expr, Type result_type) {
  const bool is_closure = expr.Is(ExprKind::kClosure);
  ResultContext*& current = is_closure ? return_context_ : branch_context_;
  ResultContext context{.type = result_type};
  ResultContext* outer = std::exchange(current, &context);
  CheckStatement(is_closure ? *expr.closure->body : *expr.statement);
  current = outer;
  return std::move(context.values);
}

Type StatementChecker::CheckExpr(const Expr& expr, Type expected) {
  solver_.ResetBudget(expr);
  return solver_.Apply(expr, solver_.Solve(expr, expected));
}

void StatementChecker::CheckBlock(const Stmt& block) {
  for (const Stmt* statement : block.statements) CheckStatement(*statement);
  // A nested function may capture a variable that is declared after it.
  for (const Stmt* statement : block.statements) {
    if (statement->Is(StmtKind::kFunction) && statement->local->kind == LocalKind::kFunction) {
      CheckNestedFunction(*statement->local->closure);
    }
  }
}

void StatementChecker::CheckStatement(const Stmt& first) {
  // An `else if` chain is a loop, not a recursion.
  for (const Stmt* next = &first; next != nullptr; next = next->else_body) {
    const Stmt& statement = *next;
    CheckConditions(statement.Is(StmtKind::kFor) ? List<Condition>() : statement.conditions);
    switch (statement.kind) {
      case StmtKind::kBlock:
        CheckBlock(statement);
        break;
      case StmtKind::kExpr:
      case StmtKind::kYield:
        if (statement.expr != nullptr) CheckExpr(*statement.expr, nullptr);
        break;
      case StmtKind::kThrow:
        CheckExpr(*statement.expr, sema_.GetAnyErrorType());
        break;
      case StmtKind::kBinding:
        CheckBinding(statement);
        break;
      case StmtKind::kFunction:
        if (statement.local->kind == LocalKind::kComputed) {
          if (statement.expr != nullptr) CheckExpr(*statement.expr, nullptr);
          result_.locals[statement.local->id].unknown_reason = sema_.types.MakeUnknown(absl::StrCat(
              "derivcheck does not type the local computed, lazy or wrapped variable '",
              statement.local->name, "'"));
        }
        break;
      case StmtKind::kReturn:
        CheckResult(statement, *return_context_);
        break;
      case StmtKind::kThen:
        CheckResult(statement, *branch_context_);
        break;
      case StmtKind::kFor:
        CheckFor(statement);
        break;
      case StmtKind::kSwitch: {
        const Type subject = CheckExpr(*statement.expr, nullptr);
        CheckClauses(statement.clauses, subject, result_[*statement.expr].unknown_reason);
        break;
      }
      default:
        break;
    }
    if (statement.body != nullptr) CheckStatement(*statement.body);
    if (statement.Is(StmtKind::kRepeat))
      CheckExpr(*statement.expr, known_.GetType(KnownDecl::kBool));
    if (statement.Is(StmtKind::kDo))
      CheckClauses(statement.clauses, sema_.GetAnyErrorType(), nullptr);
  }
}

void StatementChecker::CheckResult(const Stmt& statement, ResultContext& context) {
  const Expr* value = statement.expr;
  if (value != nullptr) {
    solver_.ResetBudget(*value);
    const bool is_implicit = statement.is_implicit || statement.Is(StmtKind::kThen);
    const Type type = solver_.Apply(*value, solver_.SolveResult(*value, context.type, is_implicit));
    if (type == sema_.GetNeverType()) return;
  }
  if (context.type == nullptr) context.values.push_back(value);
}

void StatementChecker::CheckInitialization(const Pattern& pattern, const Expr& value) {
  const Type annotated = FindAnnotatedType(pattern, &value);
  const Type type = CheckExpr(value, annotated);
  CheckPattern(pattern, annotated != nullptr ? annotated : type, result_[value].unknown_reason);
}

void StatementChecker::CheckBinding(const Stmt& binding) {
  const Pattern& pattern = *binding.pattern;
  if (binding.expr != nullptr) return CheckInitialization(pattern, *binding.expr);
  CheckPattern(pattern, FindAnnotatedType(pattern, nullptr), nullptr);
  const Pattern& bound = pattern.Is(PatternKind::kTyped) ? *pattern.base : pattern;
  if (bound.local != nullptr) solver_.AllowAssignment(*bound.local);
  for (const PatternElement& element : bound.elements) {
    if (element.pattern->local != nullptr) solver_.AllowAssignment(*element.pattern->local);
  }
}

void StatementChecker::CheckConditions(List<Condition> conditions) {
  for (const Condition& condition : conditions) {
    if (condition.pattern != nullptr) {
      CheckInitialization(*condition.pattern, *condition.expr);
    } else if (condition.expr != nullptr) {
      CheckExpr(*condition.expr, known_.GetType(KnownDecl::kBool));
    }
  }
}

void StatementChecker::CheckFor(const Stmt& loop) {
  const Expr& sequence = *loop.expr;
  // `for x: Float in [1, 2]`
  const Type annotated =
      sequence.Is(ExprKind::kArrayLiteral) ? FindAnnotatedType(*loop.pattern, nullptr) : nullptr;
  const Type type = CheckExpr(
      sequence, annotated == nullptr ? nullptr : known_.GetType(KnownDecl::kArray, {annotated}));
  const Type element =
      type == nullptr ? nullptr : solver_.relations().FindMemberType(type, "Element");
  CheckPattern(*loop.pattern, element, result_[sequence].unknown_reason);
  CheckConditions(loop.conditions);
}

void StatementChecker::CheckClauses(List<CaseClause> clauses, Type subject,
                                    const Unknown* unknown_reason) {
  for (const CaseClause& clause : clauses) {
    for (const CaseItem& item : clause.items) {
      CheckPattern(*item.pattern, subject, unknown_reason);
      if (item.where_clause != nullptr) {
        CheckExpr(*item.where_clause, known_.GetType(KnownDecl::kBool));
      }
    }
    CheckStatement(*clause.body);
  }
}

}  // namespace derivcheck

#include <algorithm>
#include <ranges>
#include <string_view>
#include <utility>
#include <vector>

#include "typecheck/lower/body_lowering.h"

namespace derivcheck {

using ir::Opcode;

namespace {

Span GetKeywordSpan(const Stmt& stmt, std::string_view keyword) {
  return {stmt.span.begin, stmt.span.begin + static_cast<uint32_t>(keyword.size())};
}

}  // namespace

void BodyLowering::LowerStmt(const Stmt& stmt) {
  const ir::Origin origin = {stmt.span, stmt.span};
  switch (stmt.kind) {
    case StmtKind::kError:
      return LowerOpaqueStmt(stmt);
    case StmtKind::kBlock:
      return LowerBlock(stmt);
    case StmtKind::kExpr:
      LowerExpr(*stmt.expr);
      return;
    case StmtKind::kBinding:
      if (stmt.expr == nullptr) return AllocateBindings(*stmt.pattern);
      return LowerPattern(*stmt.pattern, LowerValue(*stmt.expr), {});
    case StmtKind::kFunction:
      if (stmt.local->kind == LocalKind::kFunction) GetNestedFunction(*stmt.local);
      if (stmt.expr != nullptr) LowerExpr(*stmt.expr);
      return;
    case StmtKind::kReturn:
    case StmtKind::kYield:
      return LowerReturn(stmt.expr, stmt.span);
    case StmtKind::kThen: {
      const ValueId value = LowerValue(*stmt.expr);
      if (statement_join_ != nullptr) JumpToJoin(*statement_join_, value);
      return;
    }
    case StmtKind::kThrow:
      LowerValue(*stmt.expr);
      if (error_handler_.target.block != ir::kNone) return JumpTo(error_handler_.target);
      return builder_.Exit(Opcode::kThrow, origin);
    case StmtKind::kBreak:
    case StmtKind::kContinue:
    case StmtKind::kFallthrough:
      return LowerJump(stmt);
    case StmtKind::kDefer:
      defers_.push_back(
          DeclareProcedure(ir::ProcedureKind::kDefer, stmt.span,
                           {.block = stmt.body, .captures = FindFreeLocals(types_, *stmt.body)}));
      unit_.procedures.back().anchor = GetKeywordSpan(stmt, "defer");
      return;
    case StmtKind::kIf:
      return LowerIf(stmt);
    case StmtKind::kGuard:
      return LowerGuard(stmt);
    case StmtKind::kWhile:
    case StmtKind::kRepeat:
    case StmtKind::kFor:
      return LowerLoop(stmt);
    case StmtKind::kSwitch:
      return LowerSwitch(stmt);
    case StmtKind::kDo:
      return LowerDo(stmt);
  }
}

// Stands for a whole body that did not parse.
void BodyLowering::LowerOpaqueStmt(const Stmt& stmt) {
  const ir::Origin origin = {body_.block->span, stmt.span};
  builder_.Exit(Opcode::kReturn, origin,
                {EmitOpaqueOverAllLocals(sema_.types.MakeUnknown(stmt.label), origin)});
}

void BodyLowering::LowerBlock(const Stmt& block) {
  const size_t defer_count = defers_.size();
  for (const Stmt* stmt : block.statements) {
    if (builder_.is_reachable() || stmt->Is(StmtKind::kFunction)) LowerStmt(*stmt);
  }
  EmitDefers(defer_count);
  defers_.resize(defer_count);
}

void BodyLowering::EmitDefers(size_t remaining_count) {
  for (size_t i = defers_.size(); i-- > remaining_count && builder_.is_reachable();) {
    const ir::Procedure& body = unit_.procedures[defers_[i]];
    EmitCall({.kind = ir::CalleeKind::kInline, .procedure = defers_[i]}, {body.span, body.anchor},
             {}, sema_.types.GetVoidType());
  }
}

void BodyLowering::JumpTo(JumpTarget target) {
  EmitDefers(target.defer_count);
  builder_.Jump(target.block);
}

// A `yield` counts as the return of the yielded value.
void BodyLowering::LowerReturn(const Expr* expr, Span span) {
  const ir::Origin origin = {span, span};
  const Type result_type = pending_[current_].result_type;
  ValueId value = expr != nullptr ? LowerValue(*expr) : ir::kNone;
  if (expr == nullptr && current_ == 0 && is_initializer_) {
    value = EmitLoad(GetLocal(*body_.self, origin), origin);
    if (body_.owner->Has(Modifier::kFailable) && GetType(value) != nullptr)
      value = Convert(value, sema_.types.MakeNominal(optional_decl_, {GetType(value)}), origin);
  }
  ValueList results;
  if (value != ir::kNone && result_type != nullptr && result_type->Is(TypeKind::kTuple)) {
    for (uint32_t i = 0; i < result_type->args.size(); ++i)
      results.push_back(EmitElement(value, i, origin));
  } else if (value != ir::kNone) {
    results.push_back(value);
  }
  EmitDefers(0);
  builder_.Exit(Opcode::kReturn, origin, results);
}

void BodyLowering::LowerJump(const Stmt& stmt) {
  JumpTarget target = fallthrough_target_;
  if (!stmt.Is(StmtKind::kFallthrough)) {
    const auto scopes = std::views::reverse(break_scopes_);
    const auto scope = std::ranges::find(scopes, stmt.target, &BreakScope::stmt);
    target = scope == scopes.end()       ? JumpTarget()
             : stmt.Is(StmtKind::kBreak) ? scope->break_target
                                         : scope->continue_target;
  }
  if (target.block != ir::kNone) JumpTo(target);
}

void BodyLowering::LowerConditions(List<Condition> conditions, BlockId failure,
                                   uint8_t branch_flags) {
  for (const Condition& condition : conditions) {
    if (condition.expr == nullptr) {
      builder_.Branch(failure, {});
      continue;
    }
    const ValueId value = LowerValue(*condition.expr);
    if (condition.pattern == nullptr) {
      builder_.Branch(failure, GetOrigin(*condition.expr), {value}, branch_flags);
    } else {
      LowerPattern(*condition.pattern, value, {.failure = failure});
    }
  }
}

void BodyLowering::LowerIf(const Stmt& stmt) {
  const JumpTarget exit = CreateTarget();
  break_scopes_.push_back({&stmt, exit, {}});
  const Stmt* branch = &stmt;
  for (; branch != nullptr && branch->Is(StmtKind::kIf); branch = branch->else_body) {
    const BlockId else_block = builder_.CreateBlock();
    LowerConditions(branch->conditions, else_block);
    LowerStmt(*branch->body);
    builder_.Jump(exit.block);
    builder_.EnterBlock(else_block);
  }
  if (branch != nullptr) LowerStmt(*branch);
  break_scopes_.pop_back();
  builder_.EnterBlock(exit.block);
}

void BodyLowering::LowerGuard(const Stmt& stmt) {
  const BlockId else_block = builder_.CreateBlock();
  const BlockId continuation = builder_.CreateBlock();
  LowerConditions(stmt.conditions, else_block);
  builder_.Jump(continuation);
  builder_.EnterBlock(else_block);
  LowerStmt(*stmt.else_body);
  builder_.Exit(Opcode::kUnreachable, {});
  builder_.EnterBlock(continuation);
}

void BodyLowering::LowerLoop(const Stmt& stmt) {
  ValueId iterator = ir::kNone;
  const ir::Origin origin = {stmt.Is(StmtKind::kFor) ? stmt.expr->span : stmt.span,
                             GetKeywordSpan(stmt, "for")};
  if (stmt.Is(StmtKind::kFor)) {
    const ValueId sequence = LowerValue(*stmt.expr);
    const Pattern& pattern = *stmt.pattern;
    const uint32_t loop = builder_.AddLoop(
        {.pattern = pattern.span,
         .body_begin = stmt.body->span.begin,
         .has_simple_pattern = pattern.Is(PatternKind::kBinding) && stmt.conditions.empty() &&
                               pattern.local->kind == LocalKind::kLet});
    builder_.Append(Opcode::kIterate, origin, {sequence}).index = loop;
    iterator = builder_.AddResult(nullptr);
  }
  const JumpTarget header = CreateTarget();
  const JumpTarget exit = CreateTarget();
  const JumpTarget latch = stmt.Is(StmtKind::kRepeat) ? CreateTarget() : header;
  builder_.EnterBlock(header.block);
  if (stmt.Is(StmtKind::kFor)) {
    builder_.Branch(exit.block, origin, {}, ir::kLoopCondition);
    const ValueId element = Emit(Opcode::kNext, origin, types_[*stmt.pattern].type, {iterator});
    LowerPattern(*stmt.pattern, element, {.failure = header.block});
    LowerConditions(stmt.conditions, header.block);
  } else if (stmt.Is(StmtKind::kWhile)) {
    LowerConditions(stmt.conditions, exit.block, ir::kLoopCondition);
  }
  break_scopes_.push_back({&stmt, exit, latch});
  LowerStmt(*stmt.body);
  break_scopes_.pop_back();
  if (stmt.Is(StmtKind::kRepeat)) {
    builder_.EnterBlock(latch.block);
    builder_.Branch(exit.block, GetOrigin(*stmt.expr), {LowerValue(*stmt.expr)});
  }
  builder_.Jump(header.block);
  builder_.EnterBlock(exit.block);
}

// Ends in the block that is reached if no clause matches.
void BodyLowering::LowerClauses(const Stmt& stmt, ValueId subject, BlockId exit) {
  const JumpTarget outer_fallthrough = fallthrough_target_;
  const Span keyword = stmt.Is(StmtKind::kSwitch) ? GetKeywordSpan(stmt, "switch") : Span();
  JumpTarget body = CreateTarget();
  for (const CaseClause& clause : stmt.clauses) {
    BlockId next_test = ir::kNone;
    for (const CaseItem& item : clause.items) {
      if (next_test != ir::kNone) builder_.EnterBlock(next_test);
      next_test = builder_.CreateBlock();
      if (clause.items.size() > 1) AllocateBindings(*item.pattern);
      LowerPattern(*item.pattern, subject, {.failure = next_test, .switch_keyword = keyword});
      if (item.where_clause != nullptr)
        builder_.Branch(next_test, GetOrigin(*item.where_clause), {LowerValue(*item.where_clause)});
      builder_.Jump(body.block);
    }
    builder_.EnterBlock(body.block);
    body = CreateTarget();
    if (&clause != &stmt.clauses.back()) fallthrough_target_ = body;
    LowerStmt(*clause.body);
    fallthrough_target_ = outer_fallthrough;
    builder_.Jump(exit);
    if (next_test != ir::kNone) builder_.EnterBlock(next_test);
  }
}

void BodyLowering::LowerSwitch(const Stmt& stmt) {
  ValueId subject = LowerValue(*stmt.expr);
  // swiftc matches a tuple as one value, so its elements share their activity.
  if (!builder_.FindTupleElements(subject).empty())
    subject = Emit(Opcode::kBind, GetOrigin(*stmt.expr), GetType(subject), {subject});
  const JumpTarget exit = CreateTarget();
  break_scopes_.push_back({&stmt, exit, {}});
  LowerClauses(stmt, subject, exit.block);
  break_scopes_.pop_back();
  builder_.Exit(Opcode::kUnreachable, {});
  builder_.EnterBlock(exit.block);
}

void BodyLowering::LowerDo(const Stmt& stmt) {
  const ir::Origin origin = {stmt.span, GetKeywordSpan(stmt, "do")};
  const JumpTarget exit = CreateTarget();
  break_scopes_.push_back({&stmt, exit, {}});
  if (stmt.clauses.empty()) {
    LowerStmt(*stmt.body);
  } else {
    const JumpTarget handler = CreateTarget();
    const ErrorHandler outer = std::exchange(error_handler_, {handler, ir::kInDoCatch});
    builder_.Branch(handler.block, origin);  // An untyped expression may throw too.
    LowerStmt(*stmt.body);
    error_handler_ = outer;
    builder_.Jump(exit.block);
    builder_.EnterBlock(handler.block);
    LowerClauses(stmt, Emit(Opcode::kConstant, origin, sema_.GetAnyErrorType()), exit.block);
    builder_.Exit(Opcode::kThrow, origin);
  }
  break_scopes_.pop_back();
  builder_.EnterBlock(exit.block);
}

}  // namespace derivcheck

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/limits.h"
#include "project/manifest/interpreter.h"

namespace derivcheck::manifest {
namespace {

using Kind = Value::Kind;

// Three-valued `&&`.
Value Conjoin(const Value& left, const Value& right) {
  return ToBool(left) == true || ToBool(right) == false ? right : left;
}

}  // namespace

Interpreter::Interpreter(const ParsedFile& file, const ManifestHost& host)
    : file_(file), host_(host), declarations_(file), operators_(std::vector{&file}) {}

Value Interpreter::EvaluatePackage() {
  const Span first_line = file_.source->GetLineSpan(1);
  const Body& script = ParseScript(file_, {operators_, local_decls_, syntax_arena_});
  if (script.error != nullptr) {
    parse_failure_ = script.error->label;
    return MakeUnknown(script.error->span);
  }
  frame_ = &NewFrame(nullptr, {});
  for (const Stmt* statement : script.block->statements) {
    if (Execute(statement) != Flow::kNext) return MakeUnknown(statement->span);
  }
  const auto package = globals_.find("package");
  return package == globals_.end() ? MakeUnknown(first_line) : package->second->value;
}

std::optional<Span> Interpreter::FindUnknownWrite(Name name) const {
  const auto found = unknown_writes_.find(name);
  return found == unknown_writes_.end() ? std::nullopt : std::optional(found->second);
}

Interpreter::StepGuard::StepGuard(Interpreter& interpreter) : interpreter_(interpreter) {
  interpreter.heap_.ConsumeSteps(1);
  if (++interpreter.depth_ > kMaxManifestDepth) interpreter.heap_.Exhaust();
}

Interpreter::Flow Interpreter::Execute(const Stmt* statement) {
  if (statement == nullptr) return Flow::kNext;
  const StepGuard guard(*this);
  if (heap_.is_exhausted()) return Flow::kTrap;
  Flow flow = Flow::kNext;
  switch (statement->kind) {
    case StmtKind::kBlock:
      flow = ExecuteBlock(*statement);
      break;
    case StmtKind::kExpr: {
      const Expr* expr = statement->expr;
      while (expr->Is(ExprKind::kOptionalChain) || expr->Is(ExprKind::kTry)) expr = expr->base;
      const Expr* outer = std::exchange(discarded_expr_, expr);
      Evaluate(*expr);
      discarded_expr_ = outer;
      break;
    }
    case StmtKind::kBinding:
    case StmtKind::kFunction:
      flow = ExecuteBinding(*statement);
      break;
    case StmtKind::kReturn:
    case StmtKind::kThen: {
      const Value result =
          statement->expr == nullptr ? MakeNil() : Evaluate(*statement->expr, frame_->result_hint);
      if (call_flow_ == Flow::kTrap) break;
      frame_->result = heap_.Merge(frame_->result, result, branch_.origin);
      if (statement->Is(StmtKind::kThen)) break;
      [[fallthrough]];
    }
    case StmtKind::kBreak:
    case StmtKind::kContinue:
      jump_ = statement;
      return Flow::kJump;
    case StmtKind::kFallthrough:
      return Flow::kFallthrough;
    case StmtKind::kDefer:
      break;
    case StmtKind::kError:
    case StmtKind::kThrow:
    case StmtKind::kYield:
      return Flow::kTrap;
    default:
      flow = ExecuteBreakable(*statement);
  }
  return heap_.is_exhausted() ? Flow::kTrap
                              : std::max(flow, std::exchange(call_flow_, Flow::kNext));
}

Interpreter::Flow Interpreter::ExecuteBreakable(const Stmt& statement) {
  const Branch entry_branch = branch_;
  const auto execute_body = [&] { return Execute(statement.body); };
  const auto execute_else = [&] { return Execute(statement.else_body); };
  Flow flow = Flow::kNext;
  switch (statement.kind) {
    case StmtKind::kIf:
    case StmtKind::kGuard:
      flow = ExecuteBranches(EvaluateConditions(statement.conditions), execute_body, execute_else);
      break;
    case StmtKind::kFor:
      flow = ExecuteFor(statement);
      break;
    case StmtKind::kSwitch:
      flow = ExecuteSwitch(statement, Evaluate(*statement.expr), 0);
      break;
    case StmtKind::kDo:
      // Any call that the interpreter does not model may throw.
      flow = ExecuteBranches(
          statement.clauses.empty() ? MakeBool(true) : MakeUnknown(statement.span), execute_body,
          [&] {
            for (const CaseClause& clause : statement.clauses) {
              ExecuteConditionally(clause.span, [&] { return Execute(clause.body); });
            }
            return Flow::kNext;
          });
      break;
    default:
      flow = ExecuteWhile(statement);
  }
  if (std::erase(frame_->possible_exits, &statement) > 0 && frame_->possible_exits.empty()) {
    branch_ = entry_branch;
  }
  const bool ends_here =
      flow == Flow::kJump && !jump_->Is(StmtKind::kReturn) && jump_->target == &statement;
  return ends_here ? Flow::kNext : flow;
}

Interpreter::Flow Interpreter::ExecuteBlock(const Stmt& block) {
  Flow flow = Flow::kNext;
  size_t executed_count = 0;
  while (flow == Flow::kNext && executed_count < block.statements.size()) {
    flow = Execute(block.statements[executed_count++]);
  }
  const Stmt* jump = jump_;
  for (const Stmt* statement : std::views::reverse(block.statements.first(executed_count))) {
    if (statement->Is(StmtKind::kDefer)) Execute(statement->body);
  }
  jump_ = jump;
  return flow;
}

Interpreter::Flow Interpreter::ExecuteBinding(const Stmt& binding) {
  // A nested function is called through its Local, and a computed variable through its Decl.
  if (binding.pattern == nullptr || (binding.Is(StmtKind::kFunction) && binding.expr == nullptr)) {
    return Flow::kNext;
  }
  const Name hint = GetTypeHint(binding.pattern->type);
  MatchPattern(*binding.pattern, binding.expr != nullptr ? Evaluate(*binding.expr, hint)
                                                         : Value{.kind = Kind::kUninitialized});
  return Flow::kNext;
}

// Returns Flow::kNext if the loop goes on.
Interpreter::Flow Interpreter::ExecuteLoopBody(const Stmt& loop) {
  const Flow flow = Execute(loop.body);
  const bool continues =
      flow == Flow::kJump && jump_->Is(StmtKind::kContinue) && jump_->target == &loop;
  return continues ? Flow::kNext : flow;
}

Interpreter::Flow Interpreter::ExecuteFor(const Stmt& loop) {
  const Value sequence = Evaluate(*loop.expr);
  std::vector<Value> elements = heap_.CopyElements(sequence);
  if (!sequence.IsCollection()) {
    // The second iteration reads what the first has made unknown.
    elements.assign(2, {.is_conditional = true, .origin = loop.expr->span});
  }
  const auto skip = [] { return Flow::kNext; };
  for (Value& element : elements) {
    const Value is_present =
        std::exchange(element.is_conditional, false) ? MakeUnknown(element.origin) : MakeBool(true);
    Value runs = Conjoin(is_present, MatchPattern(*loop.pattern, element, GetTypeName(sequence)));
    if (ToBool(runs) != false) runs = Conjoin(runs, EvaluateConditions(loop.conditions));
    const Flow flow = ExecuteBranches(runs, [&] { return ExecuteLoopBody(loop); }, skip);
    if (flow != Flow::kNext) return flow;
  }
  return Flow::kNext;
}

Interpreter::Flow Interpreter::ExecuteWhile(const Stmt& loop) {
  const bool is_repeat = loop.Is(StmtKind::kRepeat);
  Flow flow = is_repeat ? ExecuteLoopBody(loop) : Flow::kNext;
  for (int unknown_count = 0; flow == Flow::kNext && unknown_count < 2;) {
    const Value condition = is_repeat ? Evaluate(*loop.expr) : EvaluateConditions(loop.conditions);
    if (ToBool(condition) == false) break;
    flow = ExecuteBranches(
        condition, [&] { return ExecuteLoopBody(loop); }, [] { return Flow::kNext; });
    if (!ToBool(condition) || !frame_->possible_exits.empty()) ++unknown_count;
  }
  return flow;
}

Interpreter::Flow Interpreter::ExecuteSwitch(const Stmt& statement, const Value& subject,
                                             size_t first_clause) {
  const StepGuard guard(*this);
  const List<CaseClause> clauses = statement.clauses;
  for (size_t index = first_clause; index < clauses.size() && !heap_.is_exhausted(); ++index) {
    Value matches = MakeBool(false);
    for (const CaseItem& item : clauses[index].items) {
      Value item_matches = MatchPattern(*item.pattern, subject, GetTypeName(subject));
      if (item.where_clause != nullptr && ToBool(item_matches) != false) {
        item_matches = Conjoin(item_matches, Evaluate(*item.where_clause));
      }
      if (ToBool(item_matches) != false) matches = item_matches;
      if (ToBool(matches) == true) break;
    }
    if (ToBool(matches) == false) continue;
    const auto execute_clause = [&] {
      Flow flow = Flow::kFallthrough;
      for (size_t next = index; flow == Flow::kFallthrough && next < clauses.size(); ++next) {
        flow = Execute(clauses[next].body);
      }
      return flow;
    };
    return ExecuteBranches(matches, execute_clause,
                           [&] { return ExecuteSwitch(statement, subject, index + 1); });
  }
  return Flow::kNext;
}

Interpreter::Flow Interpreter::ExecuteBranches(const Value& condition,
                                               absl::FunctionRef<Flow()> if_true,
                                               absl::FunctionRef<Flow()> if_false) {
  if (const std::optional<bool> holds = ToBool(condition)) return *holds ? if_true() : if_false();
  ExecuteConditionally(condition.origin, if_true);
  return ExecuteConditionally(condition.origin, if_false);
}

// A trap in the branch is ignored: the manifest of a package that builds does not reach it.
Interpreter::Flow Interpreter::ExecuteConditionally(Span origin,
                                                    absl::FunctionRef<Flow()> execute) {
  const Branch outer = std::exchange(branch_, {++branch_count_, origin});
  std::vector<const Stmt*>& exits = frame_->possible_exits;
  if (execute() == Flow::kJump) {
    const Stmt* target = jump_->Is(StmtKind::kReturn) ? nullptr : jump_->target;
    if (std::ranges::count(exits, target) == 0) exits.push_back(target);
  }
  call_flow_ = Flow::kNext;
  // After a possible jump, the code up to its target is conditional too.
  branch_ = exits.empty() ? outer : Branch{++branch_count_, origin};
  return heap_.is_exhausted() ? Flow::kTrap : Flow::kNext;
}

Value Interpreter::EvaluateConditions(List<Condition> conditions) {
  Value all = MakeBool(true);
  for (const Condition& condition : conditions) {
    heap_.ConsumeSteps(1);
    if (condition.expr == nullptr) continue;
    Value value = Evaluate(*condition.expr);
    if (condition.pattern != nullptr) value = MatchPattern(*condition.pattern, value);
    all = Conjoin(all, value);
    if (ToBool(all) == false) break;
  }
  return all;
}

Value Interpreter::MatchPattern(const Pattern& pattern, const Value& value, Name hint) {
  const StepGuard guard(*this);
  const Value unknown = MakeUnknown(value.Is(Kind::kUnknown) ? value.origin : pattern.span);
  if (heap_.is_exhausted()) return unknown;
  switch (pattern.kind) {
    case PatternKind::kWildcard:
      return MakeBool(true);
    case PatternKind::kBinding:
      DeclareVariable(*pattern.local, value, hint);
      return MakeBool(true);
    case PatternKind::kTyped: {
      const bool defaults_to_nil =
          value.Is(Kind::kUninitialized) && pattern.type->kind == TypeReprKind::kOptional &&
          pattern.base->Is(PatternKind::kBinding) && pattern.base->local->kind == LocalKind::kVar;
      return MatchPattern(*pattern.base, defaults_to_nil ? MakeNil() : value,
                          GetTypeHint(pattern.type));
    }
    case PatternKind::kOptional:
      if (value.Is(Kind::kNil)) return MakeBool(false);
      return Conjoin(value.Is(Kind::kUnknown) ? unknown : MakeBool(true),
                     MatchPattern(*pattern.base, value, hint));
    case PatternKind::kTuple:
    case PatternKind::kEnumCase:
      return MatchElements(pattern, value);
    case PatternKind::kCast:
      if (pattern.base != nullptr) MatchPattern(*pattern.base, value);
      return unknown;
    case PatternKind::kBool:
      return ApplyOperator("==", value, MakeBool(pattern.name == "true"), pattern.span);
    case PatternKind::kExpr:
      return ApplyOperator("==", value, Evaluate(*pattern.expr, hint), pattern.span);
  }
  return unknown;
}

Value Interpreter::MatchElements(const Pattern& pattern, const Value& value) {
  const Value unknown = MakeUnknown(value.Is(Kind::kUnknown) ? value.origin : pattern.span);
  std::vector<Value> elements(pattern.elements.size(), unknown);
  Value matches = unknown;
  const bool is_optional_case = pattern.name == "some" || pattern.name == "none";
  if (value.Is(Kind::kNil)) return MakeBool(pattern.name == "none");
  if (is_optional_case && !value.Is(Kind::kUnknown) && value.text != pattern.name) {
    matches = MakeBool(pattern.name == "some");
    std::ranges::fill(elements, value);
  } else if (value.Is(Kind::kRecord)) {
    // The cases of PackageDescription's enums are named differently from its factories.
    const bool is_factory_result = !value.text.empty() && !value.object->elements.empty() &&
                                   declarations_.FindNominal(GetTypeName(value)) == nullptr;
    if (!is_factory_result) matches = MakeBool(value.text == pattern.name);
    if (!is_factory_result && value.object->elements.size() == elements.size()) {
      elements = value.object->elements;
    }
  }
  for (size_t i = 0; i < elements.size(); ++i) {
    matches = Conjoin(matches, MatchPattern(*pattern.elements[i].pattern, elements[i]));
  }
  return matches;
}

Variable& Interpreter::DeclareVariable(const Local& local, const Value& value, Name hint) {
  heap_.ConsumeSteps(1);
  Variable& variable = frame_->variables[&local];
  variable = {value, branch_.id, hint.empty() ? GetTypeName(value) : hint};
  const auto is_this_variable = [&local](const Decl* decl) {
    return decl->name_span == local.span;
  };
  if (frame_ == &frames_.front() &&
      std::ranges::any_of(declarations_.FindGlobals(local.name), is_this_variable)) {
    globals_[local.name] = &variable;
  }
  return variable;
}

Variable* Interpreter::FindVariable(const Expr& name) {
  if (name.local == nullptr) {
    const auto global = globals_.find(name.text);
    return global == globals_.end() ? nullptr : global->second;
  }
  for (Frame* frame = frame_; frame != nullptr; frame = frame->parent) {
    const auto found = frame->variables.find(name.local);
    if (found != frame->variables.end()) return &found->second;
  }
  return nullptr;
}

Value Interpreter::MergeWrite(const Value& old_value, const Value& new_value,
                              uint32_t declaring_branch_id) {
  const bool is_certain = branch_.id == 0 || branch_.id == declaring_branch_id;
  return is_certain ? new_value : heap_.Merge(old_value, new_value, branch_.origin);
}

}  // namespace derivcheck::manifest

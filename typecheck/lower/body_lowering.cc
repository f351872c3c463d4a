#include "typecheck/lower/body_lowering.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "ast/walker.h"
#include "base/limits.h"

namespace derivcheck {

using ir::Opcode;
using ir::ProcedureKind;

namespace {

// Whether the untyped `root` has a part that may be converted to a `@differentiable` function type.
bool MayHoldFunction(const InferenceResult& types, const Expr& root) {
  const auto may_be_function = [&](const Expr* expr) {
    while (expr != nullptr && (expr->Is(ExprKind::kParen) || expr->Is(ExprKind::kCoerce)))
      expr = expr->base;
    if (expr == nullptr) return false;
    if (!expr->Is(ExprKind::kName))
      return expr->Is(ExprKind::kMember) || expr->Is(ExprKind::kImplicitMember);
    if (expr->local == nullptr || expr->local->kind == LocalKind::kFunction) return true;
    const Type type = types[*expr->local].type;
    return type != nullptr && type->Is(TypeKind::kFunction);
  };
  bool may_hold_function = may_be_function(&root);
  Walk(
      root,
      [&](const Expr& expr) {
        may_hold_function |= expr.Is(ExprKind::kClosure) ||
                             std::ranges::any_of(expr.arguments, may_be_function, &Argument::value);
        return !may_hold_function;
      },
      [](const Stmt&) { return true; });
  return may_hold_function;
}

}  // namespace

BodyLowering::BodyLowering(Sema& sema, MemberSemanticsCache& members, ir::Builder& builder,
                           const InferenceResult& types, ir::Unit& unit)
    : sema_(sema),
      members_(members),
      builder_(builder),
      types_(types),
      body_(*types.body),
      unit_(unit),
      optional_decl_(sema.GetStdlibDecl("Optional")),
      is_initializer_(body_.kind == Body::Kind::kFunction && body_.owner->Is(DeclKind::kInit) &&
                      body_.self != nullptr),
      slots_(body_.locals.size()) {}

void BodyLowering::Run() {
  const Span span = body_.block->span;
  const size_t max_size =
      std::min(kMaxIrSize, kMinIrSize + kIrSizePerByte * (span.end - span.begin));
  const bool has_too_many_functions = std::cmp_greater(
      std::ranges::count(body_.locals, LocalKind::kFunction, &Local::kind), kMaxNestedFunctions);
  if (!has_too_many_functions && TryLowerBody(*body_.block, max_size)) return;
  const std::string reason =
      has_too_many_functions
          ? absl::StrCat("it exceeds the limit of ", kMaxNestedFunctions, " nested functions")
          : absl::StrCat("its IR exceeds the limit of ", max_size, " instructions and operands");
  TryLowerBody({.kind = StmtKind::kError, .span = {span.begin, span.begin + 1}, .label = reason},
               std::numeric_limits<ptrdiff_t>::max());
}

bool BodyLowering::TryLowerBody(const Stmt& block, size_t max_size) {
  const Decl& owner = *body_.owner;
  unit_ = {.file = owner.file};
  pending_.clear();
  std::ranges::fill(slots_, Slot());
  builder_.SetSizeLimit(max_size);
  ir::Procedure procedure{.decl = &owner, .span = body_.block->span, .anchor = owner.name_span};
  if (body_.kind != Body::Kind::kFunction) procedure.anchor = procedure.span;
  if (owner.Is(DeclKind::kAccessor) && owner.Has(DeclFlag::kImplicit))
    procedure.anchor = owner.parent->name_span;
  unit_.procedures.push_back(procedure);
  pending_.push_back({.block = &block, .result_type = types_.result_type});
  for (ir::ProcedureId id = 0; id < pending_.size(); ++id) {
    LowerProcedure(id);
    if (builder_.exceeds_size_limit()) return false;
  }
  return true;
}

ir::ProcedureId BodyLowering::DeclareProcedure(ProcedureKind kind, Span span,
                                               PendingProcedure pending) {
  unit_.procedures.push_back({.kind = kind,
                              .parent = current_,
                              .decl = unit_.procedures[current_].decl,
                              .span = span,
                              .anchor = {span.begin, span.begin + 1}});
  pending_.push_back(std::move(pending));
  return static_cast<ir::ProcedureId>(pending_.size() - 1);
}

ir::ProcedureId BodyLowering::DeclareClosure(const Expr& expr) {
  const Closure& closure = *expr.closure;
  for (const Capture& capture : closure.captures)
    BindLocal(*capture.local, LowerValue(*capture.value));
  const Type type = types_[expr].type;
  const bool has_type = type != nullptr && type->Is(TypeKind::kFunction);
  return DeclareProcedure(ProcedureKind::kClosure, expr.span,
                          {.closure = &closure,
                           .block = closure.body,
                           .result_type = has_type ? type->result() : nullptr,
                           .captures = FindFreeLocals(types_, closure)});
}

ir::ProcedureId BodyLowering::GetNestedFunction(const Local& local) {
  const auto [entry, is_new] = nested_functions_.try_emplace(&local);
  if (!is_new) return entry->second;
  const Closure& closure = *local.closure;
  const Decl& decl = *closure.decl;
  entry->second = DeclareProcedure(ProcedureKind::kNestedFunction, closure.body->span,
                                   {.closure = &closure,
                                    .block = closure.body,
                                    .result_type = sema_.GetDeclEnvironment(decl).Reduce(
                                        sema_.functions.GetFunction(decl).result),
                                    .captures = FindFreeLocals(types_, closure)});
  unit_.procedures.back().decl = &decl;
  unit_.procedures.back().anchor = decl.name_span;
  return entry->second;
}

void BodyLowering::LowerProcedure(ir::ProcedureId id) {
  current_ = id;
  script_globals_.clear();
  builder_.StartProcedure();
  const PendingProcedure& pending = pending_[id];
  DeclareParameters(pending);

  const Span span = unit_.procedures[id].span;
  const Span closing_brace = {std::max(span.end, span.begin + 1) - 1, span.end};
  if (pending.autoclosure != nullptr) {
    LowerReturn(pending.autoclosure, span);
  } else {
    LowerStmt(*pending.block);
    const bool returns_value = pending.result_type != nullptr && !pending.result_type->IsVoid();
    if (returns_value && !(id == 0 && is_initializer_)) {
      builder_.Exit(Opcode::kUnreachable, {closing_brace, closing_brace});
    } else {
      LowerReturn(nullptr, closing_brace);
    }
  }
  builder_.FinishProcedure(unit_.procedures[id], unit_.arena);
}

void BodyLowering::DeclareParameters(const PendingProcedure& pending) {
  uint32_t count = 0;
  const auto declare = [&](const Local& local) {
    SetSlot(local,
            builder_.AddParameter({.type = types_[local].type, .is_address = IsMutable(local)}));
    ++count;
  };
  if (pending.closure != nullptr) {
    for (const ClosureParameter& parameter : pending.closure->parameters) declare(*parameter.local);
  }
  const Local* self = current_ == 0 ? body_.self : nullptr;
  const bool has_self_parameter = self != nullptr && body_.kind == Body::Kind::kFunction &&
                                  sema_.functions.GetFunction(*body_.owner).has_self;
  if (current_ == 0) {
    for (const Local* parameter : body_.parameters) declare(*parameter);
    if (has_self_parameter) declare(*self);
  }
  unit_.procedures[current_].parameter_count = std::exchange(count, 0);
  for (const FreeLocal& capture : pending.captures) declare(*capture.local);
  unit_.procedures[current_].capture_count = count;

  if (self == nullptr || has_self_parameter) return;
  if (is_initializer_) return AllocateLocal(*self);
  SetSlot(*self, Emit(Opcode::kConstant, {}, types_[*self].type));
}

void BodyLowering::AppendCaptures(ir::ProcedureId id, ir::Origin origin, ValueList& operands) {
  for (const FreeLocal& capture : pending_[id].captures) {
    // An opaque copy has unknown activity, so a capture that may not exist causes no error.
    if (capture.uncertain_reason != nullptr) {
      const ValueId copy = EmitOpaque(capture.uncertain_reason, origin, {&capture, 1}, false);
      operands.push_back(IsMutable(*capture.local) ? EmitTemporary(copy, origin) : copy);
      continue;
    }
    const ValueId value = GetLocal(*capture.local, origin);
    operands.push_back(IsMutable(*capture.local) ? value : EmitLoad(value, origin));
  }
}

ir::ValueId BodyLowering::EmitClosure(ir::ProcedureId id, ir::Origin origin, Type type) {
  ValueList captures;
  AppendCaptures(id, origin, captures);
  builder_.Append(Opcode::kClosure, origin, captures).index = id;
  return builder_.AddResult(type);
}

bool BodyLowering::IsMutable(const Local& local) const {
  return local.kind == LocalKind::kVar || (types_[local].flags & kInoutParameter) != 0 ||
         (is_initializer_ && &local == body_.self);
}

void BodyLowering::SetSlot(const Local& local, ValueId value) {
  slots_[local.id] = {current_, value};
  builder_.GetValue(value).name = local.name;
  builder_.GetValue(value).span =
      local.span.empty() ? unit_.procedures[current_].anchor : local.span;
}

ir::ValueId BodyLowering::GetLocal(const Local& local, ir::Origin origin) {
  if (local.kind != LocalKind::kComputed && HasSlot(local)) return slots_[local.id].value;
  return EmitOpaqueOverAllLocals(sema_.types.MakeUnknown(absl::StrCat(
                                     "the declaration of '", local.name, "' is not supported")),
                                 origin);
}

void BodyLowering::AllocateLocal(const Local& local) {
  builder_.Append(Opcode::kAllocate, {local.span, local.span});
  SetSlot(local, builder_.AddResult(types_[local].type, true));
}

void BodyLowering::BindLocal(const Local& local, ValueId value) {
  const ir::Origin origin = {local.span, local.span};
  if (!HasSlot(local)) {
    if (!IsMutable(local))
      return SetSlot(local, Emit(Opcode::kBind, origin, types_[local].type, {value}));
    AllocateLocal(local);
  }
  builder_.Append(Opcode::kStore, origin, {value, slots_[local.id].value});
}

ir::ValueId BodyLowering::Emit(Opcode opcode, ir::Origin origin, Type type, ir::Operands operands) {
  builder_.Append(opcode, origin, operands);
  return builder_.AddResult(type);
}

ir::ValueId BodyLowering::EmitTemporary(ValueId value, ir::Origin origin) {
  if (IsAddress(value)) return value;
  builder_.Append(Opcode::kAllocate, origin);
  const ValueId temporary = builder_.AddResult(GetType(value), true);
  builder_.Append(Opcode::kStore, origin, {value, temporary});
  return temporary;
}

ir::ValueId BodyLowering::EmitLoad(ValueId value, ir::Origin origin) {
  return IsAddress(value) ? Emit(Opcode::kLoad, origin, GetType(value), {value}) : value;
}

// With a null `type`, it unwraps an optional.
ir::ValueId BodyLowering::EmitPayload(ValueId value, ir::Origin origin, Type type, uint16_t flags) {
  if (type == nullptr && IsOptional(GetType(value))) type = GetType(value)->args[0];
  builder_.Append(Opcode::kPayload, origin, {value}).flags = flags;
  return builder_.AddResult(type, IsAddress(value));
}

ir::ValueId BodyLowering::EmitElement(ValueId tuple, uint32_t index, ir::Origin origin) {
  const ir::Operands elements = builder_.FindTupleElements(tuple);
  if (index < elements.size()) return elements[index];
  const Type type = GetType(tuple);
  const bool has_type = type != nullptr && type->Is(TypeKind::kTuple) && index < type->args.size();
  builder_.Append(Opcode::kElement, origin, {tuple}).index = index;
  return builder_.AddResult(has_type ? type->args[index]->GetPlainType() : nullptr,
                            IsAddress(tuple));
}

// swiftc handles a tuple in an expression as a list of elements, each with its own activity. A
// kTuple represents that list, and EmitElement() sees through it.
ir::ValueId BodyLowering::SplitTuple(ValueId value, ir::Origin origin) {
  const Type type = GetType(value);
  if (type == nullptr || !type->Is(TypeKind::kTuple) || type->args.empty() ||
      builder_.exceeds_size_limit() || !builder_.FindTupleElements(value).empty())
    return value;
  ValueList elements;
  for (uint32_t i = 0; i < type->args.size(); ++i)
    elements.push_back(SplitTuple(EmitElement(value, i, origin), origin));
  return Emit(Opcode::kTuple, origin, type, elements);
}

ir::ValueId BodyLowering::EmitOpaque(const Unknown* reason, ir::Origin origin,
                                     List<FreeLocal> locals, bool may_hold_function) {
  ValueList written;
  ValueList read;
  for (const FreeLocal& use : locals) {
    const ValueId value = GetLocal(*use.local, origin);
    const Type type = GetType(value);
    const bool is_writable =
        IsAddress(value) || type == nullptr || type->IsNominal(DeclKind::kClass);
    (use.may_be_written && is_writable ? written : read).push_back(value);
  }
  const auto written_count = static_cast<uint32_t>(written.size());
  written.insert(written.end(), read.begin(), read.end());
  ir::Instruction& instruction = builder_.Append(Opcode::kOpaque, origin, written);
  instruction.flags = may_hold_function ? ir::kMayHoldFunction : 0;
  instruction.index = written_count;
  instruction.unknown_reason = reason;
  return builder_.AddResult(nullptr);
}

ir::ValueId BodyLowering::EmitOpaqueExpr(const Expr& expr, const Unknown* reason) {
  if (reason == nullptr) reason = types_[expr].unknown_reason;
  if (reason == nullptr) reason = sema_.types.MakeUnknown("an expression is not supported");
  return EmitOpaque(reason, {expr.span, expr.span}, FindFreeLocals(types_, expr),
                    MayHoldFunction(types_, expr));
}

ir::ValueId BodyLowering::EmitOpaqueOverAllLocals(const Unknown* reason, ir::Origin origin) {
  std::vector<FreeLocal> locals;
  for (const Local* local : body_.locals) {
    if (HasSlot(*local) && local->kind != LocalKind::kComputed) locals.push_back({local, true});
  }
  return EmitOpaque(reason, origin, locals, true);
}

ir::Origin BodyLowering::GetOrigin(const Expr& expr) {
  const Expr* named = expr.Is(ExprKind::kCall) ? expr.base : &expr;
  switch (named->kind) {
    case ExprKind::kName:
    case ExprKind::kMember:
    case ExprKind::kImplicitMember:
    case ExprKind::kPrefix:
    case ExprKind::kPostfix:
    case ExprKind::kBinary:
      return {expr.span,
              {named->anchor, named->anchor + static_cast<uint32_t>(named->text.size())}};
    case ExprKind::kSubscript:
    case ExprKind::kAssign:
    case ExprKind::kTernary:
    case ExprKind::kForceUnwrap:
    case ExprKind::kBindOptional:
      return {expr.span, {named->anchor, named->anchor + 1}};
    case ExprKind::kForcedCast:
    case ExprKind::kConditionalCast:
      return {expr.span, {named->anchor, named->anchor + 3}};
    case ExprKind::kClosure:
      return {expr.span, {named->span.begin, named->span.begin + 1}};
    default:
      return {expr.span, named->span};
  }
}

}  // namespace derivcheck

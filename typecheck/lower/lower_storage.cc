// Reads and writes of variables, properties and subscripts.

#include <ranges>
#include <utility>

#include "typecheck/lower/body_lowering.h"

namespace derivcheck {

using ir::CalleeKind;
using ir::Opcode;

namespace {

bool IsScriptGlobal(const Decl& variable) {
  const std::string_view path = variable.file->source->path();
  return variable.parent == nullptr && (path == "main.swift" || path.ends_with("/main.swift"));
}

const Decl* FindStorageDecl(const ExprInfo& info) {
  const ConcreteDeclRef* reference = info.reference;
  const bool is_storage = reference != nullptr && reference->kind == ConcreteDeclRef::Kind::kDecl &&
                          reference->decl->IsStorage();
  return is_storage ? reference->decl : nullptr;
}

}  // namespace

bool BodyLowering::IsAccessedDirectly(const Expr& expr, const MemberSemantics& member,
                                      bool is_mutated) const {
  if (!member.is_stored) return false;
  const ConcreteDeclRef& reference = *types_[expr].reference;
  const Expr* self = reference.self;
  const bool is_on_self =
      reference.has_implicit_self ||
      (self != nullptr && self->Is(ExprKind::kName) && self->local == body_.self);
  // A type's own initializers, and a property's own observers, bypass the accessors.
  const Decl* declaring_scope = body_.owner->parent;
  if (is_on_self && current_ == 0 &&
      (is_initializer_ ? declaring_scope == reference.decl->parent
                       : declaring_scope == reference.decl))
    return true;
  return member.dispatch == CalleeKind::kDirect && !member.has_wrapper &&
         !(is_mutated && member.has_observers);
}

ir::ValueId BodyLowering::EmitGlobal(const Decl& variable, ir::Origin origin, Type type) {
  if (variable.Has(Modifier::kLet)) return Emit(Opcode::kConstant, origin, type);
  // swiftc shares one address among the accesses to a variable of main.swift. It calls a function
  // for each access to any other global, so no activity passes from a write to a read.
  const bool is_shared = IsScriptGlobal(variable) && builder_.is_reachable();
  if (const auto found = script_globals_.find(&variable); found != script_globals_.end())
    return found->second;
  ir::Instruction& instruction = builder_.Append(Opcode::kGlobal, origin);
  instruction.decl = &variable;
  instruction.flags = is_shared ? ir::kScriptGlobal : 0;
  const ValueId address = builder_.AddResult(type, true);
  builder_.GetValue(address).name = variable.name;
  if (is_shared) script_globals_.emplace(&variable, address);
  return address;
}

ir::ValueId BodyLowering::ProjectStorage(const Expr& expr, const MemberSemantics& member,
                                         bool is_mutated, Writebacks& writebacks) {
  const ConcreteDeclRef& reference = *types_[expr].reference;
  const ir::Origin origin = GetOrigin(expr);
  const Type type = GetDeclaredType(expr);
  if (!member.function->has_self) return EmitGlobal(*reference.decl, origin, type);

  const bool is_class = member.function->owner->Is(DeclKind::kClass);
  ValueId base = ir::kNone;
  if (is_class || is_mutated) {
    base = LowerSelf(expr, !is_class, writebacks);
  } else if (reference.self != nullptr) {
    base = LowerExpr(*reference.self);
  } else {
    base = body_.self != nullptr ? GetLocal(*body_.self, origin) : EmitOpaqueExpr(expr);
  }
  ir::Instruction& projection =
      builder_.Append(is_class ? Opcode::kReferenceField : Opcode::kField, origin, {base});
  projection.decl = reference.decl;
  projection.flags = member.is_nonvarying ? ir::kNoDerivativeField : 0;
  return builder_.AddResult(type, is_class || IsAddress(base));
}

// The indices, and then `self` if `accessor` has one.
BodyLowering::ValueList BodyLowering::LowerAccessorOperands(const Expr& expr,
                                                            const Function& accessor,
                                                            Writebacks& writebacks) {
  const ValueId self =
      accessor.has_self ? LowerSelf(expr, accessor.is_mutating(), writebacks) : ir::kNone;
  ValueList operands = LowerArguments(expr, writebacks);
  if (accessor.has_self) operands.push_back(self);
  return operands;
}

ir::ValueId BodyLowering::EmitGetter(const Expr& expr, ValueList operands, Type type) {
  const MemberSemantics member = members_.GetSemantics(*types_[expr].reference->decl);
  const Function& getter = *member.function;
  const ir::Origin origin = GetOrigin(expr);
  if (getter.has_self && !getter.is_mutating()) operands.back() = EmitLoad(operands.back(), origin);
  return EmitCall(MakeCallee(expr, member, getter), origin, std::move(operands), type,
                  getter.thrown != sema_.GetNeverType());
}

void BodyLowering::EmitSetter(const Expr& expr, ValueId value, ValueList operands,
                              ir::Origin origin) {
  const Decl& storage = *types_[expr].reference->decl;
  const Function& setter = sema_.functions.GetFunction(storage, AccessorKind::kSet);
  operands.insert(operands.begin(), value);
  EmitCall(MakeCallee(expr, members_.GetSemantics(storage), setter), origin, std::move(operands),
           sema_.types.GetVoidType());
}

void BodyLowering::EmitWritebacks(Writebacks& writebacks) {
  for (Writeback& writeback : std::views::reverse(writebacks)) {
    const ir::Origin origin = GetOrigin(*writeback.expr);
    EmitSetter(*writeback.expr, EmitLoad(writeback.temporary, origin),
               std::move(writeback.operands), origin);
  }
}

ir::ValueId BodyLowering::LowerStorageRead(const Expr& expr, Type type) {
  const MemberSemantics member = members_.GetSemantics(*types_[expr].reference->decl);
  Writebacks writebacks;
  if (IsAccessedDirectly(expr, member, false))
    return ProjectStorage(expr, member, false, writebacks);
  const ValueId value =
      EmitGetter(expr, LowerAccessorOperands(expr, *member.function, writebacks), type);
  EmitWritebacks(writebacks);
  return value;
}

// The address through which `expr` is read and written until `writebacks` are emitted.
ir::ValueId BodyLowering::LowerAddress(const Expr& expr, Writebacks& writebacks) {
  const ValueId address = EmitTemporary(LowerDeclaredAddress(expr, writebacks), GetOrigin(expr));
  if (!types_[expr].is_implicitly_unwrapped) return address;
  return EmitPayload(address, GetOrigin(expr), types_[expr].type);
}

ir::ValueId BodyLowering::LowerDeclaredAddress(const Expr& expr, Writebacks& writebacks) {
  using Kind = ConcreteDeclRef::Kind;
  const ExprInfo& info = types_[expr];
  const ir::Origin origin = GetOrigin(expr);
  if (expr.Is(ExprKind::kParen) || expr.Is(ExprKind::kInOut) || expr.Is(ExprKind::kTry))
    return LowerAddress(*expr.base, writebacks);
  if (expr.Is(ExprKind::kForceUnwrap) || expr.Is(ExprKind::kBindOptional)) {
    const ValueId optional = LowerAddress(*expr.base, writebacks);
    if (expr.Is(ExprKind::kBindOptional) && nil_target_ != ir::kNone)
      builder_.Branch(nil_target_, origin);
    return EmitPayload(optional, origin, info.type);
  }
  if (info.reference == nullptr) {
    const bool is_local = expr.Is(ExprKind::kName) && expr.local != nullptr;
    return is_local ? GetLocal(*expr.local, origin) : LowerExpr(expr);
  }
  if (FindStorageDecl(info) != nullptr) return LowerStorageAddress(expr, writebacks);
  switch (info.reference->kind) {
    case Kind::kTupleElement:
      return EmitElement(LowerAddress(*info.reference->self, writebacks), info.reference->index,
                         origin);
    case Kind::kIdentity:
      return LowerAddress(*info.reference->self, writebacks);
    case Kind::kKeyPathApplication: {
      // One call reads the value, and mutates the root by whatever is later stored.
      const ValueId temporary = EmitTemporary(Emit(Opcode::kConstant, origin, info.type), origin);
      EmitIntrinsic("a key path subscript", origin,
                    {temporary, LowerAddress(*info.reference->self, writebacks)},
                    sema_.types.GetVoidType());
      return temporary;
    }
    default:
      return LowerExpr(expr);
  }
}

ir::ValueId BodyLowering::LowerStorageAddress(const Expr& expr, Writebacks& writebacks) {
  const Decl& storage = *types_[expr].reference->decl;
  const MemberSemantics member = members_.GetSemantics(storage);
  if (IsAccessedDirectly(expr, member, true)) return ProjectStorage(expr, member, true, writebacks);

  const ir::Origin origin = GetOrigin(expr);
  const Function& setter = sema_.functions.GetFunction(storage, AccessorKind::kSet);
  ValueList operands = LowerAccessorOperands(expr, setter, writebacks);
  if (member.has_modify || member.dispatch != CalleeKind::kDirect) {
    const Function& modify = sema_.functions.GetFunction(storage, AccessorKind::kModify);
    return EmitCall(MakeCallee(expr, member, modify), origin, std::move(operands),
                    GetDeclaredType(expr));
  }
  const ValueId temporary =
      EmitTemporary(EmitGetter(expr, operands, GetDeclaredType(expr)), origin);
  writebacks.push_back({&expr, temporary, std::move(operands)});
  return temporary;
}

void BodyLowering::LowerAssignment(const Expr& target, ValueId value, ir::Origin origin) {
  if (target.Is(ExprKind::kDiscard)) return;
  if (target.Is(ExprKind::kParen)) return LowerAssignment(*target.base, value, origin);
  if (target.Is(ExprKind::kTuple)) {
    for (uint32_t i = 0; i < target.arguments.size(); ++i)
      LowerAssignment(*target.arguments[i].value, EmitElement(value, i, origin), origin);
    return;
  }
  Writebacks writebacks;
  const Decl* storage = FindStorageDecl(types_[target]);
  const MemberSemantics member =
      storage != nullptr ? members_.GetSemantics(*storage) : MemberSemantics();
  if (types_[target].is_implicitly_unwrapped)
    value = Convert(value, GetDeclaredType(target), origin);
  if (storage != nullptr && !IsAccessedDirectly(target, member, true) &&
      !member.assigns_by_modify) {
    const Function& setter = sema_.functions.GetFunction(*storage, AccessorKind::kSet);
    EmitSetter(target, value, LowerAccessorOperands(target, setter, writebacks), origin);
  } else {
    const ValueId address = EmitTemporary(LowerDeclaredAddress(target, writebacks), origin);
    builder_.Append(Opcode::kStore, origin, {value, address});
  }
  EmitWritebacks(writebacks);
}

}  // namespace derivcheck

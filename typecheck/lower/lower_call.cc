#include <ranges>
#include <utility>
#include <vector>

#include "typecheck/lower/body_lowering.h"

namespace derivcheck {

using ir::CalleeKind;
using ir::Opcode;

// A long sum is a left-deep tree, so the left operands are lowered by iteration, innermost first.
ir::ValueId BodyLowering::LowerOperatorChain(const Expr& expr, Type type) {
  absl::InlinedVector<const Expr*, 8> left_operands;
  for (const Expr* parent = &expr;;) {
    const Expr* left = parent->arguments[0].value;
    const ConcreteDeclRef* reference = types_[*parent].reference;
    const ExprInfo& info = types_[*left];
    if (!left->Is(ExprKind::kBinary) || info.type == nullptr || info.is_implicitly_unwrapped ||
        reference == nullptr || reference->parameters.empty() ||
        (reference->parameters[0].flags & (kInoutParameter | kAutoclosureParameter)) != 0)
      break;
    left_operands.push_back(parent = left);
  }
  for (const Expr* operand : std::views::reverse(left_operands))
    lowered_operand_ = {operand, LowerCall(*operand, types_[*operand].type)};
  return LowerCall(expr, type);
}

ir::ValueId BodyLowering::LowerCall(const Expr& expr, Type type) {
  using Kind = ConcreteDeclRef::Kind;
  const ConcreteDeclRef* reference = types_[expr].reference;
  if (reference == nullptr) return EmitOpaqueExpr(expr);
  const ir::Origin origin = GetOrigin(expr);
  ir::Callee callee{.kind = CalleeKind::kValue};
  ValueId function_value = ir::kNone;
  bool may_throw = false;
  switch (reference->kind) {
    case Kind::kDecl:
      return LowerDeclCall(expr, type);
    case Kind::kLiteralCoercion:
      return EmitLiteral(*expr.arguments[0].value, origin, type);
    case Kind::kMetatype:
      return Emit(Opcode::kConstant, origin, type);
    case Kind::kNestedFunction:
      callee = {.kind = CalleeKind::kNested,
                .procedure = GetNestedFunction(*reference->local),
                .function = &sema_.functions.GetFunction(*reference->local->closure->decl),
                .substitutions = unit_.arena.Copy(reference->substitutions)};
      may_throw = callee.function->thrown != sema_.GetNeverType();
      break;
    case Kind::kFunctionValue: {
      const Expr* function = reference->self != nullptr ? reference->self : expr.base;
      if (function == nullptr) return EmitOpaqueExpr(expr);
      while (function->Is(ExprKind::kParen)) function = function->base;
      if (function->Is(ExprKind::kClosure)) {
        callee = {.kind = CalleeKind::kInline, .procedure = DeclareClosure(*function)};
      } else {
        function_value = LowerValue(*function);
      }
      const Type function_type = types_[*function].type;
      may_throw = function_type != nullptr && function_type->Is(TypeKind::kFunction) &&
                  function_type->thrown() != sema_.GetNeverType();
      break;
    }
    default:
      return EmitOpaqueExpr(expr);
  }
  Writebacks writebacks;
  ValueList operands = LowerArguments(expr, writebacks);
  if (function_value != ir::kNone) operands.push_back(function_value);
  const ValueId result = EmitCall(callee, origin, std::move(operands), type, may_throw);
  EmitWritebacks(writebacks);
  return result;
}

ir::ValueId BodyLowering::LowerDeclCall(const Expr& expr, Type type) {
  const ConcreteDeclRef& reference = *types_[expr].reference;
  const ir::Origin origin = GetOrigin(expr);
  Writebacks writebacks;
  if (reference.decl->Is(DeclKind::kEnumCase))
    return Emit(Opcode::kEnum, origin, type, LowerValues(expr.arguments));

  const MemberSemantics member = members_.GetSemantics(*reference.decl);
  const Function& function = *member.function;
  const bool has_self_argument = reference.self != nullptr || reference.has_implicit_self;
  if (reference.decl->IsStorage() || (function.has_self && !has_self_argument) ||
      reference.parameters.size() != function.declared_parameters().size())
    return EmitOpaqueExpr(expr);

  ValueId self = ir::kNone;
  if (function.has_self) self = LowerSelf(expr, function.is_mutating(), writebacks);
  ValueList operands = LowerArguments(expr, writebacks);
  if (function.has_self) operands.push_back(self);
  const bool initializes_self = reference.is_delegation && body_.self != nullptr;
  const ValueId result = EmitCall(MakeCallee(expr, member, function), origin, std::move(operands),
                                  initializes_self ? types_[*body_.self].type : type,
                                  function.thrown != sema_.GetNeverType());
  EmitWritebacks(writebacks);
  if (!initializes_self) return result;
  builder_.Append(Opcode::kStore, origin,
                  {result, EmitTemporary(GetLocal(*body_.self, origin), origin)});
  return Emit(Opcode::kTuple, origin, sema_.types.GetVoidType());
}

ir::ValueId BodyLowering::LowerFunctionReference(const Expr& expr, Type type) {
  const ConcreteDeclRef& reference = *types_[expr].reference;
  const MemberSemantics member = members_.GetSemantics(*reference.decl);
  ValueList operands;
  Writebacks writebacks;
  if (member.function->has_self && (reference.self != nullptr || reference.has_implicit_self))
    operands.push_back(LowerSelf(expr, false, writebacks));
  const ir::Callee* callee = unit_.arena.New(MakeCallee(expr, member, *member.function));
  builder_.Append(Opcode::kFunction, GetOrigin(expr), operands).callee = callee;
  return builder_.AddResult(type);
}

BodyLowering::ValueList BodyLowering::LowerArguments(const Expr& expr, Writebacks& writebacks) {
  ValueList operands;
  for (const ParameterBinding& parameter : types_[expr].reference->parameters) {
    const List<Argument> arguments =
        parameter.argument_count == 0
            ? List<Argument>()
            : expr.arguments.subspan(parameter.first_argument, parameter.argument_count);
    if ((parameter.flags & kVariadicParameter) != 0) {
      const Type array_type =
          parameter.type == nullptr ? nullptr : sema_.GetStdlibType("Array", {parameter.type});
      const ir::Origin origin = GetOrigin(arguments.empty() ? expr : *arguments[0].value);
      operands.push_back(Emit(Opcode::kArray, origin, array_type, LowerValues(arguments)));
    } else if (arguments.empty()) {
      operands.push_back(Emit(Opcode::kConstant, {}, parameter.type));
    } else {
      operands.push_back(LowerArgument(*arguments[0].value, parameter, writebacks));
    }
  }
  return operands;
}

ir::ValueId BodyLowering::LowerArgument(const Expr& argument, const ParameterBinding& parameter,
                                        Writebacks& writebacks) {
  if ((parameter.flags & kInoutParameter) != 0) return LowerAddress(argument, writebacks);
  if ((parameter.flags & kAutoclosureParameter) == 0) return LowerValue(argument);
  const ir::ProcedureId id = DeclareProcedure(ir::ProcedureKind::kAutoclosure, argument.span,
                                              {.autoclosure = &argument,
                                               .result_type = types_[argument].converted_type,
                                               .captures = FindFreeLocals(types_, argument)});
  return EmitClosure(id, GetOrigin(argument), parameter.type);
}

ir::ValueId BodyLowering::LowerSelf(const Expr& expr, bool is_mutated, Writebacks& writebacks) {
  const ConcreteDeclRef& reference = *types_[expr].reference;
  if (reference.self != nullptr)
    return is_mutated ? LowerAddress(*reference.self, writebacks) : LowerValue(*reference.self);
  if (!reference.has_implicit_self || body_.self == nullptr) return EmitOpaqueExpr(expr);
  const ir::Origin origin = GetOrigin(expr);
  const ValueId self = GetLocal(*body_.self, origin);
  return is_mutated ? EmitTemporary(self, origin) : EmitLoad(self, origin);
}

ir::Callee BodyLowering::MakeCallee(const Expr& expr, const MemberSemantics& member,
                                    const Function& function) {
  const ConcreteDeclRef& reference = *types_[expr].reference;
  const bool is_super = reference.self != nullptr && reference.self->Is(ExprKind::kSuper);
  const CalleeKind kind = is_super && member.dispatch == CalleeKind::kOverridable
                              ? CalleeKind::kDirect
                              : member.dispatch;
  return {.kind = kind,
          // swiftc sees the attribute only on a statically known callee.
          .is_nonvarying = member.is_nonvarying && kind == CalleeKind::kDirect,
          .function = &function,
          .substitutions = unit_.arena.Copy(reference.substitutions)};
}

// `operands` holds the arguments, and then the function value of a kValue callee.
ir::ValueId BodyLowering::EmitCall(ir::Callee callee, ir::Origin origin, ValueList operands,
                                   Type type, bool may_throw) {
  callee.argument_count =
      static_cast<uint32_t>(operands.size()) - (callee.kind == CalleeKind::kValue ? 1 : 0);
  if (callee.procedure != ir::kNone) AppendCaptures(callee.procedure, origin, operands);
  ir::Instruction& call = builder_.Append(Opcode::kCall, origin, operands);
  call.callee = unit_.arena.New(callee);
  call.flags = may_throw ? ir::kMayThrow | error_handler_.call_flags : 0;

  ValueId result = ir::kNone;
  if (call.IsModifyCall() || type == nullptr || !type->Is(TypeKind::kTuple)) {
    result = builder_.AddResult(type, call.IsModifyCall());
  } else {
    ValueList elements;
    for (Type element : type->args) elements.push_back(builder_.AddResult(element->GetPlainType()));
    result = Emit(Opcode::kTuple, origin, type, elements);
  }
  if (type == sema_.GetNeverType()) builder_.Exit(Opcode::kUnreachable, origin);
  if (may_throw && error_handler_.target.block != ir::kNone)
    builder_.Branch(error_handler_.target.block, origin);
  return result;
}

ir::ValueId BodyLowering::EmitIntrinsic(Name description, ir::Origin origin, ValueList operands,
                                        Type type) {
  return EmitCall({.kind = CalleeKind::kIntrinsic, .description = description}, origin,
                  std::move(operands), type);
}

}  // namespace derivcheck

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "typecheck/lower/body_lowering.h"

namespace derivcheck {

using ir::Opcode;

namespace {

int CountOptionalLevels(Type type, const Decl* optional_decl) {
  int count = 0;
  for (; type->decl == optional_decl; type = type->args[0]) ++count;
  return count;
}

// The initializer through which an array literal makes a value of a user's type, or null.
const Decl* FindArrayLiteralInitializer(Sema& sema, Type type) {
  if (!type->Is(TypeKind::kNominal) || type->IsUnknown()) return nullptr;
  for (const Decl* initializer : sema.nominals.GetMembers(*type->decl).Find("init")) {
    if (initializer->params.size() == 1 && initializer->params[0].label == "arrayLiteral")
      return initializer;
  }
  return nullptr;
}

}  // namespace

ir::ValueId BodyLowering::LowerValue(const Expr& expr) {
  const ValueId lowered = LowerExpr(expr);
  const ExprInfo& info = types_[expr];
  const Type type = GetType(lowered);
  if (type == nullptr) return IsAddress(lowered) ? EmitLoad(lowered, GetOrigin(expr)) : lowered;
  const bool is_converted = info.converted_type != nullptr && info.converted_type != type;
  if (!is_converted && !IsAddress(lowered) && !type->Is(TypeKind::kTuple)) return lowered;
  const ir::Origin origin = GetOrigin(expr);
  const ValueId value = SplitTuple(EmitLoad(lowered, origin), origin);
  return is_converted ? Convert(value, info.converted_type, origin) : value;
}

Type BodyLowering::GetDeclaredType(const Expr& expr) {
  const ExprInfo& info = types_[expr];
  return info.is_implicitly_unwrapped ? sema_.types.MakeNominal(optional_decl_, {info.type})
                                      : info.type;
}

ir::ValueId BodyLowering::LowerExpr(const Expr& expr) {
  if (&expr == lowered_operand_.first) return lowered_operand_.second;
  const ExprInfo& info = types_[expr];
  if (info.type == nullptr || info.unknown_reason != nullptr) return EmitOpaqueExpr(expr);
  if (depth_ == kMaxNesting) {
    return EmitOpaqueExpr(expr, sema_.types.MakeUnknown(absl::StrCat(
                                    "an expression exceeds the nesting limit of ", kMaxNesting)));
  }
  ++depth_;
  const ValueId value = LowerTypedExpr(expr, GetDeclaredType(expr));
  --depth_;
  if (!info.is_implicitly_unwrapped) return value;
  return EmitPayload(EmitLoad(value, GetOrigin(expr)), GetOrigin(expr), info.type,
                     ir::kForcedUnwrap);
}

ir::ValueId BodyLowering::LowerTypedExpr(const Expr& expr, Type type) {
  const ir::Origin origin = GetOrigin(expr);
  switch (expr.kind) {
    case ExprKind::kIntegerLiteral:
    case ExprKind::kFloatLiteral:
      return EmitLiteral(expr, origin, type);
    case ExprKind::kStringLiteral:
    case ExprKind::kBoolLiteral:
    case ExprKind::kNilLiteral:
    case ExprKind::kRegexLiteral:
    case ExprKind::kType:
    case ExprKind::kKeyPath:
      return Emit(Opcode::kConstant, origin, type);
    case ExprKind::kInterpolatedString:
    case ExprKind::kArrayLiteral:
    case ExprKind::kDictionaryLiteral:
      return LowerCollectionLiteral(expr, type);
    case ExprKind::kTuple:
      if (expr.arguments.size() == 1) return LowerValue(*expr.arguments[0].value);
      return Emit(Opcode::kTuple, origin, type, LowerValues(expr.arguments));
    case ExprKind::kParen:
    case ExprKind::kTry:
    case ExprKind::kAwait:
    case ExprKind::kOwnership:
    case ExprKind::kCoerce:
    case ExprKind::kInOut:
      return LowerValue(*expr.base);
    case ExprKind::kForceTry: {
      const ErrorHandler outer = std::exchange(error_handler_, {.call_flags = ir::kInForceTry});
      const ValueId value = LowerValue(*expr.base);
      error_handler_ = outer;
      return value;
    }
    case ExprKind::kName:
    case ExprKind::kSuper:
    case ExprKind::kMember:
    case ExprKind::kImplicitMember:
    case ExprKind::kSubscript:
      return LowerReference(expr, type);
    case ExprKind::kBinary:
      return LowerOperatorChain(expr, type);
    case ExprKind::kCall:
    case ExprKind::kPrefix:
    case ExprKind::kPostfix:
      return LowerCall(expr, type);
    case ExprKind::kAssign:
      LowerAssignment(*expr.arguments[0].value, LowerValue(*expr.arguments[1].value), origin);
      return Emit(Opcode::kTuple, origin, type);
    case ExprKind::kTernary:
      return LowerTernary(expr, type);
    case ExprKind::kOptionalTry:
    case ExprKind::kOptionalChain:
      return LowerOptionalEvaluation(expr, type);
    case ExprKind::kForceUnwrap:
    case ExprKind::kBindOptional: {
      const ValueId optional = LowerValue(*expr.base);
      if (expr.Is(ExprKind::kBindOptional) && nil_target_ != ir::kNone)
        builder_.Branch(nil_target_, origin, {optional});
      return EmitPayload(optional, origin, type,
                         expr.Is(ExprKind::kForceUnwrap) ? ir::kForcedUnwrap : 0);
    }
    case ExprKind::kConditionalCast:
    case ExprKind::kForcedCast:
    case ExprKind::kTypeTest:
      return Emit(Opcode::kCast, origin, type, {LowerValue(*expr.base)});
    case ExprKind::kClosure:
      return EmitClosure(DeclareClosure(expr), origin, type);
    case ExprKind::kMacroExpansion:  // Only a test expectation has a type.
      LowerValues(expr.arguments);
      return Emit(Opcode::kConstant, origin, type);
    case ExprKind::kStatement:
      return LowerStatementExpr(expr, type);
    default:
      return EmitOpaqueExpr(expr);
  }
}

ir::ValueId BodyLowering::EmitLiteral(const Expr& literal, ir::Origin origin, Type type) {
  ir::Instruction& constant = builder_.Append(Opcode::kConstant, origin);
  if (literal.Is(ExprKind::kIntegerLiteral) && absl::SimpleAtoi(literal.text, &constant.index))
    constant.flags = ir::kSmallInteger;
  return builder_.AddResult(type);
}

ir::ValueId BodyLowering::LowerReference(const Expr& expr, Type type) {
  using Kind = ConcreteDeclRef::Kind;
  const ir::Origin origin = GetOrigin(expr);
  const ConcreteDeclRef* reference = types_[expr].reference;
  if (reference == nullptr) {
    const bool is_local =
        (expr.Is(ExprKind::kName) || expr.Is(ExprKind::kSuper)) && expr.local != nullptr;
    return is_local ? GetLocal(*expr.local, origin) : EmitOpaqueExpr(expr);
  }
  switch (reference->kind) {
    case Kind::kDecl:
      if (reference->decl->IsStorage()) return LowerStorageRead(expr, type);
      if (!IsCallable(*reference->decl)) return Emit(Opcode::kConstant, origin, type);
      return LowerFunctionReference(expr, type);
    case Kind::kNestedFunction:
      return EmitClosure(GetNestedFunction(*reference->local), origin, type);
    case Kind::kTupleElement:
      return EmitElement(LowerExpr(*reference->self), reference->index, origin);
    case Kind::kKeyPathApplication:
      return EmitIntrinsic("a key path subscript", origin,
                           {LowerValue(*reference->self), LowerValue(*expr.arguments[0].value)},
                           type);
    case Kind::kIdentity:
      return LowerExpr(*reference->self);
    case Kind::kMetatype:
      return Emit(Opcode::kConstant, origin, type);
    default:
      return EmitOpaqueExpr(expr);
  }
}

BodyLowering::ValueList BodyLowering::LowerValues(List<Argument> arguments) {
  ValueList values;
  for (const Argument& argument : arguments) values.push_back(LowerValue(*argument.value));
  return values;
}

// Each of these literals passes an array of its parts to an initializer.
ir::ValueId BodyLowering::LowerCollectionLiteral(const Expr& expr, Type type) {
  const ir::Origin origin = GetOrigin(expr);
  const ValueList parts = LowerValues(expr.arguments);
  if (parts.empty()) return Emit(Opcode::kConstant, origin, type);
  const bool is_array_literal = expr.Is(ExprKind::kArrayLiteral);
  if (is_array_literal && type->decl == sema_.GetStdlibDecl("Array"))
    return Emit(Opcode::kArray, origin, type, parts);

  Type part_type =
      is_array_literal ? GetType(parts[0]) : sema_.types.Make(TypeKind::kExistential, {});
  if (part_type == nullptr) return EmitOpaqueExpr(expr);
  const ValueId array =
      Emit(Opcode::kArray, origin, sema_.GetStdlibType("Array", {part_type}), parts);
  if (expr.Is(ExprKind::kInterpolatedString))
    return EmitIntrinsic("a string interpolation", origin, {array}, type);
  if (!is_array_literal) return EmitIntrinsic("a dictionary literal", origin, {array}, type);
  const Decl* initializer = FindArrayLiteralInitializer(sema_, type);
  if (initializer == nullptr) return EmitIntrinsic("'init(arrayLiteral:)'", origin, {array}, type);
  return EmitCall(
      {.function = &sema_.functions.GetFunction(*initializer), .substitutions = type->args}, origin,
      {array}, type);
}

void BodyLowering::JumpToJoin(Join& join, ValueId value) {
  if (builder_.is_reachable()) join.incoming.push_back(value);
  JumpTo(join.target);
}

ir::ValueId BodyLowering::FinishJoin(const Join& join, ir::Origin origin, Type type,
                                     uint8_t flags) {
  builder_.EnterBlock(join.target.block);
  builder_.Append(Opcode::kPhi, origin, join.incoming).flags = flags;
  return builder_.AddResult(type);
}

ir::ValueId BodyLowering::LowerTernary(const Expr& expr, Type type) {
  const ir::Origin origin = GetOrigin(expr);
  Join join{CreateTarget()};
  const BlockId else_block = builder_.CreateBlock();
  builder_.Branch(else_block, origin, {LowerValue(*expr.base)});
  JumpToJoin(join, LowerValue(*expr.arguments[0].value));
  builder_.EnterBlock(else_block);
  JumpToJoin(join, LowerValue(*expr.arguments[1].value));
  return FinishJoin(join, origin, type, ir::kTernary);
}

// An optional chain or `try?`, which is nil if the evaluation of its operand stops early.
ir::ValueId BodyLowering::LowerOptionalEvaluation(const Expr& expr, Type type) {
  const ir::Origin origin = GetOrigin(expr);
  Join join{CreateTarget()};
  const JumpTarget nil_target = CreateTarget();
  const BlockId outer_nil_target = nil_target_;
  const ErrorHandler outer_handler = error_handler_;
  if (expr.Is(ExprKind::kOptionalChain)) {
    nil_target_ = nil_target.block;
  } else {
    error_handler_ = {nil_target, ir::kInOptionalTry};
  }
  const ValueId value = LowerValue(*expr.base);
  nil_target_ = outer_nil_target;
  error_handler_ = outer_handler;
  JumpToJoin(join, Convert(value, type, origin));
  builder_.EnterBlock(nil_target.block);
  JumpToJoin(join, Emit(Opcode::kConstant, origin, type));
  return FinishJoin(join, origin, type);
}

ir::ValueId BodyLowering::LowerStatementExpr(const Expr& expr, Type type) {
  Join join{CreateTarget()};
  Join* const outer = std::exchange(statement_join_, &join);
  LowerStmt(*expr.statement);
  statement_join_ = outer;
  return FinishJoin(join, GetOrigin(expr), type);
}

ir::ValueId BodyLowering::Convert(ValueId value, Type type, ir::Origin origin) {
  const Type source = GetType(value);
  if (source == nullptr || type == nullptr || source == type) return value;
  if (CountOptionalLevels(type, optional_decl_) > CountOptionalLevels(source, optional_decl_)) {
    const ValueId wrapped = Convert(value, type->args[0], origin);
    builder_.Append(Opcode::kEnum, origin, {wrapped}).flags = ir::kImplicitWrap;
    return builder_.AddResult(type);
  }
  if (source->Is(TypeKind::kTuple) && type->Is(TypeKind::kTuple) &&
      source->args.size() == type->args.size()) {
    ValueList elements;
    for (uint32_t i = 0; i < type->args.size(); ++i)
      elements.push_back(
          Convert(EmitElement(value, i, origin), type->args[i]->GetPlainType(), origin));
    return Emit(Opcode::kTuple, origin, type, elements);
  }
  if (source->Is(TypeKind::kFunction) && type->Is(TypeKind::kFunction)) {
    const bool is_differentiated =
        type->IsDifferentiableFunction() && !source->IsDifferentiableFunction();
    return Emit(is_differentiated ? Opcode::kDifferentiate : Opcode::kConvert, origin, type,
                {value});
  }
  if (source->IsNominal(DeclKind::kStruct) && type->IsNominal(DeclKind::kStruct) &&
      source->args.empty() && type->args.empty() &&
      (source->decl->name == "CGFloat" || type->decl->name == "CGFloat"))
    return EmitIntrinsic("a conversion between 'Double' and 'CGFloat'", origin, {value}, type);
  return Emit(Opcode::kConvert, origin, type, {value});
}

}  // namespace derivcheck

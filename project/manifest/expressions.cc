#include <algorithm>
#include <compare>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "parse/string_value.h"
#include "project/manifest/interpreter.h"
#include "project/manifest/package_description.h"

namespace derivcheck::manifest {
namespace {

using Kind = Value::Kind;

std::optional<bool> CompareOrdered(Name spelling, std::strong_ordering order) {
  if (spelling == "<") return order < 0;
  if (spelling == "<=") return order <= 0;
  if (spelling == ">") return order > 0;
  if (spelling == ">=") return order >= 0;
  return std::nullopt;
}

std::optional<int64_t> ComputeInteger(Name spelling, int64_t left, int64_t right) {
  int64_t result = 0;
  if (spelling == "+" && !__builtin_add_overflow(left, right, &result)) return result;
  if (spelling == "-" && !__builtin_sub_overflow(left, right, &result)) return result;
  if (spelling == "*" && !__builtin_mul_overflow(left, right, &result)) return result;
  if (spelling == "/" && right > 0) return left / right;
  if (spelling == "%" && right > 0) return left % right;
  return std::nullopt;
}

}  // namespace

Value Interpreter::Evaluate(const Expr& expr, Name hint) {
  const StepGuard guard(*this);
  Value value = heap_.is_exhausted() ? Value() : EvaluateUnchecked(expr, hint);
  heap_.ConsumeScanSteps(expr.text);
  heap_.ConsumeScanSteps(value);
  if (value.origin.empty()) value.origin = expr.span;
  value.is_conditional = false;
  if (value.Is(Kind::kUninitialized)) value.kind = Kind::kUnknown;
  return value;
}

Value Interpreter::EvaluateUnchecked(const Expr& expr, Name hint) {
  if (hint == "Self") hint = frame_->self_type;
  switch (expr.kind) {
    case ExprKind::kIntegerLiteral: {
      int64_t number = 0;
      const bool is_decimal =
          absl::SimpleAtoi(absl::StrReplaceAll(expr.text, {{"_", ""}}), &number);
      return is_decimal ? MakeInt(number) : Value();
    }
    case ExprKind::kStringLiteral:
    case ExprKind::kInterpolatedString:
      return EvaluateStringLiteral(expr);
    case ExprKind::kBoolLiteral:
      return MakeBool(expr.text == "true");
    case ExprKind::kNilLiteral:
      return MakeNil();
    case ExprKind::kArrayLiteral:
    case ExprKind::kDictionaryLiteral:
    case ExprKind::kTuple:
      return EvaluateAggregate(expr, hint);
    case ExprKind::kName:
    case ExprKind::kMember:
    case ExprKind::kImplicitMember:
      return EvaluateReference(expr, nullptr, hint);
    case ExprKind::kCall:
      return EvaluateReference(*expr.base, &expr, hint);
    case ExprKind::kType:
      return MakeType(GetTypeHint(expr.type));
    case ExprKind::kSubscript:
      return EvaluateSubscript(expr);
    case ExprKind::kPrefix: {
      const Value operand = Evaluate(*expr.arguments[0].value);
      if (expr.text == "!") return ApplyOperator("==", operand, MakeBool(false), expr.span);
      return ApplyOperator(expr.text, MakeInt(0), operand, expr.span);
    }
    case ExprKind::kBinary:
      return EvaluateBinary(expr, hint);
    case ExprKind::kAssign: {
      const Expr& target = *expr.arguments[0].value;
      Assign(target, Evaluate(*expr.arguments[1].value, GetTargetHint(target)));
      return MakeNil();
    }
    case ExprKind::kTernary:
      return EvaluateTernary(expr, hint);
    case ExprKind::kCoerce:
    case ExprKind::kForcedCast:
      return Evaluate(*expr.base, GetTypeHint(expr.type));
    case ExprKind::kOptionalTry: {
      const Value value = Evaluate(*expr.base, hint);
      return std::exchange(call_flow_, Flow::kNext) == Flow::kTrap ? MakeNil() : value;
    }
    // A member of `nil` is `nil`, which implements optional chaining.
    case ExprKind::kBindOptional:
    case ExprKind::kOptionalChain:
    case ExprKind::kForceUnwrap:
    case ExprKind::kParen:
    case ExprKind::kInOut:
    case ExprKind::kTry:
    case ExprKind::kForceTry:
    case ExprKind::kOwnership:
      return Evaluate(*expr.base, hint);
    case ExprKind::kClosure:
    case ExprKind::kKeyPath:
      return MakeFunction(expr, hint);
    case ExprKind::kStatement:
      return EvaluateStatementExpr(expr, hint);
    default:
      return {};
  }
}

Value Interpreter::EvaluateStringLiteral(const Expr& literal) {
  if (literal.text == "#file" || literal.text == "#filePath") {
    return heap_.MakeString(absl::StrCat(host_.package_directory, "/Package.swift"));
  }
  if (!literal.text.ends_with('"') && !literal.text.ends_with('#')) return {};
  const std::vector<std::string> segments = DecodeStringSegments(*file_.source, literal.span);
  if (segments.size() != literal.arguments.size() + 1) return {};
  std::string text = segments[0];
  for (size_t i = 0; i < literal.arguments.size(); ++i) {
    const Value value = Evaluate(*literal.arguments[i].value);
    const std::optional<std::string> piece = FormatValue(value);
    // The known prefix can still show that a compiler flag is irrelevant.
    if (!piece) return {.origin = value.origin, .text = heap_.MakeString(text).text};
    absl::StrAppend(&text, *piece, segments[i + 1]);
  }
  return heap_.MakeString(text);
}

Value Interpreter::EvaluateAggregate(const Expr& expr, Name hint) {
  std::vector<Name> labels;
  std::vector<Value> values;
  for (const Argument& argument : expr.arguments) {
    labels.push_back(argument.label);
    values.push_back(Evaluate(*argument.value, expr.Is(ExprKind::kTuple) ? Name() : hint));
    if (hint.empty() && expr.Is(ExprKind::kArrayLiteral)) hint = GetTypeName(values.back());
  }
  if (expr.Is(ExprKind::kTuple))
    return heap_.MakeRecord({}, {}, std::move(labels), std::move(values));
  if (expr.Is(ExprKind::kArrayLiteral)) return heap_.MakeArray(std::move(values), hint);
  std::vector<Value> entries;
  for (size_t i = 0; i < values.size(); i += 2) {
    entries.push_back(heap_.MakePair("key", values[i], "value", values[i + 1]));
  }
  Value dictionary = heap_.MakeArray(std::move(entries), hint);
  dictionary.kind = Kind::kDictionary;
  return dictionary;
}

Value Interpreter::EvaluateStatementExpr(const Expr& expr, Name hint) {
  const Name outer_hint = std::exchange(frame_->result_hint, hint);
  const Value outer_result = std::exchange(frame_->result, {.kind = Kind::kUninitialized});
  if (Execute(expr.statement) == Flow::kTrap) call_flow_ = Flow::kTrap;
  frame_->result_hint = outer_hint;
  return std::exchange(frame_->result, outer_result);
}

Value Interpreter::EvaluateTernary(const Expr& expr, Name hint) {
  const Value condition = Evaluate(*expr.base);
  Value result{.kind = Kind::kUninitialized};
  const auto evaluate_operand = [&](size_t index) {
    result = heap_.Merge(result, Evaluate(*expr.arguments[index].value, hint), condition.origin);
    return Flow::kNext;
  };
  ExecuteBranches(
      condition, [&] { return evaluate_operand(0); }, [&] { return evaluate_operand(1); });
  return result;
}

Value Interpreter::EvaluateBinary(const Expr& expr, Name hint) {
  const Name spelling = expr.text;
  const Expr& left_expr = *expr.arguments[0].value;
  const bool is_assignment = IsCompoundAssignment(spelling);
  if (is_assignment) {
    hint = GetTargetHint(left_expr);
  } else if (spelling != "+" && spelling != "??") {
    hint = {};
  }
  if (!declarations_.FindGlobals(spelling).empty() ||
      !declarations_.FindMembers(spelling).empty()) {
    if (is_assignment) Assign(left_expr, MakeUnknown(expr.span));
    return {};
  }
  const Value left = Evaluate(left_expr, hint);
  if (hint.empty()) hint = left.Is(Kind::kNil) ? GetTargetHint(left_expr) : GetTypeName(left);
  if (spelling == "&&" || spelling == "||" || spelling == "??") {
    return EvaluateShortCircuit(expr, left, hint);
  }
  const Value right = Evaluate(*expr.arguments[1].value, hint);
  if (!is_assignment) return ApplyOperator(spelling, left, right, expr.span);
  // The left operand is `nil` only in an optional chain.
  if (!left.Is(Kind::kNil))
    Assign(left_expr,
           ApplyOperator(spelling.substr(0, spelling.size() - 1), left, right, expr.span));
  return MakeNil();
}

Value Interpreter::EvaluateShortCircuit(const Expr& expr, const Value& left, Name hint) {
  const Expr& right_expr = *expr.arguments[1].value;
  if (expr.text == "??") {
    if (left.Is(Kind::kNil)) return Evaluate(right_expr, hint);
    return left;
  }
  const bool decisive = expr.text == "||";
  if (ToBool(left) == decisive) return left;
  const Value right = Evaluate(right_expr);
  return ToBool(left) || ToBool(right) == decisive ? right : left;
}

Value Interpreter::ApplyOperator(Name spelling, const Value& left, const Value& right,
                                 Span origin) {
  if (spelling == "+" && (left.Is(Kind::kArray) || right.Is(Kind::kArray))) {
    return heap_.Concatenate(left, right, origin);
  }
  if (left.Is(Kind::kUnknown)) return MakeUnknown(left.origin);
  if (right.Is(Kind::kUnknown)) return MakeUnknown(right.origin);
  if (spelling == "==" || spelling == "!=") {
    const std::optional<bool> equal = heap_.AreEqual(left, right);
    return equal ? MakeBool(*equal == (spelling == "==")) : MakeUnknown(origin);
  }
  if (left.Is(Kind::kString) && right.Is(Kind::kString)) {
    if (spelling == "+") return heap_.MakeString(absl::StrCat(left.text, right.text), origin);
    heap_.ConsumeScanSteps(left.text);
    return MakeBoolOrUnknown(CompareOrdered(spelling, left.text <=> right.text), origin);
  }
  if (!left.Is(Kind::kInt) || !right.Is(Kind::kInt)) return MakeUnknown(origin);
  if (spelling == "..<" || spelling == "...") {
    std::vector<Value> range;
    for (int64_t i = left.number; i < right.number && heap_.ConsumeSteps(2); ++i) {
      range.push_back(MakeInt(i));
    }
    if (spelling == "...") range.push_back(right);
    return heap_.MakeArray(std::move(range));
  }
  if (const std::optional<int64_t> number = ComputeInteger(spelling, left.number, right.number)) {
    return MakeInt(*number);
  }
  return MakeBoolOrUnknown(CompareOrdered(spelling, left.number <=> right.number), origin);
}

Value Interpreter::EvaluateSubscript(const Expr& expr) {
  const Value base = Evaluate(*expr.base);
  if (base.Is(Kind::kNil)) return base;
  if (base.Is(Kind::kUnknown) || expr.arguments.empty()) return MakeUnknown(base.origin);
  const Value index = Evaluate(*expr.arguments[0].value);
  if (base.Is(Kind::kDictionary)) {
    const Value value = heap_.LookupEntry(base, index);
    const bool uses_default = value.Is(Kind::kNil) && expr.arguments.size() == 2;
    return uses_default ? Evaluate(*expr.arguments[1].value, GetTypeName(base)) : value;
  }
  const bool is_in_range = base.Is(Kind::kArray) && index.Is(Kind::kInt) && index.number >= 0 &&
                           index.number < base.number && heap_.HasExactElements(base);
  return is_in_range ? GetElements(base)[index.number] : Value();
}

Value Interpreter::MakeFunction(const Expr& expr, Name result_hint) {
  Object& object = heap_.NewObject(result_hint);
  object.function = &expr;
  object.frame = frame_;
  if (expr.Is(ExprKind::kClosure)) {
    object.closure = expr.closure;
    for (const Capture& capture : expr.closure->captures) {
      DeclareVariable(*capture.local, Evaluate(*capture.value), {});
    }
  } else if (expr.Is(ExprKind::kName) && expr.local != nullptr) {
    object.closure = expr.local->closure;
    while (object.frame->parent != nullptr && object.frame->closure != expr.local->owner) {
      object.frame = object.frame->parent;
    }
  }
  return {.kind = Kind::kFunction, .object = &object};
}

Name Interpreter::GetTargetHint(const Expr& target) {
  const Expr* name = &target;
  while (name->text.empty() && name->base != nullptr) name = name->base;
  const Variable* variable = name->Is(ExprKind::kName) ? FindVariable(*name) : nullptr;
  return variable != nullptr ? variable->type_hint : GetFieldTypeHint({}, name->text);
}

void Interpreter::Assign(const Expr& target, const Value& value) {
  const StepGuard guard(*this);
  if (heap_.is_exhausted()) return;
  switch (target.kind) {
    case ExprKind::kName: {
      const Variable* self = target.local == nullptr ? frame_->self : nullptr;
      Variable* variable = FindVariable(target);
      if (self != nullptr &&
          (variable == nullptr || FindField(self->value, target.text) != nullptr)) {
        return AssignField(nullptr, self->value, target.text, value, target.span);
      }
      if (variable != nullptr)
        variable->value = MergeWrite(variable->value, value, variable->branch_id);
      return;
    }
    case ExprKind::kMember:
      return AssignField(target.base, Evaluate(*target.base), target.text, value, target.span);
    case ExprKind::kSubscript: {
      const Value base = Evaluate(*target.base);
      if (base.Is(Kind::kNil) || target.arguments.empty()) return;
      const Value index = Evaluate(*target.arguments[0].value);
      if (base.Is(Kind::kDictionary))
        return Assign(*target.base, heap_.SetEntry(base, index, value));
      if (EvaluateSubscript(target).Is(Kind::kUnknown) || !index.Is(Kind::kInt) ||
          index.number < 0 || index.number >= base.number || !base.Is(Kind::kArray)) {
        return Assign(*target.base, MakeUnknown(target.span));
      }
      std::vector<Value> elements = heap_.CopyElements(base);
      if (!elements.empty()) elements[index.number] = value;
      return Assign(*target.base, heap_.MakeArray(std::move(elements), GetTypeName(base)));
    }
    case ExprKind::kTuple:
      for (size_t i = 0; i < target.arguments.size(); ++i) {
        const bool has_element = value.Is(Kind::kRecord) && i < value.object->elements.size();
        Assign(*target.arguments[i].value,
               has_element ? Value(value.object->elements[i]) : MakeUnknown(target.span));
      }
      return;
    case ExprKind::kParen:
    case ExprKind::kInOut:
    case ExprKind::kForceUnwrap:
    case ExprKind::kBindOptional:
      return Assign(*target.base, value);
    default:
      return;
  }
}

void Interpreter::AssignField(const Expr* base_expr, const Value& base, Name name,
                              const Value& value, Span origin) {
  if (base.Is(Kind::kNil)) return;
  name = GetCanonicalLabel(name);
  if (base.Is(Kind::kType)) {
    for (const Decl* decl : declarations_.FindMembers(name)) {
      if (!decl->Has(Modifier::kStatic) || GetSelfTypeHint(*decl->parent) != base.text) continue;
      const Value merged = MergeWrite(EvaluateStoredVariable(*decl, base.text), value, 0);
      static_values_[decl] = merged;
    }
    return;
  }
  const auto has_accessors = [](const Decl* decl) { return !decl->body.empty(); };
  if (!base.Is(Kind::kRecord) ||
      (FindField(base, name) == nullptr &&
       std::ranges::any_of(declarations_.FindMembers(name), has_accessors))) {
    unknown_writes_.try_emplace(base.Is(Kind::kRecord) ? "swiftSettings" : name, origin);
    return WriteBack(base_expr, MakeUnknown(origin));
  }
  if (!base.object->is_reference) return WriteBack(base_expr, heap_.SetField(base, name, value));
  const Value* old_value = FindField(base, name);
  heap_.SetField(
      base, name,
      MergeWrite(old_value != nullptr ? *old_value : MakeNil(), value, base.object->branch_id));
}

void Interpreter::WriteBack(const Expr* base_expr, const Value& value) {
  if (base_expr != nullptr) return Assign(*base_expr, value);
  Variable* self = frame_->self;
  if (self != nullptr) self->value = MergeWrite(self->value, value, self->branch_id);
}

}  // namespace derivcheck::manifest

#include "typecheck/autodiff/linear_map.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "typecheck/autodiff/edits.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

std::string DescribeValueCount(size_t count) {
  return count == 0 ? "nothing" : absl::StrCat(count, count == 1 ? " value" : " values");
}

}  // namespace

std::string_view GetKindName(LinearMapKind kind) {
  return kind == LinearMapKind::kPullback ? "pullback" : "differential";
}

LinearMap::LinearMap(const TangentSpaces& spaces, const Function& function, WrtSet wrt,
                     List<SemanticResult> results, LinearMapKind kind)
    : spaces_(spaces), function_(function), wrt_(wrt), kind_(kind) {
  const bool is_pullback = kind == LinearMapKind::kPullback;
  const auto get_tangent = [&](Type type) {
    const Type tangent = spaces.GetTangentType(type);
    return tangent != nullptr ? tangent
                              : spaces.sema().types.MakeDependentMember(type, kTangentVector);
  };
  for (const SemanticResult& result : results) {
    if (!result.is_formal()) continue;
    (is_pullback ? inputs_ : outputs_)
        .push_back({result.parameter, result.type, get_tangent(result.type), 0});
  }
  for (uint32_t index : OrderSelfFirst(function, wrt)) {
    const Parameter& parameter = function.parameters[index];
    const bool is_result =
        std::ranges::find(results, index, &SemanticResult::parameter) != results.end();
    // A differential keeps the way in which each parameter is passed.
    unsigned flags = is_pullback ? 0 : parameter.flags & (kOwnershipFlags | kVariadicParameter);
    if (is_result && is_pullback && parameter.type->IsVoid()) continue;
    if (is_result) flags = kInoutParameter;
    (is_pullback && !is_result ? outputs_ : inputs_)
        .push_back({index, parameter.type, get_tangent(parameter.type), flags});
  }
}

Type LinearMap::type() const {
  TypeTable& types = spaces_.sema().types;
  TypeList inputs;
  TypeList outputs;
  for (const Slot& slot : inputs_)
    inputs.push_back(types.MakeFunctionParam(slot.flags, slot.tangent));
  for (const Slot& slot : outputs_) outputs.push_back(slot.tangent);
  return types.MakeFunction(inputs, types.MakeTuple(outputs), spaces_.sema().GetNeverType());
}

// The source text of the type of `slot` in the function's signature, or empty unless it is a named
// type or an array type.
std::string LinearMap::PrintExplicitType(const Slot& slot) const {
  const Decl& decl_context = spaces_.decl_context();
  if (function_.decl != &decl_context) return "";
  GenericEnvironment& environment = spaces_.environment();
  const TypeRepr* type_repr = slot.parameter == SemanticResult::kFormal
                                  ? decl_context.type
                                  : function_.parameters[slot.parameter].type_repr;
  const auto is_same_type = [&](const TypeRepr& candidate) {
    return environment
        .AreTypesEqual(spaces_.sema().resolver.Resolve(candidate, decl_context), slot.primal)
        .yes();
  };
  // A returned value may be a tuple element, nested in the derivative's result tuple.
  while (type_repr != nullptr && slot.parameter == SemanticResult::kFormal &&
         !is_same_type(*type_repr)) {
    const auto element = std::ranges::find_if(
        type_repr->elements, [&](const TypeElement& each) { return is_same_type(*each.type); });
    if (type_repr->kind != TypeReprKind::kTuple || type_repr->elements.empty()) return "";
    type_repr =
        (element == type_repr->elements.end() ? type_repr->elements.front() : *element).type;
  }
  while (type_repr != nullptr && (type_repr->kind == TypeReprKind::kAttributed ||
                                  type_repr->kind == TypeReprKind::kVariadic)) {
    type_repr = type_repr->base;
  }
  if (type_repr == nullptr ||
      (type_repr->kind != TypeReprKind::kNamed && type_repr->kind != TypeReprKind::kArray))
    return "";
  const std::string_view text = decl_context.file->source->GetText(type_repr->span);
  return text.find_first_of("\r\n/") == std::string_view::npos ? std::string(text) : "";
}

// The compiler distinguishes `__owned` from `consuming`, and `__shared` from `borrowing`.
std::string LinearMap::PrintSpecifier(const Slot& slot) const {
  if ((slot.flags & kOwnershipFlags) == 0) return PrintParameterFlags(slot.flags);
  if (function_.IsSelf(slot.parameter) && HasExplicitModifier(*function_.decl, "__consuming"))
    return "__owned ";
  for (const TypeRepr* type_repr = function_.parameters[slot.parameter].type_repr;
       type_repr != nullptr; type_repr = type_repr->base) {
    if (type_repr->attribute == TypeAttribute::kBorrowing ||
        type_repr->attribute == TypeAttribute::kConsuming)
      return absl::StrCat(type_repr->name, " ");
  }
  return PrintParameterFlags(slot.flags);
}

std::string LinearMap::Print(const Slot& slot) const {
  Sema& sema = spaces_.sema();
  GenericEnvironment& environment = spaces_.environment();
  const Type primal = environment.GetCanonicalType(slot.primal);
  const Type tangent = environment.GetCanonicalType(slot.tangent);
  const std::string explicit_text = PrintExplicitType(slot);
  std::string text;
  if (primal->Is(TypeKind::kTuple)) {
    text = spaces_.Print(tangent);
  } else if (tangent == primal) {
    text = explicit_text.empty() ? spaces_.Print(primal) : explicit_text;
  } else if (function_.context != nullptr &&
             primal == environment.GetCanonicalType(function_.context) &&
             sema.lookup.LookupUnqualifiedType(kTangentVector, spaces_.decl_context(), false)
                     .enclosing_context == spaces_.decl_context().parent) {
    text = kTangentVector;
  } else {
    text = absl::StrCat(explicit_text.empty() ? spaces_.printer().PrintBase(primal) : explicit_text,
                        ".", kTangentVector);
  }
  return absl::StrCat(PrintSpecifier(slot), text,
                      (slot.flags & kVariadicParameter) != 0 ? "..." : "");
}

bool LinearMap::IsPrintable() const {
  const auto is_printable = [&](const Slot& slot) {
    const Type unsound = spaces_.FindUnsoundComponent(slot.primal);
    return spaces_.printer().CanPrint(slot.tangent) &&
           (unsound == nullptr || spaces_.GetTangentType(unsound) == unsound);
  };
  return std::ranges::all_of(inputs_, is_printable) && std::ranges::all_of(outputs_, is_printable);
}

std::string LinearMap::Print() const {
  const auto format_slots = [&](const Slots& slots) {
    return absl::StrJoin(slots, ", ",
                         [&](std::string* out, const Slot& slot) { *out += Print(slot); });
  };
  std::string result = outputs_.empty() ? "Void" : format_slots(outputs_);
  if (outputs_.size() > 1) result = absl::StrCat("(", result, ")");
  return absl::StrCat("(", format_slots(inputs_), ") -> ", result);
}

std::string LinearMap::Describe(const Slot& slot) const {
  if (slot.parameter == SemanticResult::kFormal) return "the result";
  return DescribeParameter(function_, slot.parameter);
}

std::string_view LinearMap::ExplainSemanticResult(const Slot& slot) const {
  return function_.parameters[slot.parameter].is_inout() ? "is mutated"
                                                         : "is of class type and may be mutated";
}

std::string LinearMap::Describe(const Slots& slots) const {
  const auto formal_count = std::ranges::count(slots, SemanticResult::kFormal, &Slot::parameter);
  std::vector<std::string> parts;
  if (formal_count > 0)
    parts.emplace_back(formal_count == 1 ? "the result" : "each element of the result");
  for (const Slot& slot : slots) {
    if (slot.parameter != SemanticResult::kFormal) parts.push_back(Describe(slot));
  }
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return parts.empty() ? last : absl::StrCat(absl::StrJoin(parts, ", "), " and ", last);
}

std::string LinearMap::ExplainCount(const Slots& slots, List<Type> actual,
                                    std::string_view verb) const {
  std::string text = absl::StrCat("it must ", verb, " ", DescribeValueCount(slots.size()));
  if (!slots.empty()) absl::StrAppend(&text, ", for ", Describe(slots));
  absl::StrAppend(&text, ", but ", verb, "s ",
                  actual.empty() ? "nothing" : absl::StrCat(actual.size()));
  const bool is_of_parameters = (&slots == &outputs_) == (kind_ == LinearMapKind::kPullback);
  const auto inout_slot = std::ranges::find(inputs_, unsigned{kInoutParameter}, &Slot::flags);
  if (actual.size() == 1 && actual[0]->Is(TypeKind::kTuple) &&
      actual[0]->args.size() == slots.size()) {
    return text + "; they are separate parameters, not one tuple";
  }
  if (inout_slot != inputs_.end() && kind_ == LinearMapKind::kPullback) {
    return absl::StrCat(text, "; ", Describe(*inout_slot), " ", ExplainSemanticResult(*inout_slot),
                        ", so its tangent is passed 'inout' and not returned");
  }
  if (!is_of_parameters) return text;
  if (actual.size() < slots.size()) {
    const bool lacks_self = function_.IsSelf(slots[0].parameter);
    return text + (lacks_self ? "; 'self' is differentiable, so it comes first"
                              : "; 'wrt:' can exclude a parameter");
  }
  for (uint32_t i = 0; i < function_.parameters.size(); ++i) {
    if (std::ranges::binary_search(wrt_, i)) continue;
    const Type type = function_.parameters[i].type;
    const std::string name = absl::StrCat("; ", DescribeParameter(function_, i), " ");
    if (spaces_.IsDifferentiable(type).no()) {
      return absl::StrCat(text, name, "is excluded, because ",
                          spaces_.ExplainNotDifferentiable(type));
    }
    return absl::StrCat(text, name, "is not in 'wrt:'");
  }
  return text;
}

std::string LinearMap::ExplainElement(const Slots& slots, List<Type> actual,
                                      std::string_view noun) const {
  GenericEnvironment& environment = spaces_.environment();
  for (size_t i = 0; i < slots.size(); ++i) {
    const Slot& slot = slots[i];
    const Type actual_type = actual[i]->GetPlainType();
    const std::string subject =
        slots.size() == 1 ? absl::StrCat("its ", noun) : absl::StrCat(noun, " ", i + 1);
    const std::string role = absl::StrCat(subject, " is the tangent of ", Describe(slot));
    if (!environment.AreTypesEqual(actual_type, slot.tangent).yes()) {
      std::string text = absl::StrCat(role, ", which is '",
                                      Print(Slot{slot.parameter, slot.primal, slot.tangent, 0}),
                                      "', not '", spaces_.Print(actual_type), "'");
      if (environment.AreTypesEqual(actual_type, slot.primal).yes())
        return text + (actual_type->IsTypeParameter() ? "; that type need not be its own tangent"
                                                      : "; that type is not its own tangent");
      if (function_.IsSelf(slot.parameter) && slots.size() > 1)
        return text + "; 'self' is differentiable, so it comes first";
      return text;
    }
    if (!actual[i]->label().empty()) return "the tuple that it returns must have no labels";
    if (actual[i]->flags() == slot.flags) continue;
    if (slot.flags == kInoutParameter)
      return absl::StrCat(role, ", which ", ExplainSemanticResult(slot), ", so it must be 'inout'");
    if ((actual[i]->flags() & kInoutParameter) != 0)
      return role + ", which is not mutated, so it must not be 'inout'";
    return absl::StrCat(role, ", and must be passed as '", Print(slot), "'");
  }
  return "";
}

std::string LinearMap::ExplainDifference(Type actual) const {
  actual = spaces_.environment().GetCanonicalType(actual);
  if (!actual->Is(TypeKind::kFunction))
    return absl::StrCat("'", spaces_.Print(actual), "' is not a function");
  const List<Type> inputs = actual->parameters();
  const bool is_list = actual->result()->Is(TypeKind::kTuple) &&
                       (outputs_.size() != 1 || !outputs_[0].tangent->Is(TypeKind::kTuple));
  const List<Type> outputs = is_list ? actual->result()->args : actual->args.first(1);
  if (inputs.size() != inputs_.size()) return ExplainCount(inputs_, inputs, "take");
  if (outputs.size() != outputs_.size()) return ExplainCount(outputs_, outputs, "return");
  if (std::string text = ExplainElement(inputs_, inputs, "parameter"); !text.empty()) return text;
  if (std::string text = ExplainElement(outputs_, outputs, "result"); !text.empty()) return text;
  if (actual->thrown() != spaces_.sema().GetNeverType())
    return "it must not throw, even if the original does";
  if ((actual->bits & kAsyncFunction) != 0)
    return "it must not be 'async', even if the original is";
  return "it must be a plain function type, with no attributes";
}

}  // namespace derivcheck

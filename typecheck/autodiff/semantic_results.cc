#include "typecheck/autodiff/semantic_results.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/wrt_set.h"

namespace derivcheck {
namespace {

// `position` is the index of the entry in `wrt:`, and `index` that of the parameter.
Diagnostic DiagnoseNonDifferentiableParameter(const AttributeCheck& check, size_t position,
                                              uint32_t index) {
  const Function& signature = *check.checked.expected_original_type;
  const Type type = signature.parameters[index].type;
  const List<WrtEntry> entries = check.arguments().wrt;
  Diagnostic diagnostic = check.AddMissingRequirementsFix(
      Diagnose<Code::kParameterNotDifferentiable>(
          entries.empty() ? check.GetAttributeLocation()
                          : check.GetLocation(entries[position].span),
          DescribeParameter(signature, index), check.spaces().ExplainNotDifferentiable(type)),
      {&type, 1});
  if (entries.empty()) return diagnostic;
  return WithFix(std::move(diagnostic),
                 RemoveWrtEntry(check, entries[position], Applicability::kDisplayOnly));
}

Diagnostic DiagnoseNoResult(const AttributeCheck& check) {
  const TangentSpaces spaces = check.spaces();
  const Function& function = *check.checked.expected_original_type;
  const WrtSet wrt = check.checked.wrt;
  const auto diagnose = [&](const auto&... reason) {
    return Diagnose<Code::kNoResult>(check.GetAttributeLocation(),
                                     GetFullName(*check.checked.original), absl::StrCat(reason...));
  };
  for (uint32_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    const std::string name = DescribeParameter(function, i);
    if (std::ranges::binary_search(wrt, i)) {
      if (!IsSemanticResult(spaces, parameter, ClassParameters::kResults)) continue;
      return diagnose("swiftc does not count the class reference ", name, " as a result");
    }
    if (!IsSemanticResult(spaces, parameter, spaces.sema().options.class_parameters)) continue;
    if (!spaces.IsDifferentiable(parameter.type).yes()) {
      return check.AddMissingRequirementsFix(
          diagnose("although it mutates ", name, ", ",
                   spaces.ExplainNotDifferentiable(parameter.type)),
          {&parameter.type, 1});
    }
    std::vector<uint32_t> extended_wrt(wrt.begin(), wrt.end());
    extended_wrt.insert(std::ranges::upper_bound(extended_wrt, i), i);
    // Adding a class-typed parameter gives a wrt set that swiftc rejects.
    return WithFix(
        diagnose(name, ", which it mutates, is not in 'wrt:'; add it there"),
        RewriteWrt(check, PrintWrt(function, extended_wrt),
                   parameter.is_inout() ? Applicability::kUnsafe : Applicability::kDisplayOnly));
  }
  return diagnose(function.has_self ? "it is not 'mutating' and" : "it",
                  " has no 'inout' parameter");
}

std::string DescribeResult(const CheckedAttribute& checked, const SemanticResult& result) {
  if (result.is_formal())
    return absl::StrCat("the result of '", GetFullName(*checked.original), "'");
  return absl::StrCat(DescribeParameter(*checked.expected_original_type, result.parameter),
                      ", which '", GetFullName(*checked.original), "' mutates,");
}

// From 6.3, the compiler accepts `@differentiable` on a generic parameter that is not known to
// conform. With `@derivative`, it crashes instead.
bool IsAcceptedWithoutConformance(const AttributeCheck& check, const TangentSpaces& spaces,
                                  Type type) {
  return check.sema.options.compiler >= Version{6, 3} &&
         check.checked.Is(AttributeKind::kDifferentiable) &&
         !spaces.GetMissingRequirements(type).empty();
}

void DiagnoseUnsoundTypes(AttributeCheck& check, const TangentSpaces& spaces) {
  const CheckedAttribute& checked = check.checked;
  const auto warn = [&](Type type, const auto& describe) {
    const Type component =
        spaces.GetTangentType(type) == nullptr ? type : spaces.FindUnsoundComponent(type);
    if (component != nullptr)
      check.AddDiagnostic(check.AddMissingRequirementsFix(
          Diagnose<Code::kUnmetCondition>(check.GetAttributeLocation(), describe(),
                                          spaces.ExplainNotDifferentiable(component)),
          {&component, 1}));
    return component != nullptr;
  };
  for (const SemanticResult& result : checked.results) {
    if (result.is_formal() && warn(result.type, [] { return "the result"; })) return;
  }
  for (uint32_t index : checked.wrt) {
    const auto describe_parameter = [&] {
      return DescribeParameter(*checked.expected_original_type, index);
    };
    if (warn(checked.expected_original_type->parameters[index].type, describe_parameter)) return;
  }
}

}  // namespace

bool IsSemanticResult(const TangentSpaces& spaces, const Parameter& parameter,
                      ClassParameters rule) {
  if (parameter.is_inout()) return true;
  return rule == ClassParameters::kResults && (parameter.flags & kVariadicParameter) == 0 &&
         spaces.environment().IsClass(parameter.type).yes();
}

std::vector<SemanticResult> FindSemanticResults(const TangentSpaces& spaces,
                                                const Function& function, WrtSet wrt,
                                                ClassParameters rule) {
  std::vector<SemanticResult> results;
  const Type formal = spaces.environment().Reduce(function.result);
  if (formal->Is(TypeKind::kTuple)) {
    for (Type element : formal->args) results.push_back({.type = element->GetPlainType()});
  } else {
    results.push_back({.type = formal});
  }
  for (uint32_t index : OrderSelfFirst(function, wrt)) {
    const Parameter& parameter = function.parameters[index];
    if (IsSemanticResult(spaces, parameter, rule)) results.push_back({index, parameter.type});
  }
  return results;
}

bool CheckSemanticResults(AttributeCheck& check) {
  CheckedAttribute& checked = check.checked;
  const Function& signature = *checked.expected_original_type;
  const TangentSpaces spaces = check.spaces();
  checked.results = check.sema.types.arena().Copy(
      FindSemanticResults(spaces, signature, checked.wrt, check.sema.options.class_parameters));
  const std::vector<uint32_t> parameters = OrderSelfFirst(signature, checked.wrt);
  if (checked.results.empty()) {
    for (uint32_t index : parameters) {
      const Tristate is_class = spaces.environment().IsClass(signature.parameters[index].type);
      if (is_class.unknown_reason() != nullptr)
        return check.MarkUnverified(is_class.unknown_reason());
    }
    return check.Reject(DiagnoseNoResult(check));
  }

  // A definite error is reported even if an earlier type is unknown.
  const Unknown* unknown_reason = nullptr;
  for (const SemanticResult& result : checked.results) {
    const Type tangent = spaces.GetTangentType(result.type);
    if (tangent == nullptr) {
      if (IsAcceptedWithoutConformance(check, spaces, result.type)) continue;
      return check.Reject(check.AddMissingRequirementsFix(
          Diagnose<Code::kResultNotDifferentiable>(check.GetAttributeLocation(),
                                                   DescribeResult(checked, result),
                                                   spaces.ExplainNotDifferentiable(result.type)),
          {&result.type, 1}));
    }
    if (unknown_reason == nullptr) unknown_reason = tangent->unknown;
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Type type = signature.parameters[parameters[i]].type;
    const Type tangent = spaces.GetTangentType(type);
    if (tangent == nullptr) {
      if (IsAcceptedWithoutConformance(check, spaces, type)) continue;
      return check.Reject(DiagnoseNonDifferentiableParameter(check, i, parameters[i]));
    }
    if (unknown_reason == nullptr) unknown_reason = tangent->unknown;
  }
  if (unknown_reason != nullptr) return check.MarkUnverified(unknown_reason);
  DiagnoseUnsoundTypes(check, spaces);
  return true;
}

const Function* UncurryFunctionResult(AttributeCheck& check, const Function* declared_function) {
  const Function& function = *declared_function;
  if (function.context != nullptr || !function.result->Is(TypeKind::kFunction) ||
      function.parameters.empty()) {
    return declared_function;
  }
  std::vector<Parameter> parameters;
  for (Type inner : function.result->parameters())
    parameters.push_back({.type = inner->GetPlainType(), .flags = inner->flags()});
  for (const Parameter& outer : function.parameters)
    parameters.push_back({.type = outer.type, .flags = outer.flags});
  // The compiler resolves `wrt:` names by their positions in the outer parameter list.
  for (size_t i = 0; i < function.parameters.size(); ++i)
    parameters[i].name = function.parameters[i].name;
  Function uncurried = function;
  uncurried.parameters = check.sema.types.arena().Copy(parameters);
  uncurried.result = function.result->result();
  return check.sema.types.arena().New(uncurried);
}

}  // namespace derivcheck

// Hazards in the differences between the signatures of a custom derivative and its original.

#include <algorithm>
#include <optional>

#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

bool HaveCommonName(const Parameter& a, const Parameter& b, bool has_name) {
  const auto names_b = [&](Name name) {
    return !name.empty() && ((has_name && name == b.name) || name == b.label);
  };
  return names_b(a.name) || names_b(a.label);
}

std::string PrintQuotedParameter(const Function& function, uint32_t index) {
  return absl::StrCat("'", GetParameterName(function, index), "'");
}

}  // namespace

// The thunk that moves the tangent of `self` from the front of the pullback's results to the back
// runs even when that tangent is an `inout` argument.
void CheckPullbackOrder(HazardCheck& check, const DifferentiabilityWitness& derivative) {
  const Function& original = *derivative.original;
  if (!derivative.Is(DifferentiabilityWitness::Kind::kPullback) || !original.is_mutating() ||
      !original.IsSelf(derivative.wrt().back()))
    return;
  std::vector<uint32_t> returned;
  std::vector<uint32_t> inout;
  for (uint32_t index : derivative.wrt().first(derivative.wrt().size() - 1))
    (original.parameters[index].is_inout() ? inout : returned).push_back(index);
  if (returned.size() > 1) {
    check.Warn(
        Diagnose<Code::kPullbackReordered>(
            derivative.location(), "results",
            absl::StrCat(PrintQuotedParameter(original, returned[0]), " gets the gradient of ",
                         PrintQuotedParameter(original, returned[1]))),
        {check.MakeOriginalNote(derivative)});
  } else if (!inout.empty()) {
    check.Warn(Diagnose<Code::kPullbackReordered>(
                   derivative.location(), "'inout' arguments",
                   absl::StrCat("the tangents of 'self' and ",
                                PrintQuotedParameter(original, inout[0]), " are mixed up")),
               {check.MakeOriginalNote(derivative)});
  }
}

void CheckParameterNames(HazardCheck& check, const DifferentiabilityWitness& derivative) {
  const List<Parameter> original_side = derivative.original->declared_parameters();
  const List<Parameter> derivative_side = derivative.attribute->derivative->declared_parameters();
  if (derivative_side.size() != original_side.size()) return;
  // The embedded library has the toolchain's labels, but its own names.
  const bool has_names = !check.sema.modules.IsEmbedded(*derivative.original->decl);
  // The other index at which the original has the name of the derivative's parameter `i`.
  // Parameters of different types are ignored, since the body cannot confuse them.
  const auto find_original_index = [&](size_t i) -> std::optional<size_t> {
    if (HaveCommonName(derivative_side[i], original_side[i], has_names)) return std::nullopt;
    for (size_t j = 0; j < original_side.size(); ++j) {
      if (HaveCommonName(derivative_side[i], original_side[j], has_names) &&
          check.GetTangentSpaces(derivative)
              .environment()
              .AreTypesEqual(derivative_side[i].type, derivative_side[j].type)
              .yes())
        return j;
    }
    return std::nullopt;
  };
  for (size_t first = 0; first < derivative_side.size(); ++first) {
    std::optional<size_t> current = find_original_index(first);
    for (size_t steps = 0; current && current != first && steps < derivative_side.size(); ++steps)
      current = find_original_index(*current);
    if (current != first) continue;
    const auto index = static_cast<uint32_t>(first);
    return check.Warn(
        Diagnose<Code::kParameterNamesPermuted>(
            MakeLocation(derivative.attached_decl(), derivative.attached_decl().params[first].span),
            GetParameterName(*derivative.attribute->derivative, index),
            GetParameterName(*derivative.original, index), GetFullName(*derivative.original)),
        {check.MakeOriginalNote(derivative)});
  }
}

void CheckEffects(HazardCheck& check, const DifferentiabilityWitness& derivative) {
  const Function& original_side = *derivative.original;
  const Function& derivative_side = *derivative.attribute->derivative;
  const auto warn = [&](std::string_view derivative_effect, std::string_view original_effect) {
    check.Warn(Diagnose<Code::kDerivativeEffects>(derivative.location(), derivative_effect,
                                                  GetFullName(original_side), original_effect),
               {check.MakeOriginalNote(derivative)});
  };
  if (derivative_side.effects.is_async && !original_side.effects.is_async)
    return warn("is 'async'", "is not");
  // From 6.3, a mismatch in `throws` is a type-checking error.
  if (!check.IsBefore(kSwift63) || derivative_side.thrown == check.sema.GetNeverType()) return;
  if (original_side.thrown == check.sema.GetNeverType()) return warn("throws", "does not");
  const TangentSpaces spaces = check.GetTangentSpaces(derivative);
  if (spaces.environment().AreTypesEqual(original_side.thrown, check.sema.GetAnyErrorType()).no() &&
      spaces.environment().AreTypesEqual(original_side.thrown, derivative_side.thrown).no()) {
    warn(absl::StrCat("throws '", spaces.Print(derivative_side.thrown), "'"),
         absl::StrCat("throws '", spaces.Print(original_side.thrown), "'"));
  }
}

}  // namespace derivcheck

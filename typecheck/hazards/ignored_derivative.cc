// Custom derivatives that the compiler ignores in favor of one synthesized from the original's
// body.

#include <algorithm>

#include "typecheck/autodiff/wrt_set.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

using Kind = DifferentiabilityWitness::Kind;

Fix MakeExtendWrtFix(const DifferentiabilityWitness& subset,
                     const DifferentiabilityWitness& pullback,
                     const DifferentiabilityWitnesses& all) {
  const bool has_same_attribute =
      std::ranges::any_of(all, [&](const DifferentiabilityWitness& other) {
        return other.Is(Kind::kAttribute) && other.HasSameWrt(pullback);
      });
  const Span source_span = subset.attribute->syntax->arguments->wrt_span;
  if (!subset.Is(Kind::kAttribute) || has_same_attribute || source_span.empty() ||
      subset.attached_decl().file != pullback.attached_decl().file)
    return {};
  const std::string wrt = PrintWrt(*pullback.original, pullback.wrt());
  return {absl::StrCat("Write 'wrt: ", wrt, "' in the '@differentiable' attribute"),
          Applicability::kDisplayOnly,
          {{MakeLocation(subset.attached_decl(), source_span), wrt}}};
}

void CheckSubsetWitness(HazardCheck& check, const DifferentiabilityWitness& pullback,
                        const DifferentiabilityWitness& other,
                        const DifferentiabilityWitnesses& all) {
  if (!IsSuperset(pullback.wrt(), other.wrt()) || HasPullbackFor(other, all) ||
      !check.AreAllDerivativesValid(pullback))
    return;
  check.Warn(Diagnose<Code::kDerivativeShadowed>(pullback.location(),
                                                 PrintWrt(*pullback.original, other.wrt()),
                                                 GetFullName(*pullback.original)),
             {check.witness_table.MakeWitnessNote(other)}, MakeExtendWrtFix(other, pullback, all));
}

// If two witnesses differ only in their generic signatures, calls use the first.
void CheckConstraints(HazardCheck& check, const DifferentiabilityWitness& pullback,
                      const DifferentiabilityWitness& attribute) {
  const bool is_same_file = attribute.attached_decl().file == &check.file;
  if (!check.IsInThisModule(attribute.attached_decl()) ||
      (is_same_file && attribute.attached_decl().span.begin > pullback.attached_decl().span.begin))
    return;
  const auto warn = [&](const DifferentiabilityWitness& stricter,
                        const DifferentiabilityWitness& other,
                        std::string_view stricter_description) {
    const std::optional<Requirement> extra =
        check.witness_table.FindExtraRequirement(stricter, other);
    if (!extra || !check.AreAllDerivativesValid(pullback)) return false;
    check.Warn(Diagnose<Code::kDerivativeConstraintsDiffer>(
                   pullback.location(),
                   is_same_file ? "a '-wmo' build, and any call in this file,"
                                : "a '-wmo' build that reads the original's file first",
                   GetFullName(*pullback.original), stricter_description,
                   TypePrinter(check.sema, stricter.attached_decl()).Print(*extra)),
               {check.witness_table.MakeWitnessNote(attribute)});
    return true;
  };
  if (!warn(pullback, attribute, "the pullback"))
    warn(attribute, pullback, "its '@differentiable' attribute");
}

void CheckDifferential(HazardCheck& check, const DifferentiabilityWitness& differential,
                       const DifferentiabilityWitnesses& all) {
  const bool has_pullback = std::ranges::any_of(all, [&](const DifferentiabilityWitness& other) {
    return other.Is(Kind::kPullback) && IsSuperset(other.wrt(), differential.wrt());
  });
  if (has_pullback || !check.AreAllDerivativesValid(differential)) return;
  // The frontend job that emits the module skips the body from which it must synthesize a pullback.
  const bool is_skipped = !check.IsBefore(kSwift63) &&
                          GetLinkage(check.sema, *differential.original) < Linkage::kSymbolAndBody;
  const bool is_elsewhere = differential.original->decl->file != &check.file;
  check.Warn(Diagnose<Code::kDifferentialOnly>(
                 differential.location(), GetFullName(*differential.original),
                 is_skipped || is_elsewhere ? ", and a debug build fails" : " in every build"),
             {check.MakeOriginalNote(differential)});
}

}  // namespace

void CheckIgnoredDerivative(HazardCheck& check, const DifferentiabilityWitness& derivative,
                            const DifferentiabilityWitnesses& all) {
  if (derivative.Is(Kind::kDifferential)) return CheckDifferential(check, derivative, all);
  for (const DifferentiabilityWitness& other : all) {
    if (!other.HasSameWrt(derivative)) {
      CheckSubsetWitness(check, derivative, other, all);
    } else if (other.Is(Kind::kAttribute)) {
      CheckConstraints(check, derivative, other);
    }
  }
}

}  // namespace derivcheck

#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_WITNESSES_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_WITNESSES_H_

#include <optional>
#include <vector>

#include "typecheck/autodiff/attribute_checker.h"
#include "typecheck/autodiff/diagnostic_collector.h"
#include "typecheck/sema/witnesses.h"

namespace derivcheck {

class ConformanceChecker;

// A member whose type matches a requirement, but that lacks one of the requirement's attributes.
struct RejectedWitness {
  enum class Cause : uint8_t {
    kPublic,           // A public member does not inherit the attribute.
    kOtherFile,        // The member is outside the conformance's file.
    kOtherContext,     // The member is outside the conforming extension.
    kOverConstrained,  // The member's attribute requires `unmet`.
  };

  const Function* function = nullptr;
  const CheckedAttribute* required = nullptr;
  Cause cause = Cause::kPublic;
  const CheckedAttribute* over_constrained = nullptr;
  std::optional<Requirement> unmet;  // In terms of the member's own generic parameters.
};

// The witness of one `@differentiable` requirement in one conformance.
struct WitnessResolution {
  const Function* requirement = nullptr;
  const Function* chosen = nullptr;       // Null if there is no valid witness.
  std::vector<RejectedWitness> rejected;  // Rejected candidates that rank above `chosen`.
  const Unknown* unknown_reason = nullptr;
  // During associated type inference, the compiler treats every attribute of a generic member as
  // over-constrained. Set if that rejects `chosen`.
  bool is_rejected_during_inference = false;
};

// The protocols outside the Swift module whose conformance `context` declares.
std::vector<const Decl*> GetDeclaredProtocols(Sema& sema, const Decl& context);

// Whether `member` of a protocol may have a `@differentiable` that its witnesses must meet. The
// compiler does not enforce those of properties and subscripts.
inline bool MayRequireAttribute(const Decl& member) {
  return !member.attributes.empty() && (member.Is(DeclKind::kFunc) || member.Is(DeclKind::kInit));
}

// Resolves each requirement of `protocol` that has a valid `@differentiable` attribute.
std::vector<WitnessResolution> ResolveWitnesses(Sema& sema, AttributeChecker& attributes,
                                                ConformanceChecker& conformances,
                                                const Decl& context, const Decl& protocol);

// A message fragment with the reason for the rejection and the change that resolves it.
std::string ExplainRejection(Sema& sema, const Decl& context, const RejectedWitness& rejected);
// Adds the attribute that the witness lacks. It has no edits if that would not help.
Fix AddRequiredAttribute(Sema& sema, const Decl& context, const RejectedWitness& rejected);

// Diagnoses the conformance if a requirement has no witness because of a missing attribute.
void CheckWitnesses(Sema& sema, const Decl& context, const Decl& protocol,
                    const std::vector<WitnessResolution>& resolutions,
                    DiagnosticCollector& collector);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_DIFFERENTIABLE_WITNESSES_H_

// Hazards in the witnesses of `@differentiable` protocol requirements.

#include <algorithm>

#include "typecheck/autodiff/differentiable_conformance.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

bool IsDefault(const Function& witness) { return witness.owner->Is(DeclKind::kProtocol); }

void CheckDefault(HazardCheck& check, const Decl& context, const Decl& protocol,
                  const WitnessResolution& resolution) {
  Sema& sema = check.sema;
  for (const RejectedWitness& rejected : resolution.rejected) {
    // Among default implementations, only one from a more refined protocol is certainly intended.
    const Decl& owner = *rejected.function->owner;
    if (IsDefault(*rejected.function) &&
        (&owner == resolution.chosen->owner ||
         !sema.inheritance.Refines(owner, *resolution.chosen->owner)))
      continue;
    return check.Warn(
        Diagnose<Code::kDefaultReplacesWitness>(GetConformanceLocation(context), protocol.name,
                                                GetFullName(*rejected.function),
                                                ExplainRejection(sema, context, rejected)),
        {MakeNote(sema, *rejected.function->decl, "this member is not used as the witness"),
         MakeNote(sema, *resolution.chosen->decl, "this default implementation is used")},
        AddRequiredAttribute(sema, context, rejected));
  }
}

// The witness's thunk is built under the witness's own signature, without the conformance's
// conditions.
void CheckCondition(HazardCheck& check, const Decl& context, const Function& requirement,
                    const Function& witness) {
  if (witness.decl->parent == &context ||
      witness.parameters.size() != requirement.parameters.size())
    return;
  const TangentSpaces declared(check.sema, *witness.signature, *witness.decl);
  const TangentSpaces conforming(check.sema, check.sema.signatures.GetGenericSignature(context),
                                 context);
  TypeList types = {witness.result};
  for (const CheckedAttribute* required :
       check.attributes.GetDifferentiableAttributes(requirement)) {
    if (!required->is_valid()) return;
    for (uint32_t index : required->wrt) types.push_back(witness.parameters[index].type);
  }
  if (types.size() == 1) return;
  for (Type type : types) {
    if (!type->Has(kHasGenericParam) || !declared.IsDifferentiable(type).no() ||
        !conforming.IsDifferentiable(type).yes())
      continue;
    return check.Warn(
        Diagnose<Code::kWitnessOutsideCondition>(GetConformanceLocation(context),
                                                 GetFullName(witness), declared.Print(type)),
        {MakeNote(check.sema, *witness.decl, "this is the witness")});
  }
}

void CheckFullyConcrete(HazardCheck& check, const Decl& context, const Function& witness) {
  const size_t count = witness.signature->params.size();
  if (!check.IsBefore(kSwift63) || count == 0) return;
  GenericEnvironment& environment = check.sema.GetDeclEnvironment(*witness.decl);
  for (Type param : check.sema.types.GetGenericParams(count)) {
    if (environment.GetCanonicalType(param)->Has(kHasGenericParam)) return;
  }
  check.Warn(
      Diagnose<Code::kWitnessFullyConcrete>(GetConformanceLocation(context), GetFullName(witness)),
      {MakeNote(check.sema, *witness.decl, "this is the witness")});
}

}  // namespace

void CheckConformance(HazardCheck& check, const Decl& context,
                      const CheckedConformance& conformance) {
  const bool is_conditional = !check.sema.signatures.GetExtensionRequirements(context).empty();
  for (const WitnessResolution& resolution : conformance.resolutions) {
    if (resolution.unknown_reason != nullptr || resolution.chosen == nullptr) continue;
    if (IsDefault(*resolution.chosen)) {
      CheckDefault(check, context, *conformance.protocol, resolution);
    } else if (is_conditional) {
      CheckCondition(check, context, *resolution.requirement, *resolution.chosen);
      CheckFullyConcrete(check, context, *resolution.chosen);
    }
  }
  if (!is_conditional) return;
  // Any property or subscript of the right type is a witness, so these have no WitnessResolution.
  for (const Decl* member : conformance.protocol->members) {
    if (!member->IsStorage()) continue;
    const Function& requirement = check.sema.functions.GetFunction(*member);
    if (check.attributes.GetDifferentiableAttributes(requirement).empty()) continue;
    std::vector<const Decl*> candidates = FindWitnessCandidates(check.sema, context, *member);
    std::erase_if(candidates, [&](const Decl* candidate) {
      return IsDefault(check.sema.functions.GetFunction(*candidate));
    });
    if (candidates.size() == 1)
      CheckCondition(check, context, requirement, check.sema.functions.GetFunction(*candidates[0]));
  }
}

}  // namespace derivcheck

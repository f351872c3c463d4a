#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_DERIVATIVE_LOOKUP_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_DERIVATIVE_LOOKUP_H_

#include <cstdint>
#include <utility>

#include "absl/container/node_hash_map.h"
#include "typecheck/analysis/differentiability_witness_table.h"
#include "typecheck/analysis/task.h"

namespace derivcheck {

// Where the derivative of a callee comes from, or why there is none.
struct DerivativeSource {
  enum class Kind : uint8_t {
    kWitness,        // `witness`
    kFunctionValue,  // The value has a `@differentiable` type.
    kBody,           // swiftc differentiates the callee's body.
    kSynthesized,    // Likewise for a body that swiftc writes, such as a memberwise initializer's.
    kUnknown,        // For `unknown_reason`.

    kOtherModule,
    kOtherFile,
    kNoBody,
    kPlainFunctionValue,
    kUnmarkedMember,    // A requirement or overridable member has no attribute.
    kNarrowMember,      // Its attribute `witness` lacks a parameter.
    kUnmetRequirement,  // `unmet_requirement` of `witness` does not hold at the call.
    kNotInlinable,      // As kBody, but the caller's derivative is serialized.
    kReadAccessor,
  };

  Kind kind = Kind::kUnknown;
  const DifferentiabilityWitness* witness = nullptr;
  const Requirement* unmet_requirement = nullptr;
  const Unknown* unknown_reason = nullptr;

  bool Is(Kind other) const { return kind == other; }
  bool IsFailure() const { return kind >= Kind::kOtherModule; }
};

// Finds the derivative that swiftc uses for a call or a conversion.
class DerivativeLookup {
 public:
  DerivativeLookup(Sema& sema, AttributeChecker& attributes,
                   DifferentiabilityWitnessTable& witnesses)
      : sema_(sema), attributes_(attributes), witnesses_(witnesses) {}

  // `caller` has the calling declaration and its derivative generic signature.
  DerivativeSource Lookup(const ir::Callee& callee, IndexMask wrt, const TangentSpaces& caller,
                          bool is_serialized);

  // The signature under which swiftc differentiates the body of `callee` for that call.
  const GenericSignature& GetCalleeSignature(const ir::Callee& callee, IndexMask wrt,
                                             const GenericSignature& caller_signature,
                                             const TangentSpaces& caller);

 private:
  struct Candidates {
    DifferentiabilityWitnesses witnesses;
    absl::InlinedVector<IndexMask, 4> wrt_masks;
  };

  const Candidates& GetCandidates(const Function& function, ModuleScope& module);
  DerivativeSource CheckRequirements(const DifferentiabilityWitness& witness,
                                     const ir::Callee& callee, const TangentSpaces& caller);
  DerivativeSource LookupBody(const Function& function, const Decl& caller, bool is_serialized);
  const Unknown* FindUncheckedAttribute(const Function& function, ModuleScope& module);
  const Unknown* FindUnseenDerivative(const Function& function, ModuleScope& module);

  Sema& sema_;
  AttributeChecker& attributes_;
  DifferentiabilityWitnessTable& witnesses_;
  absl::node_hash_map<std::pair<const Function*, const ModuleScope*>, Candidates> candidates_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_DERIVATIVE_LOOKUP_H_

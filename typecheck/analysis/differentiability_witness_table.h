#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_DIFFERENTIABILITY_WITNESS_TABLE_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_DIFFERENTIABILITY_WITNESS_TABLE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "ast/decl_range.h"
#include "typecheck/autodiff/conformance_checker.h"
#include "typecheck/autodiff/tangent_space.h"

namespace derivcheck {

// The parts of a declaration that are visible to other modules.
enum class Linkage : uint8_t {
  kHidden,
  kSymbol,
  kSymbolAndBody,  // `@inlinable`, or `@_transparent` with a symbol.
  kBodyOnly,       // `@_alwaysEmitIntoClient`
};

Linkage GetLinkage(Sema& sema, const Function& function);

// The compiler keeps one differentiability witness for each original, wrt set and generic
// signature. Every file that registers one emits it, and synthesizes from the original's body any
// derivative that the file lacks. A call uses the first witness with the smallest sufficient wrt
// set.
struct DifferentiabilityWitness {
  enum class Kind : uint8_t {
    kAttribute,  // `@differentiable`
    kInherited,  // `@differentiable`, inherited from a protocol requirement.
    kPullback,
    kDifferential,
  };

  Kind kind = Kind::kAttribute;
  const CheckedAttribute* attribute = nullptr;  // For kInherited, the requirement's.
  const Function* original = nullptr;

  bool Is(Kind other) const { return kind == other; }
  bool is_custom() const { return Is(Kind::kPullback) || Is(Kind::kDifferential); }
  WrtSet wrt() const { return attribute->wrt; }
  // The declaration whose file emits the witness.
  const Decl& attached_decl() const {
    return Is(Kind::kInherited) ? *original->decl : *attribute->attached_decl;
  }
  const GenericSignature& signature() const {
    return Is(Kind::kInherited) ? *original->signature : *attribute->derivative_signature;
  }
  Location location() const {
    return Is(Kind::kInherited) ? GetNameLocation(attached_decl())
                                : MakeLocation(attached_decl(), attribute->syntax->span);
  }
  bool HasSameWrt(const DifferentiabilityWitness& other) const {
    return std::ranges::equal(wrt(), other.wrt());
  }
};

using DifferentiabilityWitnesses = absl::InlinedVector<DifferentiabilityWitness, 4>;

// Whether one of `witnesses` is a pullback for exactly the wrt set of `witness`.
bool HasPullbackFor(const DifferentiabilityWitness& witness,
                    const DifferentiabilityWitnesses& witnesses);

// The differentiability witnesses that each module registers. Invalid attributes are ignored.
class DifferentiabilityWitnessTable {
 public:
  DifferentiabilityWitnessTable(Sema& sema, AttributeChecker& attributes,
                                ConformanceChecker& conformances)
      : sema_(sema), attributes_(attributes), conformances_(conformances) {}

  std::vector<DifferentiabilityWitness> CollectWitnesses(const DeclRange& range);
  // The witnesses of `original` in `from_module` and its transitive imports.
  DifferentiabilityWitnesses GetWitnesses(const Function& original, ModuleScope& from_module);
  // The custom derivatives that the source module `module` registers for other modules' functions.
  List<DifferentiabilityWitness> GetRetroactiveWitnesses(const ModuleScope& module);

  // A requirement of `stricter` that does not hold under the signature of `other`.
  std::optional<Requirement> FindExtraRequirement(const DifferentiabilityWitness& stricter,
                                                  const DifferentiabilityWitness& other);
  bool IsSameWitness(const DifferentiabilityWitness& a, const DifferentiabilityWitness& b);

  // A note that describes `witness`, at its location.
  Note MakeWitnessNote(const DifferentiabilityWitness& witness);

 private:
  void AppendInheritedWitnesses(List<const Decl*> decls,
                                std::vector<DifferentiabilityWitness>& found);
  void ComputeInheritedWitnesses(const Decl& context);
  void AddInheritedWitnesses(const WitnessResolution& resolution);

  Sema& sema_;
  AttributeChecker& attributes_;
  ConformanceChecker& conformances_;
  // The files already searched for inherited attributes. The declaration is a struct or enum, or
  // null for classes and protocols, whose members other types can use as witnesses.
  absl::flat_hash_set<std::pair<const ParsedFile*, const Decl*>> searched_;
  absl::flat_hash_map<const Function*, DifferentiabilityWitnesses> inherited_;
  absl::flat_hash_map<const Decl*, std::vector<DifferentiabilityWitness>>
      inherited_within_;  // By context.
  absl::flat_hash_map<const ModuleScope*, std::vector<DifferentiabilityWitness>> retroactive_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_DIFFERENTIABILITY_WITNESS_TABLE_H_

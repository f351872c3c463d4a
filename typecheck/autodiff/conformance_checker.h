#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_CONFORMANCE_CHECKER_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_CONFORMANCE_CHECKER_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "typecheck/autodiff/differentiable_witnesses.h"

namespace derivcheck {

struct CheckedConformance {
  const Decl* protocol = nullptr;
  std::vector<WitnessResolution> resolutions;
};

// Resolves the witnesses of each conformance on demand, and caches the result.
class ConformanceChecker {
 public:
  ConformanceChecker(Sema& sema, AttributeChecker& attributes)
      : sema_(sema), attributes_(attributes) {}

  // One entry for each of GetDeclaredProtocols(). Empty if `context` has a parse error or is
  // unavailable.
  List<CheckedConformance> GetCheckedConformances(const Decl& context);

  // The valid attributes of `requirement` that the compiler may copy onto `witness`. A public
  // witness inherits only those that one of its own attributes covers.
  std::vector<const CheckedAttribute*> GetInheritableAttributes(const Function& requirement,
                                                                const Function& witness);

  // The requirements' attributes that the compiler has copied onto `function` before it checks
  // `decl_context`. It copies them onto every member whose type matches, even one that it rejects.
  std::vector<const CheckedAttribute*> GetAttributesInheritedBefore(const Function& function,
                                                                    const Decl& decl_context);

 private:
  struct InheritedAttribute {
    const Decl* context;
    const CheckedAttribute* required;
  };

  void CollectInheritedAttributes(const Decl& context);
  Sema& sema_;
  AttributeChecker& attributes_;
  absl::flat_hash_map<const Decl*, std::vector<CheckedConformance>> declared_;
  absl::flat_hash_map<const Function*, std::vector<InheritedAttribute>> inherited_;
  // The position of each file in its module, for the modules that `inherited_` covers.
  absl::flat_hash_map<const ParsedFile*, size_t> file_order_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_CONFORMANCE_CHECKER_H_

#ifndef DERIVCHECK_AST_GENERIC_SIGNATURE_H_
#define DERIVCHECK_AST_GENERIC_SIGNATURE_H_

#include <cstdint>
#include <utility>

#include "ast/type.h"

namespace derivcheck {

struct Requirement {
  // In the canonical order of requirements with the same subject.
  enum class Kind : uint8_t { kSuperclass, kLayout, kConformance, kSameType };

  Kind kind = Kind::kConformance;
  Type subject = nullptr;
  // The superclass, `AnyObject`, the protocol as a nominal type, or the right side of `==`.
  Type other = nullptr;

  const Decl* protocol() const { return other->decl; }

  friend bool operator==(const Requirement&, const Requirement&) = default;
  template <typename H>
  friend H AbslHashValue(H state, const Requirement& requirement) {
    return H::combine(std::move(state),
                      uint64_t{requirement.subject->hash} << 32 | requirement.other->hash);
  }
};

// The generic parameters and requirements of a declaration, including those of its enclosing
// declarations. A non-generic declaration has an empty signature.
struct GenericSignature {
  // Outermost first. The parameter for a `some P` type has no name.
  List<GenericParam> params;
  // The explicit and inferred requirements, without duplicates. The list is interned, so signatures
  // with equal requirements have the same `data()` and share a GenericEnvironment.
  // MinimizeRequirements() computes the canonical form.
  List<Requirement> requirements;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_GENERIC_SIGNATURE_H_

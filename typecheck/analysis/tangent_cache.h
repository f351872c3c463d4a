#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_TANGENT_CACHE_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_TANGENT_CACHE_H_

#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "typecheck/autodiff/tangent_space.h"

namespace derivcheck {

// Why a stored property has no counterpart in the tangent of its type.
enum class TangentPropertyError : uint8_t {
  kNone,
  kPropertyNotDifferentiable,
  kTangentNotStruct,
  kMissing,
  kWrongType,
  kNotStored,
};

struct TangentProperty {
  TangentPropertyError error = TangentPropertyError::kNone;
  const Unknown* unknown_reason = nullptr;
  Type property_type = nullptr;
  Type parent_tangent = nullptr;
};

// Memoizes the questions about tangents that the analyses ask for each value.
class TangentCache {
 public:
  // `type` may be null. A tuple always has a tangent, as in swiftc.
  Tristate HasTangent(const TangentSpaces& spaces, Type type);
  TangentProperty GetTangentProperty(const TangentSpaces& spaces, Type parent,
                                     const Decl& property);

 private:
  using TypeKey = std::pair<const GenericEnvironment*, Type>;

  absl::flat_hash_map<TypeKey, Tristate> has_tangent_;
  absl::flat_hash_map<std::pair<TypeKey, const Decl*>, TangentProperty> properties_;
  TypeKey last_differentiable_;  // Consecutive values mostly have one type.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_TANGENT_CACHE_H_

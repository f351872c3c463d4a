#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_WRT_SET_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_WRT_SET_H_

#include <optional>
#include <string>
#include <vector>

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// Sets the attribute's wrt set from its `wrt:` clause, or infers it. Names refer to the parameters
// of `checked.expected_original_type`.
bool CheckWrtSet(AttributeCheck& check);

// Checks the order and range of the `wrt:` entry at index `entry`. `positions` has each entry's
// parameter index, or nullopt for `self` and unknown names. `count` excludes `self`.
bool CheckWrtEntry(AttributeCheck& check, size_t entry, List<std::optional<uint32_t>> positions,
                   size_t count);

// Both fixes are empty if the attribute has no `wrt:` clause, or if the clause would become empty.
Fix RewriteWrt(const AttributeCheck& check, const std::string& clause, Applicability applicability);
Fix RemoveWrtEntry(const AttributeCheck& check, const WrtEntry& entry, Applicability applicability);

// The indices of the differentiable parameters, and the reason if any conformance is unknown.
struct InferredWrt {
  std::vector<uint32_t> indices;
  const Unknown* unknown_reason = nullptr;
};
InferredWrt InferWrtSet(const TangentSpaces& spaces, const Function& function);

// `wrt` with `self` first, the order of `wrt:` and of linear maps.
std::vector<uint32_t> OrderSelfFirst(const Function& function, WrtSet wrt);
bool IsSuperset(WrtSet larger, WrtSet smaller);

// The parameter's name, or its index if it has no name.
std::string GetParameterName(const Function& function, uint32_t index);
// A message fragment with the parameter's quoted name, or its index.
std::string DescribeParameter(const Function& function, uint32_t index);
// The text that follows `wrt:`, such as `x` or `(self, x)`.
std::string PrintWrt(const Function& function, WrtSet wrt);
// Prints an attribute such as `@differentiable(reverse, wrt: x)`. Omits `wrt:` if it would be
// inferred, and adds a `where` clause for the requirements that make the types differentiable.
std::string PrintDifferentiableAttribute(const TangentSpaces& spaces, const Function& function,
                                         WrtSet wrt);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_WRT_SET_H_

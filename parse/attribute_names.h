#ifndef DERIVCHECK_PARSE_ATTRIBUTE_NAMES_H_
#define DERIVCHECK_PARSE_ATTRIBUTE_NAMES_H_

#include <optional>

#include "ast/attribute.h"

namespace derivcheck {

inline std::optional<AttributeKind> FindDifferentiationAttribute(Name name) {
  if (name == "differentiable") return AttributeKind::kDifferentiable;
  if (name == "derivative") return AttributeKind::kDerivative;
  if (name == "transpose") return AttributeKind::kTranspose;
  if (name == "noDerivative") return AttributeKind::kNoDerivative;
  return std::nullopt;
}

// The differentiation attribute of which `name` may be a misspelling; empty if there is none.
Name FindSimilarDifferentiationAttribute(Name name);

// Whether the compiler itself defines the attribute, for declarations or for types.
bool IsBuiltInAttribute(Name name);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_ATTRIBUTE_NAMES_H_

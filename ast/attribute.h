#ifndef DERIVCHECK_AST_ATTRIBUTE_H_
#define DERIVCHECK_AST_ATTRIBUTE_H_

#include <cstdint>

#include "ast/type_repr.h"

namespace derivcheck {

enum class AccessorKind : uint8_t {
  kNone,
  kGet,
  kSet,
  kRead,    // `_read`, `read`, `borrow`
  kModify,  // `_modify`, `modify`, `mutate`
  kAddress,
  kMutableAddress,
  kWillSet,
  kDidSet,
  kInit,
};

// One entry of `wrt:`.
struct WrtEntry {
  enum class Kind : uint8_t { kName, kIndex, kSelf };

  Kind kind = Kind::kName;
  uint32_t index = 0;
  Name name;
  Span span;
};

// The argument of `of:`, as in `Qualifier.name(labels:).accessor`.
struct OriginalName {
  const TypeRepr* qualifier = nullptr;
  Name name;  // Also `init`, `subscript` or an operator.
  bool has_labels = false;
  AccessorKind accessor = AccessorKind::kNone;
  List<Name> labels;  // Empty for `_`.
  Span name_span;     // The span of `name` alone.
  Span span;
};

// The arguments of `@differentiable`, `@derivative` or `@transpose`.
struct DifferentiationArguments {
  // The parser has reported an error for which the compiler drops the attribute.
  bool is_malformed = false;
  bool is_linear = false;
  bool has_where = false;
  OriginalName original;
  List<WrtEntry> wrt;  // Empty when there is no clause.
  Span wrt_span;       // The argument of `wrt:`, including its parentheses.
  List<RequirementRepr> requirements;
};

enum class AttributeKind : uint8_t {
  kDifferentiable,
  kDerivative,
  kTranspose,
  kNoDerivative,
  kCustom,  // Not built in: a property wrapper, macro, result builder or global actor.
};

// An attribute of a declaration. Built-in attributes unrelated to differentiation are recorded as a
// Modifier or dropped.
struct Attribute {
  AttributeKind kind = AttributeKind::kCustom;
  Span span;  // From `@` to the closing parenthesis.
  // Set for kDifferentiable, kDerivative and kTranspose.
  const DifferentiationArguments* arguments = nullptr;
  const TypeRepr* type = nullptr;  // Set for kCustom.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_ATTRIBUTE_H_

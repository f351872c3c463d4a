#ifndef DERIVCHECK_AST_TYPE_REPR_H_
#define DERIVCHECK_AST_TYPE_REPR_H_

#include <cstdint>

#include "base/arena.h"
#include "base/source_file.h"

namespace derivcheck {

struct TypeRepr;

enum class TypeReprKind : uint8_t {
  kNamed,          // `base.name<elements>`; `base` may be null. Also `Self` and `Any`.
  kTuple,          // `(elements)`, and plain parentheses as one element with no label.
  kFunction,       // `(elements) effects -> base`
  kArray,          // `[base]`
  kDictionary,     // `[elements[0]: elements[1]]`
  kInlineArray,    // `[elements[0] of elements[1]]`
  kOptional,       // `base?` and `base!`; `name` is `?` or `!`.
  kMetatype,       // `base.Type` and `base.Protocol`
  kComposition,    // `elements[0] & elements[1] & ...`
  kExistential,    // `any base`
  kOpaque,         // `some base`
  kSuppressed,     // `~base`
  kPackElement,    // `each base`
  kPackExpansion,  // `repeat base`
  kVariadic,       // `base...`, around the whole type of a parameter.
  kAttributed,     // An attribute or specifier, whose text is `name`, before `base`.
  kInteger,        // An integer generic argument, whose text is `name`.
  kPlaceholder,    // `_`
  kError,
};

enum class TypeAttribute : uint8_t {
  kNone,
  kInout,
  kBorrowing,  // Also `__shared`.
  kConsuming,  // Also `__owned`.
  kEscaping,
  kAutoclosure,
  kSendable,
  kConvention,  // `name` is the argument, such as `c`.
  kDifferentiable,
  kLinear,  // `@differentiable(_linear)`
  kNoDerivative,
  kOther,  // `sending`, `isolated`, `@retroactive`, `@unchecked`, a global actor...
};

enum class Throws : uint8_t { kNo, kThrows, kRethrows };

struct Effects {
  bool is_async = false;
  Throws throws = Throws::kNo;
};

struct TypeElement {
  Name label;  // The label of a tuple element. Empty for `_`.
  const TypeRepr* type = nullptr;
};

// The syntax of a type.
struct TypeRepr {
  TypeReprKind kind = TypeReprKind::kError;
  TypeAttribute attribute = TypeAttribute::kNone;
  uint16_t height = 0;  // The height of this subtree, at most kMaxNesting.
  Span span;            // Includes `base`.
  Name name;
  const TypeRepr* base = nullptr;
  List<TypeElement> elements;
};

// The node class of kFunction. A subclass keeps these fields out of the more numerous other nodes.
struct FunctionTypeRepr : TypeRepr {
  Effects effects;
  const TypeRepr* thrown = nullptr;  // `throws(thrown)`
};

inline const FunctionTypeRepr* AsFunction(const TypeRepr& type) {
  return type.kind == TypeReprKind::kFunction ? static_cast<const FunctionTypeRepr*>(&type)
                                              : nullptr;
}

inline bool IsImplicitlyUnwrapped(const TypeRepr& type) {
  return type.kind == TypeReprKind::kOptional && type.name == "!";
}

// One entry of a `where` clause.
struct RequirementRepr {
  bool is_same_type = false;  // `subject == constraint` rather than `subject: constraint`.
  const TypeRepr* subject = nullptr;
  const TypeRepr* constraint = nullptr;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_TYPE_REPR_H_

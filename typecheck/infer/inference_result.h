#ifndef DERIVCHECK_TYPECHECK_INFER_INFERENCE_RESULT_H_
#define DERIVCHECK_TYPECHECK_INFER_INFERENCE_RESULT_H_

#include <cstdint>
#include <span>

#include "ast/body.h"
#include "ast/type.h"

namespace derivcheck {

// The arguments of a call that one declared parameter receives.
struct ParameterBinding {
  uint32_t first_argument = 0;  // An index into Expr::arguments.
  uint32_t argument_count = 0;  // Zero for a default argument; any number for a variadic parameter.
  unsigned flags = 0;           // ParameterFlags
  // After substitution. The element type if variadic; the function type for an autoclosure.
  Type type = nullptr;
};

// What a name, member, operator, call or subscript resolves to.
struct ConcreteDeclRef {
  enum class Kind : uint8_t {
    // `decl`: a function, initializer, variable, subscript or enum case. For a protocol requirement
    // on a concrete type, it is the witness that member lookup finds.
    kDecl,
    kNestedFunction,      // `local`, with its `decl`.
    kFunctionValue,       // A call of the value of Expr::base, or of `self` if that is set.
    kTupleElement,        // Element `index` of `self`.
    kKeyPathApplication,  // `self[keyPath: arguments[0]]`
    kLiteralCoercion,     // `Float(1)`, which is just the literal.
    kIdentity,            // `self.self`
    kMetatype,            // A type used as a value, or `type(of:)`. It is never varied.
  };

  Kind kind = Kind::kDecl;
  // An instance member that is used without a base, on Body::self.
  bool has_implicit_self = false;
  // `self.init(...)` or `super.init(...)`, which initializes Body::self.
  bool is_delegation = false;
  uint32_t index = 0;
  const Decl* decl = nullptr;
  const Local* local = nullptr;
  // The expression that supplies an instance member's `self`, also for `callAsFunction`. Null for a
  // static member, an initializer and an operator.
  const Expr* self = nullptr;
  // The type in which the member was found: never a metatype. Null for a non-member.
  Type base_type = nullptr;
  // One for each generic parameter in the signature of `decl`; a protocol's `Self` is the first.
  List<Type> substitutions;
  // For a call, subscript or operator. The `inout` operand of an operator has no kInOut node.
  List<ParameterBinding> parameters;
};

struct ExprInfo {
  // Null in an expression that could not be typed. A kInOut has the type of its operand, and the
  // callee of a direct call has none: see `reference`.
  Type type = nullptr;
  // The type that the context receives; `type` unless there is an implicit conversion: to an
  // optional, an existential, a superclass, another function or tuple type, a pointer, or between
  // `Double` and `CGFloat`. The `type` of a closure or function name is never `@differentiable`, so
  // a conversion to such a type always shows here. For an autoclosure it is the closure's result.
  Type converted_type = nullptr;
  // Set on each kMember, kImplicitMember, kCall, kSubscript, operator and non-local kName, and on
  // the name of a nested function. A direct call has it on the kCall, not on its callee.
  const ConcreteDeclRef* reference = nullptr;
  // Why it has no type. It is set on the root of the failed expression: that of a statement,
  // condition or interpolation, also inside a closure. Nothing below that root is valid.
  const Unknown* unknown_reason = nullptr;
  // The declaration has a type `T!`, and this use forces it: `type` is `T`.
  bool is_implicitly_unwrapped = false;
};

struct PatternInfo {
  Type type = nullptr;              // Of the value that is matched; null if unknown.
  const Decl* enum_case = nullptr;  // Null for a kEnumCase that names a static property.
};

struct LocalInfo {
  Type type = nullptr;  // Null if unknown, and for a nested function.
  unsigned flags = 0;   // The ParameterFlags of a parameter. `self` is `inout` where it is mutable.
  bool may_unwrap = false;                  // Its explicit type is `T!`.
  const Unknown* unknown_reason = nullptr;  // Why it has no type, if that is known.
};

// The types and declarations of one body, by id. Types are reduced in the generic environment of
// the body's owner, or of the enclosing nested function, and hold no type variables.
struct InferenceResult {
  const Body* body = nullptr;
  std::span<ExprInfo> exprs;
  std::span<PatternInfo> patterns;
  std::span<LocalInfo> locals;
  Type result_type = nullptr;  // Null if unknown.

  const ExprInfo& operator[](const Expr& expr) const { return exprs[expr.id]; }
  const PatternInfo& operator[](const Pattern& pattern) const { return patterns[pattern.id]; }
  const LocalInfo& operator[](const Local& local) const { return locals[local.id]; }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_INFERENCE_RESULT_H_

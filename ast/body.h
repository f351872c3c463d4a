#ifndef DERIVCHECK_AST_BODY_H_
#define DERIVCHECK_AST_BODY_H_

#include <cstdint>

#include "ast/decl.h"
#include "ast/stmt.h"

namespace derivcheck {

using LocalId = uint32_t;

enum class LocalKind : uint8_t {
  kLet,  // Also an entry of a capture list.
  kVar,
  kParameter,  // Also `self`, `newValue`, `oldValue` and `$0`. Its type records `inout`.
  kFunction,   // `closure` is its definition.
  kComputed,   // A variable with accessors, a wrapper, `lazy` or `weak`.
};

// A name that a body declares. The parser binds each use.
struct Local {
  LocalKind kind = LocalKind::kLet;
  bool is_used = false;  // An expression may name it. Not set for `$0`.
  LocalId id = 0;
  Name name;
  Span span;
  const Closure* owner = nullptr;  // The closure or nested function that declares it, if any.
  const Closure* closure = nullptr;
  const Expr* initializer = nullptr;     // Of `let name = ...` or `var name = ...`.
  const Local* next_overload = nullptr;  // Another nested function of this name and scope.
};

struct ClosureParameter {
  const Local* local = nullptr;    // Never null; `_` has an empty name.
  const TypeRepr* type = nullptr;  // With `inout`, if that is written.
};

struct Capture {
  const Local* local = nullptr;
  const Expr* value = nullptr;  // For `[x]`, the name `x` in the enclosing scope.
  bool is_weak = false;
};

// A closure expression or a nested function.
struct Closure {
  const Decl* decl = nullptr;     // Of a nested function; it has the signature.
  const Decl* context = nullptr;  // Of a nested function; see Body::context.
  const Closure* parent = nullptr;
  // Without a parameter clause, `parameters` holds `$0` up to the highest one that is used.
  bool has_parameter_clause = false;
  bool is_differentiable = false;  // `{ @differentiable(reverse) x in ... }`
  // As written, or else implied by an uncaught `try` or `throw`, or by an `await`.
  Effects effects;
  List<Capture> captures;
  List<ClosureParameter> parameters;
  const TypeRepr* result = nullptr;
  const Stmt* body = nullptr;  // A kBlock.
};

// The code of a function, accessor, initial value or default argument, or a file's top-level code.
// An initial value or default argument is a block with one implicit `return`.
struct Body {
  enum class Kind : uint8_t { kFunction, kInitialValue, kDefaultArgument, kTopLevel };

  Kind kind = Kind::kFunction;
  // A function, initializer or accessor; a variable; the function that has the default argument;
  // or, for top-level code, a kBlock with no parent.
  const Decl* owner = nullptr;
  uint32_t parameter_index = 0;  // Of a default argument.
  // Where to look up types and non-local names: `owner`, or a kBlock within it whose members are
  // the body's local types, aliases and nested functions.
  const Decl* context = nullptr;

  // In the order of Function::parameters, without `self`: a setter's new value comes first.
  List<const Local*> parameters;
  const Local* self = nullptr;  // Of any member function or accessor, static ones too.
  const Stmt* block = nullptr;
  // After a syntax error or past a limit, the kError that is the only statement of `block`.
  const Stmt* error = nullptr;

  List<const Local*> locals;  // By id.
  uint32_t expr_count = 0;
  uint32_t pattern_count = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_BODY_H_

#ifndef DERIVCHECK_AST_FUNCTION_H_
#define DERIVCHECK_AST_FUNCTION_H_

#include "ast/generic_signature.h"

namespace derivcheck {

struct Parameter {
  Name label;
  Name name;
  Type type = nullptr;                  // For a variadic parameter, the element type.
  unsigned flags = 0;                   // ParameterFlags
  const TypeRepr* type_repr = nullptr;  // Null for `self` and in implicit declarations.

  bool is_inout() const { return (flags & kInoutParameter) != 0; }
};

// The type of a function, an initializer or an accessor. Each has one Function, so pointers can be
// compared. Its types are resolved but not reduced.
struct Function {
  const Decl* decl = nullptr;  // For an accessor, the variable or subscript.
  AccessorKind accessor = AccessorKind::kNone;
  const GenericSignature* signature = nullptr;

  // A setter's new value, the declared parameters, and then `self` for an instance member.
  List<Parameter> parameters;
  bool has_self = false;
  bool is_static = false;       // Also true for an initializer.
  Type context = nullptr;       // The enclosing type of a member, or null.
  const Decl* owner = nullptr;  // The declaration of `context`.

  Type result = nullptr;
  Effects effects;
  Type thrown = nullptr;  // `Never` if it does not throw.

  List<Parameter> declared_parameters() const {
    return parameters.first(parameters.size() - has_self);
  }
  size_t self_index() const { return parameters.size() - 1; }
  bool IsSelf(size_t index) const { return has_self && index == self_index(); }
  bool is_mutating() const { return has_self && parameters.back().is_inout(); }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_FUNCTION_H_

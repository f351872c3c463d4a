#ifndef DERIVCHECK_TYPECHECK_INFER_TYPE_RELATIONS_H_
#define DERIVCHECK_TYPECHECK_INFER_TYPE_RELATIONS_H_

#include "ast/expr.h"
#include "typecheck/infer/known_types.h"
#include "typecheck/infer/score.h"
#include "typecheck/requirements/generic_environment.h"

namespace derivcheck {

// Whether `kind` is a literal that has no subexpression whose type the context decides.
bool IsScalarLiteral(ExprKind kind);

// Equality, conformance and implicit conversion of reduced types in one generic environment.
class TypeRelations {
 public:
  TypeRelations(Sema& sema, KnownTypes& known, GenericEnvironment& environment)
      : sema_(sema), known_(known), environment_(&environment) {}

  Sema& sema() const { return sema_; }
  KnownTypes& known() const { return known_; }
  GenericEnvironment& environment() const { return *environment_; }
  void set_environment(GenericEnvironment& environment) { environment_ = &environment; }

  // Also replaces a class's `Self` with the class, which is all that the later phases need.
  Type Reduce(Type type);
  // The reduced type `base.name`, or null if there is none.
  Type FindMemberType(Type base, Name name);
  // Of a class, or the class that a type parameter is bound to; otherwise null.
  Type FindSuperclass(Type type);

  ConstraintResult CheckEqual(Type a, Type b);
  // An existential counts as conforming to its protocols, since a call opens it.
  ConstraintResult CheckConforms(Type type, const Decl& protocol);
  ConstraintResult CheckRequirement(const Requirement& requirement);
  ConstraintResult CheckConversion(Type from, Type to);
  // As CheckConversion(), with the conversions to pointers that only arguments have.
  ConstraintResult CheckArgumentConversion(Type from, Type to, bool is_inout);

  // The type of a scalar literal that has no context; null for `nil`.
  Type GetDefaultLiteralType(ExprKind kind);
  // Whether a scalar literal can have exactly the type `type`.
  ConstraintResult CheckLiteralType(ExprKind kind, Type type);
  // Whether a scalar literal converts to `to`. `literal_type` receives the literal's own type.
  ConstraintResult CheckLiteral(ExprKind kind, Type to, Type& literal_type);

  // The pointee of one of the library's typed pointers, or null.
  Type FindPointeeType(Type type);

 private:
  ConstraintResult CheckSubtype(Type from, Type to);
  ConstraintResult CheckErasure(Type from, Type existential);
  ConstraintResult CheckFunctionConversion(Type from, Type to);
  ConstraintResult CheckTupleConversion(Type from, Type to);
  ConstraintResult CheckNominalConversion(Type from, Type to);

  Sema& sema_;
  KnownTypes& known_;
  GenericEnvironment* environment_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_TYPE_RELATIONS_H_

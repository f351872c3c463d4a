#ifndef DERIVCHECK_TYPECHECK_HAZARDS_LINEAR_MAP_SYNTAX_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_LINEAR_MAP_SYNTAX_H_

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ast/body.h"
#include "ast/checked_attribute.h"

namespace derivcheck {

struct Sema;

using ExprList = absl::InlinedVector<const Expr*, 4>;

// The parsed body of a function with a valid `@derivative`. It is not typed: the checks of custom
// derivatives need only to know which local each name is bound to.
class DerivativeBody {
 public:
  DerivativeBody(const CheckedAttribute& attribute, const Body& body);

  const CheckedAttribute& attribute() const { return attribute_; }
  const Body& body() const { return body_; }
  // The closures and nested functions that it returns as its pullback or differential.
  const std::vector<const Closure*>& linear_maps() const { return linear_maps_; }
  // The declared type of those, or null.
  Type GetLinearMapType() const;

  // The alternatives that `expr` may evaluate to, through conditionals, parentheses and `let`.
  ExprList GetAlternatives(const Expr& expr) const;

 private:
  const CheckedAttribute& attribute_;
  const Body& body_;

  std::vector<const Closure*> linear_maps_;
};

// The values of the `return` statements of `block`, excluding those of closures within it.
ExprList GetReturnedValues(const Stmt& block);

// Whether `expr` is a call that cannot affect a result: an assertion, a trap or a `print`.
bool IsDiagnosticCall(const Expr& expr);

// The results of the linear maps that do not depend on the map's argument and are not zero.
ExprList FindConstantLinearMapResults(Sema& sema, const DerivativeBody& derivative);

// Where the pullback of `attribute` accesses an element of an array tangent without first testing
// for the empty array, which represents zero.
std::optional<Location> FindUnguardedTangentSubscript(Sema& sema,
                                                      const CheckedAttribute& attribute);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_LINEAR_MAP_SYNTAX_H_

#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_LINEAR_MAP_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_LINEAR_MAP_H_

#include <string>

#include "absl/container/inlined_vector.h"
#include "ast/checked_attribute.h"
#include "typecheck/autodiff/tangent_space.h"

namespace derivcheck {

std::string_view GetKindName(LinearMapKind kind);

// The pullback or differential that a function has for a wrt set and its semantic results.
class LinearMap {
 public:
  // The tangent of one parameter or returned value.
  struct Slot {
    uint32_t parameter;
    Type primal;
    Type tangent;
    unsigned flags;
  };
  using Slots = absl::InlinedVector<Slot, 4>;

  LinearMap(const TangentSpaces& spaces, const Function& function, WrtSet wrt,
            List<SemanticResult> results, LinearMapKind kind);

  // The parameters and the returned values of the linear map, in order.
  const Slots& inputs() const { return inputs_; }
  const Slots& outputs() const { return outputs_; }

  Type type() const;
  // Prints the type with the type names of the function's signature, so that aliases are preserved.
  std::string Print() const;
  // False if the type contains a `some` type, or the tangent of a type such as `Int?` whose
  // conditional conformance does not hold.
  bool IsPrintable() const;
  // Describes the first difference between `actual` and the expected type, with the reason.
  std::string ExplainDifference(Type actual) const;

  // The specifiers before the type of `slot`, as the function's own signature spells them.
  std::string PrintSpecifier(const Slot& slot) const;

 private:
  std::string Print(const Slot& slot) const;

  std::string PrintExplicitType(const Slot& slot) const;
  std::string Describe(const Slot& slot) const;
  std::string Describe(const Slots& slots) const;
  std::string_view ExplainSemanticResult(const Slot& slot) const;
  std::string ExplainCount(const Slots& slots, List<Type> actual, std::string_view verb) const;
  std::string ExplainElement(const Slots& slots, List<Type> actual, std::string_view noun) const;

  TangentSpaces spaces_;
  const Function& function_;
  WrtSet wrt_;
  LinearMapKind kind_;
  Slots inputs_;
  Slots outputs_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_LINEAR_MAP_H_

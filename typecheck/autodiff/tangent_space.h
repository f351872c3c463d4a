#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_TANGENT_SPACE_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_TANGENT_SPACE_H_

#include <string>
#include <vector>

#include "typecheck/sema/sema.h"
#include "typecheck/sema/type_printer.h"

namespace derivcheck {

// Tangent space queries for the types of one declaration under one generic signature.
class TangentSpaces {
 public:
  TangentSpaces(Sema& sema, const GenericSignature& signature, const Decl& decl_context)
      : sema_(sema),
        decl_context_(decl_context),
        environment_(sema.GetEnvironment(signature, decl_context)) {}

  // The reduced tangent type of `type`: null if it has none, or a type that contains an Unknown if
  // that cannot be determined. Like the compiler, this ignores conditional requirements.
  Type GetTangentType(Type type) const;
  // Checks conditional requirements too. A tuple is never differentiable.
  Tristate IsDifferentiable(Type type) const {
    return environment_.CheckConformance(type, sema_.GetDifferentiableProtocol());
  }
  // Whether it is differentiable and its own tangent.
  Tristate IsLinear(Type type) const;
  // A component of `type` that has a tangent only because conditional requirements are ignored, or
  // null.
  Type FindUnsoundComponent(Type type) const;

  // A message fragment such as "'Int' does not conform to 'Differentiable'".
  std::string ExplainNotDifferentiable(Type type) const;
  std::string ExplainNotLinear(Type type) const;
  // The requirements, as in `T: Differentiable`, that would make `type` differentiable. Empty if
  // no constraint on a generic parameter can.
  std::vector<Requirement> GetMissingRequirements(Type type) const;
  // The printable missing requirements of all `types`, in the syntax of a `where` clause.
  std::string PrintMissingRequirements(List<Type> types) const;
  std::string Print(const std::vector<Requirement>& requirements) const;

  Sema& sema() const { return sema_; }
  const Decl& decl_context() const { return decl_context_; }
  GenericEnvironment& environment() const { return environment_; }
  TypePrinter printer() const { return {sema_, decl_context_}; }
  std::string Print(Type type) const {
    return printer().Print(environment_.GetCanonicalType(type));
  }

 private:
  DeclaredConformance LookupDeclaredConformance(Type type, const Decl& protocol) const;
  bool CollectUnsatisfied(const Requirement& requirement, std::vector<Requirement>& unsatisfied,
                          int& remaining_steps) const;
  bool CollectUnsatisfied(Type type, std::vector<Requirement>& unsatisfied) const;

  Sema& sema_;
  const Decl& decl_context_;
  GenericEnvironment& environment_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_TANGENT_SPACE_H_

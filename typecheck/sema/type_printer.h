#ifndef DERIVCHECK_TYPECHECK_SEMA_TYPE_PRINTER_H_
#define DERIVCHECK_TYPECHECK_SEMA_TYPE_PRINTER_H_

#include <string>

#include "ast/function.h"

namespace derivcheck {

struct Sema;

// Prints types and requirements as Swift source that is valid in `decl_context`.
class TypePrinter {
 public:
  TypePrinter(Sema& sema, const Decl& decl_context);

  std::string Print(Type type) const;
  // False if `type` contains the generic parameter of a `some` type, which has no name.
  bool CanPrint(Type type) const;
  // Prints `type` as the base of a member reference, where `T?` must be `Optional<T>`.
  std::string PrintBase(Type type) const;
  std::string Print(const Requirement& requirement) const;
  // Prints in the compiler's format, `<T, U where T : Differentiable>`. Empty if `signature` has no
  // parameters.
  std::string PrintMinimalSignature(const GenericSignature& signature) const;

 private:
  std::string PrintNominal(Type type) const;
  std::string PrintFunction(Type type) const;
  std::string PrintList(List<Type> types) const;
  std::string PrintConstraint(Type type) const;
  std::string PrintOperand(Type type) const;
  std::string PrintParam(size_t index) const;

  Sema& sema_;
  const Decl& decl_context_;
  List<GenericParam> params_;
  bool is_qualified_ = false;  // Whether nested types are always printed with their parents.
};

// The specifiers and attributes for ParameterFlags, each followed by a space.
std::string PrintParameterFlags(unsigned flags);
// Adds backticks if `name` is a keyword or not a plain identifier.
std::string PrintIdentifier(Name name);
// The unqualified name in the syntax of `of:`, such as `f(_:by:)` or `subscript(_:).set`.
std::string GetFullName(const Function& function);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_TYPE_PRINTER_H_

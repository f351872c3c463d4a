#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_CLASS_PARAMETERS_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_CLASS_PARAMETERS_H_

#include <cstdint>
#include <functional>
#include <string>

#include "ast/checked_attribute.h"
#include "typecheck/autodiff/tangent_space.h"

namespace derivcheck {

// A class-typed wrt parameter gives a linear map two possible shapes: the `inout` shape of
// ClassParameters::kResults, and the value shape of kValues, which is the one that swiftc accepts.

// Whether `original` may write through its class-typed parameter at `index`. It must be true if the
// body is unavailable. A later layer implements it, since this one does not read bodies. It
// is called while a `@derivative` of `original` is being checked, so it must not depend on that
// check.
using ClassWriteQuery = std::function<bool(const Function& original, uint32_t index)>;

// In both functions, `signature` is `original` under the derivative generic signature.

// Whether swiftc accepts any derivative of `original` for `wrt`.
bool HasValueShape(const TangentSpaces& spaces, const Function& original, const Function& signature,
                   WrtSet wrt);
// The rule whose shape to recommend: kValues if the options select it or if no mutation is lost.
ClassParameters ChooseClassRule(const TangentSpaces& spaces, const Function& original,
                                const Function& signature, WrtSet wrt,
                                const ClassWriteQuery& may_write);

// The parameters that are results only because they are classes, as in `'self'`, or empty.
std::string DescribeClassResults(const Function& function, List<SemanticResult> results);
// Advice on how to change `function` so that swiftc accepts the `inout` shape.
std::string DescribeStructRewrite(const Function& function, List<SemanticResult> results);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_CLASS_PARAMETERS_H_

#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_SEMANTIC_RESULTS_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_SEMANTIC_RESULTS_H_

#include <string>
#include <vector>

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// Whether a wrt parameter is a semantic result. This is the only definition of that rule.
bool IsSemanticResult(const TangentSpaces& spaces, const Parameter& parameter,
                      ClassParameters rule);

std::vector<SemanticResult> FindSemanticResults(const TangentSpaces& spaces,
                                                const Function& function, WrtSet wrt,
                                                ClassParameters rule);

// Sets the attribute's semantic results, and checks that they and the wrt parameters have tangents.
bool CheckSemanticResults(AttributeCheck& check);

// The function type that the compiler differentiates. It treats a free function that returns a
// function as a curried method, and so uses the inner parameters and result.
const Function* UncurryFunctionResult(AttributeCheck& check, const Function* declared_function);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_SEMANTIC_RESULTS_H_

#ifndef DERIVCHECK_GRADCHECK_CALL_GENERATOR_H_
#define DERIVCHECK_GRADCHECK_CALL_GENERATOR_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ast/checked_attribute.h"
#include "gradcheck/sampler_generator.h"

namespace derivcheck::gradcheck {

// Generates the functions that call one original and its derivatives at concrete types.
//
// Each function reads its arguments from a `Gradcheck.Values` list and appends its outputs to
// another: the semantic results first, then the other mutated parameters. A linear map takes and
// returns one tangent for each semantic result or each wrt parameter, in that order.
class CallGenerator {
 public:
  // A returned value or a mutated parameter.
  struct Output {
    std::string description;
    Type type;
    std::string expression;  // Its value after the call.
  };

  CallGenerator(GeneratorContext& context, SamplerGenerator& samplers,
                const CheckedAttribute& attribute, TypeList arguments);

  const std::vector<Type>& parameter_types() const { return parameter_types_; }
  const std::vector<Output>& outputs() const { return outputs_; }

  absl::StatusOr<FunctionId> BuildOriginalCall();
  // Calls the `@derivative` function directly.
  absl::StatusOr<FunctionId> BuildDerivativeCall();
  // Differentiates a closure that calls the original, as a client would.
  absl::StatusOr<FunctionId> BuildValueWithPullbackCall();

 private:
  std::string PrintArgumentBindings(FunctionBuilder& builder, bool is_mutable);
  std::string PrintCall(FunctionBuilder& builder, const Function& callee,
                        const std::vector<std::string>& arguments);
  // A statement that calls `callee` and binds `_result`.
  std::string PrintCallStatement(FunctionBuilder& builder, const Function& callee,
                                 std::string_view try_keyword);
  // A generic function that calls `callee`, where concrete types would select another overload. It
  // takes the parameters and then the metatypes of `wrapper_arguments`, which it sets.
  absl::StatusOr<FunctionId> BuildGenericWrapper(const Function& callee, Type result,
                                                 TypeList& wrapper_arguments);
  std::string PrintOutputs(std::string_view result_name);

  GeneratorContext& context_;
  SamplerGenerator& samplers_;
  const CheckedAttribute& attribute_;
  const Function& signature_;  // The original under the derivative generic signature.
  TypeList arguments_;
  std::vector<Type> parameter_types_;
  std::vector<std::string> argument_names_;
  std::vector<Output> outputs_;
};

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_CALL_GENERATOR_H_

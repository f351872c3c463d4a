#ifndef DERIVCHECK_GRADCHECK_SAMPLER_GENERATOR_H_
#define DERIVCHECK_GRADCHECK_SAMPLER_GENERATOR_H_

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gradcheck/function_builder.h"

namespace derivcheck::gradcheck {

// Generates, for concrete types, the Swift functions that return the runtime's `Gradcheck.Sampler`
// and `Gradcheck.TangentSpace`. An error's message says why a type cannot be constructed.
class SamplerGenerator {
 public:
  // A tangent is built field by field, so that its scalars are its coordinates. Any other value
  // comes from user samples or a declared initializer, which keep the type's invariants.
  enum class Role : uint8_t { kValue, kTangent };

  explicit SamplerGenerator(GeneratorContext& context) : context_(context), sema_(context.sema) {}

  absl::StatusOr<FunctionId> GetSampler(Type type, Role role = Role::kValue);
  absl::StatusOr<FunctionId> GetTangentSpace(Type type);
  // An expression of `type` that reads `element`, the result of the sampler of `type`.
  std::string PrintSampledValue(FunctionBuilder& builder, Type type, std::string_view element);

  // The module's nominal types, with `Double` for each generic parameter; constructible ones first.
  const std::vector<Type>& GetModuleTypes();

 private:
  struct Field {
    std::string label;
    Type type;
  };

  absl::StatusOr<FunctionId> BuildSampler(Type type, Role role);
  std::string PrintLibrarySampler(FunctionBuilder& builder, Type type, Role role);
  absl::StatusOr<FunctionId> BuildEnumSampler(Type type, Role role);
  absl::StatusOr<FunctionId> BuildFieldwiseTangentSampler(Type type);
  absl::StatusOr<FunctionId> BuildInitializerSampler(Type type, Role role);
  absl::StatusOr<FunctionId> BuildInitializerCall(Type type, Role role, const Decl& initializer);
  std::vector<const Decl*> CollectInitializers(Type type, Role role);
  // A function from the sampled value to a closure of the function type `type`.
  absl::StatusOr<FunctionId> BuildClosureFactory(Type type);
  // The result type if the closure returns a sampled constant, or null if it computes its result.
  Type GetClosureSampleType(Type type);

  // `body` is a closure body in which `fields[i]` is the sampled value of the field at index `i`.
  std::string PrintRecord(FunctionBuilder& builder, Type type, Role role,
                          const std::vector<Field>& fields, std::string_view body);
  // The arguments of a call that passes each of `fields` under its label.
  std::string PrintFieldArguments(FunctionBuilder& builder, const std::vector<Field>& fields,
                                  const std::vector<Name>& labels);
  std::string PrintSampler(FunctionBuilder& builder, Type type, Role role);
  void CollectModuleTypes(List<const Decl*> decls);
  bool IsScalar(Type type);
  bool IsElementwise(Type type);

  GeneratorContext& context_;
  Sema& sema_;
  // An entry is an error while its sampler is being built, which ends recursive types.
  std::map<std::pair<Type, Role>, absl::StatusOr<FunctionId>> samplers_;
  std::optional<std::vector<Type>> module_types_;
  int depth_ = 0;
};

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_SAMPLER_GENERATOR_H_

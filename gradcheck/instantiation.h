#ifndef DERIVCHECK_GRADCHECK_INSTANTIATION_H_
#define DERIVCHECK_GRADCHECK_INSTANTIATION_H_

#include <vector>

#include "gradcheck/function_builder.h"
#include "gradcheck/sampler_generator.h"

namespace derivcheck::gradcheck {

// Chooses concrete generic arguments for generic functions.
class Instantiator {
 public:
  Instantiator(GeneratorContext& context, SamplerGenerator& samplers)
      : context_(context), samplers_(samplers) {}

  // Lists of arguments that satisfy `signature`, the signature of a member of `owner` or of a free
  // function if that is null. Empty if none is found; one empty list if nothing is generic.
  std::vector<TypeList> FindInstantiations(const GenericSignature& signature, const Decl* owner);

 private:
  struct Search {
    const GenericSignature& signature;
    // Each requirement, at the index of the last generic parameter that it mentions.
    std::vector<std::vector<Requirement>> requirements_by_param;
    TypeList arguments;
    int remaining_steps = 0;
  };

  std::vector<Type> CollectCandidates(const Search& search);
  bool TryArgument(Search& search, Type argument);
  bool CompleteArguments(Search& search);

  GeneratorContext& context_;
  SamplerGenerator& samplers_;
};

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_INSTANTIATION_H_

#ifndef DERIVCHECK_TYPECHECK_REQUIREMENTS_REQUIREMENT_PARTITION_H_
#define DERIVCHECK_TYPECHECK_REQUIREMENTS_REQUIREMENT_PARTITION_H_

#include <cstdint>
#include <vector>

#include "ast/generic_signature.h"
#include "ast/type_table.h"

namespace derivcheck {

// A generic parameter is *isolated* if no requirement relates it to another. All that follows about
// it then follows from its own requirements, so the parameters of any signatures that have the same
// ones can share one GenericEnvironment.
struct RequirementPartition {
  // By parameter index: the interned requirements of an isolated parameter, in terms of parameter
  // 0. Empty for the other parameters, and for one that has no requirements.
  std::vector<List<Requirement>> isolated;
  List<Requirement> others;

  bool IsIsolated(uint32_t index) const {
    return index < isolated.size() && !isolated[index].empty();
  }
};

// Isolates nothing if `requirements` mention only parameter 0.
RequirementPartition PartitionRequirements(TypeTable& types, List<Requirement> requirements);

// The index of the generic parameter at the root of the type parameter `type`.
uint32_t GetRootIndex(Type type);
// Replaces every generic parameter in `type` with parameter 0.
Type RebaseToFirstParam(TypeTable& types, Type type);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_REQUIREMENTS_REQUIREMENT_PARTITION_H_

#include "typecheck/requirements/requirement_partition.h"

#include <bit>
#include <limits>
#include <utility>

namespace derivcheck {
namespace {

using ParamSet = uint64_t;

// Every parameter if `type` has one that does not fit in the set.
ParamSet CollectParams(Type type) {
  if (!type->Has(kHasGenericParam)) return 0;
  if (type->Is(TypeKind::kGenericParam)) {
    return type->bits < std::numeric_limits<ParamSet>::digits ? ParamSet{1} << type->bits
                                                              : ~ParamSet{0};
  }
  ParamSet params = 0;
  for (Type arg : type->args) params |= CollectParams(arg);
  return params;
}

ParamSet CollectParams(const Requirement& requirement) {
  return CollectParams(requirement.subject) | CollectParams(requirement.other);
}

}  // namespace

RequirementPartition PartitionRequirements(TypeTable& types, List<Requirement> requirements) {
  ParamSet mentioned = 0;
  ParamSet related = 0;
  for (const Requirement& requirement : requirements) {
    const ParamSet params = CollectParams(requirement);
    mentioned |= params;
    if (!std::has_single_bit(params) || !requirement.subject->IsTypeParameter()) related |= params;
  }
  const ParamSet isolated = mentioned & ~related;
  if (isolated == 0 || mentioned == 1) return {.others = requirements};

  std::vector<std::vector<Requirement>> by_param(std::bit_width(isolated));
  std::vector<Requirement> others;
  for (const Requirement& requirement : requirements) {
    if ((CollectParams(requirement) & isolated) == 0) {
      others.push_back(requirement);
      continue;
    }
    const uint32_t index = GetRootIndex(requirement.subject);
    by_param[index].push_back({requirement.kind, RebaseToFirstParam(types, requirement.subject),
                               RebaseToFirstParam(types, requirement.other)});
  }
  RequirementPartition partition{.others = types.arena().Copy(others)};
  for (std::vector<Requirement>& own : by_param)
    partition.isolated.push_back(types.InternRequirements(std::move(own)));
  return partition;
}

uint32_t GetRootIndex(Type type) {
  while (type->Is(TypeKind::kDependentMember)) type = type->args[0];
  return type->bits;
}

Type RebaseToFirstParam(TypeTable& types, Type type) {
  if (!type->Has(kHasGenericParam)) return type;
  if (type->Is(TypeKind::kGenericParam)) return types.GetGenericParam(0);
  return types.TransformArguments(type, [&](Type arg) { return RebaseToFirstParam(types, arg); });
}

}  // namespace derivcheck

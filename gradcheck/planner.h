#ifndef DERIVCHECK_GRADCHECK_PLANNER_H_
#define DERIVCHECK_GRADCHECK_PLANNER_H_

#include <span>
#include <string>
#include <vector>

#include "gradcheck/plan.h"
#include "service/workspace.h"

namespace derivcheck::gradcheck {

struct Plan {
  std::vector<ModulePlan> modules;
  int excluded_count = 0;  // The valid attributes that the filter excludes.
};

// Generates probes for the valid attributes in `paths`. If `filter` is not empty, it is a shell
// pattern that must match part of the name of the original or of the derivative.
Plan MakePlan(Workspace& workspace, std::span<const std::string> paths, const std::string& filter);

}  // namespace derivcheck::gradcheck

#endif  // DERIVCHECK_GRADCHECK_PLANNER_H_

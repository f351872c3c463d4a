#ifndef DERIVCHECK_PROJECT_MODULE_LIST_H_
#define DERIVCHECK_PROJECT_MODULE_LIST_H_

#include <vector>

#include "absl/status/statusor.h"
#include "parse/parse.h"
#include "project/module_sources.h"

namespace derivcheck {

// Reads the modules that a build system lists. docs/integrations.md describes the format.
absl::StatusOr<std::vector<ModuleSources>> ReadModuleList(const DiskPath& path,
                                                          const Conditions& conditions);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_MODULE_LIST_H_

#ifndef DERIVCHECK_PROJECT_INTERFACES_H_
#define DERIVCHECK_PROJECT_INTERFACES_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "project/module_sources.h"
#include "project/settings.h"

namespace derivcheck {

// Returns the modules in the import paths, followed by the toolchain's. A module that exists only
// in binary form has no roots.
absl::StatusOr<std::vector<ModuleSources>> FindInterfaces(const Settings& settings);

// Updates `module` from `text`, the contents of its .swiftinterface.
void ReadInterfaceHeader(std::string_view text, Module& module);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_INTERFACES_H_

#ifndef DERIVCHECK_PROJECT_MODULE_SOURCES_H_
#define DERIVCHECK_PROJECT_MODULE_SOURCES_H_

#include <string>
#include <string_view>
#include <vector>

#include "project/disk_path.h"
#include "service/options.h"

namespace derivcheck {

// The package of standalone files, and of the modules that the settings define.
inline constexpr std::string_view kStandalonePackage = "main";

// A module and the paths of its sources, which are read lazily.
struct ModuleSources {
  Module module;
  std::vector<DiskPath> roots;        // Files and directories.
  std::vector<std::string> excluded;  // Absolute paths.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_MODULE_SOURCES_H_

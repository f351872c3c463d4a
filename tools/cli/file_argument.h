#ifndef DERIVCHECK_TOOLS_CLI_FILE_ARGUMENT_H_
#define DERIVCHECK_TOOLS_CLI_FILE_ARGUMENT_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "project/project.h"

namespace derivcheck {

// A source location from the command line, with its project.
struct FileArgument {
  std::unique_ptr<Project> project;
  std::string path;              // The file's path in the workspace.
  std::optional<uint32_t> line;  // Set if the argument has a line number.
  const Decl* decl = nullptr;    // Set if the argument has a declaration name.
};

// `argument` is FILE, FILE:LINE, FILE:LINE:COLUMN, FILE:NAME or NAME. The project is the one that
// `check FILE` loads. NAME alone is searched in the files that `check` without arguments checks. A
// name must match exactly one declaration; the error is kNotFound if it matches none.
absl::StatusOr<FileArgument> OpenFileArgument(std::string_view argument,
                                              std::vector<Assignment> settings);

}  // namespace derivcheck

#endif  // DERIVCHECK_TOOLS_CLI_FILE_ARGUMENT_H_

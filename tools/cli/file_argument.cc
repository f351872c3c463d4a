#include "tools/cli/file_argument.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "diagnostics/render/render.h"
#include "project/discover.h"
#include "project/disk.h"
#include "tools/cli/heap.h"
#include "typecheck/queries/decl_search.h"

namespace derivcheck {
namespace {

bool IsMissingFile(const std::string& path) {
  return GetFileInfo(path.c_str()).kind == FileKind::kMissing;
}

// Searches the file at `only_path`, or all checked files if it is empty.
absl::StatusOr<FileArgument> FindDeclArgument(Projects projects, const std::string& only_path,
                                              std::string_view name) {
  constexpr size_t kMaxListedMatches = 10;
  std::unique_ptr<Project>* matching_project = nullptr;
  std::vector<const Decl*> matches;
  for (std::unique_ptr<Project>& project : projects) {
    for (const std::string& path : only_path.empty() ? project->files() : std::vector{only_path}) {
      for (const Decl* decl : FindDeclsByName(*project->workspace().Parsed(path), name)) {
        matches.push_back(decl);
        matching_project = &project;
      }
    }
  }
  if (matches.empty())
    return absl::NotFoundError(absl::StrCat("no file or declaration is named '", name, "'"));
  if (matches.size() == 1) {
    return FileArgument{std::move(*matching_project), matches[0]->file->source->path(),
                        std::nullopt, matches[0]};
  }
  std::vector<std::string> locations;
  for (size_t i = 0; i < std::min(matches.size(), kMaxListedMatches); ++i) {
    locations.push_back(FormatLocation(GetNameLocation(*matches[i])));
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", name, "' matches ", matches.size(),
                   " declarations; add its type or argument labels, or pass a location: ",
                   absl::StrJoin(locations, ", ")));
}

}  // namespace

absl::StatusOr<FileArgument> OpenFileArgument(std::string_view argument,
                                              std::vector<Assignment> settings) {
  FileArgument opened;
  std::string path(argument);
  for (int number_count = 0; number_count < 2 && IsMissingFile(path); ++number_count) {
    const size_t colon = path.rfind(':');
    uint32_t number = 0;
    if (colon == std::string::npos || !absl::SimpleAtoi(path.substr(colon + 1), &number)) break;
    opened.line = number;
    path.resize(colon);
  }
  std::string name;
  if (!opened.line && !path.empty() && IsMissingFile(path)) {
    constexpr std::string_view kNameSeparator = ".swift:";
    if (const size_t separator = path.rfind(kNameSeparator); separator != std::string::npos) {
      name = path.substr(separator + kNameSeparator.size());
      path.resize(separator + kNameSeparator.size() - 1);
    } else if (!path.ends_with(".swift")) {
      name = std::exchange(path, "");
    }
  }
  if (GetFileInfo(path.c_str()).kind == FileKind::kDirectory) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", path, "' is a directory; pass a Swift file"));
  }
  TuneHeapForOneRun();
  const bool searches_all_files = path.empty() && !name.empty();
  ProjectRequest request{.settings = std::move(settings)};
  if (!searches_all_files) request.paths = {path};
  absl::StatusOr<Projects> projects = OpenProjects(request);
  if (!projects.ok()) return projects.status();
  if (!searches_all_files) {
    opened.path = (DiskPath::GetWorkingDirectory() / path).spelling;
    if (projects->front()->workspace().Source(opened.path) == nullptr) {
      return absl::InvalidArgumentError(absl::StrCat("'", path, "' is not a source file"));
    }
  }
  if (!name.empty()) return FindDeclArgument(*std::move(projects), opened.path, name);
  opened.project = std::move(projects->front());
  return opened;
}

}  // namespace derivcheck

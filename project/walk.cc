#include "project/walk.h"

#include <dirent.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <iterator>
#include <memory>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "project/disk.h"
#include "project/input_log.h"

namespace derivcheck {
namespace {

struct Entry {
  std::string name;
  unsigned char type;  // DT_REG, DT_DIR and so on.
};

absl::StatusOr<std::vector<Entry>> ReadDirectoryEntries(const DiskPath& directory) {
  InputLog::Record(directory.c_str(), InputLog::AccessKind::kMetadata);
  DIR* stream = opendir(directory.c_str());
  if (stream == nullptr) return MakeIoError("read", directory.c_str(), errno);
  const absl::Cleanup closer = [stream] { closedir(stream); };
  std::vector<Entry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(stream);
    if (entry == nullptr) break;
    if (entry->d_name[0] != '.') entries.push_back({entry->d_name, entry->d_type});
  }
  if (errno != 0) return MakeIoError("read", directory.c_str(), errno);
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}

// The Swift files in these directories are snippets that belong to no module.
bool IsBundle(std::string_view name) {
  return name.ends_with(".docc") || name.ends_with(".playground");
}

class DirectoryWalker {
 public:
  explicit DirectoryWalker(absl::FunctionRef<bool(const DiskPath&)> should_enter)
      : should_enter_(should_enter) {}

  absl::StatusOr<std::vector<DiskPath>> Walk(const DiskPath& root) && {
    pending_directories_.push_back(root);
    while (!pending_directories_.empty()) {
      const DiskPath directory = std::move(pending_directories_.front());
      pending_directories_.pop_front();
      if (!visited_.insert(GetFileInfo(directory.c_str()).id).second) continue;
      const absl::StatusOr<std::vector<Entry>> entries = ReadDirectoryEntries(directory);
      if (!entries.ok()) return entries.status();
      for (const Entry& entry : *entries) Visit(directory, entry);
    }
    std::ranges::move(linked_files_, std::back_inserter(files_));
    return std::move(files_);
  }

 private:
  // Symbolic links are processed last, so that a file is listed under its real path if possible.
  void Visit(const DiskPath& directory, const Entry& entry) {
    const bool is_swift = entry.name.ends_with(".swift");
    if (entry.type == DT_REG) {
      if (is_swift) files_.push_back(directory / entry.name);
      return;
    }
    DiskPath path = directory / entry.name;
    const FileInfo info =
        entry.type == DT_DIR ? FileInfo{FileKind::kDirectory} : GetFileInfo(path.c_str());
    if (info.kind != FileKind::kDirectory) {
      // Like SwiftPM, skip a dangling link. Any other error is reported when the file is read.
      if (is_swift && info.kind != FileKind::kOther && info.error != ENOENT)
        linked_files_.push_back(std::move(path));
    } else if (!IsBundle(entry.name) && should_enter_(path)) {
      pending_directories_.insert(
          entry.type == DT_DIR ? pending_directories_.begin() : pending_directories_.end(),
          std::move(path));
    }
  }

  absl::FunctionRef<bool(const DiskPath&)> should_enter_;
  std::deque<DiskPath> pending_directories_;
  std::set<FileId> visited_;
  std::vector<DiskPath> files_;
  std::vector<DiskPath> linked_files_;
};

}  // namespace

std::vector<std::string> ListDirectory(const DiskPath& directory) {
  std::vector<std::string> names;
  for (Entry& entry : ReadDirectoryEntries(directory).value_or(std::vector<Entry>())) {
    names.push_back(std::move(entry.name));
  }
  return names;
}

absl::StatusOr<std::vector<DiskPath>> FindSwiftFiles(
    const DiskPath& root, absl::FunctionRef<bool(const DiskPath&)> should_enter) {
  const FileInfo info = GetFileInfo(root.c_str());
  if (info.kind == FileKind::kMissing) return MakeIoError("read", root.c_str(), info.error);
  if (info.kind == FileKind::kDirectory) return DirectoryWalker(should_enter).Walk(root);
  if (root.spelling.ends_with(".swift") || root.spelling.ends_with(".swiftinterface")) {
    return std::vector{root};
  }
  return absl::InvalidArgumentError(absl::StrCat("'", root.spelling, "' is not a Swift file"));
}

}  // namespace derivcheck

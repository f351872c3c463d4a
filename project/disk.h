#ifndef DERIVCHECK_PROJECT_DISK_H_
#define DERIVCHECK_PROJECT_DISK_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace derivcheck {

// The device and inode numbers, which are the same for all names of one file.
using FileId = std::pair<uint64_t, uint64_t>;

enum class FileKind : uint8_t { kMissing, kFile, kDirectory, kOther };

struct FileInfo {
  FileKind kind = FileKind::kMissing;
  FileId id;
  int error = 0;  // The errno value, if `kind` is kMissing.
};

// Follows symbolic links.
FileInfo GetFileInfo(const char* path);

struct FileContents {
  std::string text;  // Its capacity includes SourceFile's padding.
  FileId id;
};

// Reads at most kMaxFileBytes + 1 bytes, which is enough for the parser to reject a larger file.
absl::StatusOr<FileContents> ReadFile(const std::string& path);

// Returns the error "cannot ACTION 'PATH': " followed by the description of the errno value
// `error`.
absl::Status MakeIoError(std::string_view action, std::string_view path, int error);

// Returns 0 on success, or an errno value.
int WriteAll(int descriptor, std::string_view text);

// Creates or overwrites the file at `path`, like a shell's `>`.
absl::Status WriteFile(const std::string& path, std::string_view text);

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_DISK_H_

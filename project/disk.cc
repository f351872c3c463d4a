#include "project/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "base/source_file.h"
#include "project/input_log.h"

namespace derivcheck {
namespace {

FileId GetFileId(const struct stat& status) { return {status.st_dev, status.st_ino}; }

}  // namespace

FileInfo GetFileInfo(const char* path) {
  InputLog::Record(path, InputLog::AccessKind::kMetadata);
  struct stat status{};
  if (stat(path, &status) != 0) return {.error = errno};
  if (S_ISDIR(status.st_mode)) return {FileKind::kDirectory, GetFileId(status)};
  return {S_ISREG(status.st_mode) ? FileKind::kFile : FileKind::kOther, GetFileId(status)};
}

absl::Status MakeIoError(std::string_view action, std::string_view path, int error) {
  return absl::UnavailableError(
      absl::StrCat("cannot ", action, " '", path, "': ", std::generic_category().message(error)));
}

absl::StatusOr<FileContents> ReadFile(const std::string& path) {
  InputLog::Record(path.c_str(), InputLog::AccessKind::kContents);
  // Without O_NONBLOCK, opening a named pipe blocks until it has a writer.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return MakeIoError("read", path, errno);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return MakeIoError("read", path, errno);
  if (!S_ISREG(status.st_mode)) {
    return absl::InvalidArgumentError(absl::StrCat("cannot read '", path, "': not a regular file"));
  }
  const size_t size = std::min<size_t>(status.st_size, kMaxFileBytes + 1);
  FileContents contents{.id = GetFileId(status)};
  contents.text.resize(size + SourceFile::kPadding);
  size_t filled = 0;
  while (filled < size) {
    const ssize_t count = read(descriptor, contents.text.data() + filled, size - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return MakeIoError("read", path, errno);
    filled += std::max<ssize_t>(count, 0);
  }
  contents.text.resize(filled);
  return contents;
}

int WriteAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return errno;
    text.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return 0;
}

absl::Status WriteFile(const std::string& path, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return MakeIoError("write", path, errno);
  int failure = WriteAll(descriptor, text);
  if (close(descriptor) != 0 && failure == 0) failure = errno;
  return failure == 0 ? absl::OkStatus() : MakeIoError("write", path, failure);
}

}  // namespace derivcheck

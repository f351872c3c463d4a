#include "project/file_transaction.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <copyfile.h>
#else
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "project/disk.h"
#include "service/parallel.h"

namespace derivcheck {
namespace {

#ifdef __APPLE__

bool CopyExtendedAttributes(const char* source, const char* destination) {
  return copyfile(source, destination, nullptr, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}

#else

// On Linux, the ACL is one of the extended attributes.
using ExtendedAttributes = std::map<std::string, std::string>;

std::optional<ExtendedAttributes> ReadExtendedAttributes(const char* path) {
  // `read` returns the size of the result if it is given an empty buffer.
  const auto read_string = [](const auto& read) -> std::optional<std::string> {
    const ssize_t size = read(nullptr, 0);
    if (size < 0) return std::nullopt;
    std::string buffer(size, '\0');
    if (size > 0 && read(buffer.data(), buffer.size()) != size) return std::nullopt;
    return buffer;
  };
  const auto names =
      read_string([&](char* buffer, size_t size) { return listxattr(path, buffer, size); });
  if (!names) return errno == ENOTSUP ? std::optional(ExtendedAttributes()) : std::nullopt;
  ExtendedAttributes attributes;
  for (const std::string_view name_view : absl::StrSplit(*names, '\0', absl::SkipEmpty())) {
    const std::string name(name_view);
    const auto value = read_string(
        [&](char* buffer, size_t size) { return getxattr(path, name.c_str(), buffer, size); });
    if (!value) return std::nullopt;
    attributes.emplace(name, *value);
  }
  return attributes;
}

bool CopyExtendedAttributes(const char* source, const char* destination) {
  const std::optional<ExtendedAttributes> expected = ReadExtendedAttributes(source);
  // A new file inherits the default ACL of its directory.
  const std::optional<ExtendedAttributes> inherited = ReadExtendedAttributes(destination);
  if (!expected || !inherited) return false;
  const auto remove_if_unexpected = [&](const auto& entry) {
    return expected->contains(entry.first) || removexattr(destination, entry.first.c_str()) == 0;
  };
  const auto set_if_different = [&](const auto& entry) {
    const auto& [name, value] = entry;
    return (inherited->contains(name) && inherited->at(name) == value) ||
           setxattr(destination, name.c_str(), value.data(), value.size(), 0) == 0;
  };
  return std::ranges::all_of(*inherited, remove_if_unexpected) &&
         std::ranges::all_of(*expected, set_if_different);
}

#endif

}  // namespace

// The new contents of one file, in a temporary file in the same directory.
class StagedFile {
 public:
  explicit StagedFile(const Replacement& replacement) : replacement_(replacement) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    if (!temporary_path_.empty()) unlink(temporary_path_.c_str());
  }

  const Replacement& replacement() const { return replacement_; }
  const std::filesystem::path& target() const { return target_; }
  bool is_modified() const { return is_modified_; }

  absl::Status WriteTemporaryFile() {
    std::error_code error;
    target_ = std::filesystem::canonical(replacement_.path, error);
    if (error) return MakeStatus(error.value());
    struct stat original{};
    if (stat(target_.c_str(), &original) != 0 || access(target_.c_str(), W_OK) != 0)
      return MakeStatus(errno);
    // access() succeeds for the superuser even if the file is read-only.
    if ((original.st_mode & 0222) == 0) return MakeStatus(EACCES);
    std::string path = target_.parent_path() / ".derivcheck-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) return MakeStatus(errno);
    temporary_path_ = std::move(path);
    const int write_error = WriteAll(descriptor, replacement_.after);
    has_same_metadata_ = fchown(descriptor, original.st_uid, original.st_gid) == 0 &&
                         CopyExtendedAttributes(target_.c_str(), temporary_path_.c_str()) &&
                         fchmod(descriptor, original.st_mode & 07777) == 0;
    return CloseDescriptor(descriptor, write_error);
  }

  absl::Status CheckUnchanged() {
    const absl::StatusOr<FileContents> current = ReadFile(std::string(replacement_.path));
    if (!current.ok() || current->text == replacement_.before) return current.status();
    return absl::AbortedError(
        absl::StrCat("'", replacement_.path, "' changed after it was read; no file was written"));
  }

  absl::Status Commit() {
    if (!has_same_metadata_) return OverwriteTarget(replacement_.after);
    // There is no fsync: the rename is atomic without it, except on a power failure.
    if (rename(temporary_path_.c_str(), target_.c_str()) != 0) return MakeStatus(errno);
    temporary_path_.clear();
    is_modified_ = true;
    return absl::OkStatus();
  }

  absl::Status RollBack() { return OverwriteTarget(replacement_.before); }

 private:
  // Not atomic, but keeps metadata that this user cannot set, such as another user's ownership.
  absl::Status OverwriteTarget(std::string_view text) {
    const int descriptor = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return MakeStatus(errno);
    is_modified_ = true;
    int error = WriteAll(descriptor, text);
    if (error == 0 && ftruncate(descriptor, static_cast<off_t>(text.size())) != 0) error = errno;
    return CloseDescriptor(descriptor, error);
  }

  absl::Status CloseDescriptor(int descriptor, int earlier_error) const {
    const int close_error = close(descriptor) == 0 ? 0 : errno;
    return MakeStatus(earlier_error != 0 ? earlier_error : close_error);
  }

  absl::Status MakeStatus(int error) const {
    return error == 0 ? absl::OkStatus() : MakeIoError("write", replacement_.path, error);
  }

  Replacement replacement_;
  std::filesystem::path target_;
  std::string temporary_path_;
  bool has_same_metadata_ = false;
  bool is_modified_ = false;
};

FileTransaction::FileTransaction() = default;
FileTransaction::~FileTransaction() = default;

absl::Status FileTransaction::Stage(std::span<const Replacement> replacements,
                                    size_t thread_count) {
  for (const Replacement& replacement : replacements)
    files_.push_back(std::make_unique<StagedFile>(replacement));
  // Checking after writing minimizes the window for a concurrent modification.
  for (const auto step : {&StagedFile::WriteTemporaryFile, &StagedFile::CheckUnchanged}) {
    std::vector<absl::Status> statuses(files_.size());
    ParallelFor(files_.size(), thread_count,
                [&](size_t index) { statuses[index] = (*files_[index].*step)(); });
    for (const absl::Status& status : statuses) {
      if (!status.ok()) return status;
    }
  }
  std::map<std::string_view, std::string_view> contents_by_target;
  for (const auto& file : files_) {
    const auto [path, before, after] = file->replacement();
    if (contents_by_target.emplace(file->target().native(), after).first->second == after) continue;
    return absl::AbortedError(absl::StrCat(
        "'", path, "' is in two modules that need different fixes; no file was written"));
  }
  return absl::OkStatus();
}

absl::Status FileTransaction::Commit() {
  absl::Status status;
  for (size_t i = 0; i < files_.size() && status.ok(); ++i) status = files_[i]->Commit();
  if (status.ok()) return status;
  std::string unrestored;
  for (const auto& file : files_) {
    if (file->is_modified() && !file->RollBack().ok()) {
      absl::StrAppend(&unrestored, "; could not restore '", file->replacement().path, "'");
    }
  }
  return {status.code(), absl::StrCat(status.message(),
                                      unrestored.empty() ? "; no file was changed" : unrestored)};
}

}  // namespace derivcheck

#ifndef DERIVCHECK_PROJECT_FILE_TRANSACTION_H_
#define DERIVCHECK_PROJECT_FILE_TRANSACTION_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace derivcheck {

struct Replacement {
  std::string_view path;
  std::string_view before;
  std::string_view after;
};

class StagedFile;

// Replaces the contents of several files: either all of them or none. Each file keeps its owner,
// permissions, ACL, extended attributes and the symbolic links to it.
class FileTransaction {
 public:
  FileTransaction();
  ~FileTransaction();

  // Writes the new contents to temporary files. Fails if a file is read-only or no longer contains
  // `before`. The strings in `replacements` must outlive the transaction.
  absl::Status Stage(std::span<const Replacement> replacements, size_t thread_count);
  // Requires a successful Stage(). On an error, restores the files that were already replaced.
  absl::Status Commit();

 private:
  std::vector<std::unique_ptr<StagedFile>> files_;
};

inline absl::Status ReplaceFiles(std::span<const Replacement> replacements,
                                 size_t thread_count = 1) {
  FileTransaction transaction;
  const absl::Status status = transaction.Stage(replacements, thread_count);
  return status.ok() ? transaction.Commit() : status;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_PROJECT_FILE_TRANSACTION_H_

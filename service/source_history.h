#ifndef DERIVCHECK_SERVICE_SOURCE_HISTORY_H_
#define DERIVCHECK_SERVICE_SOURCE_HISTORY_H_

#include <cstdint>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "base/source_file.h"

namespace derivcheck {

// The earlier versions of the files whose bodies were edited. They stay alive because the names in
// a checker's caches point into them, and so do the locations in cached results.
class SourceHistory {
 public:
  // `edited` differs from `original` only before offset `suffix_begin` of `original`, in one body.
  void Add(std::unique_ptr<SourceFile> original, const SourceFile& edited, uint32_t suffix_begin);

  // Moves `location`, which is not inside an edited body, to the latest version of its file.
  void Relocate(Location& location) const;

  bool empty() const { return versions_.empty(); }
  size_t byte_count() const { return byte_count_; }

 private:
  struct Version {
    std::unique_ptr<SourceFile> source;
    const SourceFile* next = nullptr;
    uint32_t suffix_begin = 0;
  };

  absl::flat_hash_map<const SourceFile*, Version> versions_;
  size_t byte_count_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_SERVICE_SOURCE_HISTORY_H_

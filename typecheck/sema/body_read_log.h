#ifndef DERIVCHECK_TYPECHECK_SEMA_BODY_READ_LOG_H_
#define DERIVCHECK_TYPECHECK_SEMA_BODY_READ_LOG_H_

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "ast/decl.h"

namespace derivcheck {

// The owners of the bodies that a result depends on, sorted by address.
using BodyReads = std::vector<const Decl*>;

// Records which bodies a computation reads, so that an edit invalidates only their readers. A cache
// of something derived from a body must call Record() on each hit, or be filled under Pin().
class BodyReadLog {
 public:
  void Record(const Decl* owner) {
    if (capture_depth_ > 0) log_.push_back(owner);
  }
  void Record(const BodyReads& reads) {
    for (const Decl* owner : reads) Record(owner);
  }

  // Returns the reads of `compute`. They also count for any enclosing call.
  BodyReads Capture(absl::FunctionRef<void()> compute) {
    const auto first_index = static_cast<ptrdiff_t>(log_.size());
    ++capture_depth_;
    compute();
    BodyReads reads(log_.begin() + first_index, log_.end());
    if (--capture_depth_ == 0) log_.clear();
    std::ranges::sort(reads);
    reads.erase(std::ranges::unique(reads).begin(), reads.end());
    return reads;
  }

  // For a result that is kept as long as the checker. An edit of a body that `compute` reads needs
  // a new checker.
  void Pin(absl::FunctionRef<void()> compute) {
    for (const Decl* owner : Capture(compute)) pinned_.insert(owner);
  }
  bool IsPinned(const Decl& owner) const { return pinned_.contains(&owner); }

 private:
  int capture_depth_ = 0;
  std::vector<const Decl*> log_;
  absl::flat_hash_set<const Decl*> pinned_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_BODY_READ_LOG_H_

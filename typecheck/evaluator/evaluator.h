#ifndef DERIVCHECK_TYPECHECK_EVALUATOR_EVALUATOR_H_
#define DERIVCHECK_TYPECHECK_EVALUATOR_EVALUATOR_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/limits.h"

namespace derivcheck {

// Why a request has no computed result.
enum class EvaluationFailure : uint8_t { kNone, kCycle, kDepthLimit, kStepLimit };

// The reason to report for `failure`. `subject` is a noun phrase, such as "'Vector'".
std::string DescribeFailure(EvaluationFailure failure, std::string_view subject);

// Tracks the active requests of one Sema, and guarantees that the result of a root request (one
// made while no other is active) does not depend on which results are already cached.
//
// Cycles. A request that is already active gets its fallback. Every result computed from a fallback
// is provisional: it is reused only until the first request of the cycle completes, or at most
// until the root request does. The root's own result is cached for later root requests only.
//
// Limits. A cached result records the depth, stack and steps that it took, and a cache hit is
// charged the same amounts. Exceeding a limit discards all active work up to the outermost level,
// which returns its fallback. A level is a RunWithDepthLimit() call or a request with
// CyclePolicy::kConservativeResult.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  // For recursion that is not cached. Returns `compute()`, or `fallback(failure)` if a limit is
  // exceeded. The fallback must be conservative, such as an unknown type.
  template <typename Compute, typename Fallback>
  auto RunWithDepthLimit(const Compute& compute, const Fallback& fallback) -> decltype(compute()) {
    if (!EnterLevel(GetStackAddress())) return fallback(exceeded_limit_);
    auto result = compute();
    const EvaluationFailure failure = ExitLevel();
    return failure == EvaluationFailure::kNone ? result : fallback(failure);
  }

  // Charges `count` steps to the innermost request, if it counts steps.
  void ConsumeSteps(size_t count) {
    if (!is_counting_steps_) return;
    step_count_ += count;
    if (step_count_ > kMaxQuerySteps) RecordLimit(EvaluationFailure::kStepLimit);
  }

  // Makes the results of the active requests provisional. For state outside the evaluator that is
  // read while it is incomplete.
  void MarkProvisional() {
    usage_.is_provisional = true;
    ++provisional_read_count_;
  }
  // Increases whenever a fallback or a provisional result is read. State outside the evaluator that
  // was built across an increase must not outlive the root request.
  uint64_t provisional_read_count() const { return provisional_read_count_; }

 private:
  template <typename Key, typename Value, auto kPolicy>
  friend class RequestCache;

  static constexpr uint32_t kNoCycle = std::numeric_limits<uint32_t>::max();

  // The resources that a result took, relative to the start of its request.
  struct Cost {
    uint32_t stack_bytes = 0;
    uint16_t depth = 0;
    uint16_t step_count = 0;
    EvaluationFailure exceeded_limit = EvaluationFailure::kNone;
    bool is_provisional = false;
  };

  // What the innermost active request has used so far, including its dependencies.
  struct Usage {
    uintptr_t min_stack_address = 0;
    int max_depth = 0;
    uint32_t cycle_head = kNoCycle;  // The index of the outermost active request that it reached.
    EvaluationFailure exceeded_limit = EvaluationFailure::kNone;
    bool is_provisional = false;
  };

  // The caller's state, saved while a request is active.
  struct Frame {
    Usage caller_usage;
    uintptr_t stack_address;
    size_t caller_step_count;
    bool caller_counts_steps;
  };

  // A provisional result is valid while the request `id` is active at `index`.
  struct Scope {
    uint64_t id = 0;
    uint32_t index = 0;
    bool is_cycle_head = false;  // False if that request is merely the root.
  };

  [[gnu::always_inline]] static uintptr_t GetStackAddress() {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  }

  bool has_active_request() const { return !active_ids_.empty(); }
  bool is_unwinding() const { return exceeded_limit_ != EvaluationFailure::kNone; }
  bool IsActive(Scope scope) const {
    return scope.index < active_ids_.size() && active_ids_[scope.index] == scope.id;
  }

  bool EnterLevel(uintptr_t stack_address) {
    if (depth_ == 0) stack_base_ = stack_address;
    RecordDepth(depth_ + 1, stack_address);
    if (is_unwinding()) return false;
    ++depth_;
    return true;
  }

  // Returns the exceeded limit if this is the outermost level, which ends the unwinding.
  EvaluationFailure ExitLevel() {
    if (--depth_ > 0 || !is_unwinding()) return EvaluationFailure::kNone;
    const EvaluationFailure failure = std::exchange(exceeded_limit_, EvaluationFailure::kNone);
    RecordLimit(failure);
    return failure;
  }

  void RecordDepth(int depth, uintptr_t stack_address) {
    usage_.max_depth = std::max(usage_.max_depth, depth);
    usage_.min_stack_address = std::min(usage_.min_stack_address, stack_address);
    if (depth_ > 0 &&
        (depth > kMaxDependencyDepth || stack_address + kMaxDependencyStackBytes < stack_base_)) {
      RecordLimit(EvaluationFailure::kDepthLimit);
    }
  }

  void RecordCacheHit(const Cost& cost, uintptr_t stack_address) {
    RecordDepth(depth_ + cost.depth, stack_address - cost.stack_bytes);
    if (cost.step_count != 0) ConsumeSteps(cost.step_count);
    if (cost.exceeded_limit != EvaluationFailure::kNone) RecordLimit(cost.exceeded_limit);
    if (cost.is_provisional) MarkProvisional();
  }

  void RecordLimit(EvaluationFailure limit);
  // Records a dependency on the active request at `index`.
  void RecordCycle(uint32_t index);

  Frame BeginRequest(uintptr_t stack_address, bool counts_steps);
  // Returns the request's cost. If that is provisional and the request is not the root, sets
  // `scope`.
  Cost EndRequest(const Frame& frame, Scope& scope);

  std::vector<uint64_t> active_ids_;  // Outermost first.
  uint64_t next_id_ = 1;
  Usage usage_;
  int depth_ = 0;             // The number of active levels.
  uintptr_t stack_base_ = 0;  // The stack address of the outermost level.
  size_t step_count_ = 0;
  bool is_counting_steps_ = false;
  EvaluationFailure exceeded_limit_ = EvaluationFailure::kNone;  // Set while unwinding.
  uint64_t provisional_read_count_ = 0;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_EVALUATOR_EVALUATOR_H_

#include "typecheck/evaluator/evaluator.h"

#include "absl/strings/str_cat.h"
#include "base/check.h"

namespace derivcheck {

std::string DescribeFailure(EvaluationFailure failure, std::string_view subject) {
  DERIVCHECK_ASSERT(failure != EvaluationFailure::kNone, "a fallback needs a failure");
  if (failure == EvaluationFailure::kCycle) return absl::StrCat("circular reference to ", subject);
  if (failure == EvaluationFailure::kDepthLimit) {
    return absl::StrCat("resolving ", subject, " exceeds the maximum dependency depth of ",
                        kMaxDependencyDepth);
  }
  return absl::StrCat("resolving ", subject, " exceeds the limit of ", kMaxQuerySteps, " steps");
}

void Evaluator::RecordLimit(EvaluationFailure limit) {
  ++provisional_read_count_;
  // With no active level, the caller already has a conservative result and need not unwind.
  EvaluationFailure& first_limit = depth_ > 0 ? exceeded_limit_ : usage_.exceeded_limit;
  if (first_limit == EvaluationFailure::kNone) first_limit = limit;
}

void Evaluator::RecordCycle(uint32_t index) {
  DERIVCHECK_ASSERT(index < active_ids_.size(), "the cycle head must be active");
  usage_.cycle_head = std::min(usage_.cycle_head, index);
  MarkProvisional();
}

Evaluator::Frame Evaluator::BeginRequest(uintptr_t stack_address, bool counts_steps) {
  const Frame frame{usage_, stack_address, step_count_, is_counting_steps_};
  active_ids_.push_back(next_id_++);
  usage_ = {.min_stack_address = stack_address, .max_depth = depth_};
  // Directly nested step-counting requests share one budget.
  if (!counts_steps || !is_counting_steps_) step_count_ = 0;
  is_counting_steps_ = counts_steps;
  return frame;
}

Evaluator::Cost Evaluator::EndRequest(const Frame& frame, Scope& scope) {
  static_assert(kMaxQuerySteps < std::numeric_limits<uint16_t>::max());
  DERIVCHECK_ASSERT(has_active_request(), "EndRequest() must follow BeginRequest()");
  active_ids_.pop_back();
  const bool shares_budget = is_counting_steps_ && frame.caller_counts_steps;
  const size_t own_steps = step_count_ - (shares_budget ? frame.caller_step_count : 0);
  if (!shares_budget) step_count_ = frame.caller_step_count;
  is_counting_steps_ = frame.caller_counts_steps;

  const Usage own = std::exchange(usage_, frame.caller_usage);
  usage_.max_depth = std::max(usage_.max_depth, own.max_depth);
  usage_.min_stack_address = std::min(usage_.min_stack_address, own.min_stack_address);
  if (usage_.exceeded_limit == EvaluationFailure::kNone) usage_.exceeded_limit = own.exceeded_limit;
  if (own.is_provisional && has_active_request()) {
    const bool is_in_open_cycle = own.cycle_head < active_ids_.size();
    const uint32_t index = is_in_open_cycle ? own.cycle_head : 0;
    scope = {active_ids_[index], index, is_in_open_cycle};
    usage_.is_provisional = true;
    if (is_in_open_cycle) usage_.cycle_head = std::min(usage_.cycle_head, index);
  }
  return {.stack_bytes = static_cast<uint32_t>(frame.stack_address - own.min_stack_address),
          .depth = static_cast<uint16_t>(own.max_depth - depth_),
          .step_count = static_cast<uint16_t>(std::min(own_steps, kMaxQuerySteps + 1)),
          .exceeded_limit = own.exceeded_limit,
          .is_provisional = own.is_provisional};
}

}  // namespace derivcheck

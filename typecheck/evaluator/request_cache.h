#ifndef DERIVCHECK_TYPECHECK_EVALUATOR_REQUEST_CACHE_H_
#define DERIVCHECK_TYPECHECK_EVALUATOR_REQUEST_CACHE_H_

#include <cstdint>
#include <utility>

#include "base/check.h"
#include "base/hash.h"
#include "typecheck/evaluator/evaluator.h"

namespace derivcheck {

// What the fallback of a request means.
enum class CyclePolicy : uint8_t {
  // The fallback cannot cause a false error, as with an unknown type. It is the result on a cycle
  // and when a limit is exceeded, and the request counts toward the depth limit.
  kConservativeResult,
  // Like kConservativeResult, and directly nested requests of this policy share kMaxQuerySteps.
  kConservativeResultWithStepLimit,
  // The value cannot express "unknown", so the fallback is only a placeholder that breaks a cycle.
  // Unbounded recursion must pass through a conservative request or RunWithDepthLimit().
  kPlaceholderResult,
};

// The results of one kind of request. See Evaluator for when a result is reused.
template <typename Key, typename Value, auto kPolicy>
class RequestCache {
 public:
  explicit RequestCache(Evaluator& evaluator) : evaluator_(evaluator) {}

  // Returns the cached result for `key`, or `compute()`, or `fallback(failure)`.
  template <typename Compute, typename Fallback>
  Value Get(const Key& key, const Compute& compute, const Fallback& fallback) {
    const uintptr_t stack_address = Evaluator::GetStackAddress();
    const auto found = results_.find(key);
    if (found == results_.end() ||
        (found->second.cost.is_provisional && evaluator_.has_active_request())) {
      return Evaluate(key, compute, fallback, stack_address);
    }
    evaluator_.RecordCacheHit(found->second.cost, stack_address);
    return found->second.value;
  }

  // Uses an empty value as the placeholder.
  template <typename Compute>
  Value Get(const Key& key, const Compute& compute)
    requires(kPolicy == CyclePolicy::kPlaceholderResult)
  {
    return Get(key, compute, [](EvaluationFailure) { return Value(); });
  }

  // Supplies the result for a new `key`, such as a synthesized declaration.
  void Set(const Key& key, Value value) {
    DERIVCHECK_ASSERT(!results_.contains(key), "the key already has a result");
    results_.emplace(key, Result{std::move(value)});
  }

  void Clear() {
    DERIVCHECK_ASSERT(innermost_ == nullptr, "cannot clear a cache that has an active request");
    results_.clear();
    provisional_results_.clear();
  }

 private:
  static constexpr bool kIsLevel = kPolicy != CyclePolicy::kPlaceholderResult;
  static constexpr bool kCountsSteps = kPolicy == CyclePolicy::kConservativeResultWithStepLimit;

  struct Result {
    Value value;
    Evaluator::Cost cost = {};
  };
  struct ProvisionalResult {
    Result result;
    Evaluator::Scope scope;
  };
  // The active requests form a list on the call stack. It is short, so searching it is cheaper
  // than a second hash table update.
  struct ActiveRequest {
    const Key& key;
    uint32_t index;
    const ActiveRequest* outer;
  };

  template <typename Compute, typename Fallback>
  [[gnu::noinline]] Value Evaluate(const Key& key, const Compute& compute, const Fallback& fallback,
                                   uintptr_t stack_address) {
    if (evaluator_.is_unwinding()) {
      evaluator_.RecordLimit(evaluator_.exceeded_limit_);
      return fallback(evaluator_.exceeded_limit_);
    }
    for (const ActiveRequest* active = innermost_; active != nullptr; active = active->outer) {
      if (active->key != key) continue;
      evaluator_.RecordCycle(active->index);
      return fallback(EvaluationFailure::kCycle);
    }
    if (const Result* result = FindProvisionalResult(key)) {
      evaluator_.RecordCacheHit(result->cost, stack_address);
      return result->value;
    }

    const ActiveRequest active{key, static_cast<uint32_t>(evaluator_.active_ids_.size()),
                               innermost_};
    innermost_ = &active;
    const Evaluator::Frame frame = evaluator_.BeginRequest(stack_address, kCountsSteps);
    const auto count_and_compute = [&]() -> Value {
      if constexpr (kCountsSteps) evaluator_.ConsumeSteps(1);
      return compute();
    };
    Value value = kIsLevel ? evaluator_.RunWithDepthLimit(count_and_compute, fallback) : compute();
    innermost_ = active.outer;
    Store(key, value, frame);
    return value;
  }

  const Result* FindProvisionalResult(const Key& key) {
    if (provisional_results_.empty()) return nullptr;
    const auto found = provisional_results_.find(key);
    if (found == provisional_results_.end() || !evaluator_.IsActive(found->second.scope)) {
      return nullptr;
    }
    if (found->second.scope.is_cycle_head) evaluator_.RecordCycle(found->second.scope.index);
    return &found->second.result;
  }

  // Not inlined, to keep the frames of recursive requests small.
  [[gnu::noinline]] void Store(const Key& key, const Value& value, const Evaluator::Frame& frame) {
    Evaluator::Scope scope;
    const Result result{value, evaluator_.EndRequest(frame, scope)};
    if (evaluator_.is_unwinding()) return;
    if (result.cost.is_provisional && evaluator_.has_active_request()) {
      provisional_results_.insert_or_assign(key, ProvisionalResult{result, scope});
    } else {
      results_.emplace(key, result);
    }
  }

  Evaluator& evaluator_;
  // A result marked as provisional here is that of a root request, and is valid only for one.
  FastHashMap<Key, Result> results_;
  FastHashMap<Key, ProvisionalResult> provisional_results_;
  const ActiveRequest* innermost_ = nullptr;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_EVALUATOR_REQUEST_CACHE_H_

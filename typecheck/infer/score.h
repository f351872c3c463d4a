#ifndef DERIVCHECK_TYPECHECK_INFER_SCORE_H_
#define DERIVCHECK_TYPECHECK_INFER_SCORE_H_

#include <compare>
#include <cstdint>

#include "ast/type.h"
#include "typecheck/requirements/tristate.h"

namespace derivcheck {

// What makes one typing of an expression worse than another, least significant first, as swiftc
// orders them. Each value is the position of that kind's counter in a Score.
enum class ScoreKind : uint8_t {
  kValueToPointer = 0,
  kEmptyExistential = 2,
  kValueToOptional = 10,
  kCollectionUpcast = 20,
  kNonDefaultLiteral = 23,
  kFunctionConversion = 43,
  kImplicitValueConversion = 48,  // Between `Double` and `CGFloat`.
  kImplicitUnwrap = 52,
  kDisfavoredOverload = 55,
  kMismatchInClosure = 60,  // A statement has no typing. swiftc discards such a solution.
};

// A counter for each ScoreKind, compared lexicographically. Lower is better. A counter that
// overflows carries into the next, which keeps sums monotonic.
class Score {
 public:
  Score() = default;
  explicit Score(ScoreKind kind) : counters_(uint64_t{1} << static_cast<int>(kind)) {}

  Score& operator+=(Score other) {
    counters_ += other.counters_;
    return *this;
  }
  friend auto operator<=>(Score, Score) = default;

 private:
  uint64_t counters_ = 0;
};

// Whether a constraint holds, and at what score. One that does not hold has an `unknown_reason` if
// missing information, rather than a mismatch, is the cause.
struct ConstraintResult {
  bool holds = false;
  Score score;
  const Unknown* unknown_reason = nullptr;

  static ConstraintResult Success(Score score = {}) { return {true, score}; }
  static ConstraintResult Failure(const Unknown* reason = nullptr) { return {false, {}, reason}; }
  static ConstraintResult FromTristate(Tristate value) {
    return {value.yes(), {}, value.unknown_reason()};
  }

  bool is_mismatch() const { return !holds && unknown_reason == nullptr; }

  ConstraintResult WithPenalty(ScoreKind kind) const {
    ConstraintResult result = *this;
    result.score += Score(kind);
    return result;
  }

  // Conjunction: a mismatch outweighs an unknown.
  ConstraintResult& operator&=(const ConstraintResult& other) {
    if (holds && other.holds) {
      score += other.score;
    } else if (holds || other.is_mismatch()) {
      *this = other;
    }
    return *this;
  }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_SCORE_H_

#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_MATCH_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_MATCH_H_

#include <cstdint>
#include <string>
#include <vector>

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

// One difference between a candidate and the original's type that a derivative implies.
struct Difference {
  enum class Kind : uint8_t {
    kNotCallable,
    kNoAccessor,
    kProtocolRequirement,
    kOtherType,
    kParameterCount,
    kGenericCount,
    kRequirement,
    kParameterType,
    kInout,
    kEscaping,
    kMutating,
    kResult,
    kThrows,
  };

  Kind kind;
  size_t index = 0;  // The index of the parameter or requirement.
};

struct OriginalMatch {
  const Decl* decl = nullptr;
  const Function* function = nullptr;  // Null if `decl` is not a function or lacks the accessor.
  std::vector<Difference> differences;
  const Unknown* unknown_reason = nullptr;

  // A lower score is a closer match.
  int GetMismatchScore() const;
};

// Compares `candidate` with `check.checked.expected_original_type`. Stops at the first difference
// unless `collect_all` is set.
OriginalMatch MatchOriginal(AttributeCheck& check, const Decl& candidate, bool collect_all);

// Diagnoses the first difference, with a fix if there is one.
Diagnostic ExplainMismatch(AttributeCheck& check, const OriginalMatch& match);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_ORIGINAL_MATCH_H_

#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_TASK_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_TASK_H_

#include <cstdint>
#include <vector>

#include "ast/checked_attribute.h"
#include "ir/procedure.h"

namespace derivcheck {

// A set of parameter or result indices, each less than kMaxDifferentiatedParameters.
using IndexMask = uint64_t;

inline constexpr IndexMask kAllIndices = ~IndexMask{0};

inline bool ContainsIndex(IndexMask mask, size_t index) {
  return index < 64 && (mask >> index & 1) != 0;
}

// Ignores an index past the limit.
inline IndexMask MakeIndexMask(size_t index) { return index < 64 ? IndexMask{1} << index : 0; }

inline IndexMask MakeIndexMask(WrtSet wrt) {
  IndexMask mask = 0;
  for (uint32_t index : wrt) mask |= MakeIndexMask(index);
  return mask;
}

inline std::vector<uint32_t> ListIndices(IndexMask mask) {
  std::vector<uint32_t> indices;
  for (uint32_t index = 0; index < 64; ++index) {
    if (ContainsIndex(mask, index)) indices.push_back(index);
  }
  return indices;
}

// What a procedure is differentiated with respect to.
struct AutoDiffConfig {
  IndexMask parameters = 0;  // An `inout` one is a result too. Captures follow the parameters.
  IndexMask results = kAllIndices;
  const GenericSignature* signature = nullptr;
};

// The source construct that requests a derivative, and so for those of its callees.
struct TaskRoot {
  enum class Kind : uint8_t { kAttribute, kInheritedAttribute, kDifferential, kConversion };

  Kind kind = Kind::kAttribute;
  Location location;
};

// One procedure for which swiftc generates a derivative, in one configuration.
struct Task {
  const ir::Unit* unit = nullptr;
  ir::ProcedureId procedure_id = 0;
  AutoDiffConfig config;
  bool is_serialized = false;  // Other modules can inline the derivative.
  TaskRoot root;
  Location call;  // The call that needs this derivative; it has no file if the root does.

  const ir::Procedure& procedure() const { return unit->procedures[procedure_id]; }
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_TASK_H_

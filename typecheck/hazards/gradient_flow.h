#ifndef DERIVCHECK_TYPECHECK_HAZARDS_GRADIENT_FLOW_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_GRADIENT_FLOW_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "typecheck/analysis/analysis_context.h"

namespace derivcheck {

// Whether a value of `type` can depend continuously on an input. `Int`, `Bool` and `String` cannot.
// False for an unknown type.
bool CanCarryGradient(AnalysisContext& context, const TangentSpaces& spaces, Type type);

// The values of a procedure that have a nonzero derivative with respect to some of its inputs. It
// differs from being varied for swiftc in that it stops at a discrete type.
class GradientFlow {
 public:
  // `inputs` selects among the parameters and captures.
  GradientFlow(AnalysisContext& context, const TangentSpaces& spaces,
               const ir::Procedure& procedure, IndexMask inputs);

  bool IsVaried(ir::ValueId value) const { return sources_[value] != ir::kNone; }
  // Also false for a variable that becomes varied only after `instruction`.
  bool IsVariedAt(ir::ValueId value, const ir::Instruction& instruction) const;
  bool IsAnyVaried(List<ir::ValueId> values) const;
  // The value from which `value` derives; `value` itself for an input.
  ir::ValueId GetSource(ir::ValueId value) const { return sources_[value]; }
  bool IsResultVaried() const { return is_result_varied_; }

 private:
  const ir::Procedure& procedure_;
  std::vector<ir::ValueId> sources_;
  absl::flat_hash_map<ir::ValueId, ir::InstructionId>
      first_writes_;  // Of varied values, by variable.
  bool is_result_varied_ = false;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_GRADIENT_FLOW_H_

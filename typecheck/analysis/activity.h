#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_ACTIVITY_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_ACTIVITY_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "typecheck/analysis/tangent_cache.h"
#include "typecheck/analysis/task.h"

namespace derivcheck {

// kPossible holds if the property may pass through an opaque instruction or an unknown type.
enum class Certainty : uint8_t { kNo, kPossible, kDefinite };

// A generic call writes its result straight into the buffer of an array literal. If it can throw,
// swiftc does not see that. Returns the call if it defines the array's `element` so, or else null.
const ir::Instruction* FindDroppedElementCall(const ir::Procedure& procedure, ir::ValueId element);

// Activity analysis of one procedure, as swiftc performs it. A value is *varied* if it derives from
// a wrt parameter, *useful* if a result derives from it, and *active* if it is both. An address has
// one state for the whole procedure. Each run is linear in the size of the procedure.
class Activity {
 public:
  Activity(const ir::Procedure& procedure, const AutoDiffConfig& config,
           const TangentSpaces& spaces, TangentCache& tangents);

  // Recomputes the activity as if `withoutDerivative(at:)` were applied to `value`.
  void AddBarrier(ir::ValueId value);

  Certainty GetVaried(ir::ValueId value) const { return states_[value].varied; }
  Certainty GetUseful(ir::ValueId value) const { return states_[value].useful; }
  Certainty GetActivity(ir::ValueId value) const {
    return std::min(GetVaried(value), GetUseful(value));
  }
  bool IsVaried(ir::ValueId value) const { return GetVaried(value) == Certainty::kDefinite; }
  bool IsUseful(ir::ValueId value) const { return GetUseful(value) == Certainty::kDefinite; }
  bool IsActive(ir::ValueId value) const { return GetActivity(value) == Certainty::kDefinite; }
  // The value that made `value` varied; kNone for a wrt parameter.
  ir::ValueId GetSource(ir::ValueId value) const { return states_[value].source; }

 private:
  struct ValueState {
    ir::ValueId source = ir::kNone;
    Certainty varied = Certainty::kNo;
    Certainty useful = Certainty::kNo;
    bool is_barrier = false;
  };
  // Whether the current pass has applied an instruction's transfer function.
  struct InstructionState {
    bool has_varied_operand = false;
    bool has_useful_operands = false;
  };

  void Compute();
  void RunPass(Certainty certainty);
  void MarkVaried(ir::ValueId value, ir::ValueId source);
  void MarkWritten(ir::ValueId address, ir::ValueId source);
  void MarkResultsVaried(const ir::Instruction& instruction, ir::ValueId source);
  void PropagateVaried(ir::ValueId value, const ir::Instruction& user);
  void MarkUseful(ir::ValueId value);
  void MarkOperandsUseful(const ir::Instruction& instruction);
  void MarkElementUseful(ir::ValueId element);
  void PropagateUsefulToUsers(ir::ValueId value);

  const ir::Procedure& procedure_;
  const AutoDiffConfig config_;
  const TangentSpaces& spaces_;
  TangentCache& tangents_;
  std::vector<ValueState> states_;
  std::vector<InstructionState> instruction_states_;
  std::vector<ir::ValueId> worklist_;
  Certainty certainty_ = Certainty::kDefinite;  // Of what the current pass marks.
  bool has_unknown_edge_ = false;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_ACTIVITY_H_

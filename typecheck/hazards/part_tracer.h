#ifndef DERIVCHECK_TYPECHECK_HAZARDS_PART_TRACER_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_PART_TRACER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "base/limits.h"
#include "typecheck/analysis/task_analysis.h"
#include "typecheck/hazards/part_set.h"

namespace derivcheck {

// Follows parts of values forward along the paths of a procedure, and through its callees. Unlike
// swiftc's activity analysis, it respects the order of statements, and tells the properties of a
// struct and the elements of an array literal apart. It is too slow to run on every value: a hazard
// uses it to confirm a suspicion. An instance serves one query, of at most kMaxTraceSteps steps.
class PartTracer {
 public:
  // The parts that are traced at a `return`.
  struct Exit {
    const ir::Instruction* instruction;
    PartSet parts;
  };
  struct Frame {
    const ir::Unit& unit;
    const ir::Procedure& procedure;
    const TangentSpaces& spaces;
    const Activity* activity = nullptr;  // Only with Paths::kSeparate.
    size_t depth = 0;
    List<std::optional<uint32_t>> integer_arguments;

    // The value of `value` if it is a non-negative integer literal, or is bound to one.
    std::optional<uint32_t> GetInteger(ir::ValueId value) const;
  };

  virtual ~PartTracer() = default;

 protected:
  enum class Action : uint8_t {
    kContinue,
    kEndPath,
    kStop,  // Ends the whole query.
  };
  enum class Paths : uint8_t {
    kMerged,    // Finds where a part can arrive, on any path.
    kSeparate,  // Finds a path that does not end. A loop ends a path if one of its instructions
                // does.
  };

  PartTracer(AnalysisContext& context, Paths paths) : context_(context), paths_(paths) {}

  // Follows the paths that start at the instruction `first`. Returns nothing after Action::kStop,
  // which includes any flow that it cannot follow.
  std::optional<std::vector<Exit>> Trace(const Frame& frame, ir::InstructionId first,
                                         PartSet parts);
  // Updates `parts` for one instruction.
  Action Execute(const Frame& frame, const ir::Instruction& instruction, PartSet& parts);

  // Called for each instruction that has a traced operand. Returns nothing to have the parts passed
  // on to its outputs.
  virtual std::optional<Action> Intercept(const Frame& frame, const ir::Instruction& instruction,
                                          PartSet& parts) = 0;
  // Called for such a call if its callee has no body to follow.
  virtual Action ExecuteOpaqueCall(const Frame& frame, const ir::Instruction& call,
                                   PartSet& parts) = 0;

  // The name of the member of `Array` that `call` calls, or an empty name.
  Name GetArrayMemberName(const ir::Instruction& call) const;
  // Executes `call`, which is to the getter of a subscript of `Array`.
  Action ExecuteArraySubscript(const Frame& frame, const ir::Instruction& call, PartSet& parts);

  bool ConsumeSteps(size_t count) { return (step_count_ += count) <= kMaxTraceSteps; }
  AnalysisContext& context() { return context_; }

 private:
  // The condition of `branch`, if it compares two known integers for equality.
  std::optional<bool> EvaluateCondition(const Frame& frame, const ir::Instruction& branch) const;
  Action ExecuteRange(const Frame& frame, ir::InstructionId begin, ir::InstructionId end,
                      PartSet& parts);
  Action ExecuteCall(const Frame& frame, const ir::Instruction& call, PartSet& parts);
  Action ExecuteCallee(const Frame& frame, const ir::Instruction& call, const ir::Unit& unit,
                       const ir::Procedure& callee, PartSet& parts);

  AnalysisContext& context_;
  const Paths paths_;
  size_t step_count_ = 0;
};

// The results of `instruction`, and the addresses that it may write to.
absl::InlinedVector<ir::ValueId, 4> GetOutputs(const ir::Procedure& procedure,
                                               const ir::Instruction& instruction);

// Whether one of `parts` is in a result that `config` differentiates, at the kReturn `exit`.
bool IsReturned(const ir::Procedure& procedure, const AutoDiffConfig& config,
                const ir::Instruction& exit, const PartSet& parts);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_PART_TRACER_H_

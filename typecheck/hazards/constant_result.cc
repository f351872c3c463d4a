// If one of several differentiated results is not varied, swiftc generates a pullback that returns
// zero for all of them.

#include <algorithm>

#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/gradient_tracer.h"

namespace derivcheck {

void CheckConstantResults(BodyHazardCheck& check) {
  const TaskAnalysis& analysis = check.analysis;
  const ir::Procedure& procedure = check.procedure;
  const AutoDiffConfig& config = analysis.task.config;
  const ir::Instruction* last_return = nullptr;
  IndexMask varied_results = 0;
  for (const ir::BasicBlock& block : procedure.blocks) {
    if (block.empty() || !procedure.instructions[block.end - 1].Is(ir::Opcode::kReturn)) continue;
    last_return = &procedure.instructions[block.end - 1];
    for (uint32_t i = 0; i < last_return->operand_count; ++i) {
      if (analysis.activity.GetVaried(procedure.GetOperand(*last_return, i)) != Certainty::kNo)
        varied_results |= MakeIndexMask(i);
    }
  }
  for (uint32_t i = 0; last_return != nullptr && i < last_return->operand_count; ++i) {
    const ir::ValueId result = procedure.GetOperand(*last_return, i);
    if (!ContainsIndex(config.results & ~varied_results, i) || !analysis.HasTangent(result).yes())
      continue;
    const auto is_inout = [&](ir::ValueId parameter) {
      return parameter < procedure.parameter_count && procedure.values[parameter].is_address;
    };
    const bool has_other_result = (config.results & varied_results) != 0 ||
                                  std::ranges::any_of(ListIndices(config.parameters), is_inout);
    if (!has_other_result || !MayResultDependOnParameter(analysis)) return;
    return check.Warn(Diagnose<Code::kConstantResultZeroesGradient>(
        GetValueLocation(analysis, result), DescribeProcedure(check.sema, procedure)));
  }
}

}  // namespace derivcheck

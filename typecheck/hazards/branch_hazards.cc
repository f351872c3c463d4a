// Control flow for which swiftc generates a pullback that loses part of a tangent.

#include <algorithm>

#include "base/limits.h"
#include "ir/control_flow.h"
#include "typecheck/analysis/layout.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/gradient_tracer.h"

namespace derivcheck {

using ir::Opcode;
using ir::SearchAction;
using ir::ValueId;

namespace {

// Whether each branch is converted to an optional. swiftc then converts the ternary's result
// instead.
bool AreAllBranchesWrapped(const ir::Procedure& procedure, const ir::Instruction& ternary) {
  return std::ranges::all_of(procedure.GetOperands(ternary), [&](ValueId branch) {
    const ir::Instruction* definition = procedure.GetDefinition(branch);
    return definition != nullptr &&
           (definition->Has(ir::kTernary) ? AreAllBranchesWrapped(procedure, *definition)
                                          : definition->Has(ir::kImplicitWrap));
  });
}

// Whether the use of `value` by `user` runs before `ternary`, which is in a later operand. swiftc
// stores an element of an array literal, or a generic argument, as soon as it is evaluated.
bool IsStoredBefore(const ir::Procedure& procedure, const ir::Instruction& user, ValueId value,
                    const ir::Instruction& ternary) {
  const Function* function = user.Is(Opcode::kCall) ? user.callee->function : nullptr;
  if ((function == nullptr && !user.Is(Opcode::kArray)) || &user < &ternary ||
      !user.origin.span.Contains(ternary.origin.span.begin))
    return false;
  const List<ValueId> operands = procedure.GetOperands(user);
  bool is_after_ternary = false;
  for (size_t i = 0; i < operands.size(); ++i) {
    const ir::Instruction* definition = procedure.GetDefinition(operands[i]);
    is_after_ternary |= definition != nullptr && definition >= &ternary;
    if (operands[i] != value) continue;
    const bool is_indirect =
        function == nullptr ||
        (i < function->parameters.size() && function->parameters[i].type->IsTypeParameter());
    if (!is_indirect || (is_after_ternary && (function == nullptr || !function->IsSelf(i))))
      return false;
  }
  return true;
}

// An active use of `value` that runs after `ternary` has selected it; null if there is none.
const ir::Instruction* FindLaterUse(const BodyHazardCheck& check, const ir::Instruction& ternary,
                                    ValueId value, size_t& search_count) {
  const ir::Procedure& procedure = check.procedure;
  ValueId selection = ternary.first_result;
  return ir::FindAfter(procedure, ternary, [&](const ir::Instruction& instruction) {
    if (&instruction == procedure.GetDefinition(value)) return SearchAction::kAbandonPath;
    const List<ValueId> operands = procedure.GetOperands(instruction);
    // The other branches of an enclosing ternary do not run.
    if (instruction.Is(Opcode::kPhi) && std::ranges::count(operands, selection) > 0) {
      selection = instruction.first_result;
      return SearchAction::kContinue;
    }
    const bool is_use = std::ranges::count(operands, value) > 0 &&
                        !instruction.Has(ir::kNoDerivativeField) &&
                        check.IsGradientUsed(instruction) &&
                        !IsStoredBefore(procedure, instruction, value, ternary) &&
                        ++search_count <= kMaxHazardSearches &&
                        MayUseReachResult(check.analysis, instruction, value);
    return is_use ? SearchAction::kAccept : SearchAction::kContinue;
  });
}

bool MayPayloadReachResult(const BodyHazardCheck& check, ValueId optional) {
  return std::ranges::any_of(check.procedure.GetUsers(optional), [&](ir::InstructionId id) {
    const ir::Instruction& user = check.procedure.instructions[id];
    return user.Is(Opcode::kPayload) && MayOutputReachResult(check.analysis, user);
  });
}

}  // namespace

// The tangent of the ternary's result replaces that of a constant which a branch names, and is not
// added to it.
void CheckTernaries(BodyHazardCheck& check) {
  const ir::Procedure& procedure = check.procedure;
  size_t search_count = 0;
  for (const ir::Instruction& ternary : procedure.instructions) {
    if (!ternary.Has(ir::kTernary) || !check.analysis.activity.IsActive(ternary.first_result))
      continue;
    const bool is_wrapped_later = AreAllBranchesWrapped(procedure, ternary);
    for (ValueId branch : procedure.GetOperands(ternary)) {
      const ir::Instruction* wrap = procedure.FindDefinition(branch, Opcode::kEnum);
      if (is_wrapped_later && wrap != nullptr) branch = procedure.GetOperand(*wrap);
      if (procedure.values[branch].name.empty() || !check.analysis.activity.IsActive(branch) ||
          !IsTrivial(check.sema, check.analysis.GetType(branch)))
        continue;
      if (++search_count > kMaxHazardSearches) return;
      const ir::Instruction* use = FindLaterUse(check, ternary, branch, search_count);
      if (use == nullptr || !MayDependOnParameter(check.analysis, *use, branch)) continue;
      check.Warn(Diagnose<Code::kTernaryLosesGradient>(check.GetLocation(ternary),
                                                       DescribeValue(check.analysis, branch)),
                 {{check.GetLocation(*use),
                   use == &ternary ? "the next iteration uses it again" : "this use comes later"}});
      break;
    }
  }
}

// When a loop ends because an active optional is nil, the pullback clears the optional's tangent.
void CheckOptionalLoopExits(BodyHazardCheck& check) {
  const ir::Procedure& procedure = check.procedure;
  size_t search_count = 0;
  for (const ir::BasicBlock& block : procedure.blocks) {
    if (block.successors[1] == ir::kNone) continue;
    const ir::Instruction& branch = procedure.instructions[block.end - 1];
    if (branch.operand_count != 1) continue;
    const ValueId optional = procedure.GetOperand(branch);
    const Type type = check.analysis.GetType(optional);
    if (!check.analysis.activity.IsActive(optional) || type == nullptr ||
        type->decl != check.sema.GetStdlibDecl("Optional"))
      continue;
    if (++search_count > kMaxHazardSearches) return;
    // An optional that does not change is nil in the first iteration or never.
    ValueId origin = optional;
    while (procedure.GetBase(origin) != ir::kNone &&
           !procedure.values[procedure.GetBase(origin)].is_address)
      origin = procedure.GetBase(origin);
    const ir::InstructionId header = ir::FindLoopHeader(procedure, branch);
    const ir::InstructionId definition = procedure.values[origin].definition;
    if (header == ir::kNone || definition == ir::kNone || definition < header ||
        ir::CanContinueLoop(procedure, block.successors[1], header) ||
        !ir::CanReachReturn(procedure, block.successors[1]) ||
        !MayDependOnParameter(check.analysis, branch) || !MayPayloadReachResult(check, optional))
      continue;
    check.Warn(Diagnose<Code::kOptionalEndsLoop>(check.GetLocation(branch),
                                                 DescribeValue(check.analysis, optional)));
  }
}

}  // namespace derivcheck

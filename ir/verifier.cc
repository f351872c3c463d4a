#include "ir/verifier.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace derivcheck::ir {
namespace {

// Each function returns the violated invariant, or an empty string.

std::string_view VerifyCall(const Unit& unit, const Instruction& call) {
  const Callee& callee = *call.callee;
  uint32_t expected_count = callee.argument_count + (callee.kind == CalleeKind::kValue ? 1 : 0);
  if (callee.procedure != kNone) {
    if (callee.procedure >= unit.procedures.size()) return "the callee is not in the unit";
    expected_count += unit.procedures[callee.procedure].capture_count;
  } else if (callee.function != nullptr &&
             callee.function->parameters.size() != callee.argument_count) {
    return "the argument count differs from the callee's parameter count";
  }
  return call.operand_count == expected_count ? "" : "the call has the wrong operand count";
}

std::string_view VerifyOperands(const Unit& unit, const Procedure& procedure,
                                const Instruction& instruction) {
  const List<ValueId> operands = procedure.GetOperands(instruction);
  const auto is_address = [&](ValueId value) { return procedure.values[value].is_address; };
  switch (instruction.opcode) {
    case Opcode::kLoad:
      return operands.size() == 1 && is_address(operands[0]) ? "" : "expected one address";
    case Opcode::kStore:
      return operands.size() == 2 && !is_address(operands[0]) && is_address(operands[1])
                 ? ""
                 : "expected an object and an address";
    case Opcode::kField:
    case Opcode::kElement:
    case Opcode::kPayload:
      return operands.size() == 1 && is_address(operands[0]) == is_address(instruction.first_result)
                 ? ""
                 : "expected one operand of the same category as the result";
    case Opcode::kClosure:
      return instruction.index < unit.procedures.size() &&
                     operands.size() == unit.procedures[instruction.index].capture_count
                 ? ""
                 : "expected one operand for each capture";
    case Opcode::kCall:
      return VerifyCall(unit, instruction);
    case Opcode::kOpaque:
      return instruction.unknown_reason != nullptr ? "" : "expected a reason";
    default:
      return std::ranges::none_of(operands, is_address) ? "" : "expected objects only";
  }
}

std::string_view VerifyInstruction(const Unit& unit, const Procedure& procedure, InstructionId id) {
  const Instruction& instruction = procedure.instructions[id];
  for (ValueId operand : procedure.GetOperands(instruction)) {
    if (operand >= procedure.values.size()) return "an operand is out of range";
    const bool is_parameter = operand < procedure.parameter_count + procedure.capture_count;
    if (!is_parameter && procedure.values[operand].definition >= id)
      return "an operand is not defined by an earlier instruction";
    if (!std::ranges::binary_search(procedure.GetUsers(operand), id))
      return "the instruction is not among the users of its operand";
  }
  for (ValueId result : GetResults(instruction)) {
    if (procedure.values[result].definition != id) return "a result has another definition";
  }
  return VerifyOperands(unit, procedure, instruction);
}

std::string_view VerifyBlocks(const Procedure& procedure) {
  size_t instruction_count = 0;
  for (const BasicBlock& block : procedure.blocks) {
    instruction_count += block.end - block.begin;
    for (InstructionId id = block.begin; id < block.end; ++id) {
      if (procedure.instructions[id].IsTerminator() != (id + 1 == block.end))
        return "a block must end with its only terminator";
    }
    for (BlockId successor : block.successors) {
      if (successor != kNone && procedure.blocks[successor].empty()) return "a successor is empty";
    }
  }
  return instruction_count == procedure.instructions.size()
             ? ""
             : "the blocks do not partition the instructions";
}

}  // namespace

absl::Status VerifyUnit(const Unit& unit) {
  for (ProcedureId id = 0; id < unit.procedures.size(); ++id) {
    const Procedure& procedure = unit.procedures[id];
    if (const std::string_view error = VerifyBlocks(procedure); !error.empty())
      return absl::InternalError(absl::StrCat("procedure @", id, ": ", error));
    for (InstructionId i = 0; i < procedure.instructions.size(); ++i) {
      if (const std::string_view error = VerifyInstruction(unit, procedure, i); !error.empty())
        return absl::InternalError(
            absl::StrCat("procedure @", id, ", instruction ", i, ": ", error));
    }
  }
  return absl::OkStatus();
}

}  // namespace derivcheck::ir

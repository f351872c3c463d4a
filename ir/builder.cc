#include "ir/builder.h"

#include <algorithm>
#include <numeric>

namespace derivcheck::ir {

void Builder::StartProcedure() {
  values_.clear();
  instructions_.clear();
  operands_.clear();
  blocks_.clear();
  has_predecessor_.clear();
  loops_.clear();
  has_opaque_ = false;
  current_ = CreateBlock();
}

void Builder::FinishProcedure(Procedure& procedure, Arena& arena) {
  procedure.has_opaque = has_opaque_;
  procedure.values = arena.Copy(values_);
  procedure.instructions = arena.Copy(instructions_);
  procedure.operands = arena.Copy(operands_);
  procedure.blocks = arena.Copy(blocks_);
  procedure.loops = arena.Copy(loops_);
  IndexUsers(procedure, arena);
}

// A counting sort of the operands by value.
void Builder::IndexUsers(Procedure& procedure, Arena& arena) const {
  const std::span<uint32_t> offsets = arena.NewArray<uint32_t>(values_.size() + 1);
  const std::span<InstructionId> users = arena.NewArray<InstructionId>(operands_.size());
  std::ranges::fill(offsets, 0);
  for (ValueId operand : operands_) ++offsets[operand];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  for (auto id = static_cast<InstructionId>(instructions_.size()); id-- > 0;) {
    for (ValueId operand : procedure.GetOperands(instructions_[id])) users[--offsets[operand]] = id;
  }
  procedure.user_offsets = offsets;
  procedure.users = users;
}

ValueId Builder::AddParameter(const Value& value) {
  values_.push_back(value);
  return static_cast<ValueId>(values_.size() - 1);
}

Instruction& Builder::Append(Opcode opcode, Origin origin, Operands operands) {
  remaining_size_ -= 1 + std::ssize(operands);
  if (exceeds_size_limit()) current_ = kNone;
  Instruction& instruction = is_reachable() ? instructions_.emplace_back() : discarded_;
  instruction.opcode = opcode;
  instruction.origin = origin;
  if (!is_reachable()) return instruction;
  instruction.first_operand = static_cast<uint32_t>(operands_.size());
  instruction.operand_count = static_cast<uint32_t>(operands.size());
  instruction.first_result = static_cast<ValueId>(values_.size());
  for (ValueId operand : operands) operands_.push_back(operand);
  has_opaque_ |= opcode == Opcode::kOpaque;
  return instruction;
}

ValueId Builder::AddResult(Type type, bool is_address) {
  Value value{.type = type, .is_address = is_address};
  if (is_reachable()) {
    value.span = instructions_.back().origin.span;
    value.definition = static_cast<InstructionId>(instructions_.size() - 1);
    ++instructions_.back().result_count;
  }
  return AddParameter(value);
}

uint32_t Builder::AddLoop(const Loop& loop) {
  loops_.push_back(loop);
  return static_cast<uint32_t>(loops_.size() - 1);
}

BlockId Builder::CreateBlock() {
  blocks_.emplace_back();
  has_predecessor_.push_back(false);
  return static_cast<BlockId>(blocks_.size() - 1);
}

void Builder::EnterBlock(BlockId block) {
  Jump(block);
  if (!has_predecessor_[block] || exceeds_size_limit()) return;
  current_ = block;
  blocks_[block].begin = static_cast<InstructionId>(instructions_.size());
}

void Builder::EndBlock(BlockId first, BlockId second) {
  if (!is_reachable()) return;
  BasicBlock& block = blocks_[current_];
  block.end = static_cast<InstructionId>(instructions_.size());
  block.successors = {first, second};
  for (BlockId successor : block.successors) {
    if (successor != kNone) has_predecessor_[successor] = true;
  }
  current_ = kNone;
}

void Builder::Jump(BlockId target) {
  Append(Opcode::kJump, {});
  EndBlock(target, kNone);
}

void Builder::Branch(BlockId target, Origin origin, Operands condition, uint16_t flags) {
  const BlockId next = CreateBlock();
  Append(Opcode::kBranch, origin, condition).flags = flags;
  EndBlock(next, target);
  EnterBlock(next);
}

void Builder::Exit(Opcode opcode, Origin origin, Operands operands) {
  Append(opcode, origin, operands);
  EndBlock(kNone, kNone);
}

Operands Builder::FindTupleElements(ValueId value) const {
  const InstructionId id = values_[value].definition;
  if (id == kNone || !instructions_[id].Is(Opcode::kTuple)) return {};
  return {operands_.data() + instructions_[id].first_operand, instructions_[id].operand_count};
}

}  // namespace derivcheck::ir

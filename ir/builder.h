#ifndef DERIVCHECK_IR_BUILDER_H_
#define DERIVCHECK_IR_BUILDER_H_

#include <cstddef>
#include <limits>
#include <vector>

#include "absl/types/span.h"
#include "ir/procedure.h"

namespace derivcheck::ir {

using Operands = absl::Span<const ValueId>;

// Builds one procedure at a time, and reuses its buffers for the next. It discards the instructions
// of unreachable code, whose results then have no definition.
class Builder {
 public:
  // Bounds the instructions and operands of all procedures until the next call. Above `max_size`,
  // all code is unreachable, and the procedures must be discarded.
  void SetSizeLimit(size_t max_size) { remaining_size_ = static_cast<ptrdiff_t>(max_size); }
  bool exceeds_size_limit() const { return remaining_size_ < 0; }

  void StartProcedure();
  // Moves the code into `arena` and completes `procedure`.
  void FinishProcedure(Procedure& procedure, Arena& arena);

  ValueId AddParameter(const Value& value);
  // The reference is valid until the next instruction is appended.
  Instruction& Append(Opcode opcode, Origin origin, Operands operands = {});
  // Adds a result to the last instruction.
  ValueId AddResult(Type type, bool is_address = false);
  uint32_t AddLoop(const Loop& loop);

  BlockId CreateBlock();
  // Continues in `block`, with a jump to it from the current block. Every forward edge to `block`
  // must exist by now.
  void EnterBlock(BlockId block);
  void Jump(BlockId target);
  // Goes to `target`, or else continues in a new block.
  void Branch(BlockId target, Origin origin, Operands condition = {}, uint16_t flags = 0);
  // Appends a kReturn, kThrow or kUnreachable.
  void Exit(Opcode opcode, Origin origin, Operands operands = {});

  bool is_reachable() const { return current_ != kNone; }
  Value& GetValue(ValueId value) { return values_[value]; }
  // The elements of `value` if a kTuple defines it. Valid until the next instruction is appended.
  Operands FindTupleElements(ValueId value) const;

 private:
  void EndBlock(BlockId first, BlockId second);
  void IndexUsers(Procedure& procedure, Arena& arena) const;

  std::vector<Value> values_;
  std::vector<Instruction> instructions_;
  std::vector<ValueId> operands_;
  std::vector<BasicBlock> blocks_;
  std::vector<bool> has_predecessor_;
  std::vector<Loop> loops_;
  BlockId current_ = kNone;
  Instruction discarded_;
  bool has_opaque_ = false;
  ptrdiff_t remaining_size_ = std::numeric_limits<ptrdiff_t>::max();
};

}  // namespace derivcheck::ir

#endif  // DERIVCHECK_IR_BUILDER_H_

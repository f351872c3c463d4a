#ifndef DERIVCHECK_IR_PROCEDURE_H_
#define DERIVCHECK_IR_PROCEDURE_H_

#include <array>
#include <cstdint>
#include <ranges>
#include <vector>

#include "ast/parsed_file.h"
#include "base/arena.h"
#include "ir/instruction.h"

namespace derivcheck::ir {

// A run of instructions, of which only the last is a terminator.
struct BasicBlock {
  InstructionId begin = 0;
  InstructionId end = 0;
  std::array<BlockId, 2> successors = {kNone, kNone};

  bool empty() const { return begin == end; }  // It is unreachable.
};

// The source of a `for` loop, for rewriting it.
struct Loop {
  Span pattern;
  uint32_t body_begin = 0;          // The offset of `{`.
  bool has_simple_pattern = false;  // One immutable name, and no `where` clause.
};

enum class ProcedureKind : uint8_t { kBody, kNestedFunction, kClosure, kAutoclosure, kDefer };

// The control flow graph of one function, closure or `defer` body. Block 0 is the entry. The first
// values are the parameters, with `self` last, and then the captures.
struct Procedure {
  ProcedureKind kind = ProcedureKind::kBody;
  ProcedureId parent = kNone;
  const Decl* decl = nullptr;  // Body::owner or the nested function; otherwise the parent's.
  Span span;                   // With the braces.
  Span anchor;                 // The name, or else the opening brace.
  uint32_t parameter_count = 0;
  uint32_t capture_count = 0;
  bool has_opaque = false;

  List<Value> values;
  List<Instruction> instructions;  // Reachable ones only, in source order.
  List<ValueId> operands;
  List<BasicBlock> blocks;
  List<Loop> loops;
  // The users of value `v` are `users[user_offsets[v]]` up to `users[user_offsets[v + 1]]`.
  List<uint32_t> user_offsets;
  List<InstructionId> users;

  List<ValueId> GetOperands(const Instruction& instruction) const {
    return operands.subspan(instruction.first_operand, instruction.operand_count);
  }
  ValueId GetOperand(const Instruction& instruction, size_t index = 0) const {
    return operands[instruction.first_operand + index];
  }
  List<InstructionId> GetUsers(ValueId value) const {
    return users.subspan(user_offsets[value], user_offsets[value + 1] - user_offsets[value]);
  }
  InstructionId GetId(const Instruction& instruction) const {
    return static_cast<InstructionId>(&instruction - instructions.data());
  }
  // Null for a parameter or capture.
  const Instruction* GetDefinition(ValueId value) const {
    const InstructionId id = values[value].definition;
    return id == kNone ? nullptr : &instructions[id];
  }
  // Null unless an instruction with `opcode` defines `value`.
  const Instruction* FindDefinition(ValueId value, Opcode opcode) const {
    const Instruction* definition = GetDefinition(value);
    return definition != nullptr && definition->Is(opcode) ? definition : nullptr;
  }
  bool IsCapture(ValueId value) const {
    return value >= parameter_count && value < parameter_count + capture_count;
  }
  // The value that `value` is a projection, load or binding of; kNone if there is none.
  ValueId GetBase(ValueId value) const {
    const Instruction* definition = GetDefinition(value);
    const bool has_base =
        definition != nullptr && (definition->IsProjection() || definition->Is(Opcode::kLoad) ||
                                  definition->Is(Opcode::kBind));
    return has_base ? GetOperand(*definition) : kNone;
  }
};

inline auto GetResults(const Instruction& instruction) {
  return std::views::iota(instruction.first_result,
                          instruction.first_result + instruction.result_count);
}

// One body, which is procedure 0, and the closures and nested functions within it. It does not
// refer to the body's syntax tree.
struct Unit {
  const ParsedFile* file = nullptr;
  std::vector<Procedure> procedures;
  Arena arena;

  Location GetLocation(Span span) const { return {file->source, span}; }
};

}  // namespace derivcheck::ir

#endif  // DERIVCHECK_IR_PROCEDURE_H_

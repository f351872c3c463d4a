#include "ir/control_flow.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace derivcheck::ir {
namespace {

// Whether `is_target` holds for a block that `start` reaches through blocks at or after `first`.
bool CanReach(const Procedure& procedure, BlockId start, InstructionId first,
              absl::FunctionRef<bool(const BasicBlock&)> is_target) {
  std::vector<bool> is_visited(procedure.blocks.size());
  std::vector<BlockId> pending = {start};
  while (!pending.empty()) {
    const BlockId id = pending.back();
    pending.pop_back();
    if (id == kNone || is_visited[id] || procedure.blocks[id].begin < first) continue;
    is_visited[id] = true;
    const BasicBlock& block = procedure.blocks[id];
    if (is_target(block)) return true;
    pending.insert(pending.end(), block.successors.begin(), block.successors.end());
  }
  return false;
}

}  // namespace

BlockId FindBlock(const Procedure& procedure, const Instruction& instruction) {
  const InstructionId id = procedure.GetId(instruction);
  const auto block = std::ranges::find_if(
      procedure.blocks, [id](const BasicBlock& each) { return each.begin <= id && id < each.end; });
  return static_cast<BlockId>(block - procedure.blocks.begin());
}

const Instruction* FindAfter(const Procedure& procedure, const Instruction& start,
                             absl::FunctionRef<SearchAction(const Instruction&)> visit) {
  // A block, and the first instruction to visit in it.
  std::vector<std::pair<BlockId, InstructionId>> queue = {
      {FindBlock(procedure, start), procedure.GetId(start) + 1}};
  std::vector<bool> is_queued(procedure.blocks.size());
  for (size_t next = 0; next < queue.size(); ++next) {
    const BasicBlock& block = procedure.blocks[queue[next].first];
    SearchAction action = SearchAction::kContinue;
    for (InstructionId id = queue[next].second; id < block.end && action == SearchAction::kContinue;
         ++id) {
      action = visit(procedure.instructions[id]);
      if (action == SearchAction::kAccept) return &procedure.instructions[id];
    }
    if (action == SearchAction::kAbandonPath) continue;
    for (BlockId successor : block.successors) {
      if (successor == kNone || is_queued[successor]) continue;
      is_queued[successor] = true;
      queue.emplace_back(successor, procedure.blocks[successor].begin);
    }
  }
  return nullptr;
}

bool IsInCycle(const Procedure& procedure, const Instruction& instruction) {
  return FindAfter(procedure, instruction, [&](const Instruction& other) {
           return &other == &instruction ? SearchAction::kAccept : SearchAction::kContinue;
         }) != nullptr;
}

bool Dominates(const Procedure& procedure, const Instruction& earlier, const Instruction& later) {
  const Instruction& entry = procedure.instructions[0];
  return &earlier == &entry || FindAfter(procedure, entry, [&](const Instruction& other) {
                                 if (&other == &earlier) return SearchAction::kAbandonPath;
                                 return &other == &later ? SearchAction::kAccept
                                                         : SearchAction::kContinue;
                               }) == nullptr;
}

bool CanReachReturn(const Procedure& procedure, BlockId block) {
  return CanReach(procedure, block, 0, [&](const BasicBlock& each) {
    return procedure.instructions[each.end - 1].Is(Opcode::kReturn);
  });
}

// Blocks are in source order, so a back edge spans the whole of its loop up to that point.
InstructionId FindLoopHeader(const Procedure& procedure, const Instruction& instruction) {
  const InstructionId id = procedure.GetId(instruction);
  InstructionId header = kNone;
  for (const BasicBlock& block : procedure.blocks) {
    if (block.end <= id || block.successors[0] == kNone) continue;
    const InstructionId target = procedure.blocks[block.successors[0]].begin;
    if (target <= id && (header == kNone || target > header)) header = target;
  }
  return header;
}

bool CanContinueLoop(const Procedure& procedure, BlockId block, InstructionId header) {
  return CanReach(procedure, block, header,
                  [header](const BasicBlock& each) { return each.begin == header; });
}

}  // namespace derivcheck::ir

#ifndef DERIVCHECK_IR_CONTROL_FLOW_H_
#define DERIVCHECK_IR_CONTROL_FLOW_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "ir/procedure.h"

namespace derivcheck::ir {

// Each of these takes time linear in the size of the procedure.

BlockId FindBlock(const Procedure& procedure, const Instruction& instruction);

enum class SearchAction : uint8_t { kContinue, kAbandonPath, kAccept };

// Visits the instructions on the paths that leave `start`, and returns the first that `visit`
// accepts, or null.
const Instruction* FindAfter(const Procedure& procedure, const Instruction& start,
                             absl::FunctionRef<SearchAction(const Instruction&)> visit);

// Whether some path leads from `instruction` back to it.
bool IsInCycle(const Procedure& procedure, const Instruction& instruction);
// Whether every path from the entry to `later`, which follows it in the source, passes `earlier`.
bool Dominates(const Procedure& procedure, const Instruction& earlier, const Instruction& later);
bool CanReachReturn(const Procedure& procedure, BlockId block);

// The first instruction of the innermost loop that contains `instruction`; kNone if there is none.
InstructionId FindLoopHeader(const Procedure& procedure, const Instruction& instruction);
// Whether a path from `block` reaches `header` without leaving that loop.
bool CanContinueLoop(const Procedure& procedure, BlockId block, InstructionId header);

}  // namespace derivcheck::ir

#endif  // DERIVCHECK_IR_CONTROL_FLOW_H_

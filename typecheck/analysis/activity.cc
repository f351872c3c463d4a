#include "typecheck/analysis/activity.h"

#include <utility>

namespace derivcheck {

using ir::Opcode;

namespace {

bool IsDirectModifyCall(const ir::Instruction& instruction) {
  return instruction.IsModifyCall() && instruction.callee->kind == ir::CalleeKind::kDirect;
}

// Whether `call` receives a copy of its operand `value`, and not the caller's own.
bool ConsumesOperand(const ir::Procedure& procedure, const ir::Instruction& call,
                     ir::ValueId value) {
  const Function* function = call.callee->function;
  if (function == nullptr) return false;
  return function->decl->Is(DeclKind::kInit) ||
         (function->accessor == AccessorKind::kSet && procedure.GetOperand(call) == value);
}

}  // namespace

const ir::Instruction* FindDroppedElementCall(const ir::Procedure& procedure, ir::ValueId element) {
  const ir::Instruction* call = procedure.FindDefinition(element, Opcode::kCall);
  return call != nullptr && call->Has(ir::kMayThrow) && call->callee->function != nullptr &&
                 call->callee->function->result->IsTypeParameter()
             ? call
             : nullptr;
}

Activity::Activity(const ir::Procedure& procedure, const AutoDiffConfig& config,
                   const TangentSpaces& spaces, TangentCache& tangents)
    : procedure_(procedure),
      config_(config),
      spaces_(spaces),
      tangents_(tangents),
      states_(procedure.values.size()) {
  worklist_.reserve(states_.size());
  Compute();
}

void Activity::AddBarrier(ir::ValueId value) {
  states_[value].is_barrier = true;
  for (ValueState& state : states_) state = {.is_barrier = state.is_barrier};
  Compute();
}

void Activity::Compute() {
  has_unknown_edge_ = procedure_.has_opaque;
  RunPass(Certainty::kDefinite);
  if (has_unknown_edge_) RunPass(Certainty::kPossible);
}

// The second pass starts from all that the first has marked, and follows the unknown edges too.
void Activity::RunPass(Certainty certainty) {
  certainty_ = certainty;
  instruction_states_.assign(procedure_.instructions.size(), {});
  const uint32_t input_count = procedure_.parameter_count + procedure_.capture_count;
  const auto resume = [&](Certainty ValueState::* property) {
    worklist_.clear();
    for (ir::ValueId value = 0; certainty == Certainty::kPossible && value < states_.size();
         ++value) {
      if (states_[value].*property != Certainty::kNo) worklist_.push_back(value);
    }
  };

  // Breadth first, so that GetSource() gives the shortest derivation.
  resume(&ValueState::varied);
  for (ir::ValueId value = 0; value < input_count; ++value) {
    if (ContainsIndex(config_.parameters, value)) MarkVaried(value, ir::kNone);
  }
  for (size_t next = 0; next < worklist_.size(); ++next) {
    const ir::ValueId value = worklist_[next];
    for (ir::InstructionId user : procedure_.GetUsers(value))
      PropagateVaried(value, procedure_.instructions[user]);
  }

  resume(&ValueState::useful);
  for (ir::ValueId value = 0; value < procedure_.parameter_count; ++value) {
    if (ContainsIndex(config_.parameters, value) && procedure_.values[value].is_address)
      MarkUseful(value);
  }
  for (const ir::BasicBlock& block : procedure_.blocks) {
    if (block.empty() || !procedure_.instructions[block.end - 1].Is(Opcode::kReturn)) continue;
    const List<ir::ValueId> results =
        procedure_.GetOperands(procedure_.instructions[block.end - 1]);
    for (size_t i = 0; i < results.size(); ++i) {
      if (config_.results == kAllIndices || ContainsIndex(config_.results, i))
        MarkUseful(results[i]);
    }
  }
  for (size_t next = 0; next < worklist_.size(); ++next) {
    const ir::ValueId value = worklist_[next];
    if (const ir::Instruction* definition = procedure_.GetDefinition(value))
      MarkOperandsUseful(*definition);
    PropagateUsefulToUsers(value);
  }
}

void Activity::MarkVaried(ir::ValueId value, ir::ValueId source) {
  ValueState& state = states_[value];
  if (state.varied != Certainty::kNo || state.is_barrier) return;
  state.varied = certainty_;
  state.source = source;
  worklist_.push_back(value);
}

// A write varies the whole variable or instance of which `address` is a part.
void Activity::MarkWritten(ir::ValueId address, ir::ValueId source) {
  while (address != ir::kNone && !states_[address].is_barrier) {
    const ir::Instruction* definition = procedure_.GetDefinition(address);
    if (definition != nullptr && definition->Has(ir::kNoDerivativeField)) return;
    MarkVaried(address, source);
    if (definition != nullptr && IsDirectModifyCall(*definition)) {
      const bool has_inout_self =
          definition->callee->function->is_mutating() && !definition->callee->is_nonvarying;
      address = has_inout_self ? procedure_.GetOperands(*definition).back() : ir::kNone;
    } else {
      address = procedure_.GetBase(address);
    }
  }
}

void Activity::MarkResultsVaried(const ir::Instruction& instruction, ir::ValueId source) {
  for (ir::ValueId result : ir::GetResults(instruction)) MarkVaried(result, source);
}

void Activity::PropagateVaried(ir::ValueId value, const ir::Instruction& user) {
  const List<ir::ValueId> operands = procedure_.GetOperands(user);
  if (user.Is(Opcode::kStore)) {
    if (operands[0] == value) MarkWritten(operands[1], value);
    return;
  }
  if (user.Has(ir::kNoDerivativeField) ||
      std::exchange(instruction_states_[procedure_.GetId(user)].has_varied_operand, true))
    return;
  if (user.Is(Opcode::kCall)) {
    if (user.callee->is_nonvarying) return;
    for (ir::ValueId argument : operands.first(user.callee->argument_count)) {
      if (procedure_.values[argument].is_address) MarkWritten(argument, value);
    }
  } else if (user.Is(Opcode::kOpaque)) {
    if (certainty_ == Certainty::kDefinite) return;
    for (ir::ValueId written : operands.first(user.index)) MarkWritten(written, value);
  } else if (user.Is(Opcode::kElement) && procedure_.values[value].is_address) {
    const Tristate has_tangent =
        tangents_.HasTangent(spaces_, procedure_.values[user.first_result].type);
    has_unknown_edge_ |= has_tangent.unknown_reason() != nullptr;
    if (certainty_ == Certainty::kDefinite ? !has_tangent.yes() : has_tangent.no()) return;
  }
  MarkResultsVaried(user, value);
}

void Activity::MarkUseful(ir::ValueId value) {
  ValueState& state = states_[value];
  if (state.useful != Certainty::kNo || state.is_barrier) return;
  state.useful = certainty_;
  worklist_.push_back(value);
}

void Activity::MarkOperandsUseful(const ir::Instruction& instruction) {
  if (instruction.Has(ir::kNoDerivativeField) ||
      (instruction.Is(Opcode::kOpaque) && certainty_ == Certainty::kDefinite) ||
      std::exchange(instruction_states_[procedure_.GetId(instruction)].has_useful_operands, true))
    return;
  List<ir::ValueId> operands = procedure_.GetOperands(instruction);
  if (instruction.Is(Opcode::kStore)) return MarkUseful(operands[0]);
  if (instruction.Is(Opcode::kArray)) {
    for (ir::ValueId element : operands) MarkElementUseful(element);
    return;
  }
  if (!instruction.Is(Opcode::kCall)) {
    for (ir::ValueId operand : operands) MarkUseful(operand);
    return;
  }
  const ir::Callee& callee = *instruction.callee;
  if (callee.is_nonvarying) return;
  if (IsDirectModifyCall(instruction)) MarkUseful(instruction.first_result);
  // A function value is not an argument, and a captured variable is passed in its box.
  if (callee.kind == ir::CalleeKind::kValue) operands = operands.first(callee.argument_count);
  for (size_t i = 0; i < operands.size(); ++i) {
    if (i < callee.argument_count || !procedure_.values[operands[i]].is_address)
      MarkUseful(operands[i]);
  }
}

// A generic call that writes into the buffer of a useful array literal is no barrier.
void Activity::MarkElementUseful(ir::ValueId element) {
  if (FindDroppedElementCall(procedure_, element) != nullptr) return;
  MarkUseful(element);
  const ir::Instruction* call = procedure_.FindDefinition(element, Opcode::kCall);
  if (call == nullptr || !call->callee->is_nonvarying ||
      !call->callee->function->result->IsTypeParameter())
    return;
  for (ir::ValueId argument : procedure_.GetOperands(*call)) MarkUseful(argument);
}

// swiftc assumes that any instruction that is given an address or a class instance may write to it.
// It passes a value of a generic type by address.
void Activity::PropagateUsefulToUsers(ir::ValueId value) {
  const ir::Value& info = procedure_.values[value];
  const bool is_shared =
      info.is_address || (info.type != nullptr &&
                          (info.type->IsTypeParameter() || info.type->IsNominal(DeclKind::kClass)));
  if (!is_shared && certainty_ == Certainty::kDefinite) return;
  for (ir::InstructionId id : procedure_.GetUsers(value)) {
    const ir::Instruction& user = procedure_.instructions[id];
    const List<ir::ValueId> operands = procedure_.GetOperands(user);
    if (user.Is(Opcode::kOpaque)) {
      if (std::ranges::count(operands.first(user.index), value) > 0) MarkOperandsUseful(user);
    } else if (!is_shared) {
      continue;
    } else if (user.IsProjection()) {
      if (procedure_.values[user.first_result].is_address && !user.Has(ir::kNoDerivativeField))
        MarkUseful(user.first_result);
    } else if (user.Is(Opcode::kCall)) {
      const bool is_boxed =
          info.is_address && user.callee->kind == ir::CalleeKind::kNested &&
          std::ranges::count(operands.first(user.callee->argument_count), value) == 0;
      if (info.is_address ? !is_boxed : !ConsumesOperand(procedure_, user, value))
        MarkOperandsUseful(user);
    } else if (info.is_address && (user.Is(Opcode::kStore) || user.Is(Opcode::kClosure))) {
      MarkOperandsUseful(user);
    }
  }
}

}  // namespace derivcheck

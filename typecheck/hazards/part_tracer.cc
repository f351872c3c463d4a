#include "typecheck/hazards/part_tracer.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "ir/control_flow.h"
#include "typecheck/hazards/access_path.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;
using ir::ValueId;

namespace {

// Passes the parts of the operands of `instruction`, which is no call, to its output.
bool PropagateParts(const ir::Procedure& procedure, const ir::Instruction& instruction,
                    PartSet& parts) {
  const List<ValueId> operands = procedure.GetOperands(instruction);
  if (instruction.Is(Opcode::kStore)) {
    parts.Remove(operands[1]);
    return std::ranges::all_of(parts.Get(operands[0]),
                               [&](PartPath path) { return parts.Add(operands[1], path); });
  }
  if (instruction.Is(Opcode::kOpaque)) return false;
  if (instruction.result_count == 0 || procedure.values[instruction.first_result].is_address)
    return true;
  const auto map_path = [&](size_t index, PartPath path) -> std::optional<PartPath> {
    switch (instruction.opcode) {
      case Opcode::kField:
        return path.Project(PartPath::MakePropertyStep(*instruction.decl));
      case Opcode::kElement:
        return path.Project(PartPath::MakeElementStep(instruction.index));
      case Opcode::kNext:
        return path.Project(PartPath::MakeAnyElementStep());
      case Opcode::kTuple:
      case Opcode::kArray:
        return path.Prepend(PartPath::MakeElementStep(index));
      case Opcode::kClosure:
      case Opcode::kFunction:
        return PartPath();
      default:
        return path;
    }
  };
  for (size_t i = 0; i < operands.size(); ++i) {
    for (PartPath path : parts.Get(operands[i])) {
      const std::optional<PartPath> mapped = map_path(i, path);
      if (mapped && !parts.Add(instruction.first_result, *mapped)) return false;
    }
  }
  return true;
}

// Passes each argument of a memberwise initializer to its property.
bool InitializeProperties(const ir::Procedure& procedure, const ir::Instruction& call,
                          PartSet& parts) {
  const Function& function = *call.callee->function;
  for (const Decl* property : GetStoredProperties(*function.owner)) {
    const auto parameter = std::ranges::find(function.parameters, property->name, &Parameter::name);
    if (parameter == function.parameters.end()) continue;
    for (PartPath path :
         parts.Get(procedure.GetOperand(call, parameter - function.parameters.begin()))) {
      if (!parts.Add(call.first_result, path.Prepend(PartPath::MakePropertyStep(*property))))
        return false;
    }
  }
  return true;
}

// Whether a call receives `value` itself, or a conversion of it.
bool IsArgument(const ir::Procedure& procedure, ValueId value) {
  return std::ranges::any_of(procedure.GetUsers(value), [&](ir::InstructionId id) {
    const ir::Instruction& user = procedure.instructions[id];
    return user.Is(Opcode::kCall) ||
           (user.Is(Opcode::kConvert) && IsArgument(procedure, user.first_result));
  });
}

// Whether a closure may read the variable that contains `address` at any later time.
bool IsCapturedByClosure(const ir::Procedure& procedure, ValueId address) {
  while (procedure.values[address].is_address && procedure.GetBase(address) != ir::kNone)
    address = procedure.GetBase(address);
  return std::ranges::any_of(procedure.GetUsers(address), [&](ir::InstructionId id) {
    const ir::Instruction& user = procedure.instructions[id];
    return user.Is(Opcode::kClosure) && !IsArgument(procedure, user.first_result);
  });
}

// The end of each loop, by the block that is its header.
absl::flat_hash_map<ir::BlockId, ir::InstructionId> FindLoopEnds(const ir::Procedure& procedure) {
  absl::flat_hash_map<ir::BlockId, ir::InstructionId> ends;
  for (const ir::BasicBlock& block : procedure.blocks) {
    for (ir::BlockId successor : block.successors) {
      if (successor != ir::kNone && procedure.blocks[successor].begin < block.end)
        ends[successor] = std::max(ends[successor], block.end);
    }
  }
  return ends;
}

}  // namespace

std::optional<uint32_t> PartTracer::Frame::GetInteger(ValueId value) const {
  while (const ir::Instruction* binding = procedure.FindDefinition(value, Opcode::kBind))
    value = procedure.GetOperand(*binding);
  if (value < integer_arguments.size()) return integer_arguments[value];
  const ir::Instruction* constant = procedure.FindDefinition(value, Opcode::kConstant);
  if (constant == nullptr || !constant->Has(ir::kSmallInteger)) return std::nullopt;
  return constant->index;
}

absl::InlinedVector<ValueId, 4> GetOutputs(const ir::Procedure& procedure,
                                           const ir::Instruction& instruction) {
  absl::InlinedVector<ValueId, 4> outputs;
  for (ValueId result : ir::GetResults(instruction)) outputs.push_back(result);
  if (!instruction.Is(Opcode::kCall) && !instruction.Is(Opcode::kStore)) return outputs;
  for (ValueId operand : procedure.GetOperands(instruction)) {
    if (procedure.values[operand].is_address) outputs.push_back(operand);
  }
  return outputs;
}

bool IsReturned(const ir::Procedure& procedure, const AutoDiffConfig& config,
                const ir::Instruction& exit, const PartSet& parts) {
  for (uint32_t i = 0; i < exit.operand_count; ++i) {
    if ((config.results == kAllIndices || ContainsIndex(config.results, i)) &&
        !parts.Get(procedure.GetOperand(exit, i)).empty())
      return true;
  }
  return std::ranges::any_of(ListIndices(config.parameters), [&](ValueId parameter) {
    return parameter < procedure.parameter_count && procedure.values[parameter].is_address &&
           !parts.Get(parameter).empty();
  });
}

std::optional<std::vector<PartTracer::Exit>> PartTracer::Trace(const Frame& frame,
                                                               ir::InstructionId first,
                                                               PartSet parts) {
  struct Position {
    ir::BlockId block;
    ir::InstructionId first;
    PartSet parts;
  };
  const ir::Procedure& procedure = frame.procedure;
  if (!ConsumeSteps(procedure.blocks.size())) return std::nullopt;
  const auto loop_ends = FindLoopEnds(procedure);
  absl::flat_hash_map<ir::BlockId, std::vector<PartSet>> visited;
  // Whether a path that enters `block` with `entering` can find something new.
  const auto mark_visited = [&](ir::BlockId block, PartSet& entering) {
    std::vector<PartSet>& earlier = visited[block];
    for (const PartSet& each : earlier) ConsumeSteps(1 + each.size() / 8);
    if (paths_ == Paths::kMerged) {
      if (earlier.empty()) earlier.emplace_back(procedure);
      earlier[0].TakeNewParts(entering);
      return !entering.empty();
    }
    if (std::ranges::find(earlier, entering) != earlier.end()) return false;
    earlier.push_back(entering);
    return true;
  };

  std::vector<Exit> exits;
  std::vector<Position> pending = {
      {ir::FindBlock(procedure, procedure.instructions[first]), first, std::move(parts)}};
  while (!pending.empty()) {
    Position position = std::move(pending.back());
    pending.pop_back();
    const ir::BasicBlock& block = procedure.blocks[position.block];
    const Action action = ExecuteRange(frame, position.first, block.end, position.parts);
    if (action == Action::kStop) return std::nullopt;
    if (action == Action::kEndPath) continue;
    const ir::Instruction& terminator = procedure.instructions[block.end - 1];
    if (terminator.Is(Opcode::kReturn)) exits.push_back({&terminator, position.parts});
    const std::optional<bool> condition = EvaluateCondition(frame, terminator);
    for (ir::BlockId successor : block.successors) {
      if (successor == ir::kNone ||
          (condition && successor != block.successors[*condition ? 0 : 1]))
        continue;
      Position next{successor, procedure.blocks[successor].begin, position.parts};
      if (!ConsumeSteps(next.parts.size() / 8)) return std::nullopt;
      if (!mark_visited(successor, next.parts)) continue;
      // Whether a loop runs, and which iteration takes a branch, rarely varies with the input.
      const auto loop = loop_ends.find(successor);
      if (paths_ == Paths::kSeparate && loop != loop_ends.end() && next.first >= block.end) {
        PartSet in_loop = next.parts;
        if (ExecuteRange(frame, next.first, loop->second, in_loop) != Action::kContinue) continue;
      }
      pending.push_back(std::move(next));
    }
  }
  return exits;
}

std::optional<bool> PartTracer::EvaluateCondition(const Frame& frame,
                                                  const ir::Instruction& branch) const {
  const ir::Procedure& procedure = frame.procedure;
  if (!branch.Is(Opcode::kBranch) || branch.operand_count != 1 || branch.Has(ir::kPatternTest))
    return std::nullopt;
  const ir::Instruction* call =
      procedure.FindDefinition(procedure.GetOperand(branch), Opcode::kCall);
  if (call == nullptr || call->operand_count != 2) return std::nullopt;
  const Name name = GetLibraryCalleeName(context_.sema, *call);
  const std::optional<uint32_t> left = frame.GetInteger(procedure.GetOperand(*call, 0));
  const std::optional<uint32_t> right = frame.GetInteger(procedure.GetOperand(*call, 1));
  if (!left || !right || (name != "==" && name != "!=")) return std::nullopt;
  return (left == right) == (name == "==");
}

PartTracer::Action PartTracer::ExecuteRange(const Frame& frame, ir::InstructionId begin,
                                            ir::InstructionId end, PartSet& parts) {
  Action action = Action::kContinue;
  for (ir::InstructionId id = begin; id < end && action == Action::kContinue; ++id)
    action = Execute(frame, frame.procedure.instructions[id], parts);
  return action;
}

PartTracer::Action PartTracer::Execute(const Frame& frame, const ir::Instruction& instruction,
                                       PartSet& parts) {
  const ir::Procedure& procedure = frame.procedure;
  const List<ValueId> operands = procedure.GetOperands(instruction);
  if (!ConsumeSteps(1 + operands.size())) return Action::kStop;
  if (instruction.IsProjection() && procedure.values[instruction.first_result].is_address)
    return Action::kContinue;
  for (ValueId result : ir::GetResults(instruction)) parts.Remove(result);
  const auto is_traced = [&](ValueId value) { return !parts.Get(value).empty(); };
  if (std::ranges::none_of(operands, is_traced)) return Action::kContinue;
  for (ValueId output : GetOutputs(procedure, instruction)) {
    if (procedure.values[output].is_address && frame.unit.procedures.size() > 1 &&
        (!ConsumeSteps(procedure.GetUsers(output).size() / 8) ||
         IsCapturedByClosure(procedure, output)))
      return Action::kStop;
  }
  if (const std::optional<Action> action = Intercept(frame, instruction, parts)) return *action;
  if (instruction.Is(Opcode::kCall)) return ExecuteCall(frame, instruction, parts);
  return PropagateParts(procedure, instruction, parts) ? Action::kContinue : Action::kStop;
}

PartTracer::Action PartTracer::ExecuteCall(const Frame& frame, const ir::Instruction& call,
                                           PartSet& parts) {
  const ir::Callee& callee = *call.callee;
  if (call.IsModifyCall()) return Action::kStop;
  if (frame.depth == kMaxTraceDepth) return ExecuteOpaqueCall(frame, call, parts);
  if (callee.procedure != ir::kNone)
    return ExecuteCallee(frame, call, frame.unit, frame.unit.procedures[callee.procedure], parts);
  const Function* function = callee.function;
  if (callee.kind != ir::CalleeKind::kDirect || context_.sema.modules.IsEmbedded(*function->decl))
    return ExecuteOpaqueCall(frame, call, parts);
  if (function->decl->Is(DeclKind::kInit) && function->decl->Has(DeclFlag::kImplicit) &&
      function->owner->Is(DeclKind::kStruct))
    return InitializeProperties(frame.procedure, call, parts) ? Action::kContinue : Action::kStop;
  const ir::Unit* unit = context_.units.FindUnit(*function);
  if (unit == nullptr || unit->procedures[0].parameter_count < call.operand_count)
    return ExecuteOpaqueCall(frame, call, parts);
  return ExecuteCallee(frame, call, *unit, unit->procedures[0], parts);
}

Name PartTracer::GetArrayMemberName(const ir::Instruction& call) const {
  const Name name = GetLibraryCalleeName(context_.sema, call);
  return !name.empty() && call.callee->function->owner == context_.sema.GetStdlibDecl("Array")
             ? name
             : Name();
}

PartTracer::Action PartTracer::ExecuteArraySubscript(const Frame& frame,
                                                     const ir::Instruction& call, PartSet& parts) {
  const List<ValueId> operands = frame.procedure.GetOperands(call);
  if (call.callee->function->accessor != AccessorKind::kGet || call.result_count != 1 ||
      !call.callee->function->result->IsTypeParameter())
    return Action::kStop;
  const std::optional<uint32_t> index = frame.GetInteger(operands[0]);
  for (PartPath path : parts.Get(operands.back())) {
    const std::optional<PartPath> element =
        path.Project(index ? PartPath::MakeElementStep(*index) : PartPath::MakeAnyElementStep());
    if (element && !parts.Add(call.first_result, *element)) return Action::kStop;
  }
  return Action::kContinue;
}

PartTracer::Action PartTracer::ExecuteCallee(const Frame& frame, const ir::Instruction& call,
                                             const ir::Unit& unit, const ir::Procedure& callee,
                                             PartSet& parts) {
  const List<ValueId> operands = frame.procedure.GetOperands(call);
  bool is_followed = true;
  PartSet inputs(callee);
  std::vector<std::optional<uint32_t>> integers;
  for (ValueId input = 0; input < operands.size(); ++input) {
    integers.push_back(frame.GetInteger(operands[input]));
    for (PartPath path : parts.Get(operands[input])) is_followed &= inputs.Add(input, path);
  }
  const TangentSpaces spaces(
      context_.sema, context_.sema.signatures.GetGenericSignature(*callee.decl), *callee.decl);
  std::optional<Activity> activity;
  if (paths_ == Paths::kSeparate) {
    if (!ConsumeSteps(callee.instructions.size())) return Action::kStop;
    activity.emplace(callee, AutoDiffConfig{.parameters = kAllIndices}, spaces, context_.tangents);
  }
  const std::optional<std::vector<Exit>> exits =
      Trace({unit, callee, spaces, activity ? &*activity : nullptr, frame.depth + 1, integers}, 0,
            std::move(inputs));
  if (!exits) return Action::kStop;
  if (exits->empty() && paths_ == Paths::kSeparate) return Action::kEndPath;

  for (ValueId operand : operands) {
    if (frame.procedure.values[operand].is_address) parts.Remove(operand);
  }
  for (const Exit& exit : *exits) {
    const auto copy_parts = [&](ValueId source, ValueId target) {
      for (PartPath path : exit.parts.Get(source)) is_followed &= parts.Add(target, path);
    };
    for (ValueId input = 0; input < operands.size(); ++input) {
      if (frame.procedure.values[operands[input]].is_address) copy_parts(input, operands[input]);
    }
    const List<ValueId> results = callee.GetOperands(*exit.instruction);
    // A generic result may be a tuple only in the caller.
    if (results.size() != call.result_count && call.result_count != 0) return Action::kStop;
    for (uint32_t i = 0; i < call.result_count; ++i) copy_parts(results[i], call.first_result + i);
  }
  return is_followed ? Action::kContinue : Action::kStop;
}

}  // namespace derivcheck

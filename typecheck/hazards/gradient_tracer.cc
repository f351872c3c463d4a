#include "typecheck/hazards/gradient_tracer.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "typecheck/hazards/effect_analysis.h"
#include "typecheck/hazards/part_tracer.h"

namespace derivcheck {

using ir::Opcode;
using ir::ValueId;

namespace {

// Whether `a` and `b` read the same name, or the same stored property of it.
bool IsSameRead(const ir::Procedure& procedure, ValueId a, ValueId b) {
  while (a != b) {
    const ir::Instruction* left = procedure.GetDefinition(a);
    const ir::Instruction* right = procedure.GetDefinition(b);
    if (left == nullptr || right == nullptr || left->opcode != right->opcode ||
        !(left->Is(Opcode::kLoad) || left->IsProjection()) || left->decl != right->decl ||
        left->index != right->index)
      return false;
    a = procedure.GetOperand(*left);
    b = procedure.GetOperand(*right);
  }
  return true;
}

// Whether `call` is to a synthesized `+` or `-`, which combines its operands property by property.
bool IsSynthesizedOperator(const ir::Instruction& call) {
  const Function* function = call.callee->function;
  return function != nullptr && function->decl->Has(DeclFlag::kImplicit) &&
         call.result_count == 1 && (function->decl->name == "+" || function->decl->name == "-");
}

// Traces the parts that have a nonzero derivative with respect to the initial ones.
class GradientTracer : public PartTracer {
 public:
  explicit GradientTracer(const TaskAnalysis& analysis)
      : PartTracer(analysis.context, Paths::kMerged),
        config_(analysis.task.config),
        frame_{*analysis.task.unit, analysis.procedure, analysis.spaces} {}

  bool MayReachOperand(const ir::Instruction& instruction, ValueId value) {
    target_ = &instruction;
    target_operand_ = value;
    return !Trace(frame_, 0, MakeParameterParts());
  }

  bool MayParameterReachResult() { return MayReachResult(0, MakeParameterParts()); }

  bool MayUseReachResult(const ir::Instruction& instruction, ValueId value) {
    PartSet parts(frame_.procedure);
    if (!parts.Add(value) || Execute(frame_, instruction, parts) == Action::kStop) return true;
    if (instruction.Is(Opcode::kReturn)) return IsResultTraced({&instruction, parts});
    parts.Remove(value);
    return MayReachResult(frame_.procedure.GetId(instruction) + 1, std::move(parts));
  }

  bool MayOutputReachResult(const ir::Instruction& instruction) {
    PartSet parts(frame_.procedure);
    return instruction.IsTerminator() || !AddOutputs(frame_, instruction, parts) ||
           MayReachResult(frame_.procedure.GetId(instruction) + 1, std::move(parts));
  }

 private:
  PartSet MakeParameterParts() const {
    const ir::Procedure& procedure = frame_.procedure;
    PartSet parts(procedure);
    for (ValueId input = 0; input < procedure.parameter_count + procedure.capture_count; ++input) {
      if (ContainsIndex(config_.parameters, input)) std::ignore = parts.Add(input);
    }
    return parts;
  }

  bool MayReachResult(ir::InstructionId first, PartSet parts) {
    const std::optional<std::vector<Exit>> exits = Trace(frame_, first, std::move(parts));
    return !exits ||
           std::ranges::any_of(*exits, [this](const Exit& exit) { return IsResultTraced(exit); });
  }

  bool IsResultTraced(const Exit& exit) const {
    return IsReturned(frame_.procedure, config_, *exit.instruction, exit.parts);
  }

  bool CanCarryGradient(const Frame& frame, ValueId value) {
    const Type type = frame.procedure.values[value].type;
    return type == nullptr || type->IsUnknown() ||
           derivcheck::CanCarryGradient(context(), frame.spaces, type);
  }

  bool AddOutputs(const Frame& frame, const ir::Instruction& instruction, PartSet& parts) {
    return std::ranges::all_of(GetOutputs(frame.procedure, instruction), [&](ValueId output) {
      return !CanCarryGradient(frame, output) || parts.Add(output);
    });
  }

  // A lower bound on the count of the array `value`, or of the array variable at that address.
  size_t GetMinimumCount(const ir::Procedure& procedure, ValueId value, size_t depth = 0) {
    const ir::Instruction* definition = procedure.GetDefinition(value);
    if (definition == nullptr || depth > kMaxTraceDepth ||
        !ConsumeSteps(1 + procedure.GetUsers(value).size()))
      return 0;
    if (definition->Is(Opcode::kArray)) return definition->operand_count;
    const Name member = GetArrayMemberName(*definition);
    if (definition->Is(Opcode::kBind) || definition->Is(Opcode::kLoad) || member == "+" ||
        member == "differentiableMap")
      return GetMinimumCount(procedure, procedure.GetOperands(*definition).back(), depth + 1);
    if (!definition->Is(Opcode::kAllocate)) return 0;
    std::optional<size_t> count;
    for (ir::InstructionId id : procedure.GetUsers(value)) {
      const ir::Instruction& user = procedure.instructions[id];
      if (user.Is(Opcode::kStore)) {
        count = std::min(count.value_or(SIZE_MAX),
                         GetMinimumCount(procedure, procedure.GetOperand(user), depth + 1));
      } else if (!user.Is(Opcode::kLoad) && GetArrayMemberName(user) != "append" &&
                 GetArrayMemberName(user) != "+=") {
        return 0;
      }
    }
    return count.value_or(0);
  }

  std::optional<Action> Intercept(const Frame& frame, const ir::Instruction& instruction,
                                  PartSet& parts) override {
    if (&instruction == target_ && frame.depth == 0 &&
        (target_operand_ == ir::kNone || !parts.Get(target_operand_).empty()))
      return Action::kStop;
    if (instruction.Is(Opcode::kCall) && instruction.callee->is_nonvarying)
      return Action::kContinue;
    if (instruction.result_count == 1 && !instruction.Is(Opcode::kCall) &&
        !instruction.Is(Opcode::kOpaque) && !CanCarryGradient(frame, instruction.first_result))
      return Action::kContinue;
    return std::nullopt;
  }

  Action ExecuteOpaqueCall(const Frame& frame, const ir::Instruction& call,
                           PartSet& parts) override {
    const ir::Procedure& procedure = frame.procedure;
    const List<ValueId> operands = procedure.GetOperands(call);
    const Name name = operands.size() == 2 ? GetLibraryCalleeName(context().sema, call) : Name();
    if ((name == "-" && IsSameRead(procedure, operands[0], operands[1])) ||
        (name == "*" &&
         (frame.GetInteger(operands[0]) == 0U || frame.GetInteger(operands[1]) == 0U)))
      return Action::kContinue;
    if (IsSynthesizedOperator(call)) {
      for (ValueId operand : operands) {
        for (PartPath path : parts.Get(operand)) {
          if (!parts.Add(call.first_result, path)) return Action::kStop;
        }
      }
      return Action::kContinue;
    }
    const Name member = GetArrayMemberName(call);
    if (member == "subscript") return ExecuteArraySubscript(frame, call, parts);
    if (member == "append" && call.callee->function->parameters[0].label.empty()) {
      const PartPath::Step step =
          PartPath::MakeAnyElementStep(GetMinimumCount(procedure, operands.back()));
      for (PartPath path : parts.Get(operands[0])) {
        if (!parts.Add(operands.back(), path.Prepend(step))) return Action::kStop;
      }
      return Action::kContinue;
    }
    if (member == "+=") {
      const PartPath::Step step =
          PartPath::MakeAnyElementStep(GetMinimumCount(procedure, operands[0]));
      const bool is_followed =
          parts.Get(operands[1]).empty() || parts.Add(operands[0], PartPath().Prepend(step));
      return is_followed ? Action::kContinue : Action::kStop;
    }
    if (member == "differentiableMap" && parts.Get(operands[0]).empty()) {
      for (PartPath path : parts.Get(operands.back())) {
        if (!parts.Add(call.first_result, PartPath().Prepend(path.front()))) return Action::kStop;
      }
      return Action::kContinue;
    }
    // A closure may write to what it captures, and any callee through a reference.
    const bool has_hidden_output = std::ranges::any_of(operands, [&](ValueId operand) {
      const ir::Instruction* closure = EffectAnalysis::FindFunctionDefinition(procedure, operand);
      const Type type = procedure.values[operand].type;
      return (type != nullptr && type->IsNominal(DeclKind::kClass)) ||
             (closure != nullptr &&
              std::ranges::any_of(procedure.GetOperands(*closure), [&](ValueId capture) {
                return procedure.values[capture].is_address;
              }));
    });
    return !has_hidden_output && AddOutputs(frame, call, parts) ? Action::kContinue : Action::kStop;
  }

  const AutoDiffConfig& config_;
  const Frame frame_;
  const ir::Instruction* target_ = nullptr;
  ValueId target_operand_ = ir::kNone;
};

}  // namespace

bool MayDependOnParameter(const TaskAnalysis& analysis, const ir::Instruction& instruction,
                          ValueId value) {
  return GradientTracer(analysis).MayReachOperand(instruction, value);
}

bool MayResultDependOnParameter(const TaskAnalysis& analysis) {
  return GradientTracer(analysis).MayParameterReachResult();
}

bool MayUseReachResult(const TaskAnalysis& analysis, const ir::Instruction& instruction,
                       ValueId value) {
  return GradientTracer(analysis).MayUseReachResult(instruction, value);
}

bool MayOutputReachResult(const TaskAnalysis& analysis, const ir::Instruction& instruction) {
  return GradientTracer(analysis).MayOutputReachResult(instruction);
}

}  // namespace derivcheck

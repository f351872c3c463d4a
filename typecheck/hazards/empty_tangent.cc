// The tangent of an array that no result depends on is the empty array. The pullback of `append`,
// and a custom pullback that subscripts its argument, then trap.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/limits.h"
#include "typecheck/hazards/body_hazard_check.h"
#include "typecheck/hazards/linear_map_syntax.h"
#include "typecheck/hazards/part_tracer.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;
using ir::ValueId;

namespace {

// Follows an array to the calls whose pullbacks give its tangent elements. Such a call ends a path.
class ArrayTracer : public PartTracer {
 public:
  explicit ArrayTracer(AnalysisContext& context) : PartTracer(context, Paths::kSeparate) {}

  // The first `return` that satisfies `is_accepted`, of those that are reached from `call` with an
  // empty tangent for the part `path` of its `output`. Null if there is none.
  const ir::Instruction* FindExit(const Frame& frame, const ir::Instruction& call, ValueId output,
                                  PartPath path, absl::FunctionRef<bool(const Exit&)> is_accepted) {
    PartSet parts(frame.procedure);
    if (!parts.Add(output, path)) return nullptr;
    const ir::Instruction* first = nullptr;
    for (const Exit& exit : Trace(frame, frame.procedure.GetId(call) + 1, std::move(parts))
                                .value_or(std::vector<Exit>())) {
      if ((first == nullptr || exit.instruction < first) && is_accepted(exit))
        first = exit.instruction;
    }
    return first;
  }

 private:
  // Whether `value` decides a branch other than a loop's, directly or through library operators
  // such as `>` and `!`.
  bool IsCondition(const ir::Procedure& procedure, ValueId value, int depth = 3) {
    return depth > 0 && std::ranges::any_of(procedure.GetUsers(value), [&](ir::InstructionId id) {
             const ir::Instruction& user = procedure.instructions[id];
             return (user.Is(Opcode::kBranch) && !user.Has(ir::kLoopCondition)) ||
                    (user.result_count == 1 && (user.Is(Opcode::kBind) || IsLibraryCall(user)) &&
                     IsCondition(procedure, user.first_result, depth - 1));
           });
  }

  bool IsLibraryCall(const ir::Instruction& instruction) {
    return !GetLibraryCalleeName(context().sema, instruction).empty();
  }

  std::optional<Action> Intercept(const Frame& frame, const ir::Instruction& instruction,
                                  PartSet& /*parts*/) override {
    if (instruction.Is(Opcode::kClosure) || instruction.Has(ir::kNoDerivativeField))
      return Action::kContinue;
    if (!instruction.Is(Opcode::kCall)) return std::nullopt;
    const auto is_useful = [&](ValueId value) {
      return frame.activity->GetUseful(value) != Certainty::kNo;
    };
    if (!instruction.callee->is_nonvarying &&
        std::ranges::any_of(GetOutputs(frame.procedure, instruction), is_useful)) {
      const bool is_custom = !IsLibraryCall(instruction) && HasCustomDerivative(frame, instruction);
      return is_custom ? std::optional(Action::kEndPath) : std::nullopt;
    }
    // A test of the size may guard a branch that cannot be taken.
    const bool is_size_test = IsLibraryCall(instruction) && instruction.result_count == 1 &&
                              instruction.callee->function->decl->Is(DeclKind::kVar) &&
                              IsCondition(frame.procedure, instruction.first_result);
    return is_size_test ? Action::kEndPath : Action::kContinue;
  }

  bool HasCustomDerivative(const Frame& frame, const ir::Instruction& call) {
    const Function* function = call.callee->function;
    ModuleScope& module = context().sema.modules.GetParentModule(*frame.procedure.decl);
    return function != nullptr &&
           std::ranges::any_of(context().witnesses.GetWitnesses(*function, module),
                               &DifferentiabilityWitness::is_custom);
  }

  // The pullbacks of these functions map an empty tangent to empty tangents.
  Action ExecuteOpaqueCall(const Frame& frame, const ir::Instruction& call,
                           PartSet& parts) override {
    const Name name = GetArrayMemberName(call);
    const PartPaths paths = parts.Get(frame.procedure.GetOperands(call).back());
    const bool is_nested = !paths.empty() && std::ranges::none_of(paths, &PartPath::empty);
    if (is_nested)
      return name == "subscript" ? ExecuteArraySubscript(frame, call, parts) : Action::kEndPath;
    if (name != "+" && name != "+=" && name != "differentiableMap") return Action::kEndPath;
    return parts.Add(GetOutputs(frame.procedure, call)[0]) ? Action::kContinue : Action::kStop;
  }
};

class EmptyTangentCheck {
 public:
  explicit EmptyTangentCheck(BodyHazardCheck& check)
      : check_(check),
        sema_(check.sema),
        procedure_(check.procedure),
        array_decl_(sema_.GetStdlibDecl("Array")) {}

  void CheckCall(const ActiveCall& call) {
    const ir::Instruction& instruction = *call.instruction;
    const Function* function = call.callee().function;
    if (function == nullptr || search_count_ >= kMaxHazardSearches) return;
    const bool is_custom = call.source.witness != nullptr && call.source.witness->is_custom();
    const List<ValueId> operands = procedure_.GetOperands(instruction);
    absl::InlinedVector<ValueId, 4> outputs;
    for (size_t i = 0; i < operands.size(); ++i) {
      if (ContainsIndex(call.parameters, i) && procedure_.values[operands[i]].is_address)
        outputs.push_back(operands[i]);
    }
    if (call.results == 1 && instruction.result_count == 1)
      outputs.push_back(instruction.first_result);
    for (ValueId output : outputs) {
      const Type type = check_.analysis.GetType(output);
      if (type == nullptr) continue;
      if (!is_custom) {
        if (MayHoldArray(type)) CheckCalleeAppends(call, output);
      } else if (type->decl == array_decl_) {
        CheckCustomPullback(call, output);
      }
    }
  }

 private:
  bool IsAppend(const Function* function) const {
    return function != nullptr && function->owner == array_decl_ &&
           function->decl->name == "append" && sema_.modules.IsEmbedded(*function->decl);
  }

  bool MayHoldArray(Type type) const {
    if (type->decl == array_decl_) return true;
    return type->IsNominal(DeclKind::kStruct) && !type->IsUnknown() &&
           !sema_.modules.IsEmbedded(*type->decl) &&
           std::ranges::any_of(type->decl->members, [&](const Decl* member) {
             return HasStorage(*member) &&
                    sema_.functions.GetVariableType(*member)->decl == array_decl_;
           });
  }

  void CheckCustomPullback(const ActiveCall& call, ValueId array) {
    const DifferentiabilityWitness& witness = *call.source.witness;
    const bool is_append = IsAppend(call.callee().function);
    if (!is_append && sema_.modules.IsEmbedded(witness.attached_decl())) return;
    const ir::Instruction* exit = FindExitWithoutUse(*call.instruction, array, {});
    if (exit == nullptr) return;
    const std::optional<Location> subscript =
        is_append ? std::nullopt : FindSubscript(*witness.attribute);
    if (is_append || subscript) Report(call, subscript, *exit);
  }

  std::optional<Location> FindSubscript(const CheckedAttribute& derivative) {
    const auto [entry, is_new] = subscripts_.try_emplace(&derivative);
    if (is_new) entry->second = FindUnguardedTangentSubscript(sema_, derivative);
    return entry->second;
  }

  // The callee appends to an array that it returns, or mutates as `output` or a property of that.
  void CheckCalleeAppends(const ActiveCall& call, ValueId output) {
    const Decl* body = FindBodyDecl(*call.callee().function);
    if (body == nullptr || call.callee().kind != ir::CalleeKind::kDirect) return;
    const Type type = check_.analysis.GetType(output);
    std::vector<const Decl*> properties = {nullptr};
    if (type->decl != array_decl_) properties = GetStoredProperties(*type->decl);
    for (const Decl* property : properties) {
      if (property != nullptr && (sema_.functions.GetVariableType(*property)->decl != array_decl_ ||
                                  HasNoDerivativeAttribute(*property)))
        continue;
      const PartPath suffix = property == nullptr
                                  ? PartPath()
                                  : PartPath().Prepend(PartPath::MakePropertyStep(*property));
      const ir::Instruction* exit = FindExitWithoutUse(*call.instruction, output, suffix);
      const ir::Unit* unit =
          exit == nullptr ? nullptr : check_.analysis.context.units.FindUnit(body);
      if (unit == nullptr) continue;
      if (const std::optional<Location> append = FindAppend(call, *unit, output, suffix))
        return Report(call, append, *exit);
    }
  }

  // An active `append` whose tangent is empty if that of the part `suffix` of `output` is.
  std::optional<Location> FindAppend(const ActiveCall& call, const ir::Unit& unit, ValueId output,
                                     PartPath suffix) {
    AnalysisContext& context = check_.analysis.context;
    const ir::Procedure& callee = unit.procedures[0];
    const TangentSpaces spaces(sema_, *call.callee().function->signature, *callee.decl);
    const Activity activity(callee, {.parameters = call.parameters}, spaces, context.tangents);
    const List<ValueId> operands = procedure_.GetOperands(*call.instruction);
    const auto parameter =
        static_cast<ValueId>(std::ranges::find(operands, output) - operands.begin());
    const auto is_output = [&](const PartTracer::Exit& exit) {
      if (parameter == operands.size() && exit.instruction->operand_count != 1) return false;
      const PartPaths paths = exit.parts.Get(
          parameter < operands.size() ? parameter : callee.GetOperand(*exit.instruction));
      return paths.size() == 1 && paths[0] == suffix;
    };
    for (const ir::Instruction& append : callee.instructions) {
      if (!append.Is(Opcode::kCall) || !IsAppend(append.callee->function)) continue;
      const ValueId array = callee.GetOperands(append).back();
      if (!activity.IsActive(array)) continue;
      if (++search_count_ > kMaxHazardSearches) break;
      if (ArrayTracer(context).FindExit({unit, callee, spaces, &activity}, append, array, {},
                                        is_output) != nullptr)
        return unit.GetLocation(append.origin.anchor);
    }
    return std::nullopt;
  }

  // A `return` that is reached from `call` without any use of the part `suffix` of `output`.
  const ir::Instruction* FindExitWithoutUse(const ir::Instruction& call, ValueId output,
                                            PartPath suffix) {
    ++search_count_;
    const TaskAnalysis& analysis = check_.analysis;
    return ArrayTracer(analysis.context)
        .FindExit({*analysis.task.unit, procedure_, analysis.spaces, &analysis.activity}, call,
                  output, suffix, [&](const PartTracer::Exit& exit) {
                    return !IsReturned(procedure_, analysis.task.config, *exit.instruction,
                                       exit.parts);
                  });
  }

  void Report(const ActiveCall& call, std::optional<Location> trap, const ir::Instruction& exit) {
    const bool is_pullback =
        call.source.witness != nullptr && call.source.witness->is_custom() && trap;
    std::vector<Note> notes;
    if (trap)
      notes.push_back(
          {*trap, is_pullback ? "this subscript traps" : "the pullback of this call traps"});
    notes.push_back({check_.GetLocation(exit), "a path to here does not use the array"});
    check_.Warn(Diagnose<Code::kEmptyTangentTrap>(
                    check_.GetLocation(*call.instruction),
                    DescribeCallee(check_.analysis, *call.instruction),
                    is_pullback ? "return early from the pullback if 'base.isEmpty'"
                                : "append with '+= [element]'"),
                std::move(notes));
  }

  BodyHazardCheck& check_;
  Sema& sema_;
  const ir::Procedure& procedure_;
  const Decl* array_decl_;
  size_t search_count_ = 0;
  absl::flat_hash_map<const CheckedAttribute*, std::optional<Location>> subscripts_;
};

}  // namespace

void CheckEmptyTangents(BodyHazardCheck& check) {
  EmptyTangentCheck empty_tangents(check);
  for (const ActiveCall& call : check.analysis.calls) empty_tangents.CheckCall(call);
}

}  // namespace derivcheck

#include "typecheck/hazards/effect_analysis.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "base/limits.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;
using ir::ValueId;

namespace {

// `effect` in terms of the caller's storage `inputs`; nothing if the caller cannot observe it.
std::optional<Effect> MapToCaller(Effect effect, List<AccessPath> inputs) {
  if (effect.path.global != nullptr) return effect;
  if (effect.path.root >= inputs.size()) return std::nullopt;
  const AccessPath& input = inputs[effect.path.root];
  if (input.root == ir::kNone && input.global == nullptr) return std::nullopt;
  effect.path = input.Append(effect.path);
  return effect;
}

// Whether `value` is used for more than a comparison or a count.
bool IsUsedNumerically(AnalysisContext& context, const FlowFrame& frame, ValueId value) {
  return std::ranges::any_of(frame.procedure.GetUsers(value), [&](ir::InstructionId id) {
    const ir::Instruction& user = frame.procedure.instructions[id];
    if (user.result_count == 0) return !user.Is(Opcode::kBranch);
    return !user.Is(Opcode::kConvert) &&
           CanCarryGradient(context, frame.spaces, frame.procedure.values[user.first_result].type);
  });
}

}  // namespace

const ir::Instruction* EffectAnalysis::FindFunctionDefinition(const ir::Procedure& procedure,
                                                              ValueId value) {
  while (const ir::Instruction* definition = procedure.GetDefinition(value)) {
    if (definition->Is(Opcode::kClosure) || definition->Is(Opcode::kFunction)) return definition;
    if (!definition->Is(Opcode::kBind) && !definition->Is(Opcode::kConvert) &&
        !definition->Is(Opcode::kDifferentiate))
      break;
    value = procedure.GetOperand(*definition);
  }
  return nullptr;
}

bool EffectAnalysis::IsAddition(const ir::Instruction& instruction) const {
  const Name name = GetLibraryCalleeName(context_.sema, instruction);
  return (name == "+=" || name == "-=") &&
         instruction.callee->function->owner != context_.sema.GetStdlibDecl("Array");
}

void EffectAnalysis::CollectDirectWrites(const FlowFrame& frame, const ir::Instruction& instruction,
                                         std::vector<Effect>& effects) {
  const ir::Procedure& procedure = frame.procedure;
  const List<ValueId> operands = procedure.GetOperands(instruction);
  const auto add_write = [&](ValueId target, ValueId value, bool is_value_varied) -> Effect* {
    if (!CanCarryGradient(context_, frame.spaces, procedure.values[value].type)) return nullptr;
    return &effects.emplace_back(
        Effect{.path = ResolveAccessPath(procedure, target),
               .is_value_varied = is_value_varied,
               .location = frame.unit.GetLocation(instruction.origin.anchor)});
  };
  if (instruction.Is(Opcode::kStore)) {
    add_write(operands[1], operands[0], frame.flow.IsVaried(operands[0]));
  } else if (instruction.Is(Opcode::kOpaque)) {
    for (ValueId written : operands.first(instruction.index)) {
      effects.push_back(
          {.kind = Effect::Kind::kUnknownWrite, .path = ResolveAccessPath(procedure, written)});
      effects.back().path.flags |= kThroughReference;
    }
  } else if (!instruction.Is(Opcode::kCall) || instruction.IsModifyCall()) {
    return;
  } else if (const Decl* property = FindAccessedProperty(instruction)) {
    const Function& accessor = *instruction.callee->function;
    if (accessor.accessor != AccessorKind::kSet) return;
    Effect* write = add_write(operands.back(), operands[0], frame.flow.IsVaried(operands[0]));
    if (write == nullptr) return;
    write->path.properties.push_back(property);
    if (!accessor.is_mutating()) write->path.flags |= kThroughReference;
    if (HasNoDerivativeAttribute(*property)) write->path.flags |= kThroughNoDerivative;
  } else {
    for (ValueId argument : operands.first(instruction.callee->argument_count)) {
      if (!procedure.values[argument].is_address) continue;
      Effect* write = add_write(argument, argument, frame.flow.IsAnyVaried(operands));
      if (write == nullptr) continue;
      write->mutator = instruction.callee->function;
      write->adds_constant = IsAddition(instruction) && !frame.flow.IsVaried(operands[1]);
    }
  }
}

std::vector<EffectAnalysis::Invocation> EffectAnalysis::FindInvocations(
    const FlowFrame& frame, const ir::Instruction& call) {
  const ir::Procedure& procedure = frame.procedure;
  const ir::Callee& callee = *call.callee;
  const List<ValueId> operands = procedure.GetOperands(call);
  const List<ValueId> arguments = operands.first(callee.argument_count);
  std::vector<Invocation> invocations;
  const auto bind = [&](size_t first_input, List<ValueId> values, uint8_t address_flags) {
    Invocation& invocation = invocations.back();
    for (size_t i = 0; i < values.size() && first_input + i < invocation.inputs.size(); ++i) {
      AccessPath& path = invocation.inputs[first_input + i] =
          ResolveAccessPath(procedure, values[i]);
      if (procedure.values[values[i]].is_address) path.flags |= address_flags;
      if (frame.flow.IsVariedAt(values[i], call))
        invocation.varied |= MakeIndexMask(first_input + i);
    }
  };
  const auto invoke = [&](const ir::Unit* unit, ir::ProcedureId id) -> const ir::Procedure* {
    if (unit == nullptr) return nullptr;
    const ir::Procedure& target = unit->procedures[id];
    invocations.push_back(
        {unit, id, 0, std::vector<AccessPath>(target.parameter_count + target.capture_count)});
    return &target;
  };

  if (callee.procedure != ir::kNone) {
    const ir::Procedure* target = invoke(&frame.unit, callee.procedure);
    bind(0, arguments, 0);
    bind(target->parameter_count, operands.subspan(callee.argument_count), kThroughCapture);
  } else if (callee.function != nullptr && callee.kind != ir::CalleeKind::kRequirement) {
    const Function& function = *callee.function;
    if (invoke(context_.units.FindUnit(function), 0) != nullptr) bind(0, arguments, 0);
    const bool runs_observers = function.has_self && function.accessor >= AccessorKind::kSet;
    for (AccessorKind kind : {AccessorKind::kWillSet, AccessorKind::kDidSet}) {
      const Decl* observer = runs_observers ? FindAccessor(*function.decl, kind) : nullptr;
      const ir::Procedure* target = invoke(context_.units.FindUnit(observer), 0);
      if (target == nullptr) continue;
      bind(target->parameter_count - 1, arguments.last(1), kThroughObserver);
      if (frame.flow.IsAnyVaried(operands)) invocations.back().varied = kAllIndices;
    }
  }
  // A closure that is called, or that the callee receives and may call with any other argument.
  for (ValueId operand : operands) {
    const ir::Instruction* closure = FindFunctionDefinition(procedure, operand);
    if (closure == nullptr || !closure->Is(Opcode::kClosure)) continue;
    const ir::Procedure* target = invoke(&frame.unit, closure->index);
    bind(target->parameter_count, procedure.GetOperands(*closure), kThroughCapture);
    if (callee.kind == ir::CalleeKind::kValue && operand == operands.back()) {
      bind(0, arguments, 0);
    } else if (std::ranges::any_of(arguments, [&](ValueId other) {
                 return other != operand && frame.flow.IsVaried(other);
               })) {
      invocations.back().varied |= MakeIndexMask(target->parameter_count) - 1;
    }
  }
  return invocations;
}

std::vector<Effect> EffectAnalysis::GetCallEffects(const FlowFrame& frame,
                                                   const ir::Instruction& call) {
  std::vector<Effect> effects;
  for (const Invocation& invocation : FindInvocations(frame, call)) {
    for (const Effect& effect :
         GetSummary(*invocation.unit, invocation.procedure, invocation.varied)) {
      if (std::optional<Effect> mapped = MapToCaller(effect, invocation.inputs))
        effects.push_back(*std::move(mapped));
    }
  }
  return effects;
}

List<Effect> EffectAnalysis::GetSummary(const ir::Unit& unit, ir::ProcedureId id,
                                        IndexMask varied) {
  const ir::Procedure& procedure = unit.procedures[id];
  const auto [entry, is_new] =
      summaries_.try_emplace(std::tuple(unit.file, procedure.span.begin, varied));
  Summary& summary = entry->second;
  BodyReadLog& reads = context_.sema.bodies.reads();
  if (!is_new) {
    reads.Record(summary.reads);
    return summary.effects;
  }
  Invocation invocation{&unit, id, varied};
  for (ValueId input = 0; input < procedure.parameter_count + procedure.capture_count; ++input)
    invocation.inputs.push_back({.root = input});
  summary.reads = reads.Capture([&] { summary.effects = ComputeSummary(invocation); });
  return summary.effects;
}

// A breadth-first search that does not use other summaries, so that recursion in the program cannot
// make the result depend on the order of the queries.
std::vector<Effect> EffectAnalysis::ComputeSummary(const Invocation& entry) {
  Sema& sema = context_.sema;
  std::vector<Effect> summary;
  std::vector<Invocation> queue = {entry};
  absl::flat_hash_set<std::tuple<const ir::Procedure*, IndexMask, ValueId>> queued;
  for (size_t next = 0; next < queue.size(); ++next) {
    const Invocation current = std::move(queue[next]);
    const ir::Procedure& procedure = current.unit->procedures[current.procedure];
    const TangentSpaces spaces(sema, sema.signatures.GetGenericSignature(*procedure.decl),
                               *procedure.decl);
    const GradientFlow flow(context_, spaces, procedure, current.varied);
    const FlowFrame frame{*current.unit, procedure, spaces, flow};
    std::vector<Effect> effects;
    for (const ir::Instruction& instruction : procedure.instructions) {
      CollectDirectWrites(frame, instruction, effects);
      if (IsStorageRead(procedure, instruction)) {
        AccessPath path = ResolveAccessPath(procedure, instruction.first_result);
        if ((path.global != nullptr || path.Has(kThroughReference | kThroughNoDerivative)) &&
            IsUsedNumerically(context_, frame, instruction.first_result))
          effects.push_back({.kind = Effect::Kind::kRead,
                             .path = std::move(path),
                             .location = current.unit->GetLocation(instruction.origin.anchor)});
      }
      if (!instruction.Is(Opcode::kCall) || queue.size() >= kMaxEffectCallees) continue;
      for (Invocation& callee : FindInvocations(frame, instruction)) {
        for (AccessPath& input : callee.inputs) {
          const std::optional<Effect> mapped = MapToCaller({.path = input}, current.inputs);
          input = mapped ? mapped->path : AccessPath();
        }
        const ValueId last_root = callee.inputs.empty() ? ir::kNone : callee.inputs.back().root;
        if (queued.emplace(&callee.unit->procedures[callee.procedure], callee.varied, last_root)
                .second)
          queue.push_back(std::move(callee));
      }
    }
    for (const Effect& effect : effects) {
      const std::optional<Effect> mapped = MapToCaller(effect, current.inputs);
      if (mapped && summary.size() < kMaxEffects) summary.push_back(*mapped);
    }
  }
  return summary;
}

bool EffectAnalysis::ContainsReference(Type type) {
  if (type == nullptr) return false;
  if (const auto found = contains_reference_.find(type); found != contains_reference_.end())
    return found->second;
  Sema& sema = context_.sema;
  bool has_reference = false;
  std::vector<Type> pending = {type};
  absl::flat_hash_set<const Decl*> visited;
  while (!pending.empty() && !has_reference) {
    const Type part = pending.back();
    pending.pop_back();
    has_reference = part->IsNominal(DeclKind::kClass) && !part->IsUnknown();
    pending.insert(pending.end(), part->args.begin(), part->args.end());
    if (!part->IsNominal(DeclKind::kStruct) || part->IsUnknown() ||
        sema.modules.IsEmbedded(*part->decl) || !visited.insert(part->decl).second)
      continue;
    for (const Decl* property : GetStoredProperties(*part->decl))
      pending.push_back(sema.functions.GetVariableType(*property));
  }
  return contains_reference_[type] = has_reference;
}

bool EffectAnalysis::MayAffectCaller(const ir::Procedure& procedure, const ir::Instruction& call) {
  const ir::Callee& callee = *call.callee;
  if (callee.procedure != ir::kNone) return true;
  const bool has_code =
      callee.function != nullptr &&
      (!callee.function->decl->body.empty() || callee.function->decl->IsStorage()) &&
      !context_.sema.modules.IsEmbedded(*callee.function->decl);
  return std::ranges::any_of(procedure.GetOperands(call), [&](ValueId operand) {
    const ir::Value& value = procedure.values[operand];
    if (value.type != nullptr && value.type->Is(TypeKind::kFunction)) return true;
    return has_code && (value.is_address || ContainsReference(value.type));
  });
}

bool EffectAnalysis::MayWriteThroughClass(const Function& original, uint32_t index) {
  const ir::Unit* unit = context_.units.FindUnit(original);
  return unit == nullptr || std::ranges::any_of(GetSummary(*unit, 0, 0), [&](const Effect& effect) {
           return effect.kind != Effect::Kind::kRead && effect.path.root == index &&
                  !effect.path.Has(kThroughNoDerivative) &&
                  (effect.path.Has(kThroughReference) || !effect.path.properties.empty());
         });
}

}  // namespace derivcheck

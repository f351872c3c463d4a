#include "typecheck/hazards/gradient_flow.h"

#include <algorithm>

#include "ir/control_flow.h"

namespace derivcheck {

using ir::Opcode;

bool CanCarryGradient(AnalysisContext& context, const TangentSpaces& spaces, Type type) {
  if (type == nullptr || type->IsUnknown() || type->Is(TypeKind::kMetatype)) return false;
  const bool is_library_type =
      type->Is(TypeKind::kNominal) && context.sema.modules.IsEmbedded(*type->decl);
  if (!is_library_type && !type->Is(TypeKind::kTuple)) return true;
  if (is_library_type && type->args.empty()) return context.tangents.HasTangent(spaces, type).yes();
  return std::ranges::any_of(type->args, [&](Type argument) {
    return CanCarryGradient(context, spaces, argument->GetPlainType());
  });
}

GradientFlow::GradientFlow(AnalysisContext& context, const TangentSpaces& spaces,
                           const ir::Procedure& procedure, IndexMask inputs)
    : procedure_(procedure), sources_(procedure.values.size(), ir::kNone) {
  std::vector<ir::ValueId> worklist;
  std::vector<bool> is_applied(procedure.instructions.size());
  const auto mark = [&](ir::ValueId value, ir::ValueId source) {
    if (IsVaried(value) || !CanCarryGradient(context, spaces, procedure.values[value].type)) return;
    sources_[value] = source;
    worklist.push_back(value);
  };
  const auto mark_written = [&](ir::ValueId address, ir::ValueId source, ir::InstructionId write) {
    for (; address != ir::kNone; address = procedure.GetBase(address)) {
      const ir::Instruction* definition = procedure.GetDefinition(address);
      if (definition != nullptr && definition->Has(ir::kNoDerivativeField)) return;
      mark(address, source);
      if (definition == nullptr || !definition->Is(Opcode::kAllocate) || address == source)
        continue;
      ir::InstructionId& first_write = first_writes_.try_emplace(address, write).first->second;
      first_write = std::min(first_write, write);
    }
  };
  for (ir::ValueId value = 0; value < procedure.parameter_count + procedure.capture_count;
       ++value) {
    if (ContainsIndex(inputs, value)) mark(value, value);
  }
  for (size_t next = 0; next < worklist.size(); ++next) {
    const ir::ValueId value = worklist[next];
    for (ir::InstructionId id : procedure.GetUsers(value)) {
      const ir::Instruction& user = procedure.instructions[id];
      const List<ir::ValueId> operands = procedure.GetOperands(user);
      if (user.Is(Opcode::kStore)) {
        if (operands[0] == value) mark_written(operands[1], value, id);
        continue;
      }
      if (is_applied[id] || user.Has(ir::kNoDerivativeField) ||
          (user.Is(Opcode::kCall) && user.callee->is_nonvarying))
        continue;
      is_applied[id] = true;
      is_result_varied_ |= user.Is(Opcode::kReturn);
      for (ir::ValueId result : ir::GetResults(user)) mark(result, value);
      if (user.Is(Opcode::kIterate)) {
        // An iterator has no type, so its elements take over directly.
        for (ir::InstructionId element : procedure.GetUsers(user.first_result))
          mark(procedure.instructions[element].first_result, value);
      }
      if (!user.Is(Opcode::kCall)) continue;
      for (ir::ValueId argument : operands.first(user.callee->argument_count)) {
        if (procedure.values[argument].is_address) mark_written(argument, value, id);
      }
    }
  }
}

bool GradientFlow::IsVariedAt(ir::ValueId value, const ir::Instruction& instruction) const {
  const auto first_write = first_writes_.find(value);
  if (first_write == first_writes_.end()) return IsVaried(value);
  return first_write->second < procedure_.GetId(instruction) ||
         ir::FindLoopHeader(procedure_, instruction) != ir::kNone;
}

bool GradientFlow::IsAnyVaried(List<ir::ValueId> values) const {
  return std::ranges::any_of(values, [this](ir::ValueId value) { return IsVaried(value); });
}

}  // namespace derivcheck

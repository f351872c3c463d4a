// Custom derivatives whose bodies cannot be right, whatever their types.

#include <algorithm>

#include "typecheck/analysis/activity.h"
#include "typecheck/autodiff/linear_map.h"
#include "typecheck/hazards/hazard_check.h"
#include "typecheck/hazards/linear_map_syntax.h"

namespace derivcheck {
namespace {

// A use of the parameter `index` on which the result of `original` depends, if there is one.
std::optional<Location> FindEssentialUse(HazardCheck& check, const Function& original,
                                         size_t index) {
  const ir::Unit* unit = check.analysis.units.FindUnit(original);
  if (unit == nullptr || index >= unit->procedures[0].parameter_count) return std::nullopt;
  const ir::Procedure& procedure = unit->procedures[0];
  const TangentSpaces spaces(check.sema, *original.signature, *original.decl);
  const Activity activity(procedure, {.parameters = MakeIndexMask(index)}, spaces,
                          check.analysis.tangents);
  const auto parameter = static_cast<ir::ValueId>(index);
  for (ir::InstructionId id : procedure.GetUsers(parameter)) {
    const ir::Instruction& user = procedure.instructions[id];
    if (user.Is(ir::Opcode::kReturn) ||
        (user.result_count > 0 && activity.IsActive(user.first_result) &&
         activity.IsActive(parameter)))
      return unit->GetLocation(user.origin.anchor);
  }
  return std::nullopt;
}

// Trailing closures are much of the text of derivatives. Their contents can only add uses of a
// parameter or of a linear map's argument, so a body that is sound without them is sound.
bool IsSoundWithoutTrailingClosures(Sema& sema, const DifferentiabilityWitness& derivative) {
  Arena arena;
  const Body* body = sema.bodies.ParseWithoutTrailingClosures(derivative.attached_decl(), arena);
  return body == nullptr ||
         (std::ranges::all_of(body->parameters, &Local::is_used) &&
          FindConstantLinearMapResults(sema, DerivativeBody(*derivative.attribute, *body)).empty());
}

}  // namespace

void CheckDerivativeBody(HazardCheck& check, const DifferentiabilityWitness& derivative) {
  const Decl& decl = derivative.attached_decl();
  if (check.sema.options.skip_bodies || FindOutermostBody(decl).owner != &decl) return;
  if (IsSoundWithoutTrailingClosures(check.sema, derivative)) return;
  Arena arena;
  const Body* body = check.sema.bodies.ParseFunctionBody(decl, arena);
  if (body == nullptr || body->error != nullptr) return;
  const DerivativeBody syntax(*derivative.attribute, *body);
  for (const Expr* constant : FindConstantLinearMapResults(check.sema, syntax)) {
    check.Warn(Diagnose<Code::kLinearMapIgnoresArgument>(MakeLocation(decl, constant->span),
                                                         GetKindName(derivative.attribute->kind)),
               {check.witness_table.MakeWitnessNote(derivative)});
  }
  if (syntax.linear_maps().empty()) return;  // It may be a placeholder that traps.
  for (size_t i = 0; i < body->parameters.size(); ++i) {
    if (body->parameters[i]->is_used) continue;
    if (const std::optional<Location> use = FindEssentialUse(check, *derivative.original, i)) {
      check.Warn(Diagnose<Code::kDerivativeIgnoresParameter>(
                     MakeLocation(decl, decl.params[i].span),
                     derivative.original->parameters[i].name, GetFullName(*derivative.original)),
                 {{*use, "the original uses it here"}});
    }
  }
}

}  // namespace derivcheck

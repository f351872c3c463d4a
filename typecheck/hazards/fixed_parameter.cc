// An attribute whose `where` clause makes a generic parameter concrete.

#include <algorithm>

#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

// A generic parameter in `type` that is concrete in `environment`, or null.
Type FindFixedParameter(GenericEnvironment& environment, Type type) {
  if (!type->Has(kHasGenericParam)) return nullptr;
  if (type->Is(TypeKind::kGenericParam))
    return environment.GetCanonicalType(type)->Has(kHasGenericParam) ? nullptr : type;
  for (Type argument : type->args) {
    if (const Type fixed = FindFixedParameter(environment, argument)) return fixed;
  }
  return nullptr;
}

// The code for a body that only returns one of its parameters mentions no type.
bool ComputesValue(HazardCheck& check, const Function& function) {
  const ir::Unit* unit = check.analysis.units.FindUnit(function);
  return unit != nullptr && std::ranges::any_of(unit->procedures[0].instructions,
                                                [](const ir::Instruction& instruction) {
                                                  return !instruction.IsTerminator() &&
                                                         !instruction.Is(ir::Opcode::kPhi) &&
                                                         !instruction.Is(ir::Opcode::kConstant);
                                                });
}

}  // namespace

void CheckFixedParameter(HazardCheck& check, const DifferentiabilityWitness& attribute,
                         bool has_pullback) {
  const List<RequirementRepr> clause = attribute.attribute->syntax->arguments->requirements;
  if (std::ranges::none_of(clause, &RequirementRepr::is_same_type)) return;
  const Function& function = *attribute.original;
  GenericEnvironment& declared = check.sema.GetDeclEnvironment(*function.decl);
  const TangentSpaces spaces = check.GetTangentSpaces(attribute);
  TypeList types = {function.result};
  for (uint32_t index : attribute.wrt()) {
    if (!function.IsSelf(index)) types.push_back(function.parameters[index].type);
  }
  for (Type type : types) {
    const Type fixed = FindFixedParameter(spaces.environment(), declared.Reduce(type));
    if (fixed == nullptr) continue;
    // A custom pullback needs only a thunk, which fails for a value that is passed by address.
    if (has_pullback ? type != fixed : !ComputesValue(check, function)) continue;
    return check.Warn(Diagnose<Code::kAttributeFixesParameter>(
                          attribute.location(), spaces.printer().Print(fixed), spaces.Print(fixed)),
                      {check.MakeOriginalNote(attribute)});
  }
}

}  // namespace derivcheck

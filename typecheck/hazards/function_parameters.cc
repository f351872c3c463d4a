// Hazards of parameters whose type is a differentiable function.

#include <algorithm>

#include "typecheck/analysis/layout.h"
#include "typecheck/hazards/hazard_check.h"

namespace derivcheck {
namespace {

void FindAliases(HazardCheck& check) {
  auto& aliases = check.candidate_index.function_aliases.emplace();
  for (const ModuleScope* module : check.sema.modules.sources()) {
    for (const ParsedFile* file : module->input->files) {
      for (const TypeAttributeUse& use : file->type_attributes) {
        if (use.owner != nullptr && use.owner->Is(DeclKind::kTypeAlias))
          aliases.insert(use.owner->name);
      }
    }
  }
}

bool MayBeDifferentiableFunction(const HazardCheck& check, const TypeRepr* type_repr) {
  for (; type_repr->kind == TypeReprKind::kAttributed; type_repr = type_repr->base) {
    if (type_repr->attribute == TypeAttribute::kDifferentiable) return true;
  }
  return type_repr->kind == TypeReprKind::kNamed &&
         check.candidate_index.function_aliases->contains(type_repr->name);
}

// A type parameter in `type` whose tangent is concrete and passed in registers, or null.
Type FindPinnedParameter(const TangentSpaces& spaces, Type type) {
  if (!type->Has(kHasGenericParam)) return nullptr;
  const Type tangent = spaces.GetTangentType(type);
  if (tangent == nullptr || tangent->Has(kHasGenericParam)) return nullptr;
  if (type->IsTypeParameter()) return IsLoadable(spaces.sema(), tangent) ? type : nullptr;
  for (Type argument : type->args) {
    if (const Type pinned = FindPinnedParameter(spaces, argument->GetPlainType())) return pinned;
  }
  return nullptr;
}

// Where `function` differentiates its parameter `index`. Passing the parameter on counts, since its
// type is of use only for differentiation.
std::optional<Location> FindDifferentiation(HazardCheck& check, const Function& function,
                                            size_t index) {
  const ir::Unit* unit = check.analysis.units.FindUnit(function);
  if (unit == nullptr) return std::nullopt;
  const ir::Procedure& procedure = unit->procedures[0];
  const auto parameter = static_cast<ir::ValueId>(index);
  const bool is_differentiated = !check.attributes.GetDifferentiableAttributes(function).empty();
  for (ir::InstructionId id : procedure.GetUsers(parameter)) {
    const ir::Instruction& user = procedure.instructions[id];
    if (user.Is(ir::Opcode::kClosure)) {
      const auto is_conversion = [&](ir::InstructionId use) {
        return procedure.instructions[use].Is(ir::Opcode::kDifferentiate);
      };
      if (std::ranges::none_of(procedure.GetUsers(user.first_result), is_conversion)) continue;
    } else if (user.Is(ir::Opcode::kCall) && user.callee->kind == ir::CalleeKind::kValue &&
               procedure.GetOperands(user).back() == parameter && !is_differentiated) {
      continue;
    }
    return unit->GetLocation(user.origin.anchor);
  }
  return std::nullopt;
}

void CheckPinnedTangent(HazardCheck& check, const Function& function, size_t index, Type type) {
  const TangentSpaces spaces(check.sema, *function.signature, *function.decl);
  Type pinned = FindPinnedParameter(spaces, type->result());
  for (Type parameter : type->parameters()) {
    if (pinned == nullptr && (parameter->flags() & kNoDerivativeParameter) == 0)
      pinned = FindPinnedParameter(spaces, parameter->GetPlainType());
  }
  if (pinned == nullptr) return;
  const Param& param = function.decl->params[index];
  if (const std::optional<Location> use = FindDifferentiation(check, function, index)) {
    check.Warn(Diagnose<Code::kTangentPinned>(MakeLocation(*function.decl, param.span), param.name,
                                              spaces.Print(pinned),
                                              spaces.Print(spaces.GetTangentType(pinned))),
               {{*use, "it is differentiated here"}});
  }
}

void CheckParameters(HazardCheck& check, const Decl& decl) {
  const bool is_callable =
      decl.Is(DeclKind::kFunc) || decl.Is(DeclKind::kInit) || decl.Is(DeclKind::kSubscript);
  if (!is_callable || decl.Has(DeclFlag::kHasParseError)) return;
  for (size_t i = 0; i < decl.params.size(); ++i) {
    if (!MayBeDifferentiableFunction(check, decl.params[i].type)) continue;
    const Function& function = check.sema.functions.GetFunction(decl);

    const Type type = check.sema.GetDeclEnvironment(decl).Reduce(function.parameters[i].type);
    if (!type->Is(TypeKind::kFunction) || (type->bits & kDifferentiableFunction) == 0) continue;
    CheckPinnedTangent(check, function, i, type);
  }
}

}  // namespace

void CheckFunctionParameters(HazardCheck& check) {
  if (!check.candidate_index.function_aliases) FindAliases(check);
  if (check.part.type_attributes().empty() && check.candidate_index.function_aliases->empty())
    return;
  const List<const Decl*> decls = check.part.decls();
  std::vector<const Decl*> pending(decls.begin(), decls.end());
  while (!pending.empty()) {
    const Decl& decl = *pending.back();
    pending.pop_back();
    pending.insert(pending.end(), decl.members.begin(), decl.members.end());
    CheckParameters(check, decl);
  }
}

}  // namespace derivcheck

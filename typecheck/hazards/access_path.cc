#include "typecheck/hazards/access_path.h"

#include <algorithm>

#include "typecheck/sema/sema.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {

using ir::Opcode;

bool AccessPath::Contains(const AccessPath& other) const {
  return root == other.root && global == other.global &&
         properties.size() <= other.properties.size() &&
         std::equal(properties.begin(), properties.end(), other.properties.begin());
}

AccessPath AccessPath::Append(const AccessPath& suffix) const {
  AccessPath path = *this;
  path.properties.insert(path.properties.end(), suffix.properties.begin(), suffix.properties.end());
  path.flags |= suffix.flags;
  return path;
}

const Decl* FindAccessedProperty(const ir::Instruction& instruction) {
  const Function* function = instruction.Is(Opcode::kCall) ? instruction.callee->function : nullptr;
  if (function == nullptr || !function->has_self || !function->decl->Is(DeclKind::kVar))
    return nullptr;
  const bool is_required = instruction.callee->kind == ir::CalleeKind::kRequirement;
  return is_required || HasStorage(*function->decl) ? function->decl : nullptr;
}

Name GetLibraryCalleeName(Sema& sema, const ir::Instruction& instruction) {
  const Function* function = instruction.Is(Opcode::kCall) ? instruction.callee->function : nullptr;
  return function != nullptr && sema.modules.IsEmbedded(*function->decl) ? function->decl->name
                                                                         : Name();
}

bool IsStorageRead(const ir::Procedure& procedure, const ir::Instruction& instruction) {
  if (instruction.Is(Opcode::kLoad)) return true;
  if (instruction.Is(Opcode::kField)) return !procedure.values[instruction.first_result].is_address;
  return FindAccessedProperty(instruction) != nullptr && instruction.result_count == 1 &&
         instruction.callee->function->accessor == AccessorKind::kGet;
}

bool MayBeReference(Type type) {
  return type != nullptr && !type->IsUnknown() &&
         (type->IsNominal(DeclKind::kClass) || type->IsTypeParameter() ||
          type->Is(TypeKind::kDynamicSelf));
}

AccessPath ResolveAccessPath(const ir::Procedure& procedure, ir::ValueId value) {
  AccessPath path;
  while (const ir::Instruction* definition = procedure.GetDefinition(value)) {
    ir::ValueId base = procedure.GetBase(value);
    if (definition->Is(Opcode::kField) || definition->Is(Opcode::kReferenceField)) {
      path.properties.push_back(definition->decl);
      if (definition->Is(Opcode::kReferenceField)) path.flags |= kThroughReference;
      if (definition->Has(ir::kNoDerivativeField)) path.flags |= kThroughNoDerivative;
    } else if (definition->IsProjection()) {
      path.flags |= kThroughElement;
      if (definition->Is(Opcode::kPayload) && procedure.values[value].is_address)
        path.flags |= kThroughUnwrap;
    } else if (definition->Is(Opcode::kGlobal)) {
      path.global = definition->decl;
    } else if (definition->Is(Opcode::kConvert)) {
      base = procedure.GetOperand(*definition);
    } else if (const Decl* property = FindAccessedProperty(*definition)) {
      base = procedure.GetOperands(*definition).back();
      path.properties.push_back(property);
      if (definition->callee->function->owner->Is(DeclKind::kClass))
        path.flags |= kThroughReference;
      if (HasNoDerivativeAttribute(*property)) path.flags |= kThroughNoDerivative;
    } else if (definition->Is(Opcode::kCall) && definition->callee->function != nullptr &&
               definition->callee->function->decl->Is(DeclKind::kSubscript) &&
               definition->callee->function->has_self) {
      base = procedure.GetOperands(*definition).back();
      path.flags |= kThroughElement;
    }
    if (base == ir::kNone) break;
    value = base;
  }
  if (path.global == nullptr) path.root = value;
  std::ranges::reverse(path.properties);
  return path;
}

}  // namespace derivcheck

#include "project/manifest/declarations.h"

namespace derivcheck::manifest {
namespace {

bool IsCollectionTypeName(Name name) {
  return name == "Array" || name == "Set" || name == "Dictionary" || name == "Sequence" ||
         name == "Collection" || name == "RangeReplaceableCollection";
}

bool IsFunctionType(const TypeRepr* type) {
  while (type != nullptr && type->kind != TypeReprKind::kFunction) {
    type = type->elements.size() == 1 ? type->elements[0].type : type->base;
  }
  return type != nullptr;
}

}  // namespace

DeclarationIndex::DeclarationIndex(const ParsedFile& file) { Add(file.decls, globals_); }

void DeclarationIndex::Add(List<const Decl*> decls, Index& index) {
  for (const Decl* decl : decls) {
    if (decl->Is(DeclKind::kProtocol)) continue;
    if (decl->IsNominal()) nominals_[decl->name].push_back(decl);
    if (decl->IsTypeContext()) {
      Add(decl->members, members_);
    } else if (!decl->IsType()) {
      index[decl->name].push_back(decl);
    }
  }
}

List<const Decl*> DeclarationIndex::Find(const Index& index, Name name) {
  const auto found = index.find(name);
  return found == index.end() ? List<const Decl*>() : found->second;
}

const Decl* DeclarationIndex::FindNominal(Name name) const {
  const List<const Decl*> found = Find(nominals_, name);
  return found.empty() ? nullptr : found[0];
}

Name GetTypeHint(const TypeRepr* type) {
  while (type != nullptr) {
    const bool is_named = type->kind == TypeReprKind::kNamed;
    if (is_named && type->elements.empty()) return type->name;
    if (type->kind == TypeReprKind::kTuple && type->elements.size() != 1) break;
    const bool uses_base = type->elements.empty() || type->kind == TypeReprKind::kFunction;
    type = uses_base ? type->base : type->elements.back().type;
  }
  return {};
}

Name GetSelfTypeHint(const Decl& context) {
  if (!context.Is(DeclKind::kExtension)) return context.name;
  const Name name = GetTypeHint(context.type);
  if (!IsCollectionTypeName(name)) return name;
  if (context.generics != nullptr) {
    for (const RequirementRepr& requirement : context.generics->requirements) {
      if (requirement.is_same_type) return GetTypeHint(requirement.constraint);
    }
  }
  return {};
}

bool ExtendsCollection(const Decl& context) {
  return context.Is(DeclKind::kExtension) &&
         (context.type->kind != TypeReprKind::kNamed || IsCollectionTypeName(context.type->name));
}

bool MatchArguments(const Expr& call, List<Param> params, std::vector<size_t>& parameter_indices) {
  parameter_indices.clear();
  const size_t first_trailing = call.arguments.size() - call.trailing_closure_count;
  for (size_t index = 0; index < params.size(); ++index) {
    const Param& param = params[index];
    const bool is_variadic = param.type->kind == TypeReprKind::kVariadic;
    const bool is_optional = is_variadic || !param.default_value.empty();
    const size_t next = parameter_indices.size();
    const bool matches = next < call.arguments.size() &&
                         (next == first_trailing ? !is_optional || IsFunctionType(param.type)
                                                 : call.arguments[next].label == param.label);
    if (!matches && !is_optional) return false;
    if (!matches) continue;
    do parameter_indices.push_back(index);
    while (is_variadic && parameter_indices.size() < first_trailing &&
           call.arguments[parameter_indices.size()].label.empty());
  }
  return parameter_indices.size() == call.arguments.size();
}

}  // namespace derivcheck::manifest

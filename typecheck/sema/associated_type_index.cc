#include "typecheck/sema/associated_type_index.h"

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Up to this many members, a linear search is faster than resolving the type of every member.
constexpr size_t kMaxLinearSearchMembers = 64;

// Calls `visit` with the name of each dependent member in `type`.
template <typename Visit>
void ForEachMemberName(Type type, const Visit& visit) {
  if (!type->Has(kHasDependentMember)) return;
  if (type->Is(TypeKind::kDependentMember)) visit(type->name);
  for (Type arg : type->args) ForEachMemberName(arg, visit);
}

template <typename T>
void AppendUnlessLast(std::vector<T>& list, const T& value) {
  if (list.empty() || list.back() != value) list.push_back(value);
}

}  // namespace

AssociatedTypeIndex::AssociatedTypeIndex(Sema& sema) : sema_(sema), indexes_(sema.evaluator) {}

List<const Decl*> AssociatedTypeIndex::FindReferencingMembers(const Decl& protocol, Name name) {
  const References* references = FindReferences(protocol, name);
  return references == nullptr ? protocol.members : references->members;
}

List<Requirement> AssociatedTypeIndex::FindReferencingRequirements(const Decl& protocol,
                                                                   Name name) {
  const References* references = FindReferences(protocol, name);
  return references == nullptr ? sema_.signatures.GetProtocolRequirements(protocol)
                               : references->requirements;
}

const AssociatedTypeIndex::References* AssociatedTypeIndex::FindReferences(const Decl& protocol,
                                                                           Name name) {
  if (protocol.members.size() <= kMaxLinearSearchMembers) return nullptr;
  const ReferencesByName* index =
      indexes_.Get(&protocol, [&] { return &index_storage_.emplace_back(BuildIndex(protocol)); });
  if (index == nullptr) return nullptr;
  const auto found = index->find(name);
  return found == index->end() ? &no_references_ : &found->second;
}

AssociatedTypeIndex::ReferencesByName AssociatedTypeIndex::BuildIndex(const Decl& protocol) {
  ReferencesByName index;
  for (const Decl* member : protocol.members) {
    if (!IsCallable(*member)) continue;
    for (Type type : GetParameterAndResultTypes(sema_.functions.GetFunction(*member))) {
      ForEachMemberName(type, [&](Name name) { AppendUnlessLast(index[name].members, member); });
    }
  }
  for (const Requirement& requirement : sema_.signatures.GetProtocolRequirements(protocol)) {
    for (Type type : {requirement.subject, requirement.other}) {
      ForEachMemberName(
          type, [&](Name name) { AppendUnlessLast(index[name].requirements, requirement); });
    }
  }
  return index;
}

}  // namespace derivcheck

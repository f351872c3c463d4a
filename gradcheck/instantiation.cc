#include "gradcheck/instantiation.h"

#include <algorithm>
#include <optional>

namespace derivcheck::gradcheck {
namespace {

// Limits the backtracking for one signature.
constexpr int kMaxInstantiationSteps = 4096;
// A protocol's member is checked for at most this many conforming types of the module.
constexpr size_t kMaxConformingTypes = 8;
// Larger signatures, such as those of n-ary zips, are not checked again with slices.
constexpr int kMaxSliceArguments = 2;

size_t FindLastGenericParam(Type type) {
  size_t last = type->Is(TypeKind::kGenericParam) ? type->bits : 0;
  for (const Type argument : type->args) last = std::max(last, FindLastGenericParam(argument));
  return last;
}

}  // namespace

std::vector<Type> Instantiator::CollectCandidates(const Search& search) {
  Sema& sema = context_.sema;
  const size_t index = search.arguments.size();
  const GenericParam::Kind kind = search.signature.params[index].kind;
  if (kind == GenericParam::Kind::kPack) return {};
  if (kind == GenericParam::Kind::kValue) return {sema.types.Make(TypeKind::kInteger, {}, 0, "3")};

  std::vector<Type> candidates;
  const Type param = sema.types.GetGenericParam(index);
  for (const Requirement& requirement : search.requirements_by_param[index]) {
    if (requirement.kind != Requirement::Kind::kSameType) continue;
    if (requirement.subject != param && requirement.other != param) continue;
    const Type bound = context_.Concretize(
        requirement.subject == param ? requirement.other : requirement.subject, search.arguments);
    if (!bound->Has(kHasGenericParam | kHasError)) return {bound};
  }
  // Integers make better keys and indices, and fail every requirement that needs a real number.
  for (const Name name : {"Int", "Double", "Float"}) {
    const Type scalar = sema.GetStdlibType(name);
    candidates.insert(candidates.end(), {scalar, sema.GetStdlibType("Array", {scalar})});
    if (name != "Int") candidates.push_back(sema.GetStdlibType("SIMD4", {scalar}));
  }
  const std::vector<Type>& declared = samplers_.GetModuleTypes();
  candidates.insert(candidates.end(), declared.begin(), declared.end());
  return candidates;
}

bool Instantiator::TryArgument(Search& search, Type argument) {
  if (--search.remaining_steps < 0) return false;
  const size_t index = search.arguments.size();
  search.arguments.push_back(argument);
  if (context_.SatisfiesRequirements(search.requirements_by_param[index], search.arguments) &&
      CompleteArguments(search)) {
    return true;
  }
  search.arguments.pop_back();
  return false;
}

bool Instantiator::CompleteArguments(Search& search) {
  return search.arguments.size() == search.signature.params.size() ||
         std::ranges::any_of(CollectCandidates(search),
                             [&](Type candidate) { return TryArgument(search, candidate); });
}

std::vector<TypeList> Instantiator::FindInstantiations(const GenericSignature& signature,
                                                       const Decl* owner) {
  if (signature.params.empty()) return {TypeList()};
  Search search{signature,
                std::vector<std::vector<Requirement>>(signature.params.size()),
                {},
                kMaxInstantiationSteps};
  for (const Requirement& requirement : signature.requirements) {
    const size_t index = std::max(FindLastGenericParam(requirement.subject),
                                  FindLastGenericParam(requirement.other));
    search.requirements_by_param[index].push_back(requirement);
  }

  std::vector<TypeList> instantiations;
  if (owner != nullptr && owner->Is(DeclKind::kProtocol) &&
      !context_.sema.modules.IsEmbedded(*owner)) {
    // Each conforming type may have its own witnesses.
    for (const Type self : samplers_.GetModuleTypes()) {
      search.arguments.clear();
      if (instantiations.size() < kMaxConformingTypes && TryArgument(search, self))
        instantiations.push_back(search.arguments);
    }
    if (!instantiations.empty()) return instantiations;
  }
  search.arguments.clear();
  search.remaining_steps = kMaxInstantiationSteps;
  if (!CompleteArguments(search)) return {};
  instantiations.push_back(search.arguments);

  // Code that is generic over collections often confuses offsets with indices.
  int slice_count = 0;
  for (Type& argument : search.arguments) {
    if (argument->decl != context_.sema.GetStdlibDecl("Array")) continue;
    argument = context_.sema.GetStdlibType("ArraySlice", {argument->args[0]});
    ++slice_count;
  }
  if (slice_count > 0 && slice_count <= kMaxSliceArguments &&
      context_.SatisfiesRequirements(signature.requirements, search.arguments)) {
    instantiations.push_back(search.arguments);
  }
  return instantiations;
}

}  // namespace derivcheck::gradcheck

#include "typecheck/infer/choice_index.h"

#include <algorithm>
#include <utility>

#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

constexpr uint32_t kMaxIndexedParameters = 4;
constexpr uint32_t kNoIndexedParameter = kMaxIndexedParameters;

// Only the toolchain's structs, such as AnyHashable and CGFloat, take implicit conversions.
bool IsInconvertibleStruct(Sema& sema, Type type) {
  return type->unknown == nullptr && type->IsNominal(DeclKind::kStruct) &&
         type->decl->name != "CGFloat" &&
         sema.modules.GetParentModule(*type->decl).library == nullptr;
}

}  // namespace

void ChoiceIndex::AddChoice(const Decl& decl, uint32_t choice_index, Buckets& buckets) {
  if (decl.params.empty() || IsOmittable(decl.params[0]) ||
      (!decl.Is(DeclKind::kFunc) && !decl.Is(DeclKind::kInit)))
    return buckets.unindexed.push_back(choice_index);
  const Name label = decl.params[0].label;
  const List<Parameter> parameters = sema_.functions.GetFunction(decl).declared_parameters();
  for (uint32_t i = 0; i < std::min<size_t>(parameters.size(), kMaxIndexedParameters); ++i) {
    if (IsOmittable(decl.params[i])) break;
    if (!IsInconvertibleStruct(sema_, parameters[i].type)) continue;
    buckets.by_key[{label, i, parameters[i].type->decl}].push_back(choice_index);
    return buckets.by_key[{label, i, nullptr}].push_back(choice_index);
  }
  buckets.by_key[{label, kNoIndexedParameter, nullptr}].push_back(choice_index);
}

std::vector<OverloadChoice> ChoiceIndex::FindCandidates(List<OverloadChoice> choices,
                                                        const ArgumentList& arguments) {
  if (arguments.syntax == CallSyntax::kUnapplied ||
      arguments.operands.size() == arguments.trailing_closure_count)
    return {choices.begin(), choices.end()};
  if (!lists_.contains(choices.data())) {
    // Built aside, because resolving a signature may infer a type and so come back here.
    Buckets built;
    for (uint32_t i = 0; i < choices.size(); ++i) AddChoice(*choices[i].decl, i, built);
    lists_.try_emplace(choices.data(), std::move(built));
  }
  const Buckets& buckets = lists_.at(choices.data());

  std::vector<uint32_t> indices = buckets.unindexed;
  const auto add_bucket = [&](uint32_t parameter_index, const Decl* nominal) {
    const auto found =
        buckets.by_key.find(Key{arguments.operands[0].label, parameter_index, nominal});
    if (found != buckets.by_key.end())
      indices.insert(indices.end(), found->second.begin(), found->second.end());
  };
  add_bucket(kNoIndexedParameter, nullptr);
  for (uint32_t i = 0; i < std::min<size_t>(arguments.operands.size(), kMaxIndexedParameters);
       ++i) {
    const Type type = arguments.operands[i].fixed_type;
    const bool is_known =
        type != nullptr && type->unknown == nullptr && type->Is(TypeKind::kNominal);
    add_bucket(i, is_known ? type->decl : nullptr);
  }
  std::ranges::sort(indices);
  std::vector<OverloadChoice> candidates;
  candidates.reserve(indices.size());
  for (const uint32_t index : indices) candidates.push_back(choices[index]);
  return candidates;
}

}  // namespace derivcheck

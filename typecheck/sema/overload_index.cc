#include "typecheck/sema/overload_index.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>

#include "absl/hash/hash.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Up to this many overloads, a linear search is faster than building an index.
constexpr size_t kMaxLinearSearchOverloads = 48;

template <typename Labels>
size_t HashLabels(const Labels& labels) {
  size_t hash = 0;
  for (const Name label : labels) hash = absl::HashOf(hash, label);
  return hash;
}

// The compiler treats `T.Type` as `T` when it matches an original's parameters.
TypeList ReduceAndStripMetatypes(Types types, GenericEnvironment& environment) {
  TypeList reduced;
  for (Type type : types) {
    type = environment.Reduce(type);
    while (type->Is(TypeKind::kMetatype)) type = type->args[0];
    reduced.push_back(type);
  }
  return reduced;
}

bool HasUsableType(const Decl& decl) {
  return IsCallable(decl) && !decl.Has(DeclFlag::kHasParseError);
}

bool IsIndexable(const Requirement& requirement) {
  if (!requirement.subject->IsTypeParameter() || requirement.other->unknown != nullptr)
    return false;
  return requirement.kind == Requirement::Kind::kConformance ||
         (requirement.kind == Requirement::Kind::kSameType &&
          !requirement.other->Has(kHasGenericParam | kHasDependentMember | kHasError));
}

}  // namespace

TypeList GetParameterAndResultTypes(const Function& function) {
  TypeList types;
  for (const Parameter& parameter : function.declared_parameters()) types.push_back(parameter.type);
  types.push_back(function.result);
  return types;
}

OverloadIndex::OverloadIndex(Sema& sema)
    : sema_(sema), by_types_(sema.evaluator), by_requirements_(sema.evaluator) {}

List<const Decl*> OverloadIndex::SelectDecls(List<const Decl*> decls, Indices indices) {
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  if (indices.size() == decls.size()) return decls;
  const std::span<const Decl*> selected = sema_.types.arena().NewArray<const Decl*>(indices.size());
  std::ranges::transform(indices, selected.begin(), [&](uint32_t index) { return decls[index]; });
  return selected;
}

List<const Decl*> OverloadIndex::FilterByLabels(List<const Decl*> decls, List<Name> labels) {
  if (decls.size() <= kMaxLinearSearchOverloads) return decls;
  auto& index = by_labels_[decls.data()];
  if (index.empty()) {
    for (const Decl* decl : decls)
      index[HashLabels(std::views::transform(decl->params, &Param::label))].push_back(decl);
  }
  const auto found = index.find(HashLabels(labels));
  return found == index.end() ? List<const Decl*>() : found->second;
}

List<const Decl*> OverloadIndex::FilterByMatchingLabels(List<const Decl*> decls,
                                                        const Decl& reference) {
  if (decls.size() <= kMaxLinearSearchOverloads) return decls;
  const auto labels = std::views::transform(reference.params, &Param::label);
  return FilterByLabels(decls, std::vector(labels.begin(), labels.end()));
}

size_t OverloadIndex::ComputeFingerprint(const Pattern& pattern, Types types) {
  size_t hash = absl::HashOf(pattern);
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == kSameDecl) hash = absl::HashOf(hash, types[i]->decl);
    if (pattern[i] == kSameType) hash = absl::HashOf(hash, types[i]);
  }
  return hash;
}

OverloadIndex::TypeIndex OverloadIndex::IndexTypes(List<const Decl*> decls, AccessorKind accessor) {
  TypeIndex index;
  for (uint32_t i = 0; i < decls.size(); ++i) {
    const Decl& decl = *decls[i];
    // A declaration without a usable type gets the empty pattern, which matches any type.
    TypeList types;
    if (HasUsableType(decl)) {
      const Function& function =
          sema_.functions.GetFunction(decl, decl.IsStorage() ? accessor : AccessorKind::kNone);
      types = ReduceAndStripMetatypes(GetParameterAndResultTypes(function),
                                      sema_.GetDeclEnvironment(decl));
    }
    Pattern pattern;
    for (Type type : types) {
      const bool is_known =
          type->Is(TypeKind::kNominal) && type->unknown == nullptr && !type->Has(kHasError);
      pattern.push_back(!is_known                     ? kWildcard
                        : type->Has(kHasGenericParam) ? kSameDecl
                                                      : kSameType);
    }
    // An initializer's result type depends on the type that inherits it.
    if (decl.Is(DeclKind::kInit) && !pattern.empty()) pattern.back() = kWildcard;
    index.indices[ComputeFingerprint(pattern, types)].push_back(i);
    if (std::ranges::find(index.patterns, pattern) == index.patterns.end())
      index.patterns.push_back(pattern);
  }
  return index;
}

List<const Decl*> OverloadIndex::FilterByTypes(List<const Decl*> decls, Types types,
                                               AccessorKind accessor,
                                               GenericEnvironment& environment) {
  if (decls.size() <= kMaxLinearSearchOverloads) return decls;
  const TypeList expected = ReduceAndStripMetatypes(types, environment);
  if (std::ranges::any_of(expected, [](Type type) { return type->unknown != nullptr; }))
    return decls;
  TypeIndex* const cached_index = by_types_.Get({decls.data(), accessor}, [&] {
    return &type_indexes_.emplace_back(IndexTypes(decls, accessor));
  });
  if (cached_index == nullptr) return decls;
  TypeIndex& index = *cached_index;

  std::vector<size_t> fingerprints;
  for (const Pattern& pattern : index.patterns) {
    if (!pattern.empty() && pattern.size() != expected.size()) continue;
    const size_t fingerprint = ComputeFingerprint(pattern, expected);
    if (index.indices.contains(fingerprint)) fingerprints.push_back(fingerprint);
  }
  const auto [result, is_first] = index.results.try_emplace(fingerprints);
  if (is_first) {
    Indices indices;
    for (const size_t fingerprint : fingerprints)
      std::ranges::copy(index.indices.at(fingerprint), std::back_inserter(indices));
    result->second = SelectDecls(decls, std::move(indices));
  }
  return result->second;
}

OverloadIndex::RequirementIndex OverloadIndex::IndexRequirements(List<const Decl*> decls) {
  const auto get_indexable_requirements = [&](const Decl& decl) {
    std::vector<Requirement> requirements;
    if (HasUsableType(decl))
      std::ranges::copy_if(sema_.signatures.GetGenericSignature(decl).requirements,
                           std::back_inserter(requirements), IsIndexable);
    return requirements;
  };
  absl::flat_hash_map<Requirement, int> use_counts;
  for (const Decl* decl : decls) {
    for (const Requirement& requirement : get_indexable_requirements(*decl))
      ++use_counts[requirement];
  }
  RequirementIndex index;
  absl::flat_hash_map<Type, size_t> subject_positions;
  for (uint32_t i = 0; i < decls.size(); ++i) {
    const std::vector<Requirement> requirements = get_indexable_requirements(*decls[i]);
    const auto least_common = std::ranges::min_element(
        requirements, {}, [&](const Requirement& requirement) { return use_counts[requirement]; });
    if (least_common == requirements.end()) {
      index.unconstrained.push_back(i);
      continue;
    }
    const auto [subject, is_new] =
        subject_positions.try_emplace(least_common->subject, index.subjects.size());
    if (is_new) index.subjects.push_back({least_common->subject});
    SubjectIndex& subject_index = index.subjects[subject->second];
    subject_index.all.push_back(i);
    (least_common->kind == Requirement::Kind::kSameType
         ? subject_index.by_same_type[least_common->other]
         : subject_index.by_protocol[least_common->protocol()])
        .push_back(i);
    if (least_common->kind == Requirement::Kind::kConformance &&
        sema_.modules.GetParentModule(*least_common->protocol()).library != nullptr) {
      subject_index.by_library_protocol.push_back(i);
    }
  }
  return index;
}

List<const Decl*> OverloadIndex::FilterByFile(List<const Decl*> decls, const ParsedFile& file) {
  if (decls.size() <= kMaxLinearSearchOverloads) return decls;
  const auto [entry, is_new] = by_file_.try_emplace(decls.data());
  FileIndex& index = entry->second;
  for (uint32_t i = 0; is_new && i < decls.size(); ++i) {
    const Decl& decl = *decls[i];
    const bool is_file_private =
        IsFileScoped(decl.access) ||
        (decl.IsMember() && decl.parent->Is(DeclKind::kExtension) &&
         decl.access == Access::kUnspecified && IsFileScoped(decl.parent->access));
    (is_file_private ? index.file_private[decl.file] : index.shared).push_back(i);
  }
  const auto own = index.file_private.find(&file);
  const bool has_own = own != index.file_private.end();
  const auto [result, is_first] = index.results.try_emplace(has_own ? &file : nullptr);
  if (is_first) {
    Indices indices = index.shared;
    if (has_own) indices.insert(indices.end(), own->second.begin(), own->second.end());
    result->second = SelectDecls(decls, std::move(indices));
  }
  return result->second;
}

List<const Decl*> OverloadIndex::FilterByRequirements(List<const Decl*> decls,
                                                      GenericEnvironment& environment,
                                                      Type self_type) {
  if (decls.size() <= kMaxLinearSearchOverloads) return decls;
  const RequirementIndex* const cached_index = by_requirements_.Get(
      static_cast<const void*>(decls.data()),
      [&] { return &requirement_indexes_.emplace_back(IndexRequirements(decls)); });
  if (cached_index == nullptr) return decls;
  const RequirementIndex& index = *cached_index;

  Indices indices = index.unconstrained;
  const auto add = [&](const Indices& added) {
    indices.insert(indices.end(), added.begin(), added.end());
  };
  const auto add_by_key = [&](const auto& table, const auto& key) {
    if (const auto found = table.find(key); found != table.end()) add(found->second);
  };
  for (const SubjectIndex& subject_index : index.subjects) {
    Type subject = subject_index.subject;
    if (self_type != nullptr) {
      Type root = subject;
      while (root->Is(TypeKind::kDependentMember)) root = root->args[0];
      if (root->bits != 0) {
        add(subject_index.all);
        continue;
      }
      subject = sema_.types.Substitute(subject, {self_type});
    }
    subject = environment.GetCanonicalType(subject);
    if (const std::optional<List<const Decl*>> protocols =
            environment.GetConformedProtocols(subject)) {
      for (const Decl* protocol : *protocols) add_by_key(subject_index.by_protocol, protocol);
    } else if (subject->Has(kHasGenericParam) || subject->unknown != nullptr) {
      add(subject_index.all);
    } else {
      add_by_key(subject_index.by_same_type, subject);
      if (subject->Is(TypeKind::kNominal) &&
          sema_.conformances.HasCompleteConformances(*subject->decl)) {
        add(subject_index.by_library_protocol);
        for (const Decl* context : sema_.lookup.GetLookupContexts(*subject->decl))
          add_by_key(subject_index.by_protocol, context);
      } else {
        for (const auto& [protocol, constrained] : subject_index.by_protocol) add(constrained);
      }
    }
  }
  return SelectDecls(decls, std::move(indices));
}

}  // namespace derivcheck

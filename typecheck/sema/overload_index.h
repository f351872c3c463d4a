#ifndef DERIVCHECK_TYPECHECK_SEMA_OVERLOAD_INDEX_H_
#define DERIVCHECK_TYPECHECK_SEMA_OVERLOAD_INDEX_H_

#include <cstddef>
#include <list>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ast/function.h"
#include "typecheck/evaluator/request_cache.h"
#include "typecheck/requirements/generic_environment.h"

namespace derivcheck {

struct Sema;

// Indexes large overload sets by labels, types and requirements, so that the time to find an
// original or a witness does not depend on the number of overloads.
//
// Each filter takes a list from a NameIndex or from another filter. It removes only declarations
// that cannot match, and preserves the order. The result lives as long as the Sema. A short list is
// returned unfiltered.
class OverloadIndex {
 public:
  explicit OverloadIndex(Sema& sema);

  List<const Decl*> FilterByLabels(List<const Decl*> decls, List<Name> labels);
  List<const Decl*> FilterByMatchingLabels(List<const Decl*> decls, const Decl& reference);
  // `types` holds the parameter types and then the result type. `environment` reduces them.
  List<const Decl*> FilterByTypes(List<const Decl*> decls, Types types, AccessorKind accessor,
                                  GenericEnvironment& environment);
  // Keeps the declarations whose requirements may hold in `environment`. If `self_type` is set,
  // `decls` are members of a protocol and only their requirements on `Self` are tested.
  List<const Decl*> FilterByRequirements(List<const Decl*> decls, GenericEnvironment& environment,
                                         Type self_type = nullptr);
  // Removes the `private` and `fileprivate` declarations of files other than `file`.
  List<const Decl*> FilterByFile(List<const Decl*> decls, const ParsedFile& file);

 private:
  using Indices = std::vector<uint32_t>;

  // How much of a type is independent of the generic arguments.
  enum MatchKind : char { kWildcard, kSameDecl, kSameType };
  using Pattern = std::string;  // A MatchKind for each parameter and for the result.
  struct TypeIndex {
    std::vector<Pattern> patterns;
    absl::flat_hash_map<size_t, Indices> indices;  // By fingerprint.
    absl::flat_hash_map<std::vector<size_t>, List<const Decl*>> results;
  };

  // Each declaration is indexed under the one of its requirements that is least common.
  struct SubjectIndex {
    Type subject = nullptr;
    Indices all;
    absl::flat_hash_map<Type, Indices> by_same_type;
    absl::flat_hash_map<const Decl*, Indices> by_protocol;
    Indices by_library_protocol;  // The part of `by_protocol` whose conformances may be implicit.
  };
  struct RequirementIndex {
    Indices unconstrained;
    std::vector<SubjectIndex> subjects;
  };

  struct FileIndex {
    Indices shared;
    absl::flat_hash_map<const ParsedFile*, Indices> file_private;
    // By file, or by null for the files that have no entry in `file_private`.
    absl::flat_hash_map<const ParsedFile*, List<const Decl*>> results;
  };

  static size_t ComputeFingerprint(const Pattern& pattern, Types types);
  TypeIndex IndexTypes(List<const Decl*> decls, AccessorKind accessor);
  RequirementIndex IndexRequirements(List<const Decl*> decls);
  List<const Decl*> SelectDecls(List<const Decl*> decls, Indices indices);

  Sema& sema_;
  absl::flat_hash_map<const void*, absl::flat_hash_map<size_t, std::vector<const Decl*>>>
      by_labels_;
  absl::flat_hash_map<const void*, FileIndex> by_file_;
  // The placeholder is null, for which a filter returns its input.
  RequestCache<std::pair<const void*, AccessorKind>, TypeIndex*, CyclePolicy::kPlaceholderResult>
      by_types_;
  RequestCache<const void*, const RequirementIndex*, CyclePolicy::kPlaceholderResult>
      by_requirements_;
  std::list<TypeIndex> type_indexes_;
  std::list<RequirementIndex> requirement_indexes_;
};

// The types of the declared parameters, and then the result.
TypeList GetParameterAndResultTypes(const Function& function);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_OVERLOAD_INDEX_H_

#ifndef DERIVCHECK_PROJECT_MANIFEST_DECLARATIONS_H_
#define DERIVCHECK_PROJECT_MANIFEST_DECLARATIONS_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ast/expr.h"
#include "ast/parsed_file.h"

// The interpreter has no type checker. It resolves an implicit member such as `.settings` with a
// type hint: the unqualified name of the expected type, without any array or optional around it.
namespace derivcheck::manifest {

// The declarations of one manifest, by name.
class DeclarationIndex {
 public:
  explicit DeclarationIndex(const ParsedFile& file);

  List<const Decl*> FindGlobals(Name name) const { return Find(globals_, name); }
  // Of every type and extension.
  List<const Decl*> FindMembers(Name name) const { return Find(members_, name); }
  // A struct, class or enum at any depth, or null.
  const Decl* FindNominal(Name name) const;

 private:
  using Index = absl::flat_hash_map<Name, std::vector<const Decl*>>;

  static List<const Decl*> Find(const Index& index, Name name);
  void Add(List<const Decl*> decls, Index& index);

  Index globals_;
  Index members_;
  Index nominals_;
};

// Empty for null, and for a type that has no such name.
Name GetTypeHint(const TypeRepr* type);
// The hint for `Self` in a type or an extension.
Name GetSelfTypeHint(const Decl& context);
bool ExtendsCollection(const Decl& context);

// Whether the labels of `call` match `params`. If so, `parameter_indices` has one entry for each
// argument.
bool MatchArguments(const Expr& call, List<Param> params, std::vector<size_t>& parameter_indices);

}  // namespace derivcheck::manifest

#endif  // DERIVCHECK_PROJECT_MANIFEST_DECLARATIONS_H_

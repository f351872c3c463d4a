#include "typecheck/queries/decl_search.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "typecheck/queries/source_lookup.h"

namespace derivcheck {
namespace {

// `prefix` is the qualified name of the parent of `decls`, with a leading dot. `suffix` is the name
// to match, also with a leading dot.
void CollectDeclsByName(List<const Decl*> decls, const std::string& prefix, std::string_view suffix,
                        std::vector<const Decl*>& matches) {
  for (const Decl* decl : decls) {
    const bool is_extension = decl->Is(DeclKind::kExtension) && decl->type != nullptr;
    std::string name = absl::StrCat(
        prefix, ".", is_extension ? decl->file->source->GetText(decl->type->span) : decl->name);
    if (decl->IsTypeContext()) CollectDeclsByName(decl->members, name, suffix, matches);
    const bool has_parameters =
        decl->Is(DeclKind::kFunc) || decl->Is(DeclKind::kInit) || decl->Is(DeclKind::kSubscript);
    if (has_parameters && suffix.ends_with(')')) {
      name += '(';
      for (const Param& param : decl->params)
        absl::StrAppend(&name, param.label.empty() ? "_" : param.label, ":");
      name += ')';
    }
    if ((has_parameters || decl->IsStorage() || IsConcreteNominal(*decl)) &&
        name.ends_with(suffix)) {
      matches.push_back(decl);
    }
  }
}

}  // namespace

std::vector<const Decl*> FindDeclsByName(const ParsedFile& file, std::string_view name) {
  std::vector<const Decl*> matches;
  CollectDeclsByName(file.decls, "", absl::StrCat(".", name), matches);
  return matches;
}

const Decl* FindNominalByHeader(const ParsedFile& file, Span span) {
  const Decl* innermost = nullptr;
  List<const Decl*> decls = file.decls;
  while (const Decl* decl = FindLastDeclStartingAtOrBefore(decls, span.end)) {
    if (IsConcreteNominal(*decl) && OverlapsOrAdjoins({decl->span.begin, decl->header_end}, span))
      innermost = decl;
    decls = decl->members;
  }
  return innermost;
}

}  // namespace derivcheck

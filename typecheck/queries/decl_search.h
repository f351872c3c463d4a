#ifndef DERIVCHECK_TYPECHECK_QUERIES_DECL_SEARCH_H_
#define DERIVCHECK_TYPECHECK_QUERIES_DECL_SEARCH_H_

#include <string_view>
#include <vector>

#include "ast/parsed_file.h"

// Finds the declarations that a command-line argument refers to, without type checking.
namespace derivcheck {

inline bool IsConcreteNominal(const Decl& decl) {
  return decl.IsNominal() && !decl.Is(DeclKind::kProtocol);
}

// Returns the structs, classes, enums, functions, initializers, subscripts and properties that
// match `name`. It may have qualifiers and argument labels: `f`, `Model.f` or `f(_:by:)`.
std::vector<const Decl*> FindDeclsByName(const ParsedFile& file, std::string_view name);

// Returns the innermost struct, class or enum whose header overlaps `span`, or null.
const Decl* FindNominalByHeader(const ParsedFile& file, Span span);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_DECL_SEARCH_H_

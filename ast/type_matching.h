#ifndef DERIVCHECK_AST_TYPE_MATCHING_H_
#define DERIVCHECK_AST_TYPE_MATCHING_H_

#include <cstddef>

#include "ast/type.h"

namespace derivcheck {

// One-way structural matching. Calls `visit(type_parameter, component)` for each type parameter in
// `pattern`, with the component of `type` at the same position. Skips subtrees whose heads differ.
template <typename Visit>
void MatchTypeParameters(Type pattern, Type type, const Visit& visit) {
  if (pattern->IsTypeParameter()) {
    visit(pattern, type);
  } else if (!pattern->Is(TypeKind::kDependentMember) && pattern->HasSameHead(type)) {
    for (size_t i = 0; i < pattern->args.size(); ++i) {
      MatchTypeParameters(pattern->args[i], type->args[i], visit);
    }
  }
}

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_TYPE_MATCHING_H_

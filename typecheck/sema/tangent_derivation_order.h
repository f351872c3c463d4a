#ifndef DERIVCHECK_TYPECHECK_SEMA_TANGENT_DERIVATION_ORDER_H_
#define DERIVCHECK_TYPECHECK_SEMA_TANGENT_DERIVATION_ORDER_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "ast/decl.h"
#include "typecheck/requirements/tristate.h"

namespace derivcheck {

struct Sema;

// Unqualified lookup in the compiler finds a derived `TangentVector` only after something has
// triggered its derivation. Until then, the name in a nested type may refer to an outer type's
// tangent. This class approximates the compiler's order by source order.
//
// It never reads a function body: the compiler checks bodies after all declarations.
class TangentDerivationOrder {
 public:
  explicit TangentDerivationOrder(Sema& sema) : sema_(sema) {}

  // `outer` is a type or an extension that encloses the type that contains `from`.
  bool IsOuterTangentDerived(const Decl& outer, const Decl& from);
  // `nominal` contains `from`, which references `TangentVector` at `offset`.
  Tristate IsInnerTangentDerived(const Decl& nominal, const Decl& from, uint32_t offset);

  void ClearOffsets(const ParsedFile& file) { member_references_.erase(&file); }

 private:
  bool IsReferencedBeforeDeclaration(const Decl& nominal);

  Sema& sema_;
  // By file and name: the first offset at which a declaration contains `.name`.
  absl::flat_hash_map<const ParsedFile*, absl::flat_hash_map<Name, uint32_t>> member_references_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_TANGENT_DERIVATION_ORDER_H_

#ifndef DERIVCHECK_TYPECHECK_LOWER_MEMBER_SEMANTICS_H_
#define DERIVCHECK_TYPECHECK_LOWER_MEMBER_SEMANTICS_H_

#include "absl/container/flat_hash_map.h"
#include "ir/instruction.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

// How swiftc accesses a function, variable or subscript.
struct MemberSemantics {
  const Function* function = nullptr;  // The getter of storage.
  ir::CalleeKind dispatch = ir::CalleeKind::kDirect;
  bool is_nonvarying = false;  // `withoutDerivative(at:)`, or `@noDerivative`, explicit or implied.
  bool is_stored = false;      // A variable with storage of its own, and perhaps observers.
  bool has_observers = false;
  bool has_wrapper = false;        // Also `lazy`.
  bool has_modify = false;         // An in-place mutation calls `_modify`, not `get` and `set`.
  bool assigns_by_modify = false;  // So does an assignment.
};

class MemberSemanticsCache {
 public:
  explicit MemberSemanticsCache(Sema& sema) : sema_(sema) {}

  MemberSemantics GetSemantics(const Decl& decl);

 private:
  ir::CalleeKind GetDispatch(const Decl& decl);
  bool IsNonvarying(const Decl& decl);
  bool IsExcludedFromDerivedTangent(const Decl& property);

  Sema& sema_;
  absl::flat_hash_map<const Decl*, MemberSemantics> semantics_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_LOWER_MEMBER_SEMANTICS_H_

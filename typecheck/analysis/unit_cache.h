#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_UNIT_CACHE_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_UNIT_CACHE_H_

#include <memory>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir/builder.h"
#include "typecheck/infer/conversion_candidates.h"
#include "typecheck/infer/type_inference.h"
#include "typecheck/lower/member_semantics.h"

namespace derivcheck {

// The declaration that has the body of `function`: itself or an accessor. Null if it has no body.
const Decl* FindBodyDecl(const Function& function);

// The body that contains the nested function `decl`; for any other function or accessor, its own.
BodyKey FindOutermostBody(const Decl& decl);

// Parses, types and lowers bodies on demand. It keeps only their IR.
class UnitCache {
 public:
  UnitCache(Sema& sema, TypeInference& inference)
      : sema_(sema), inference_(inference), members_(sema) {}

  // Null if there is no such body. The unit lives until Clear().
  const ir::Unit* GetUnit(const ParsedFile& file, const BodyKey& key);
  // The unit whose procedure 0 is the body of the function or accessor `owner`. Null if `owner` is
  // null or a nested function.
  const ir::Unit* FindUnit(const Decl* owner);
  const ir::Unit* FindUnit(const Function& function) { return FindUnit(FindBodyDecl(function)); }
  // As GetUnit(), for a body that no call is known to reach. Unless one does, only the last few
  // such units are kept, so memory is independent of the input's size. It is valid until the next
  // call.
  const ir::Unit* GetTransientUnit(const ParsedFile& file, const BodyKey& key);
  void Clear();

 private:
  using Key = std::tuple<const void*, Body::Kind, uint32_t>;

  struct TransientUnit {
    Key key;
    std::unique_ptr<ir::Unit> unit;
  };

  static Key MakeKey(const ParsedFile& file, const BodyKey& key);
  const Body* ParseBody(const ParsedFile& file, const BodyKey& key, Arena& arena);
  std::unique_ptr<ir::Unit> LoadUnit(const ParsedFile& file, const BodyKey& key);

  Sema& sema_;
  TypeInference& inference_;
  MemberSemanticsCache members_;
  ir::Builder builder_;
  absl::flat_hash_map<Key, std::unique_ptr<ir::Unit>> units_;
  std::vector<TransientUnit> transient_units_;  // Oldest first.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_UNIT_CACHE_H_

#ifndef DERIVCHECK_TYPECHECK_SEMA_NAME_INDEX_H_
#define DERIVCHECK_TYPECHECK_SEMA_NAME_INDEX_H_

#include <cstddef>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "ast/decl.h"

namespace derivcheck {

// An immutable multimap from names to declarations. Declarations with one name keep their order.
class NameIndex {
 public:
  NameIndex() = default;
  NameIndex(List<List<const Decl*>> groups, Arena& arena);

  List<const Decl*> Find(HashedName name) const;
  List<const Decl*> all() const { return decls_; }

 private:
  size_t GetBucket(size_t hash) const { return hash & (bucket_starts_.size() - 2); }

  // The start of each bucket, then the end. The bucket count is a power of two.
  List<uint32_t> bucket_starts_;
  const size_t* hashes_ = nullptr;  // Parallel to `decls_`, and ascending within a bucket.
  List<const Decl*> decls_;
};

// Declarations by name, each list of which is loaded by its first lookup.
class LazyNameIndex {
 public:
  // `load` returns the declarations called `name`. A copy of `name` is allocated in `arena`.
  template <typename Load>
  List<const Decl*> Get(HashedName name, Arena& arena, const Load& load) {
    if (const auto found = decls_.find(name); found != decls_.end()) return found->second;
    const List<const Decl*> decls = load();
    name.text = arena.CopyText(name.text);
    decls_.emplace(name, decls);
    return decls;
  }
  void Clear() { decls_.clear(); }

 private:
  struct StoredHash {
    size_t operator()(const HashedName& name) const { return name.hash; }
  };
  absl::flat_hash_map<HashedName, List<const Decl*>, StoredHash> decls_;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_SEMA_NAME_INDEX_H_

#include "typecheck/sema/name_index.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "absl/container/inlined_vector.h"

namespace derivcheck {

NameIndex::NameIndex(List<List<const Decl*>> groups, Arena& arena) {
  struct Entry {
    size_t hash;
    const Decl* decl;

    bool operator<(const Entry& other) const {
      return hash != other.hash ? hash < other.hash : decl->name < other.decl->name;
    }
  };
  using Entries = absl::InlinedVector<Entry, 16>;
  Entries entries;
  for (List<const Decl*> group : groups) {
    for (const Decl* decl : group) {
      if (decl->name.empty() || decl->Is(DeclKind::kExtension) || decl->Is(DeclKind::kOther))
        continue;
      entries.push_back({HashedName(decl->name).hash, decl});
    }
  }
  if (entries.empty()) return;

  // A counting sort into buckets, followed by a sort of each small bucket.
  const size_t bucket_count = std::bit_ceil(entries.size() / 2);
  const std::span<uint32_t> bucket_starts = arena.NewArray<uint32_t>(bucket_count + 1);
  std::ranges::fill(bucket_starts, 0);
  bucket_starts_ = bucket_starts;
  for (const Entry& entry : entries) ++bucket_starts[GetBucket(entry.hash)];
  std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());
  Entries sorted(entries.size());
  for (size_t i = entries.size(); i-- > 0;)
    sorted[--bucket_starts[GetBucket(entries[i].hash)]] = entries[i];
  for (size_t bucket = 0; bucket < bucket_count; ++bucket) {
    const std::span<Entry> bucket_entries(sorted.data() + bucket_starts[bucket],
                                          sorted.data() + bucket_starts[bucket + 1]);
    if (!std::ranges::is_sorted(bucket_entries, std::less<>()))
      std::ranges::stable_sort(bucket_entries, std::less<>());
  }

  const std::span<size_t> hashes = arena.NewArray<size_t>(sorted.size());
  const std::span<const Decl*> decls = arena.NewArray<const Decl*>(sorted.size());
  std::ranges::transform(sorted, hashes.begin(), &Entry::hash);
  std::ranges::transform(sorted, decls.begin(), &Entry::decl);
  hashes_ = hashes.data();
  decls_ = decls;
}

List<const Decl*> NameIndex::Find(HashedName name) const {
  if (decls_.empty()) return {};
  const size_t bucket = GetBucket(name.hash);
  const auto [first, last] = std::equal_range(hashes_ + bucket_starts_[bucket],
                                              hashes_ + bucket_starts_[bucket + 1], name.hash);
  const List<const Decl*> found = decls_.subspan(first - hashes_, last - first);
  if (found.empty() || (AreNamesEqual(found.front()->name, name.text) &&
                        (found.size() == 1 || AreNamesEqual(found.back()->name, name.text)))) {
    return found;
  }
  // A hash collision. Names with equal hashes are sorted.
  return std::ranges::equal_range(found, name.text, {}, &Decl::name);
}

}  // namespace derivcheck

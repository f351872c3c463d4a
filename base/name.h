#ifndef DERIVCHECK_BASE_NAME_H_
#define DERIVCHECK_BASE_NAME_H_

#include <cstddef>
#include <string_view>

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"

namespace derivcheck {

// An identifier or operator, without backticks. It points into the source text, so that files can
// be parsed in parallel without a shared identifier table.
using Name = std::string_view;

// Equivalent to `==`, but avoids calling memcmp in most cases.
inline bool AreNamesEqual(Name a, Name b) {
  return a.size() == b.size() &&
         (a.data() == b.data() || a.empty() || (a.back() == b.back() && a == b));
}

inline bool IsOperatorName(Name name) {
  return !name.empty() && absl::ascii_ispunct(name[0]) && name[0] != '_' && name[0] != '$';
}

// A name with its hash, so that a lookup in several tables hashes it once.
struct HashedName {
  // NOLINTBEGIN(google-explicit-constructor)
  HashedName(Name name) : text(name), hash(absl::Hash<Name>()(name)) {}
  HashedName(const char* name) : HashedName(Name(name)) {}
  // NOLINTEND(google-explicit-constructor)

  friend bool operator==(const HashedName& a, const HashedName& b) {
    return a.hash == b.hash && AreNamesEqual(a.text, b.text);
  }

  Name text;
  size_t hash;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_BASE_NAME_H_

#ifndef DERIVCHECK_TYPECHECK_QUERIES_COMPLETION_SITE_H_
#define DERIVCHECK_TYPECHECK_QUERIES_COMPLETION_SITE_H_

#include <cstdint>
#include <vector>

#include "base/source_file.h"

namespace derivcheck {

// The syntactic context of a cursor. It is derived from tokens, since incomplete code rarely
// parses.
struct CompletionSite {
  enum class Kind : uint8_t { kNone, kOriginal, kWrt, kPullback, kDifferential };

  Kind kind = Kind::kNone;
  Span replaced;  // The span that a choice replaces: on one line, around the cursor.

  // Set inside an attribute.
  uint32_t attribute = 0;  // The offset of its `@`.
  bool is_in_transpose = false;
  std::vector<Name> listed;  // The earlier entries of `wrt:`.

  // Set at the type of a linear map.
  Span type;  // The existing text of the type.
  bool is_pair_closed = false;
};

CompletionSite FindCompletionSite(const SourceFile& source, uint32_t offset);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_COMPLETION_SITE_H_

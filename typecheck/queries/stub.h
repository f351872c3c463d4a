#ifndef DERIVCHECK_TYPECHECK_QUERIES_STUB_H_
#define DERIVCHECK_TYPECHECK_QUERIES_STUB_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ast/checked_attribute.h"
#include "typecheck/checker.h"

namespace derivcheck {

struct StubRequest {
  LinearMapKind kind = LinearMapKind::kPullback;
  // Names, indices or `self`, in any order. If empty, the stub uses the wrt set of a
  // `@differentiable` attribute that has no derivative yet, or else every differentiable parameter.
  std::vector<std::string> wrt;
};

// A `@derivative` declaration with a placeholder body.
struct DerivativeStub {
  std::string text;  // Complete lines, indented for the insertion point.
  uint32_t insert_after_line = 0;
  bool needs_import = false;  // The file does not import _Differentiation.
  Fix fix;                    // Inserts the text, and the import if it is needed.
};

// The stub for the declaration whose header overlaps `span`, or an error with the reason.
absl::StatusOr<DerivativeStub> MakeStub(Checker& checker, const ParsedFile& file, Span span,
                                        const StubRequest& request);

// Adds a fix to each error about an imported function that has no derivative. The fix appends a
// stub to the file of the error.
void AddStubFixes(Checker& checker, BodyFindings& findings);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_STUB_H_

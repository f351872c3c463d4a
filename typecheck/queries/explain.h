#ifndef DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_H_
#define DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_H_

#include <string>
#include <string_view>
#include <vector>

#include "ast/checked_attribute.h"
#include "typecheck/checker.h"
#include "typecheck/queries/source_lookup.h"

namespace derivcheck {

// The printed result of checking one attribute. Fields that the check did not reach are empty.
struct Explanation {
  struct Value {
    std::string name;  // Empty for a returned value.
    std::string type;
    std::string reason;  // Why the parameter is not in the wrt set.
  };

  Location location;
  std::string_view attribute;  // Its name, without `@`.
  Verdict verdict = Verdict::kValid;
  std::string reason;  // Why it is not valid.

  std::string original;  // As in `Type.f(_:by:)`.
  std::string original_module;
  Location original_location;  // Without a file in the embedded library.

  bool is_wrt_inferred = false;
  std::vector<Value> wrt;  // With `self` first.
  std::vector<Value> left_out;
  std::vector<Value> results;
  std::string signature;  // The derivative generic signature.
  std::string pullback;
  std::string differential;

  std::vector<Explanation> setter;  // One, if the attribute applies to a setter too.
};

Explanation ExplainAttribute(Checker& checker, AttachedAttribute attached);

// The insertions that make the inferred `wrt:` explicit, for each attribute that overlaps `span`.
std::vector<Edit> MakeInferredWrtEdits(Checker& checker, const ParsedFile& file, Span span);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_H_

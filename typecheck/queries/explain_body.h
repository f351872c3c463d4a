#ifndef DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_BODY_H_
#define DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_BODY_H_

#include <string>
#include <vector>

#include "ast/checked_attribute.h"
#include "typecheck/checker.h"

namespace derivcheck {

// The printed result of analyzing one body for one wrt set.
struct BodyExplanation {
  struct Value {
    Location location;
    std::string name;
    std::string type;
  };
  struct Call {
    Location location;
    std::string callee;
    std::vector<std::string> active_arguments;
    std::string derivative;        // A phrase that says where it comes from, or why there is none.
    Location derivative_location;  // Of an attribute; without a file for any other source.
  };

  Location location;
  std::string name;
  Verdict verdict = Verdict::kValid;
  std::string reason;  // Why it is not valid.
  std::vector<std::string> wrt;
  std::vector<Value> active_values;  // The named ones.
  std::vector<Call> active_calls;
};

// Explains the innermost differentiated function or closure that overlaps `span`, once for each of
// its wrt sets. Empty if there is none.
std::vector<BodyExplanation> ExplainBody(Checker& checker, const ParsedFile& file, Span span);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_BODY_H_

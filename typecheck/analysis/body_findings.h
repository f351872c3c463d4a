#ifndef DERIVCHECK_TYPECHECK_ANALYSIS_BODY_FINDINGS_H_
#define DERIVCHECK_TYPECHECK_ANALYSIS_BODY_FINDINGS_H_

#include <cstdint>
#include <vector>

#include "ast/parsed_file.h"
#include "ast/type.h"
#include "typecheck/analysis/task.h"

namespace derivcheck {

// What some roots lead to, in any file of their module. Roots on different threads may reach the
// same body, so each entry has the root from which it was found.
struct BodyFindings {
  // A function of another module, and the parameters for which it lacks a derivative.
  struct MissingDerivative {
    const Function* function = nullptr;
    IndexMask wrt = 0;
  };
  struct Finding {
    Location root;
    Diagnostic diagnostic;
    MissingDerivative missing_derivative;
  };
  struct CheckedBody {
    Location root;
    Location location;  // The name or opening brace, which identifies the body.
    // Why it is unverified, and the code to which that applies.
    const Unknown* unknown_reason = nullptr;
    Span unknown_span;
    List<Name> missing_modules;  // Those that may supply what is unknown.
  };

  std::vector<Finding> findings;
  std::vector<CheckedBody> bodies;
};

// Joins `parts`, and keeps one entry for each cause and each body: that of the first root by path
// and offset. So the result does not depend on how the roots were divided.
BodyFindings MergeBodyFindings(std::vector<BodyFindings> parts);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_ANALYSIS_BODY_FINDINGS_H_

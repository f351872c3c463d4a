#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_DIAGNOSTIC_COLLECTOR_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_DIAGNOSTIC_COLLECTOR_H_

#include <vector>

#include "ast/type.h"
#include "diagnostics/diagnostic.h"

namespace derivcheck {

// The diagnostics and unverified items from checking the types and conformances of one file.
struct DiagnosticCollector {
  struct UnverifiedItem {
    Location location;
    const Unknown* cause;
  };

  std::vector<Diagnostic> diagnostics;
  std::vector<UnverifiedItem> unverified_conformances;
  std::vector<UnverifiedItem> unverified_function_types;
};

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_DIAGNOSTIC_COLLECTOR_H_

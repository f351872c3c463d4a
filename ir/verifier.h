#ifndef DERIVCHECK_IR_VERIFIER_H_
#define DERIVCHECK_IR_VERIFIER_H_

#include "absl/status/status.h"
#include "ir/procedure.h"

namespace derivcheck::ir {

// Checks the structural invariants on which the analyses rely, and describes the first violation.
absl::Status VerifyUnit(const Unit& unit);

}  // namespace derivcheck::ir

#endif  // DERIVCHECK_IR_VERIFIER_H_

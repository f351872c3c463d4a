#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_DERIVATIVE_ATTRIBUTE_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_DERIVATIVE_ATTRIBUTE_H_

#include "typecheck/autodiff/attribute_check.h"
#include "typecheck/autodiff/class_parameters.h"

namespace derivcheck {

// Runs every check except duplicate detection.
bool CheckDerivative(AttributeCheck& check, const ClassWriteQuery& may_write);

// For an accessor, only its own attribute counts, not its property's.
bool IsAlwaysEmitIntoClient(const Function& function);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_DERIVATIVE_ATTRIBUTE_H_

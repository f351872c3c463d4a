#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_TRANSPOSE_ATTRIBUTE_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_TRANSPOSE_ATTRIBUTE_H_

#include "typecheck/autodiff/attribute_check.h"

namespace derivcheck {

bool CheckTranspose(AttributeCheck& check);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_TRANSPOSE_ATTRIBUTE_H_

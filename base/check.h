#ifndef DERIVCHECK_BASE_CHECK_H_
#define DERIVCHECK_BASE_CHECK_H_

#include <cassert>

// Aborts with the string literal `message` if the invariant `condition` is false. With NDEBUG,
// `condition` is type-checked but not evaluated, so its operands do not become unused variables.
// Never use it to validate input.
#ifdef NDEBUG
#define DERIVCHECK_ASSERT(condition, message) static_cast<void>(sizeof(!(condition)))
#else
#define DERIVCHECK_ASSERT(condition, message) assert((condition) && (message))
#endif

#endif  // DERIVCHECK_BASE_CHECK_H_

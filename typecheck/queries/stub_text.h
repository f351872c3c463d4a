#ifndef DERIVCHECK_TYPECHECK_QUERIES_STUB_TEXT_H_
#define DERIVCHECK_TYPECHECK_QUERIES_STUB_TEXT_H_

#include <string>
#include <vector>

#include "typecheck/queries/stub_plan.h"

namespace derivcheck {

struct StubLayout {
  std::string indentation;
  std::string indentation_unit;  // One level of indentation.
  bool is_in_new_extension = false;
};

// Prints the declaration. Types are copied from the original's source text.
std::string WriteStub(Sema& sema, const StubPlan& plan, const StubLayout& layout);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_STUB_TEXT_H_

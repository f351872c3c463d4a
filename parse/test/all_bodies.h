#ifndef DERIVCHECK_PARSE_TEST_ALL_BODIES_H_
#define DERIVCHECK_PARSE_TEST_ALL_BODIES_H_

#include <vector>

#include "parse/parse_body.h"

namespace derivcheck {

// Parses the top-level code of `file`, and each function body, initial value and default argument
// that is not nested in other code.
std::vector<const Body*> ParseAllBodies(const ParsedFile& file, const BodyParseContext& context);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_TEST_ALL_BODIES_H_

#ifndef DERIVCHECK_PARSE_TEST_OUTLINE_H_
#define DERIVCHECK_PARSE_TEST_OUTLINE_H_

#include <string>

#include "ast/parsed_file.h"

// Prints trees on one line, from their fields and never from the source, so that tests can compare
// them with text. A wrapper is a call, as in `optional(any(P))`.
namespace derivcheck {

std::string FormatOutline(const TypeRepr* type);
std::string FormatOutline(const Decl* decl);
std::string FormatOutline(const ParsedFile& file);

}  // namespace derivcheck

#endif  // DERIVCHECK_PARSE_TEST_OUTLINE_H_

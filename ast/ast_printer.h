#ifndef DERIVCHECK_AST_AST_PRINTER_H_
#define DERIVCHECK_AST_AST_PRINTER_H_

#include <string>

#include "ast/body.h"

namespace derivcheck {

// The syntax tree as S-expressions, with one statement on each line. A local prints as `name#id`,
// and a type as its source text in angle brackets.
std::string PrintBody(const Body& body);

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_AST_PRINTER_H_

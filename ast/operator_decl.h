#ifndef DERIVCHECK_AST_OPERATOR_DECL_H_
#define DERIVCHECK_AST_OPERATOR_DECL_H_

#include <cstdint>

#include "base/arena.h"
#include "base/name.h"

namespace derivcheck {

enum class Associativity : uint8_t { kNone, kLeft, kRight };

struct PrecedenceGroup {
  Name name;
  Associativity associativity = Associativity::kNone;
  bool is_assignment = false;  // Its operators extend an optional chain on their left.
  List<Name> higher_than;
  List<Name> lower_than;
};

struct InfixOperatorDecl {
  Name name;
  Name precedence_group;  // Empty for the default group.
};

}  // namespace derivcheck

#endif  // DERIVCHECK_AST_OPERATOR_DECL_H_

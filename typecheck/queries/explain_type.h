#ifndef DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_TYPE_H_
#define DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_TYPE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "typecheck/checker.h"

namespace derivcheck {

// Describes the tangent of a struct, class or enum.
struct TypeExplanation {
  enum class TangentKind : uint8_t {
    kSynthesized,  // The compiler synthesizes a TangentVector struct.
    kSelf,         // The type is its own tangent.
    kDeclared,     // The source declares TangentVector.
    kInherited,    // A superclass has the conformance.
    kNone,         // The type has no tangent.
    kUnverified,
  };
  struct Property {
    enum class Status : uint8_t { kIncluded, kExcluded, kUnverified };

    std::string name;
    std::string type;  // Empty if it is unknown.
    Status status = Status::kIncluded;
    std::string tangent_type;  // Set if `status` is kIncluded.
    std::string reason;        // Set otherwise.
  };

  Location location;
  std::string name;  // Qualified by the enclosing types.
  TangentKind kind = TangentKind::kNone;
  std::string tangent_type;  // Empty for kNone and kUnverified.
  std::string reason;        // Set for kNone and kUnverified.
  // The stored properties, if the compiler determines which are part of the tangent.
  std::vector<Property> properties;
};

TypeExplanation ExplainType(Checker& checker, const Decl& nominal);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_QUERIES_EXPLAIN_TYPE_H_

#ifndef DERIVCHECK_TYPECHECK_HAZARDS_ACCESS_PATH_H_
#define DERIVCHECK_TYPECHECK_HAZARDS_ACCESS_PATH_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "ir/procedure.h"

namespace derivcheck {

struct Sema;

// What an access passes through, apart from plain stored properties.
enum AccessFlags : uint8_t {
  kThroughReference = 1 << 0,     // A property of a class instance.
  kThroughNoDerivative = 1 << 1,  // A `@noDerivative` property.
  kThroughUnwrap = 1 << 2,        // The wrapped value of an optional variable, in place.
  kThroughCapture = 1 << 3,       // A variable that a closure captures.
  kThroughObserver = 1 << 4,      // `self` in `willSet` or `didSet`.
  kThroughElement = 1 << 5,       // A part that `properties` does not name, such as an element.
};

// Storage, as a root and the properties that lead from there. Copies of a class reference have the
// same path as long as they derive from one root.
struct AccessPath {
  ir::ValueId root = ir::kNone;  // kNone for a global.
  const Decl* global = nullptr;
  absl::InlinedVector<const Decl*, 3> properties;
  uint8_t flags = 0;  // AccessFlags

  bool Has(unsigned any_of) const { return (flags & any_of) != 0; }
  // Whether `other` is this storage or a part of it.
  bool Contains(const AccessPath& other) const;
  bool Overlaps(const AccessPath& other) const { return Contains(other) || other.Contains(*this); }
  // `suffix`, with this path in place of its root.
  AccessPath Append(const AccessPath& suffix) const;
};

// The storage that the address `value` denotes, or from which the object `value` was read.
AccessPath ResolveAccessPath(const ir::Procedure& procedure, ir::ValueId value);

// The stored or required property that the call `instruction` accesses; null for anything else.
const Decl* FindAccessedProperty(const ir::Instruction& instruction);

// The name of the library function that `instruction` calls; empty for anything else.
Name GetLibraryCalleeName(Sema& sema, const ir::Instruction& instruction);

// Whether `instruction` copies a value out of a variable or a property.
bool IsStorageRead(const ir::Procedure& procedure, const ir::Instruction& instruction);

// Whether `type` is a class, or a type parameter whose values may be class instances.
bool MayBeReference(Type type);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_HAZARDS_ACCESS_PATH_H_

#ifndef DERIVCHECK_STDLIB_TABLES_H_
#define DERIVCHECK_STDLIB_TABLES_H_

#include <cstdint>

#include "stdlib/library.h"

// The tables that stdlib/embed generates.
namespace derivcheck::stdlib {

struct Module {
  Slice name;              // In kText.
  Slice groups;            // In kGroups, sorted by name.
  Slice reexports;         // In kNames.
  Slice unmodelled_names;  // In kNames, sorted.
  bool has_complete_names;
};

extern const char kText[];
extern const Slice kNames[];   // In kText.
extern const Group kGroups[];  // `name` and `text` are in kText, and `members` is in kGroups.
extern const Module kModules[];
extern const uint32_t kModuleCount;

}  // namespace derivcheck::stdlib

#endif  // DERIVCHECK_STDLIB_TABLES_H_

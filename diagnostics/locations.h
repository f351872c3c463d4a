#ifndef DERIVCHECK_DIAGNOSTICS_LOCATIONS_H_
#define DERIVCHECK_DIAGNOSTICS_LOCATIONS_H_

#include "diagnostics/diagnostic.h"

namespace derivcheck {

// Calls `visit` with the location of `diagnostic`, and with those of its notes and edits.
template <typename Visit>
void ForEachLocation(Diagnostic& diagnostic, const Visit& visit) {
  visit(diagnostic.location);
  for (Note& note : diagnostic.notes) visit(note.location);
  for (Fix& fix : diagnostic.fixes) {
    for (Edit& edit : fix.edits) visit(edit.location);
  }
}

}  // namespace derivcheck

#endif  // DERIVCHECK_DIAGNOSTICS_LOCATIONS_H_

#ifndef DERIVCHECK_FUZZ_FUZZER_H_
#define DERIVCHECK_FUZZ_FUZZER_H_

#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <string_view>

#include "diagnostics/diagnostic.h"

namespace derivcheck {

// Each fuzzer defines this. It must return for every input.
void FuzzOneInput(std::string_view input);

inline void Require(bool holds, std::source_location at = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: invariant broken\n", at.file_name(), at.line());
  std::abort();
}

inline void RequireInFile(Location at) {
  Require(at.span.begin <= at.span.end && at.span.end <= at.file->text().size());
}

inline void RequireWellFormed(const Diagnostic& diagnostic) {
  Require(!diagnostic.message.empty());
  if (diagnostic.location.file != nullptr) RequireInFile(diagnostic.location);
  for (const Note& note : diagnostic.notes) {
    if (note.location.file != nullptr) RequireInFile(note.location);
  }
  for (const Fix& fix : diagnostic.fixes) {
    for (const Edit& edit : fix.edits) RequireInFile(edit.location);
  }
}

}  // namespace derivcheck

#endif  // DERIVCHECK_FUZZ_FUZZER_H_

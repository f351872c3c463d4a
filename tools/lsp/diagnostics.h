#ifndef DERIVCHECK_TOOLS_LSP_DIAGNOSTICS_H_
#define DERIVCHECK_TOOLS_LSP_DIAGNOSTICS_H_

#include <cstddef>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "tools/lsp/location_converter.h"

namespace derivcheck::lsp {

inline constexpr size_t kMaxDiagnosticsPerFile = 100;

// Prepares the diagnostics of one file for display. One mistake, such as an incomplete import, can
// affect many attributes, so diagnostics with the same cause are merged into the first. The result
// has at most kMaxDiagnosticsPerFile entries.
std::vector<Diagnostic> LimitDiagnostics(std::vector<Diagnostic> diagnostics);

// Moves `diagnostic`, if it is located in another file, to its first note in `file`. The original
// location becomes a note. Returns false if `diagnostic` has no location in `file`.
bool RelocateToFile(Diagnostic& diagnostic, const SourceFile& file);

Json MakeLspDiagnostic(const Diagnostic& diagnostic, LocationConverter& converter);

}  // namespace derivcheck::lsp

#endif  // DERIVCHECK_TOOLS_LSP_DIAGNOSTICS_H_

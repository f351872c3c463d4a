#ifndef DERIVCHECK_TYPECHECK_AUTODIFF_DIAGNOSTIC_BUILDERS_H_
#define DERIVCHECK_TYPECHECK_AUTODIFF_DIAGNOSTIC_BUILDERS_H_

#include <string>
#include <string_view>

#include "diagnostics/diagnostic.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {

// The attribute's name without `@`, such as `differentiable`.
std::string_view GetKindName(AttributeKind kind);

Diagnostic MakeMissingImportDiagnostic(const Decl& attached_decl, Span span,
                                       std::string_view attribute);
// A note at the name of `decl`. It has no location if `decl` is in the embedded library.
Note MakeNote(Sema& sema, const Decl& decl, std::string message);

Diagnostic WithCompilerId(std::string_view compiler_id, Diagnostic diagnostic);
// Appends `fix` unless it has no edits.
Diagnostic WithFix(Diagnostic diagnostic, Fix fix);

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_AUTODIFF_DIAGNOSTIC_BUILDERS_H_

#include "typecheck/autodiff/diagnostic_builders.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/edits.h"

namespace derivcheck {

std::string_view GetKindName(AttributeKind kind) {
  constexpr std::string_view kNames[] = {"differentiable", "derivative", "transpose",
                                         "noDerivative", ""};
  return kNames[static_cast<size_t>(kind)];
}

Diagnostic WithCompilerId(std::string_view compiler_id, Diagnostic diagnostic) {
  diagnostic.compiler_id = compiler_id;
  return diagnostic;
}

Diagnostic WithFix(Diagnostic diagnostic, Fix fix) {
  if (!fix.edits.empty()) diagnostic.fixes.push_back(std::move(fix));
  return diagnostic;
}

Diagnostic MakeMissingImportDiagnostic(const Decl& attached_decl, Span span,
                                       std::string_view attribute) {
  return WithFix(Diagnose<Code::kMissingImport>(MakeLocation(attached_decl, span), attribute),
                 {"Import _Differentiation",
                  Applicability::kSafe,
                  {AddDifferentiationImport(*attached_decl.file)}});
}

Note MakeNote(Sema& sema, const Decl& decl, std::string message) {
  const ModuleScope& defining_module = sema.modules.GetParentModule(decl);
  if (defining_module.embedded == nullptr) return {GetNameLocation(decl), std::move(message)};
  return {{}, absl::StrCat("in ", defining_module.name, ": ", message)};
}

}  // namespace derivcheck

#include "typecheck/autodiff/misspelled_attributes.h"

#include <string>

#include "absl/strings/str_cat.h"

namespace derivcheck {

Tristate IsUndeclaredAttribute(Sema& sema, const ParsedFile& file,
                               const SimilarAttribute& attribute) {
  const Decl use{.kind = DeclKind::kBlock,
                 .file = &file,
                 .parent = FindInnermostDecl(file.decls, attribute.name_span.begin)};
  const Name name = attribute.name;
  const Decl* type = sema.lookup.LookupUnqualifiedType(name, use, /*is_in_header=*/false).decl;
  if (type != nullptr && !type->Is(DeclKind::kProtocol)) return Tristate::No();

  if (sema.modules.IsMacroName(name)) return Tristate::No();

  const FileScope& scope = sema.modules.GetFileScope(file);
  const Unknown* reason = scope.missing.empty()
                              ? sema.lookup.FindHiddenTopLevelReason(scope.visible, name)
                              : sema.GetMissingModuleUnknown(name);
  // The library has no attribute with such a name.
  const bool is_certain = reason == nullptr || reason->origin == Unknown::Origin::kLibrary;
  return is_certain ? Tristate::Yes() : Tristate::NoOrUnknown(reason);
}

Diagnostic DiagnoseMisspelledAttribute(const ParsedFile& file, const SimilarAttribute& attribute) {
  const Location location{file.source, attribute.name_span};
  Diagnostic diagnostic =
      Diagnose<Code::kMisspelledAttribute>(location, attribute.name, attribute.suggestion);
  // The attribute would take effect, which can change a gradient.
  diagnostic.fixes.push_back({absl::StrCat("Write '@", attribute.suggestion, "'"),
                              Applicability::kUnsafe,
                              {{location, std::string(attribute.suggestion)}}});
  return diagnostic;
}

}  // namespace derivcheck

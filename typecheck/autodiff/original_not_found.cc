#include "typecheck/autodiff/original_not_found.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "typecheck/autodiff/typo_correction.h"
#include "typecheck/sema/access.h"

namespace derivcheck {
namespace {

class NotFoundDiagnoser {
 public:
  NotFoundDiagnoser(AttributeCheck& check, OriginalCandidateLookup& candidates)
      : check_(check),
        sema_(check.sema),
        attached_decl_(check.attached_decl()),
        name_(check.arguments().original),
        nominal_(candidates.nominal()),
        candidates_(candidates) {}

  bool RejectNotFound() {
    const std::string_view name =
        attached_decl_.file->source->GetText({name_.name_span.begin, name_.span.end});
    const std::string description =
        nominal_ == nullptr ? absl::StrCat("function '", name, "' in scope")
                            : absl::StrCat("member '", name, "' of '",
                                           sema_.nominals.GetQualifiedName(*nominal_), "'");
    const auto diagnose = [&](std::string_view advice) {
      return Diagnose<Code::kOriginalNotFound>(check_.GetOriginalNameLocation(), description,
                                               advice);
    };
    if (!name_.has_labels && IsInheritedButUnmodelled()) {
      return check_.Reject(WithCompilerId("autodiff_attr_original_decl_none_valid",
                                          diagnose("; it comes from a protocol, so declare the "
                                                   "derivative in an extension of that protocol")));
    }
    const Function* viable = candidates_.FindViableCandidatesNamed(name_.name);
    std::string unreachable_reason = viable == nullptr ? DescribeUnreachableCandidate() : "";
    if (!unreachable_reason.empty()) return check_.Reject(diagnose(unreachable_reason));
    const Name similar_name =
        viable != nullptr
            ? Name()
            : FindTypoCorrection(name_.name,
                                 CollectNamesInScope(sema_, nominal_, attached_decl_, false));
    if (!similar_name.empty()) viable = candidates_.FindViableCandidatesNamed(similar_name);
    if (viable == nullptr)
      return check_.Reject(diagnose(
          similar_name.empty() ? "" : absl::StrCat("; did you mean '", similar_name, "'?")));
    const bool is_plain = !name_.has_labels && name_.accessor == AccessorKind::kNone;
    const std::string correction =
        is_plain ? PrintIdentifier(viable->decl->name) : GetFullName(*viable);
    return check_.Reject(WithFix(diagnose(absl::StrCat("; did you mean '", correction, "'?")),
                                 MakeRenameOriginalFix(check_, correction)));
  }

 private:
  // A message fragment about a declaration of that name that the lookup cannot find, or empty.
  std::string DescribeUnreachableCandidate() {
    std::vector<const Decl*> hidden;
    const auto add = [&](List<const Decl*> decls) {
      hidden.insert(hidden.end(), decls.begin(), decls.begin() + !decls.empty());
    };
    if (nominal_ != nullptr) add(sema_.nominals.GetMembers(*nominal_).Find(name_.name));
    for (ModuleScope* module : candidates_.GetSearchedModules())
      add(sema_.modules.LookupTopLevel(*module, name_.name));
    if (const Decl* member = candidates_.FindMemberOfAdjacentType(name_.name))
      hidden.push_back(member);
    if (hidden.empty()) return "";
    const Decl& decl = *hidden[0];
    const Decl* owner = sema_.nominals.GetParentNominal(decl);
    if (!IsAccessible(sema_, decl, attached_decl_)) {
      return absl::StrCat("; the one that exists is ",
                          GetAccessKeyword(GetFormalAccess(sema_, decl)),
                          ", so it cannot be named from here");
    }
    if (decl.IsNominal())
      return "; for that type's initializer, write 'of: init' in an extension of it";
    if (owner == nominal_) return "; the argument labels differ";
    if (owner == nullptr) return "; the derivative of a free function must be a free function too";
    return absl::StrCat("; for the member of '", owner->name,
                        "', declare the derivative in an extension of that type");
  }

  bool IsInheritedButUnmodelled() {
    return nominal_ != nullptr &&
           std::ranges::any_of(candidates_.GetSearchedContexts(), [&](const Decl* ancestor) {
             const Unknown* hidden = sema_.nominals.FindHiddenMemberReason(*ancestor, name_.name);
             return hidden != nullptr && hidden->origin == Unknown::Origin::kLibrary &&
                    AsUnknown(ancestor) == nullptr;
           });
  }

  AttributeCheck& check_;
  Sema& sema_;
  const Decl& attached_decl_;
  const OriginalName& name_;
  const Decl* nominal_;
  OriginalCandidateLookup& candidates_;
};

}  // namespace

Fix MakeRenameOriginalFix(const AttributeCheck& check, const std::string& name) {
  const OriginalName& old_name = check.arguments().original;
  return {absl::StrCat("Write 'of: ", name, "'"),
          Applicability::kDisplayOnly,
          {{check.GetLocation({old_name.name_span.begin, old_name.span.end}), name}}};
}

bool RejectOriginalNotFound(AttributeCheck& check, OriginalCandidateLookup& candidates) {
  return NotFoundDiagnoser(check, candidates).RejectNotFound();
}

}  // namespace derivcheck

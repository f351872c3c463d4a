#include "typecheck/autodiff/typo_correction.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/edit_distance.h"

namespace derivcheck {
namespace {

constexpr size_t kMaxTypoCandidates = 128;

}  // namespace

List<const Decl*> GetAdjacentDecls(const Decl& from, bool is_at_file_scope) {
  const Decl* decl = &from;
  while (decl->parent != nullptr && (is_at_file_scope || !decl->IsMember())) decl = decl->parent;
  const List<const Decl*> siblings =
      decl->parent == nullptr ? decl->file->decls : decl->parent->members;
  const auto index = static_cast<size_t>(
      std::ranges::lower_bound(siblings, decl->span.begin, {},
                               [](const Decl* each) { return each->span.begin; }) -
      siblings.begin());
  const size_t first = index - std::min(index, kMaxTypoCandidates / 2);
  return siblings.subspan(first, std::min(kMaxTypoCandidates, siblings.size() - first));
}

Name FindTypoCorrection(Name misspelled_name, const std::vector<Name>& names) {
  const size_t max_edit_distance = std::min<size_t>((misspelled_name.size() + 1) / 3, 3);
  for (size_t edits = 0; edits <= max_edit_distance; ++edits) {
    Name best;
    for (Name name : names) {
      const bool is_similar = edits == 0 ? absl::EqualsIgnoreCase(misspelled_name, name)
                                         : IsWithinEditDistance(misspelled_name, name, edits);
      if (is_similar && !name.empty() && name != misspelled_name && (best.empty() || name < best))
        best = name;
    }
    if (!best.empty()) return best;
  }
  return {};
}

std::vector<Name> CollectNamesInScope(Sema& sema, const Decl* nominal, const Decl& from,
                                      bool types_only) {
  std::vector<Name> names;
  const auto add = [&](List<const Decl*> decls) {
    if (decls.size() > 4 * kMaxTypoCandidates) decls = GetAdjacentDecls(from, nominal == nullptr);
    for (const Decl* decl : decls) {
      if (decl->IsType() == types_only && decl != &from) names.push_back(decl->name);
    }
  };
  if (nominal != nullptr) {
    add(sema.nominals.GetMembers(*nominal).all());
    return names;
  }
  for (const ModuleScope* module : sema.modules.GetFileScope(*from.file).visible) {
    add(module->top_level.all());
    if (module->embedded == nullptr) continue;
    for (const stdlib::Group& group : stdlib::GetGroups(*module->embedded)) {
      const Name name = stdlib::GetName(group);
      if (absl::ascii_isupper(name[0]) == types_only) names.push_back(name);
    }
  }
  return names;
}

}  // namespace derivcheck

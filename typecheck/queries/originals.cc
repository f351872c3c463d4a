#include "typecheck/queries/originals.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "typecheck/autodiff/original_match.h"
#include "typecheck/queries/synthetic_derivative_attribute.h"
#include "typecheck/sema/access.h"
#include "typecheck/sema/storage.h"

namespace derivcheck {
namespace {

bool IsDerivative(const Decl& decl) {
  return std::ranges::any_of(decl.attributes, [](const Attribute& attribute) {
    return attribute.kind == AttributeKind::kDerivative ||
           attribute.kind == AttributeKind::kTranspose;
  });
}

bool CanBeOriginal(const Decl& decl) {
  if (!IsCallable(decl) || decl.name.empty() || IsDerivative(decl) || HasStorage(decl))
    return false;
  return decl.IsMember() ? !decl.parent->Is(DeclKind::kProtocol) : decl.Is(DeclKind::kFunc);
}

std::vector<const Decl*> CollectDeclsInScope(Sema& sema, const ParsedFile& file,
                                             const Decl* parent) {
  std::vector<const Decl*> decls;
  const auto add = [&](List<const Decl*> more) {
    decls.insert(decls.end(), more.begin(), more.end());
  };
  if (parent != nullptr && parent->IsTypeContext()) {
    add(sema.nominals.GetMembers(*sema.nominals.GetSelfNominal(*parent)).all());
    return decls;
  }
  for (const ModuleScope* module : sema.modules.GetFileScope(file).visible) {
    if (module->input == nullptr) continue;
    for (const ParsedFile* each : module->input->files) add(each->decls);
  }
  return decls;
}

// The original's type that `derivative` implies, or nullopt if its result type is incomplete.
std::optional<Function> InferOriginalType(Sema& sema, const Decl* derivative) {
  if (derivative == nullptr || !derivative->Is(DeclKind::kFunc)) return std::nullopt;
  Function implied = sema.functions.GetFunction(*derivative);
  const Type pair = sema.GetDeclEnvironment(*derivative).Reduce(implied.result);
  if (!pair->Is(TypeKind::kTuple) || pair->args.size() != 2 || pair->args[0]->label() != "value") {
    return std::nullopt;
  }
  implied.result = pair->args[0]->GetPlainType();
  return implied;
}

bool MatchesOriginalType(Sema& sema, const Function& implied, const Function& candidate) {
  if (candidate.is_static != implied.is_static) return false;
  SyntheticDerivativeAttribute synthetic(sema, *implied.decl, implied);
  synthetic.arguments.original.accessor = candidate.accessor;
  const OriginalMatch match = MatchOriginal(synthetic.check, *candidate.decl, false);
  return match.differences.empty() && match.unknown_reason == nullptr;
}

}  // namespace

std::string GetBaseName(const Function& function) {
  const Decl& decl = *function.decl;
  const bool is_keyword = decl.Is(DeclKind::kInit) || decl.Is(DeclKind::kSubscript);
  return absl::StrCat(is_keyword ? std::string(decl.name) : PrintIdentifier(decl.name),
                      function.accessor == AccessorKind::kSet ? ".set" : "");
}

std::vector<OriginalCandidate> FindOriginalCandidates(Sema& sema, const ParsedFile& file,
                                                      InsertionContext insertion_context,
                                                      Name prefix) {
  const std::optional<Function> implied = InferOriginalType(sema, insertion_context.next);
  const Decl file_context{.file = &file};
  const Decl& from = insertion_context.parent != nullptr ? *insertion_context.parent : file_context;
  std::vector<OriginalCandidate> candidates;
  const auto add = [&](const Function& function) {
    candidates.push_back({&function, implied && MatchesOriginalType(sema, *implied, function)});
  };
  for (const Decl* decl : CollectDeclsInScope(sema, file, insertion_context.parent)) {
    if (!CanBeOriginal(*decl) || !absl::StartsWithIgnoreCase(decl->name, prefix) ||
        (implied && decl == insertion_context.next) || !IsAccessible(sema, *decl, from)) {
      continue;
    }
    add(sema.functions.GetFunction(*decl));
    if (decl->IsStorage() && IsSettable(sema, *decl).yes()) {
      add(sema.functions.GetFunction(*decl, AccessorKind::kSet));
    }
  }
  std::ranges::stable_sort(candidates, {}, [&](const OriginalCandidate& each) {
    const Decl& decl = *each.function->decl;
    return std::tuple(!each.matches, decl.file != &file, decl.name);
  });
  return candidates;
}

std::string GetUnambiguousName(Sema& sema, const Function& original) {
  const Decl& decl = *original.decl;
  const List<const Decl*> overloads =
      original.owner != nullptr
          ? sema.nominals.GetMembers(*original.owner).Find(decl.name)
          : sema.modules.LookupTopLevel(sema.modules.GetParentModule(decl), decl.name);
  const bool needs_labels = std::ranges::any_of(
      overloads, [&](const Decl* other) { return !HaveSameLabels(*other, decl); });
  return needs_labels ? GetFullName(original) : GetBaseName(original);
}

}  // namespace derivcheck

#include "typecheck/queries/source_lookup.h"

#include <algorithm>
#include <ranges>

namespace derivcheck {
namespace {

Span GetHeaderSpan(const Decl& decl) {
  return {decl.span.begin, std::max(decl.header_end, decl.name_span.end)};
}

const Decl* FindCallableInDecls(List<const Decl*> decls, Span span) {
  const Decl* stored = nullptr;
  for (const Decl* decl : decls) {
    if (!OverlapsOrAdjoins(decl->span, span)) continue;
    const bool is_callable = IsCallable(*decl)
                                 ? !decl->name.empty()
                                 : decl->Is(DeclKind::kAccessor) && !decl->Has(DeclFlag::kImplicit);
    if (is_callable && OverlapsOrAdjoins(GetHeaderSpan(*decl), span)) {
      if (!decl->Is(DeclKind::kVar) || !decl->members.empty()) return decl;
      stored = decl;
    }
    if (const Decl* inner = FindCallableInDecls(decl->members, span)) return inner;
  }
  return stored;
}

}  // namespace

std::vector<AttachedAttribute> CollectAttributes(const ParsedFile& file) {
  std::vector<AttachedAttribute> found;
  for (const Decl* attached_decl : file.attributed_decls) {
    for (const Attribute& attribute : attached_decl->attributes) {
      if (attribute.arguments != nullptr) found.push_back({attached_decl, &attribute});
    }
  }
  std::ranges::stable_sort(
      found, {}, [](const AttachedAttribute& each) { return each.attribute->span.begin; });
  return found;
}

std::vector<AttachedAttribute> FindAttributesTouching(const ParsedFile& file, Span span) {
  std::vector<AttachedAttribute> found = CollectAttributes(file);
  std::erase_if(found, [&](const AttachedAttribute& each) {
    return !OverlapsOrAdjoins(each.attribute->span, span);
  });
  return found;
}

std::vector<AttachedAttribute> FindAttributesOnLine(const ParsedFile& file, uint32_t line) {
  const Span span = file.source->GetLineSpan(line);
  std::vector<AttachedAttribute> found = FindAttributesTouching(file, span);
  if (!found.empty()) return found;
  found = CollectAttributes(file);
  std::erase_if(found, [&](const AttachedAttribute& each) {
    const Decl& attached_decl = *each.attached_decl;
    return !OverlapsOrAdjoins(GetHeaderSpan(attached_decl), span) &&
           !(attached_decl.Is(DeclKind::kAccessor) &&
             OverlapsOrAdjoins(GetHeaderSpan(*attached_decl.parent), span));
  });
  return found;
}

const Decl* FindCallableTouching(const ParsedFile& file, Span span) {
  return FindCallableInDecls(file.decls, span);
}

InsertionContext FindInsertionContext(const ParsedFile& file, uint32_t offset) {
  const Decl* parent = nullptr;
  for (List<const Decl*> decls = file.decls;; decls = parent->members) {
    const auto next =
        std::ranges::find_if(decls, [&](const Decl* decl) { return offset < decl->span.end; });
    if (next == decls.end()) return {parent, nullptr};
    if (offset <= (*next)->keyword) return {parent, *next};
    parent = *next;
  }
}

}  // namespace derivcheck

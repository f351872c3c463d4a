#include "typecheck/queries/navigate.h"

#include <algorithm>

#include "typecheck/checker_state.h"
#include "typecheck/queries/originals.h"
#include "typecheck/queries/source_lookup.h"

namespace derivcheck {
namespace {

constexpr size_t kMaxRenameFixes = 5;

// The declaration whose parameters an attribute's `wrt:` names.
const Decl* GetParameterOwner(const Decl* attached_decl) {
  return attached_decl->Is(DeclKind::kAccessor) ? attached_decl->parent : attached_decl;
}

Location GetParamLocation(const Decl& owner, const Param& param) {
  if (param.name.empty()) return MakeLocation(owner, param.span);
  return MakeLocation(owner, owner.file->source->GetSpan(param.name));
}

// The declared parameter that `entry` names, or null.
const Param* FindWrtParam(AttachedAttribute attached, const WrtEntry& entry) {
  const List<Param> params = GetParameterOwner(attached.attached_decl)->params;
  // The indices of a transpose are its original's.
  if (entry.kind == WrtEntry::Kind::kSelf ||
      attached.attribute->kind == AttributeKind::kTranspose) {
    return nullptr;
  }
  if (entry.kind == WrtEntry::Kind::kName) {
    const auto found = std::ranges::find(params, entry.name, &Param::name);
    return found == params.end() ? nullptr : &*found;
  }
  const uint32_t index =
      entry.index - (attached.attached_decl->accessor == AccessorKind::kSet ? 1 : 0);
  return index < params.size() ? &params[index] : nullptr;
}

// The declaration or parameter at the cursor.
struct CursorTarget {
  const Decl* decl = nullptr;  // An original, or the owner of `param`.
  const Param* param = nullptr;
  bool is_at_declaration = false;
};

const Decl* FindOriginalDecl(Checker::State& state, AttachedAttribute attached) {
  const Function* original =
      state.attributes.GetCheckedAttribute(*attached.attached_decl, *attached.attribute).original;
  return original == nullptr ? nullptr : original->decl;
}

CursorTarget FindTargetInAttribute(Checker::State& state, AttachedAttribute attached, Span cursor) {
  for (const WrtEntry& entry : attached.attribute->arguments->wrt) {
    if (!OverlapsOrAdjoins(entry.span, cursor)) continue;
    if (const Param* param = FindWrtParam(attached, entry))
      return {GetParameterOwner(attached.attached_decl), param};
    const Decl& owner = *GetParameterOwner(attached.attached_decl);
    if (entry.kind == WrtEntry::Kind::kSelf) return {state.sema.nominals.GetParentNominal(owner)};
    return {};
  }
  return {FindOriginalDecl(state, attached)};
}

CursorTarget FindCursorTarget(Checker::State& state, const ParsedFile& file, uint32_t offset) {
  const Span cursor{offset, offset};
  if (const auto attributes = FindAttributesTouching(file, cursor); !attributes.empty()) {
    return FindTargetInAttribute(state, attributes.front(), cursor);
  }
  const Decl* decl = FindCallableTouching(file, cursor);
  if (decl == nullptr) return {};
  for (const Param& param : decl->params) {
    if (OverlapsOrAdjoins(GetParamLocation(*decl, param).span, cursor)) return {decl, &param, true};
  }
  if (!OverlapsOrAdjoins(decl->name_span, cursor)) return {};
  for (const Attribute& attribute : decl->attributes) {
    if (attribute.kind == AttributeKind::kDerivative ||
        attribute.kind == AttributeKind::kTranspose) {
      return {FindOriginalDecl(state, {decl, &attribute})};
    }
  }
  return {GetParameterOwner(decl), nullptr, true};
}

Location GetDeclarationLocation(Sema& sema, const CursorTarget& target) {
  if (target.decl == nullptr || AsUnknown(target.decl) != nullptr ||
      sema.modules.IsEmbedded(*target.decl)) {
    return {};
  }
  return target.param != nullptr ? GetParamLocation(*target.decl, *target.param)
                                 : GetNameLocation(*target.decl);
}

// The attributes, valid or not, whose `of:` resolves to `original`.
std::vector<AttachedAttribute> FindAttributesOfOriginal(Checker::State& state,
                                                        const Decl& original) {
  std::vector<AttachedAttribute> found;
  for (const ModuleInput& module : state.sema.program.modules) {
    for (const ParsedFile* file : module.files) {
      for (const AttachedAttribute attached : CollectAttributes(*file)) {
        if (attached.attribute->arguments->original.name == original.name &&
            FindOriginalDecl(state, attached) == &original) {
          found.push_back(attached);
        }
      }
    }
  }
  return found;
}

std::vector<Location> FindWrtReferences(const Decl& owner, const Param& param) {
  std::vector<Location> uses;
  for (const AttachedAttribute attached : FindAttributesTouching(*owner.file, owner.span)) {
    for (const WrtEntry& entry : attached.attribute->arguments->wrt) {
      if (FindWrtParam(attached, entry) == &param) uses.push_back(MakeLocation(owner, entry.span));
    }
  }
  return uses;
}

bool HasDerivative(Checker::State& state, const Function& original,
                   const CheckedAttribute& reference) {
  return std::ranges::any_of(
      state.attributes.GetDerivatives(original,
                                      state.sema.modules.GetParentModule(*reference.attached_decl)),
      [&](const CheckedAttribute* other) {
        return other->kind == reference.kind &&
               other->syntax->arguments->wrt.size() == reference.syntax->arguments->wrt.size();
      });
}

}  // namespace

std::vector<Location> FindDefinitions(Checker& checker, const ParsedFile& file, uint32_t offset) {
  Checker::State& state = checker.state();
  const CursorTarget target = FindCursorTarget(state, file, offset);
  std::vector<Location> found;
  if (!target.is_at_declaration) {
    const Location declaration = GetDeclarationLocation(state.sema, target);
    if (declaration.file != nullptr) found.push_back(declaration);
  } else if (target.param == nullptr) {
    for (const AttachedAttribute attached : FindAttributesOfOriginal(state, *target.decl)) {
      found.push_back(GetNameLocation(*attached.attached_decl));
    }
  }
  return found;
}

References FindReferences(Checker& checker, const ParsedFile& file, uint32_t offset) {
  Checker::State& state = checker.state();
  const CursorTarget target = FindCursorTarget(state, file, offset);
  if (target.decl == nullptr || !IsCallable(*target.decl)) return {};
  References references{GetDeclarationLocation(state.sema, target)};
  if (target.param != nullptr) {
    references.uses = FindWrtReferences(*target.decl, *target.param);
    return references;
  }
  for (const auto& [attached_decl, attribute] : FindAttributesOfOriginal(state, *target.decl)) {
    references.uses.push_back(
        MakeLocation(*attached_decl, attribute->arguments->original.name_span));
  }
  return references;
}

std::vector<Fix> MakeRenamedOriginalFixes(Checker& checker, const ParsedFile& file, Span span) {
  Checker::State& state = checker.state();
  std::vector<Fix> fixes;
  for (const auto& [attached_decl, attribute] : FindAttributesTouching(file, span)) {
    const CheckedAttribute& checked =
        state.attributes.GetCheckedAttribute(*attached_decl, *attribute);
    if (!checked.Is(AttributeKind::kDerivative) || checked.expected_original_type == nullptr ||
        checked.original != nullptr) {
      continue;
    }
    const OriginalName& attached = attribute->arguments->original;
    const Location old_name =
        MakeLocation(*attached_decl, {attached.name_span.begin, attached.span.end});
    for (const auto& [function, matches] :
         FindOriginalCandidates(state.sema, file, {attached_decl->parent, attached_decl}, "")) {
      if (!matches || fixes.size() == kMaxRenameFixes) break;
      const std::string name =
          attached.has_labels ? GetFullName(*function) : GetUnambiguousName(state.sema, *function);
      if (name == file.source->GetText(old_name.span) || HasDerivative(state, *function, checked)) {
        continue;
      }
      fixes.push_back({absl::StrCat("Write 'of: ", name, "'"),
                       Applicability::kDisplayOnly,
                       {{old_name, name}}});
    }
  }
  return fixes;
}

}  // namespace derivcheck

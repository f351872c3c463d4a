#include "typecheck/sema/tangent_derivation_order.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "parse/lexer.h"
#include "typecheck/sema/sema.h"

namespace derivcheck {
namespace {

// Whether checking the header of `member` up to `offset` may need the tangent of its type.
bool RequiresParentTangent(const Decl& member, uint32_t offset) {
  const std::vector<Token> header =
      Lex(*member.file->source, {member.span.begin, std::min(offset, member.header_end)});
  bool references_parent = false;
  for (size_t i = 0; i < header.size(); ++i) {
    if (header[i].text != member.parent->name && !header[i].Is(Keyword::kSelfType)) continue;
    references_parent = true;
    if (i + 2 < header.size() && header[i + 1].Is(TokenKind::kPeriod) &&
        header[i + 2].text == kTangentVector)
      return true;
  }
  const auto differentiates_parent = [&](const Attribute& attribute) {
    if (attribute.arguments == nullptr) return false;
    const List<WrtEntry> wrt = attribute.arguments->wrt;
    const bool is_wrt_self =
        !member.Has(Modifier::kStatic) &&
        (wrt.empty() || std::ranges::count(wrt, WrtEntry::Kind::kSelf, &WrtEntry::kind) != 0);
    return is_wrt_self || member.Is(DeclKind::kInit) || references_parent;
  };
  // Attributes are checked once the whole header is resolved.
  return member.header_end <= offset &&
         std::ranges::any_of(member.attributes, differentiates_parent);
}

// Records the first offset of each `.name` in the headers and initial values of `decls`.
void CollectMemberReferences(List<const Decl*> decls,
                             absl::flat_hash_map<Name, uint32_t>& offsets) {
  for (const Decl* decl : decls) {
    for (const Span span : {Span{decl->span.begin, decl->header_end}, decl->initial_value}) {
      if (span.begin >= span.end) continue;
      Lexer lexer(*decl->file->source, span);
      int brace_depth = 0;
      for (Token token = lexer.Next(), previous; !token.Is(TokenKind::kEnd);
           previous = std::exchange(token, lexer.Next())) {
        brace_depth += token.Is(TokenKind::kLeftBrace) - token.Is(TokenKind::kRightBrace);
        if (brace_depth == 0 && previous.Is(TokenKind::kPeriod)) {
          offsets.try_emplace(token.text, token.span.begin);
        }
      }
    }
    if (decl->IsTypeContext()) CollectMemberReferences(decl->members, offsets);
  }
}

}  // namespace

bool TangentDerivationOrder::IsReferencedBeforeDeclaration(const Decl& nominal) {
  const auto [entry, is_new] = member_references_.try_emplace(nominal.file);
  if (is_new) CollectMemberReferences(nominal.file->decls, entry->second);
  const auto found = entry->second.find(nominal.name);
  return found != entry->second.end() && found->second < nominal.span.begin;
}

bool TangentDerivationOrder::IsOuterTangentDerived(const Decl& outer, const Decl& from) {
  const Decl* context = sema_.conformances.FindConformanceContext(
      *sema_.nominals.GetSelfNominal(outer), *sema_.GetDifferentiableProtocol(),
      sema_.modules.GetParentModule(from));
  return context != nullptr && context->file == from.file && context->span.end <= from.span.begin;
}

Tristate TangentDerivationOrder::IsInnerTangentDerived(const Decl& nominal, const Decl& from,
                                                       uint32_t offset) {
  const Decl* context = sema_.conformances.FindConformanceContext(
      nominal, *sema_.GetDifferentiableProtocol(), sema_.modules.GetParentModule(from));
  if (context == nullptr) return Tristate::No();
  const bool is_same_file = context->file == from.file;
  if (is_same_file && context->span.end <= from.span.begin) return Tristate::Yes();
  // All the members of a class are derived before any is checked.
  if (nominal.Is(DeclKind::kClass) && context == &nominal) return Tristate::Yes();
  for (const Decl* member : nominal.members) {
    if (member->span.begin >= offset) break;
    if (RequiresParentTangent(*member, offset)) return Tristate::Yes();
  }
  // Another file, or an earlier reference to the type, may or may not trigger the derivation.
  if (is_same_file && !IsReferencedBeforeDeclaration(nominal)) return Tristate::No();
  return Tristate::NoOrUnknown(sema_.types.MakeUnknown(absl::StrCat(
      "'TangentVector' may refer to the tangent of '", nominal.name,
      "' or of an enclosing type, depending on the compiler's order; write 'Self.TangentVector'")));
}

}  // namespace derivcheck

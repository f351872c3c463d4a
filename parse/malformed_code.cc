#include "parse/malformed_code.h"

#include <algorithm>
#include <string_view>

#include "parse/characters.h"
#include "parse/indentation.h"
#include "parse/keyword.h"
#include "parse/undecided_code.h"

namespace derivcheck {
namespace {

// The text before the body, including any tokens that recovery skipped.
Span GetHeaderSpan(const Decl& decl) {
  if (decl.Is(DeclKind::kVar)) return {decl.span.begin, decl.header_end};
  return {decl.span.begin, decl.body.empty() ? decl.span.end : decl.body.begin};
}

class MalformedLineRecorder {
 public:
  explicit MalformedLineRecorder(ParsedFile& file) : file_(file), text_(file.source->text()) {}

  // Returns the end of the code that is affected by the error at `offset`.
  uint32_t Record(uint32_t offset) {
    const Span line = FindLineSpan(text_, offset);
    const uint32_t last_offset = std::max(offset, line.begin + 1) - 1;
    const Decl* innermost = FindInnermostDecl(file_.decls, last_offset);
    const Decl* scope = innermost;
    while (scope != nullptr && scope->Is(DeclKind::kBlock)) scope = scope->parent;
    const bool is_in_header = scope != nullptr && last_offset <= GetHeaderSpan(*scope).end;
    const bool is_in_value_decl =
        scope != nullptr && !scope->IsTypeContext() && !scope->Is(DeclKind::kOther);
    // Code declares nothing that is visible outside it.
    if (is_in_value_decl && !is_in_header &&
        (scope->Is(DeclKind::kVar) || line.begin > GetHeaderSpan(*scope).end))
      return offset;

    AddMemberOwners(scope, file_);
    Span header = line;
    if (is_in_header) {
      header.begin = std::min(line.begin, FindLineSpan(text_, scope->span.begin).begin);
      header.end = std::max(line.end, GetHeaderSpan(*scope).end);
    }
    if (is_in_value_decl) {
      // The error may be inside the intended name.
      if (!scope->name.empty() && IsDirectlyAfter(scope->name_span.end, offset))
        AddPrefix(UndecidedName::Kind::kDeclaration, scope->name);
      MarkDecl(*scope);
      return offset;
    }

    Span region{header.begin, FindIndentedBlockEnd(text_, header)};
    if (is_in_header && scope->IsTypeContext()) region.end = std::max(region.end, scope->span.end);
    const bool may_be_extension =
        scope == nullptr ? region.end > header.end
                         : is_in_header && scope->parent == nullptr && !scope->IsNominal();
    if (may_be_extension) {
      // The name of the extended type, or of a protocol, may not be typed yet.
      AddPrefix(UndecidedName::Kind::kMemberOwner, {});
      AddPrefix(UndecidedName::Kind::kConformance, {});
    }
    AddHeaderWords(header, offset);
    ScanHiddenDeclarations({header.end, region.end}, file_);
    MarkDecls(file_.decls, line, region);
    if (scope != nullptr && scope->Is(DeclKind::kOther) && scope->body.empty())
      MarkNextSibling(*scope);
    return region.end;
  }

 private:
  // Whether at most one mistyped character lies between `word_end` and `offset`.
  static bool IsDirectlyAfter(uint32_t word_end, uint32_t offset) {
    return word_end <= offset && offset <= word_end + 1;
  }

  void AddPrefix(UndecidedName::Kind kind, Name prefix) {
    file_.undecided_names.push_back({.kind = kind, .name = prefix, .is_prefix = true});
  }

  // Even the keyword may be mistyped, so any word may be a declared or an extended name.
  void AddHeaderWords(Span header, uint32_t error_offset) {
    for (uint32_t begin = header.begin; begin < header.end; ++begin) {
      uint32_t end = begin;
      while (end < header.end && IsWordByte(text_[end])) ++end;
      const Name word = text_.substr(begin, end - begin);
      begin = end;
      if (word.empty() || IsReserved(FindKeyword(word))) continue;
      using enum UndecidedName::Kind;
      for (const UndecidedName::Kind kind :
           {kDeclaration, kMemberOwner, kConformance, kDerivative}) {
        file_.undecided_names.push_back(
            {.kind = kind, .name = word, .is_prefix = IsDirectlyAfter(end, error_offset)});
      }
    }
  }

  // Marks each of `decls` and their members whose header touches `line` or starts in `region`.
  void MarkDecls(List<const Decl*> decls, Span line, Span region) {
    const uint32_t begin = std::min(line.begin, region.begin);
    for (auto decl = std::ranges::lower_bound(decls, begin, {},
                                              [](const Decl* each) { return each->span.end; });
         decl != decls.end() && (*decl)->span.begin < std::max(line.end, region.end); ++decl) {
      if (GetHeaderSpan(**decl).end >= begin) MarkDecl(**decl);
      MarkDecls((*decl)->members, line, region);
    }
  }

  // `decl` may be the remains of that declaration's attributes and modifiers.
  void MarkNextSibling(const Decl& decl) {
    const List<const Decl*> siblings = decl.parent != nullptr ? decl.parent->members : file_.decls;
    const auto next = std::ranges::lower_bound(siblings, decl.span.end, {},
                                               [](const Decl* each) { return each->span.begin; });
    if (next != siblings.end()) MarkDecl(**next);
  }

  void MarkDecl(const Decl& decl) {
    // The tree is still under construction.
    const_cast<Decl&>(decl).flags.Add(DeclFlag::kHasParseError);
    if (!decl.name.empty())
      file_.undecided_names.push_back({UndecidedName::Kind::kDeclaration, decl.name});
  }

  ParsedFile& file_;
  std::string_view text_;
};

}  // namespace

void RecordMalformedLines(std::vector<uint32_t> error_offsets, ParsedFile& file) {
  std::ranges::sort(error_offsets);
  MalformedLineRecorder recorder(file);
  uint32_t handled_end = 0;
  for (const uint32_t offset : error_offsets) {
    if (offset < handled_end) continue;
    // One error for each line, so that a long line is not searched again and again.
    handled_end = std::max(recorder.Record(offset), FindLineSpan(file.source->text(), offset).end);
  }
}

void RecordUnclosedText(Span token, ParsedFile& file) {
  const std::string_view text = file.source->text();
  AddMemberOwners(FindInnermostDecl(file.decls, token.begin), file);
  if (text[token.begin] == '/') return ScanHiddenDeclarations({token.begin + 2, token.end}, file);
  // Any earlier delimiter may be the unpaired one, which would exchange code and text after it.
  constexpr std::string_view kDelimiter = R"(""")";
  for (size_t delimiter = text.find(kDelimiter); delimiter != std::string_view::npos;) {
    const auto begin = static_cast<uint32_t>(delimiter + kDelimiter.size());
    delimiter = text.find(kDelimiter, begin);
    ScanHiddenDeclarations({begin, static_cast<uint32_t>(std::min(delimiter, text.size()))}, file);
  }
}

}  // namespace derivcheck

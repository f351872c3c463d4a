#include "typecheck/autodiff/edits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "parse/lexer.h"
#include "typecheck/sema/access.h"

namespace derivcheck {
namespace {

constexpr std::string_view kHorizontalWhitespace = " \t";

uint32_t FindLineStart(const SourceFile& source, uint32_t offset) {
  const size_t line_end = source.text().substr(0, offset).find_last_of("\r\n");
  return line_end == std::string_view::npos ? source.start() : static_cast<uint32_t>(line_end + 1);
}

// A modifier or an attribute, without any arguments.
struct ModifierToken {
  std::string_view text;
  Span span;
  bool is_attribute = false;
  bool has_arguments = false;
};

std::vector<ModifierToken> LexModifiers(const Decl& decl) {
  std::vector<ModifierToken> modifiers;
  int depth = 0;
  Token previous;
  for (const Token& token : Lex(*decl.file->source, {decl.span.begin, decl.keyword})) {
    if (token.Is(TokenKind::kLeftParen) && depth++ == 0 && !modifiers.empty())
      modifiers.back().has_arguments = true;
    if (token.Is(TokenKind::kRightParen)) --depth;
    if (depth == 0 && token.Is(TokenKind::kIdentifier)) {
      const bool is_attribute = previous.Is(TokenKind::kAt);
      modifiers.push_back({token.text,
                           {is_attribute ? previous.span.begin : token.span.begin, token.span.end},
                           is_attribute});
    }
    previous = token;
  }
  return modifiers;
}

// The offset after a shebang and after any leading comments, such as a license, that an empty line
// separates from the code.
uint32_t FindFileHeaderEnd(const SourceFile& source, uint32_t first_token) {
  const bool has_shebang = source.text().substr(source.start()).starts_with("#!");
  uint32_t end = has_shebang ? source.GetLineSpan(2).begin : source.start();
  const uint32_t first_line_of_code = source.GetPosition(first_token).line;
  int open_comments = 0;
  for (uint32_t line = 1; line < first_line_of_code; ++line) {
    const std::string_view text =
        absl::StripAsciiWhitespace(source.GetText(source.GetLineSpan(line)));
    if (text.empty() && open_comments == 0) end = source.GetLineSpan(line + 1).begin;
    for (size_t i = 0; i < text.size(); ++i) {
      const std::string_view pair = text.substr(i, 2);
      if (pair == "//" && open_comments == 0) break;
      if (pair != "/*" && pair != "*/") continue;
      open_comments += pair == "/*" ? 1 : -1;
      ++i;
    }
  }
  return end;
}

// A line break and the indentation of `decl` if it starts its line, or else `inline_separator`.
std::string GetSeparator(const Decl& decl, std::string_view inline_separator) {
  const std::string_view indentation = GetIndentation(decl);
  const bool starts_line =
      FindLineStart(*decl.file->source, decl.span.begin) + indentation.size() == decl.span.begin;
  return starts_line ? absl::StrCat("\n", indentation) : std::string(inline_separator);
}

}  // namespace

bool HasExplicitModifier(const Decl& decl, std::string_view modifier) {
  return std::ranges::count(LexModifiers(decl), modifier, &ModifierToken::text) > 0;
}

std::string_view GetIndentation(const Decl& decl) {
  const SourceFile& source = *decl.file->source;
  const std::string_view line =
      source.GetText({FindLineStart(source, decl.span.begin), decl.span.begin});
  return line.substr(0, line.find_first_not_of(kHorizontalWhitespace));
}

Edit InsertAt(const Decl& decl, uint32_t offset, std::string_view text) {
  return {MakeLocation(decl, {offset, offset}), std::string(text)};
}

Edit Remove(const Decl& decl, Span span) {
  const std::string_view text = decl.file->source->text();
  span.end = static_cast<uint32_t>(
      std::min(text.find_first_not_of(kHorizontalWhitespace, span.end), text.size()));
  return {MakeLocation(decl, span), ""};
}

Edit Overwrite(const Decl& decl, Span target, Span source) {
  return {MakeLocation(decl, target), std::string(decl.file->source->GetText(source))};
}

Edit AddAttribute(const Decl& decl, std::string_view attribute) {
  return InsertAt(decl, decl.span.begin, absl::StrCat(attribute, GetSeparator(decl, " ")));
}

Edit AddMemberAfter(const Decl& sibling, std::string_view member) {
  return InsertAt(sibling, sibling.span.end, absl::StrCat(GetSeparator(sibling, "; "), member));
}

Edit AddModifier(const Decl& decl, std::string_view modifier) {
  return InsertAt(decl, decl.keyword, absl::StrCat(modifier, " "));
}

std::vector<Edit> RemoveModifiers(const Decl& decl,
                                  std::initializer_list<std::string_view> modifiers) {
  std::vector<Edit> edits;
  for (const ModifierToken& modifier : LexModifiers(decl)) {
    if (std::ranges::find(modifiers, modifier.text) != modifiers.end())
      edits.push_back(Remove(decl, modifier.span));
  }
  return edits;
}

Edit SetAccess(const Decl& decl, Access access) {
  uint32_t first_modifier = decl.keyword;
  for (const ModifierToken& modifier : LexModifiers(decl)) {
    if (modifier.is_attribute) {
      first_modifier = decl.keyword;
    } else if (modifier.text == GetAccessKeyword(decl.access) && !modifier.has_arguments) {
      return {MakeLocation(decl, modifier.span), std::string(GetAccessKeyword(access))};
    } else {
      first_modifier = std::min(first_modifier, modifier.span.begin);
    }
  }
  return InsertAt(decl, first_modifier, absl::StrCat(GetAccessKeyword(access), " "));
}

Edit AddFirstMember(const Decl& context, std::string_view member) {
  const SourceFile& source = *context.file->source;
  const uint32_t inside = context.body.begin + 1;
  const bool has_lines =
      !context.members.empty() && FindLineStart(source, context.members[0]->span.begin) > inside;
  if (!has_lines)
    return InsertAt(context, inside,
                    absl::StrCat(" ", member, context.members.empty() ? " " : ";"));
  return InsertAt(context, inside, absl::StrCat("\n", GetIndentation(*context.members[0]), member));
}

Edit AddFirstParameter(const Decl& decl, std::string_view parameter) {
  if (!decl.params.empty())
    return InsertAt(decl, decl.params[0].span.begin, absl::StrCat(parameter, ", "));
  const uint32_t begin =
      std::max(decl.name_span.end, decl.generics == nullptr ? 0 : decl.generics->params_span.end);
  return InsertAt(decl, Lexer(*decl.file->source, {begin, decl.header_end}).Next().span.end,
                  parameter);
}

Edit SetThrows(const Decl& decl, std::string_view effect) {
  const uint32_t begin = decl.params.empty() ? decl.name_span.end : decl.params.back().span.end;
  // The span covers an existing `throws` clause with its leading whitespace. Without one, it is the
  // empty span after the token that precedes the arrow.
  Span span{begin, begin};
  bool has_effect = false;
  for (const Token& token : Lex(*decl.file->source, {begin, decl.type->span.begin})) {
    if (token.Is(TokenKind::kArrow)) break;
    has_effect |= token.Is(Keyword::kThrows) || token.Is(Keyword::kRethrows);
    span.end = token.span.end;
    if (!has_effect) span.begin = span.end;
  }
  return {MakeLocation(decl, span), effect.empty() ? "" : absl::StrCat(" ", effect)};
}

Edit AddRequirements(const Decl& decl, std::string_view requirements) {
  const bool has_clause = decl.generics != nullptr && !decl.generics->requirements.empty();
  if (!has_clause) return InsertAt(decl, decl.header_end, absl::StrCat(" where ", requirements));
  return InsertAt(decl, decl.generics->requirements.back().constraint->span.end,
                  absl::StrCat(", ", requirements));
}

Edit AddDifferentiationImport(const ParsedFile& file) {
  const SourceFile& source = *file.source;
  const std::string_view text = source.text();
  const Token first = Lexer(source, {source.start(), static_cast<uint32_t>(text.size())}).Next();
  uint32_t offset = FindLineStart(source, first.span.begin);
  const bool is_before_imports =
      !file.imports.empty() &&
      (file.decls.empty() || file.imports[0].span.begin < file.decls[0]->span.begin);
  if (!is_before_imports || offset != first.span.begin)
    offset = FindFileHeaderEnd(source, first.span.begin);
  return {{&source, {offset, offset}},
          is_before_imports ? "import _Differentiation\n" : "import _Differentiation\n\n"};
}

}  // namespace derivcheck

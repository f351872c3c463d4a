#include "gradcheck/source_rewriting.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "parse/lexer.h"
#include "typecheck/sema/storage.h"

namespace derivcheck::gradcheck {
namespace {

std::optional<Span> FindMainAttribute(const ParsedFile& file) {
  for (const Decl* decl : file.decls) {
    if (!decl->IsTypeContext()) continue;
    const std::vector<Token> tokens = Lex(*file.source, {decl->span.begin, decl->keyword});
    for (size_t index = 1; index < tokens.size(); ++index) {
      if (tokens[index - 1].Is(TokenKind::kAt) && tokens[index].text == "main")
        return Span{tokens[index - 1].span.begin, tokens[index].span.end};
    }
  }
  return std::nullopt;
}

void ReplaceWithSpaces(std::string& text, Span span) {
  std::replace_if(
      text.begin() + span.begin, text.begin() + span.end,
      [](char c) { return c != '\n' && c != '\r'; }, ' ');
}

void CollectPrivateModifiers(List<const Decl*> decls, std::vector<uint32_t>& offsets) {
  for (const Decl* decl : decls) {
    if (decl->IsTypeContext()) CollectPrivateModifiers(decl->members, offsets);
    if (decl->access != Access::kPrivate && decl->setter_access != Access::kPrivate) continue;
    for (const Token& token : Lex(*decl->file->source, {decl->span.begin, decl->keyword})) {
      if (token.Is(TokenKind::kIdentifier) && token.text == "private")
        offsets.push_back(token.span.begin);
    }
  }
}

// Splits at every character that cannot be in an identifier, so that string interpolations count.
void CollectWords(std::string_view text, absl::flat_hash_set<std::string_view>& words) {
  const auto is_separator = [](char c) {
    return absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != '_';
  };
  for (auto begin = text.begin(); begin != text.end();) {
    const auto end = std::find_if(begin, text.end(), is_separator);
    words.emplace(begin, end);
    begin = std::find_if_not(end, text.end(), is_separator);
  }
}

// The words of a declaration, except the names of its parameters.
void CollectFreeWords(const Decl& decl, absl::flat_hash_set<std::string_view>& words) {
  if (decl.IsTypeContext()) {
    for (const Decl* member : decl.members) CollectFreeWords(*member, words);
    return;
  }
  absl::flat_hash_set<std::string_view> own;
  CollectWords(decl.file->source->GetText(decl.span), own);
  for (const Param& param : decl.params) own.erase(param.name);
  words.merge(own);
}

// The spans of `file` to keep when its top-level statements are removed.
std::vector<Span> FindDeclarationSpans(const ParsedFile& file,
                                       std::span<const ParsedFile* const> module_files,
                                       bool is_script) {
  std::vector<Span> spans;
  spans.reserve(file.imports.size());
  for (const Import& import : file.imports) spans.push_back(import.span);
  absl::flat_hash_set<std::string_view> used_words;
  const auto is_eager_variable = [&](const Decl& decl) {
    return is_script && decl.file == &file && decl.Is(DeclKind::kVar) && HasStorage(decl);
  };
  for (const ParsedFile* other : module_files) {
    for (const Decl* decl : other->decls) {
      if (decl->Is(DeclKind::kBlock) || (decl->Is(DeclKind::kVar) && decl->name.empty()) ||
          is_eager_variable(*decl))
        continue;
      CollectFreeWords(*decl, used_words);
      if (other == &file) spans.push_back(decl->span);
    }
  }
  // An initial value can use only earlier variables.
  for (const Decl* decl : std::views::reverse(file.decls)) {
    if (!is_eager_variable(*decl) || decl->name.empty() || !used_words.contains(decl->name))
      continue;
    CollectFreeWords(*decl, used_words);
    spans.push_back(decl->span);
  }
  return spans;
}

}  // namespace

bool IsMainFile(const ParsedFile& file) {
  return absl::EndsWith("/" + file.source->path(), "/main.swift");
}

bool HasMainType(const ParsedFile& file) { return FindMainAttribute(file).has_value(); }

std::string RewriteSource(const ParsedFile& file, std::span<const ParsedFile* const> module_files,
                          const RewriteOptions& options) {
  const std::string_view original = file.source->text();
  std::string text(original);
  // After a parse error the declarations are incomplete, and the compiler must see that error.
  if ((options.is_script || file.has_top_level_code) && !file.has_parse_error) {
    ReplaceWithSpaces(text, {0, static_cast<uint32_t>(text.size())});
    for (const Span span : FindDeclarationSpans(file, module_files, options.is_script)) {
      std::ranges::copy(file.source->GetText(span), text.begin() + span.begin);
      if (const size_t next = original.find_first_not_of(" \t", span.end);
          next != std::string_view::npos && original[next] == ';')
        text[next] = ';';
    }
  }
  if (const std::optional<Span> attribute = FindMainAttribute(file))
    ReplaceWithSpaces(text, *attribute);
  if (!options.widens_private_access) return text;

  std::vector<uint32_t> offsets;
  CollectPrivateModifiers(file.decls, offsets);
  std::ranges::sort(offsets);
  std::string widened;
  uint32_t copied = 0;
  for (const uint32_t offset : offsets) {
    // The bindings of one declaration share its modifiers, and the declaration may be removed.
    if ((offset == copied && !widened.empty()) || text[offset] == ' ') continue;
    widened.append(text, copied, offset - copied).append("file");
    copied = offset;
  }
  return widened.append(text, copied);
}

}  // namespace derivcheck::gradcheck

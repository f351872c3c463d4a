#include "typecheck/queries/completion_site.h"

#include <algorithm>
#include <span>

#include "parse/lexer.h"

namespace derivcheck {
namespace {

using Kind = CompletionSite::Kind;

// An upper bound on the tokens of the attribute or linear map type at the cursor.
constexpr size_t kMaxLookbackTokens = 256;

int GetParenDepthChange(const Token& token) {
  return token.Is(TokenKind::kLeftParen) ? 1 : (token.Is(TokenKind::kRightParen) ? -1 : 0);
}

bool EndsHeader(const Token& token) {
  return token.Is(TokenKind::kEnd) || token.Is(TokenKind::kLeftBrace) ||
         token.Is(TokenKind::kRightBrace) || token.Is(Keyword::kWhere) ||
         (token.starts_line && (token.Is(TokenKind::kAt) || IsIntroducer(token.keyword) ||
                                IsReservedModifier(token.keyword)));
}

// The last tokens that begin before `offset`.
std::vector<Token> LexTokensBefore(const SourceFile& source, uint32_t offset) {
  std::vector<Token> tokens;
  Lexer lexer(source, {source.start(), std::max(offset, source.start())});
  for (Token token = lexer.Next(); !token.Is(TokenKind::kEnd); token = lexer.Next()) {
    if (token.Is(TokenKind::kLeftBrace) || token.Is(TokenKind::kRightBrace)) tokens.clear();
    if (tokens.size() == 2 * kMaxLookbackTokens)
      tokens.erase(tokens.begin(), tokens.end() - kMaxLookbackTokens);
    tokens.push_back(token);
  }
  return tokens;
}

// `tokens` run from the `@` of an attribute to the cursor.
CompletionSite FindAttributeSite(std::span<const Token> tokens, uint32_t offset) {
  if (tokens.size() < 3 || !tokens[2].Is(TokenKind::kLeftParen)) return {};
  const Name name = tokens[1].text;
  if (name != "derivative" && name != "differentiable" && name != "transpose") return {};
  CompletionSite site{.replaced = {offset, offset},
                      .attribute = tokens[0].span.begin,
                      .is_in_transpose = name == "transpose"};
  const Token& last = tokens.back();
  if (last.span.end >= offset &&
      (last.Is(TokenKind::kIdentifier) || last.Is(TokenKind::kOperator))) {
    site.replaced = last.span;
    tokens = tokens.first(tokens.size() - 1);
  }
  int depth = 0;
  for (size_t i = 2; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    depth += GetParenDepthChange(token);
    if (depth == 0 || token.Is(Keyword::kWhere)) return {};
    if (depth == 1 && token.Is(TokenKind::kComma)) {
      site.kind = Kind::kNone;
    } else if (depth == 1 && token.Is(TokenKind::kColon)) {
      if (tokens[i - 1].text == "of") site.kind = Kind::kOriginal;
      if (tokens[i - 1].text == "wrt") site.kind = Kind::kWrt;
    } else if (site.kind == Kind::kWrt) {
      site.listed.push_back(token.text);
    }
  }
  const Token& before = tokens.back();
  const bool expects_name = before.Is(TokenKind::kColon) ? depth == 1
                            : site.kind == Kind::kWrt
                                ? before.Is(TokenKind::kComma) || before.Is(TokenKind::kLeftParen)
                                : before.Is(TokenKind::kPeriod);
  return expects_name ? site : CompletionSite();
}

// `colon` follows the label of a linear map.
CompletionSite FindLinearMapSite(const SourceFile& source, Kind kind, const Token& colon,
                                 uint32_t offset) {
  CompletionSite site{.kind = kind, .type = {colon.span.end, colon.span.end}};
  Lexer lexer(source, {colon.span.end, static_cast<uint32_t>(source.text().size())});
  uint32_t first = offset;
  int depth = 0;
  for (Token token = lexer.Next(); !EndsHeader(token); token = lexer.Next()) {
    depth += GetParenDepthChange(token);
    if (depth < 0) {
      if (token.span.begin < offset) return {};
      site.is_pair_closed = true;
      break;
    }
    first = std::min(first, token.span.begin);
    site.type.end = token.span.end;
  }
  site.replaced = {first, std::max(offset, site.type.end)};
  const bool is_one_line = source.GetText(site.replaced).find_first_of("\r\n") == Name::npos;
  return is_one_line ? site : CompletionSite();
}

}  // namespace

CompletionSite FindCompletionSite(const SourceFile& source, uint32_t offset) {
  const std::vector<Token> tokens = LexTokensBefore(source, offset);
  for (size_t i = tokens.size(); i-- > 0;) {
    const Token& token = tokens[i];
    if (token.Is(TokenKind::kAt)) return FindAttributeSite(std::span(tokens).subspan(i), offset);
    if (token.Is(Keyword::kWhere)) break;
    if (i < 2 || !token.Is(TokenKind::kColon) || !tokens[i - 2].Is(TokenKind::kComma)) continue;
    const Name label = tokens[i - 1].text;
    if (label == "pullback") return FindLinearMapSite(source, Kind::kPullback, token, offset);
    if (label == "differential")
      return FindLinearMapSite(source, Kind::kDifferential, token, offset);
  }
  return {};
}

}  // namespace derivcheck

#ifndef DERIVCHECK_TYPECHECK_INFER_WORD_SEARCH_H_
#define DERIVCHECK_TYPECHECK_INFER_WORD_SEARCH_H_

#include <string_view>

#include "absl/strings/match.h"
#include "base/name.h"
#include "parse/byte_search.h"
#include "parse/lexer.h"

namespace derivcheck {

// Whether `matches` holds for a word of `text`, which lies within a SourceFile.
template <typename Predicate>
bool HasWord(std::string_view text, const Predicate& matches) {
  const char* const end = text.data() + text.size();
  const auto is_word_byte = [](auto byte) { return IsAsciiWordByte(byte(0)) | (byte(0) < 0); };
  for (const char* at = text.data(); at < end; ++at) {
    const char* const begin =
        FindFirst(at, [&](auto byte) { return is_word_byte(byte) | (byte(0) == 0); });
    if (begin >= end) break;
    at = FindFirst(begin, [&](auto byte) { return is_word_byte(byte) == 0; });
    if (at != begin && matches(Name(begin, at - begin))) return true;
  }
  return false;
}

// As HasWord(), outside comments and literal text. Few spans have a match, so only those are lexed.
template <typename Predicate>
bool HasWordInCode(const SourceFile& source, Span span, const Predicate& matches) {
  if (span.end <= span.begin || !HasWord(source.GetText(span), matches)) return false;
  if (!absl::StrContains(source.GetText(span), '/') &&
      !absl::StrContains(source.GetText(span), '"'))
    return true;
  Lexer lexer(source, span);
  for (Token token = lexer.Next(); !token.Is(TokenKind::kEnd); token = lexer.Next()) {
    const bool has_code = token.Is(TokenKind::kString)
                              ? absl::StrContains(source.GetText(token.span), '\\')
                              : token.Is(TokenKind::kIdentifier);
    if (has_code && HasWord(source.GetText(token.span), matches)) return true;
  }
  return false;
}

}  // namespace derivcheck

#endif  // DERIVCHECK_TYPECHECK_INFER_WORD_SEARCH_H_

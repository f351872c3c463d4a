#include "parse/reparse.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "absl/strings/ascii.h"
#include "base/limits.h"
#include "parse/body_skipper.h"
#include "parse/encoding.h"
#include "parse/parser.h"

namespace derivcheck {
namespace {

size_t CountCommonPrefixBytes(std::string_view a, std::string_view b) {
  // memcmp is vectorized and std::mismatch is not.
  constexpr size_t kChunkBytes = 256;
  const size_t size = std::min(a.size(), b.size());
  size_t count = 0;
  while (count + kChunkBytes <= size && std::memcmp(&a[count], &b[count], kChunkBytes) == 0)
    count += kChunkBytes;
  while (count < size && a[count] == b[count]) ++count;
  return count;
}

// Whether `decl` is a function or accessor that is not inside any other code.
bool IsOutermostFunction(const Decl& decl) {
  const bool is_accessor = decl.Is(DeclKind::kAccessor);
  if (!is_accessor && !decl.Is(DeclKind::kFunc) && !decl.Is(DeclKind::kInit) &&
      !decl.Is(DeclKind::kDeinit))
    return false;
  const Decl* scope = is_accessor ? decl.parent->parent : decl.parent;
  while (scope != nullptr && scope->IsTypeContext()) scope = scope->parent;
  return scope == nullptr;
}

// Whether the parser skips `body`, and its contents cannot affect a fix of the code around it.
// Fixes copy the indentation of a line, which a multiline body determines for the code after it.
bool IsSelfContained(std::string_view text, Span body) {
  const SkipResult skipped = SkipCodeBlock(text, body.begin);
  if (!skipped.is_closed || skipped.end != body.end) return false;
  const size_t line_end = std::min(text.find_first_of("\r\n", body.begin), text.size());
  if (line_end >= body.end) return true;
  const std::string_view rest = absl::StripAsciiWhitespace(
      text.substr(body.end, text.find_first_of("\r\n", body.end) - body.end));
  return rest.empty() || rest.starts_with("//");
}

// Error recovery reads the indentation of bodies, and encoding errors are located in them.
bool HasMalformedText(const ParsedFile& file) {
  return file.has_parse_error ||
         std::ranges::count(file.diagnostics, Code::kSyntaxNotUnderstood, &Diagnostic::code) > 0;
}

Span GetEditedSpan(Span body, const SourceFile& original, const SourceFile& edited) {
  return {body.begin,
          static_cast<uint32_t>(body.end + edited.text().size() - original.text().size())};
}

}  // namespace

const Decl* FindEditedBody(const ParsedFile& file, const SourceFile& edited) {
  const std::string_view before = file.source->text();
  const std::string_view after = edited.text();
  if (HasMalformedText(file) || after.size() > kMaxFileBytes) return nullptr;
  const auto offset = static_cast<uint32_t>(CountCommonPrefixBytes(before, after));
  const Decl* owner = FindInnermostDecl(file.decls, offset);
  if (owner == nullptr || !IsOutermostFunction(*owner) || !owner->members.empty() ||
      offset <= owner->body.begin || offset >= owner->body.end)
    return nullptr;
  const std::string_view suffix = before.substr(owner->body.end - 1);
  const bool is_in_body = after.size() > owner->body.begin + suffix.size() &&
                          after.ends_with(suffix) && IsSelfContained(before, owner->body) &&
                          IsSelfContained(after, GetEditedSpan(owner->body, *file.source, edited));
  return is_in_body ? owner : nullptr;
}

bool ReparseInPlace(ParsedFile& file, const SourceFile& edited, const Decl& owner) {
  if (DiagnoseWideEncoding(edited) || DiagnoseInvalidUtf8(edited)) return false;
  const auto get_shape = [&] {
    return std::tuple(file.arena.position(), file.decls.data(), file.diagnostics.size());
  };
  const auto old_shape = get_shape();
  const Span body = GetEditedSpan(owner.body, *file.source, edited);
  const bool was_implicit = owner.Has(DeclFlag::kImplicit);
  const Decl* const old_address = &owner;

  file.Rewind();
  file.source = &edited;
  Parser parser(file, {0, static_cast<uint32_t>(edited.text().size())}, file.conditions,
                file.arena);
  parser.ParseFile();
  // The parser looks into the braces of a property, to tell accessors from statements.
  const Decl* reparsed = FindInnermostDecl(file.decls, body.end - 1);
  return !parser.found_unpaired_brace() && !HasMalformedText(file) && get_shape() == old_shape &&
         reparsed == old_address && reparsed->body == body && reparsed->members.empty() &&
         reparsed->Has(DeclFlag::kImplicit) == was_implicit;
}

}  // namespace derivcheck

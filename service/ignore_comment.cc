#include "service/ignore_comment.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/edit_distance.h"
#include "parse/scan.h"

namespace derivcheck {
namespace {

constexpr std::string_view kDirective = "derivcheck:ignore";

bool IsCommentLine(const SourceFile& file, uint32_t line) {
  return absl::StripLeadingAsciiWhitespace(file.GetText(file.GetLineSpan(line))).starts_with("//");
}

// Returns the start of the declaration whose header contains `offset`, or `offset` if none does.
uint32_t FindHeaderStart(List<const Decl*> decls, uint32_t offset) {
  uint32_t start = offset;
  while (const Decl* decl = FindLastDeclStartingAtOrBefore(decls, offset)) {
    if (!decl->span.Contains(offset)) break;
    if (offset < decl->header_end) start = decl->span.begin;
    decls = decl->members;
  }
  return start;
}

}  // namespace

bool MayHaveIgnoreComments(std::string_view text) {
  return memmem(text.data(), text.size(), kDirective.data(), kDirective.size()) != nullptr;
}

IgnoreComments::IgnoreComments(const SourceFile& file, List<const Decl*> top_level_decls,
                               std::vector<Diagnostic>& diagnostics)
    : file_(file), top_level_decls_(top_level_decls) {
  const std::string_view text = file.text();
  int conditional_depth = 0;
  for (size_t offset = 0;
       (offset = text.find_first_of("\"#/`", offset)) != std::string_view::npos;) {
    if (text.substr(offset).starts_with("#if")) ++conditional_depth;
    if (text.substr(offset).starts_with("#endif")) --conditional_depth;
    const std::string_view token(&text[offset], ScanCommentOrLiteral(text, &text[offset]).end);
    offset += token.size();
    if (!token.starts_with("//")) continue;
    for (std::string_view comment : absl::StrSplit(token, "//")) {
      comment = absl::StripLeadingAsciiWhitespace(comment);
      if (absl::ConsumePrefix(&comment, kDirective))
        ParseArguments(comment, conditional_depth > 0, diagnostics);
    }
  }
}

Location IgnoreComments::GetLocation(std::string_view text) const {
  const auto begin = static_cast<uint32_t>(text.data() - file_.text().data());
  return {&file_, {begin, begin + static_cast<uint32_t>(text.size())}};
}

// The codes may be followed by an explanation. An unknown word is taken for a code if it comes
// first, or if it directly follows a code and is hyphenated after a comma or resembles a code.
void IgnoreComments::ParseArguments(std::string_view arguments, bool is_conditional,
                                    std::vector<Diagnostic>& diagnostics) {
  constexpr size_t kMaxTypoEdits = 2;
  constexpr size_t kMaxCodeLength = 64;
  const auto diagnose = [&](std::string_view text, const std::string& reason) {
    diagnostics.push_back(Diagnose<Code::kInvalidIgnoreComment>(GetLocation(text), reason));
  };
  std::string_view previous_word;
  bool is_in_explanation = false;
  for (const std::string_view word :
       absl::StrSplit(arguments, absl::ByAnyChar(" \t\r,:"), absl::SkipEmpty())) {
    const std::string_view previous = std::exchange(previous_word, word);
    if (const std::optional<Code> code = FindCode(word)) {
      if (Describe(*code).severity == Severity::kError && !IsGradcheckCode(*code)) {
        if (!is_in_explanation)
          diagnose(word, absl::StrCat("'", word, "' is an error, which cannot be ignored"));
        continue;
      }
      // Diagnostics that are aggregated by module move when another set of files is checked.
      const bool is_aggregated = code == Code::kMissingModule || code == Code::kUnverifiedBody;
      const Span span = GetLocation(word).span;
      entries_.emplace(std::pair(*code, file_.GetPosition(span.begin).line),
                       Entry{span, is_conditional || is_aggregated || IsGradcheckCode(*code) ||
                                       is_in_explanation});
      continue;
    }
    if (is_in_explanation) continue;
    const std::string_view closest = FindClosestCode(word.substr(0, kMaxCodeLength));
    is_in_explanation = !previous.empty() && !IsWithinEditDistance(word, closest, kMaxTypoEdits) &&
                        !(previous.data()[previous.size()] == ',' && absl::StrContains(word, '-'));
    if (is_in_explanation) continue;
    diagnose(word,
             absl::StrCat("'", word, "' is not a diagnostic code; the closest is '", closest, "'"));
    diagnostics.back().fixes.push_back({absl::StrCat("Write '", closest, "'"),
                                        Applicability::kDisplayOnly,
                                        {{GetLocation(word), std::string(closest)}}});
  }
  if (previous_word.empty()) {
    diagnose({arguments.data() - kDirective.size(), kDirective.size()},
             "it names no diagnostic code");
  }
}

bool IgnoreComments::Suppress(const Diagnostic& diagnostic) {
  const uint32_t offset = diagnostic.location.span.begin;
  uint32_t first_line = file_.GetPosition(FindHeaderStart(top_level_decls_, offset)).line;
  while (first_line > 1 && IsCommentLine(file_, first_line - 1)) --first_line;
  const auto begin = entries_.lower_bound({diagnostic.code, first_line});
  const auto end = entries_.upper_bound({diagnostic.code, file_.GetPosition(offset).line});
  for (auto entry = begin; entry != end; ++entry) entry->second.is_used = true;
  return begin != end;
}

void IgnoreComments::DiagnoseUnused(std::vector<Diagnostic>& diagnostics) const {
  for (const auto& [key, entry] : entries_) {
    if (entry.is_used) continue;
    diagnostics.push_back(
        Diagnose<Code::kUnusedIgnoreComment>({&file_, entry.span}, Describe(key.first).code));
  }
}

}  // namespace derivcheck

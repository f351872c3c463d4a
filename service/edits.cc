#include "service/edits.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "parse/characters.h"
#include "parse/scan.h"

namespace derivcheck {
namespace {

// Returns an empty string for a last line without a terminator.
std::string_view GetLineTerminator(const SourceFile& file, uint32_t line) {
  return file.GetText({file.GetLineSpan(line).end, file.GetLineSpan(line + 1).begin});
}

// A file may mix line endings, so use that of the edited line.
std::string_view GetLineTerminatorAt(const SourceFile& file, uint32_t offset) {
  const uint32_t line = file.GetPosition(offset).line;
  if (line < file.GetLineCount()) return GetLineTerminator(file, line);
  return line > 1 ? GetLineTerminator(file, line - 1) : "\n";
}

Span WidenDeletion(const SourceFile& file, Span span) {
  const std::string_view text = file.text();
  if (IsLineEnd(text[span.end - 1])) return span;
  Span widened = span;
  while (widened.begin > file.start() && IsBlank(text[widened.begin - 1])) --widened.begin;
  while (widened.end < text.size() && IsBlank(text[widened.end])) ++widened.end;
  const bool starts_line = widened.begin == file.start() || IsLineEnd(text[widened.begin - 1]);
  const bool ends_line = widened.end == text.size() || IsLineEnd(text[widened.end]);
  if (starts_line && ends_line) {
    return {widened.begin, file.GetLineSpan(file.GetPosition(widened.end).line + 1).begin};
  }
  if (ends_line) return widened;
  return starts_line || widened.begin < span.begin ? Span{span.begin, widened.end} : span;
}

// Appends to `edit` each comment that it removes and that no edit of `fix` writes again.
void KeepComments(Edit& edit, const Fix& fix) {
  const SourceFile& file = *edit.location.file;
  const std::string_view text = file.text();
  const Span span = edit.location.span;
  for (size_t offset = text.find('/', span.begin); offset < span.end;
       offset = text.find('/', offset)) {
    const ScanResult scanned = ScanComment(text, &text[offset]);
    const std::string_view comment(&text[offset], scanned.end);
    offset += std::max<size_t>(comment.size(), 1);
    const auto writes_comment = [&](const Edit& other) {
      return absl::StrContains(other.text, comment);
    };
    if (scanned.status != ScanResult::Status::kClosed ||
        std::ranges::any_of(fix.edits, writes_comment))
      continue;
    absl::StrAppend(&edit.text, " ", comment, comment.starts_with("//") ? "\n" : "");
  }
}

}  // namespace

void NormalizeEdits(Fix& fix) {
  for (Edit& edit : fix.edits) {
    const SourceFile& file = *edit.location.file;
    Span& span = edit.location.span;
    // Keep a byte order mark first.
    span = {std::max(span.begin, file.start()), std::max(span.end, file.start())};
    if (absl::StrContains(file.GetText(span), '/')) KeepComments(edit, fix);
    if (edit.text.find('\n') != std::string::npos) {
      // Text that was copied from the file may already contain CRLF.
      const std::string_view line_end = GetLineTerminatorAt(file, span.begin);
      absl::StrReplaceAll({{"\r\n", line_end}, {"\n", line_end}}, &edit.text);
    }
    if (!edit.text.empty() || span.empty()) continue;
    const Span widened = WidenDeletion(file, span);
    const bool overlaps_other_edit = std::ranges::any_of(fix.edits, [&](const Edit& other) {
      return &other != &edit && other.location.file == &file &&
             other.location.span.begin < widened.end && widened.begin <= other.location.span.end;
    });
    if (!overlaps_other_edit) span = widened;
  }
}

std::string ApplyEdits(const SourceFile& file, std::vector<const Edit*> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit* edit) {
    return std::pair(edit->location.span.begin, edit->location.span.end);
  });
  std::string text;
  uint32_t copied_end = 0;
  for (const Edit* edit : edits) {
    const Span span = edit->location.span;
    if (span.begin > copied_end) text += file.GetText({copied_end, span.begin});
    text += edit->text;
    copied_end = std::max(copied_end, span.end);
  }
  return text.append(file.text().substr(copied_end));
}

}  // namespace derivcheck

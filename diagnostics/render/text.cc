#include <algorithm>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "diagnostics/render/render.h"
#include "diagnostics/render/unicode.h"

namespace derivcheck {
namespace {

constexpr std::string_view kBold = "\x1b[1m";
constexpr std::string_view kGreen = "\x1b[1;32m";
constexpr std::string_view kSeverityColors[] = {"\x1b[1;31m", "\x1b[1;35m", "\x1b[1;36m"};

// Returns the part of `line` to display around offset `focus`, on code point boundaries.
Span GetExcerptSpan(const SourceFile& file, Span line, uint32_t focus) {
  constexpr uint32_t kWidth = 200;
  constexpr uint32_t kLeadingBytes = 60;
  if (line.end - line.begin <= kWidth) return line;
  const auto find_code_point_start = [&](uint32_t offset) {
    const uint32_t floor = offset - std::min(offset - line.begin, 3U);
    while (offset > floor && offset < line.end && (file.text()[offset] & 0xC0) == 0x80) --offset;
    return offset;
  };
  const uint32_t begin = focus - std::min(focus - line.begin, kLeadingBytes);
  return {find_code_point_start(begin), find_code_point_start(std::min(begin + kWidth, line.end))};
}

class TextRenderer {
 public:
  explicit TextRenderer(bool use_color) : use_color_(use_color) {}

  std::string Render(std::span<const Diagnostic> diagnostics) && {
    for (const Diagnostic& diagnostic : diagnostics) Write(diagnostic);
    return std::move(out_);
  }

  std::string RenderHeadings(std::span<const Diagnostic> diagnostics) && {
    for (const Diagnostic& diagnostic : diagnostics) WriteMainHeading(diagnostic);
    return std::move(out_);
  }

 private:
  void WriteMainHeading(const Diagnostic& diagnostic) {
    WriteHeading(diagnostic.location, diagnostic.severity, diagnostic.message);
    absl::StrAppend(&out_, " [", Describe(diagnostic.code).code, "]\n");
  }

  void Write(const Diagnostic& diagnostic) {
    WriteMainHeading(diagnostic);
    WriteExcerpt(diagnostic.location);
    for (const Note& note : diagnostic.notes) {
      const Location& at = note.location.file ? note.location : diagnostic.location;
      WriteHeading(at, Severity::kNote, note.message);
      out_ += '\n';
      if (at.file != diagnostic.location.file || at.span != diagnostic.location.span) {
        WriteExcerpt(at);
      }
    }
    for (const Fix& fix : diagnostic.fixes) {
      constexpr std::string_view kLabels[] = {"  fix: ", "  unsafe fix: ", "  possible fix: "};
      WriteStyled(kGreen, kLabels[static_cast<size_t>(fix.applicability)]);
      AppendPrintable(out_, fix.title);
      std::set<std::string_view> other_paths;
      for (const Edit& edit : fix.edits) {
        if (edit.location.file != diagnostic.location.file)
          other_paths.insert(edit.location.file->path());
      }
      if (!other_paths.empty()) {
        AppendPrintable(out_, absl::StrCat(" (edits ", absl::StrJoin(other_paths, ", "), ")"));
      }
      out_ += '\n';
    }
    out_ += '\n';
  }

  void WriteHeading(Location at, Severity severity, std::string_view message) {
    WriteStyled(kBold, FormatLocation(at) + ": ");
    WriteStyled(kSeverityColors[static_cast<size_t>(severity)],
                absl::StrCat(GetSeverityName(severity), ": "));
    WriteStyled(kBold, message);
  }

  void WriteExcerpt(Location at) {
    const SourceFile& file = *at.file;
    const uint32_t number = file.GetPosition(at.span.begin).line;
    const Span line = file.GetLineSpan(number);
    if (line.empty()) return;
    const uint32_t begin = std::clamp(at.span.begin, line.begin, line.end);
    const Span shown = GetExcerptSpan(file, line, begin);
    const uint32_t end = std::clamp(at.span.end, begin, shown.end);

    const std::string gutter = absl::StrCat(absl::Dec(number, absl::kSpacePad5));
    absl::StrAppend(&out_, gutter, " | ");
    size_t indent = AppendPrintable(out_, shown.begin > line.begin ? "..." : "");
    indent += AppendPrintable(out_, file.GetText({shown.begin, begin}));
    const size_t width = AppendPrintable(out_, file.GetText({begin, end}));
    AppendPrintable(out_, file.GetText({end, shown.end}));
    out_ += shown.end < line.end ? "...\n" : "\n";

    out_.append(gutter.size(), ' ').append(" | ").append(indent, ' ');
    std::string underline(std::max<size_t>(width, 1), '~');
    underline[0] = '^';
    WriteStyled(kGreen, underline);
    out_ += '\n';
  }

  void WriteStyled(std::string_view style, std::string_view text) {
    if (use_color_) out_ += style;
    AppendPrintable(out_, text);
    if (use_color_) out_ += "\x1b[0m";
  }

  bool use_color_;
  std::string out_;
};

}  // namespace

std::string RenderText(const Report& report, bool use_color) {
  return TextRenderer(use_color).Render(report.diagnostics) + RenderSummary(report.summary);
}

std::string RenderConcise(const Report& report, bool use_color) {
  return TextRenderer(use_color).RenderHeadings(report.diagnostics) + RenderSummary(report.summary);
}

std::string RenderStatisticsText(const Report& report) {
  std::string out;
  for (const CodeCount& row : CountByCode(report)) {
    absl::StrAppendFormat(&out, "%6d  %-7s  %s", row.count, GetSeverityName(row.severity),
                          Describe(row.code).code);
    if (row.fixable_count > 0) absl::StrAppend(&out, " (", row.fixable_count, " fixable)");
    out += '\n';
  }
  return out + RenderSummary(report.summary);
}

std::string RenderDiagnostic(const Diagnostic& diagnostic) {
  return TextRenderer(false).Render({&diagnostic, 1});
}

std::string RenderSummary(const Summary& summary) {
  std::string line = "Checked " + FormatCount(summary.attributes, "attribute");
  if (summary.bodies > 0) absl::StrAppend(&line, " and ", FormatCount(summary.bodies, "body"));
  absl::StrAppend(&line, " in ", FormatCount(summary.files, "file"), ": ",
                  FormatCount(summary.errors, "error"), ", ",
                  FormatCount(summary.warnings, "warning"));
  if (summary.unverified > 0) absl::StrAppend(&line, ", ", summary.unverified, " unverified");
  if (summary.unverified_bodies > 0) {
    absl::StrAppend(&line, ", ", FormatCount(summary.unverified_bodies, "unverified body"));
  }
  return line + ".\n";
}

std::string FormatLocation(Location location) {
  const Position position = location.file->GetPosition(location.span.begin);
  return absl::StrCat(location.file->path(), ":", position.line, ":", position.column);
}

}  // namespace derivcheck

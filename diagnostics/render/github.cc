#include "absl/strings/str_replace.h"
#include "diagnostics/render/render.h"
#include "diagnostics/render/unicode.h"

namespace derivcheck {
namespace {

std::string EscapeMessage(std::string_view text) {
  return absl::StrReplaceAll(MakePrintable(text), {{"%", "%25"}});
}

std::string EscapeProperty(std::string_view text) {
  return MakePrintable(absl::StrReplaceAll(
      text, {{"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}, {":", "%3A"}, {",", "%2C"}}));
}

void AppendAnnotation(std::string& out, const Diagnostic& diagnostic, Utf16Positions& positions) {
  const auto& [file, span] = diagnostic.location;
  const Position start = positions.GetPosition(*file, span.begin);
  const Position end = positions.GetPosition(*file, span.end);
  const bool is_note = diagnostic.severity == Severity::kNote;
  absl::StrAppend(&out, "::", is_note ? "notice" : GetSeverityName(diagnostic.severity),
                  " file=", EscapeProperty(file->path()), ",line=", start.line);
  absl::StrAppend(&out, ",endLine=", end.line);
  // GitHub accepts columns only for a single-line range.
  if (start.line == end.line) {
    absl::StrAppend(&out, ",col=", start.column, ",endColumn=", end.column);
  }
  // The job log shows only the message, so the message repeats the location.
  absl::StrAppend(
      &out, ",title=", Describe(diagnostic.code).code, "::",
      EscapeMessage(absl::StrCat(FormatLocation(diagnostic.location), ": ", diagnostic.message)));
  for (const Note& note : diagnostic.notes) {
    out += "%0A";
    if (const SourceFile* other = note.location.file) {
      absl::StrAppend(&out, EscapeMessage(other->path()), ":",
                      other->GetPosition(note.location.span.begin).line, ": ");
    }
    absl::StrAppend(&out, "note: ", EscapeMessage(note.message));
  }
  for (const Fix& fix : diagnostic.fixes)
    absl::StrAppend(&out, "%0Afix: ", EscapeMessage(fix.title));
  out += '\n';
}

}  // namespace

std::string RenderGitHub(const Report& report) {
  std::string out;
  Utf16Positions positions;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    AppendAnnotation(out, diagnostic, positions);
  }
  return out + RenderSummary(report.summary);
}

}  // namespace derivcheck

#include "diagnostics/render/json.h"
#include "diagnostics/render/render.h"

namespace derivcheck {
namespace {

Json MakeNoteJson(const Note& note) {
  return MakeJsonObject({{"message", note.message},
                         {"file", MakeFileJson(note.location)},
                         {"range", MakeRangeJson(note.location)}});
}

Json MakeEditJson(const Edit& edit) {
  return MakeJsonObject({{"file", MakeFileJson(edit.location)},
                         {"range", MakeRangeJson(edit.location)},
                         {"text", edit.text}});
}

Json MakeFixJson(const Fix& fix) {
  return MakeJsonObject({{"title", fix.title},
                         {"applicability", GetApplicabilityName(fix.applicability)},
                         {"edits", MakeJsonArray(fix.edits, MakeEditJson)}});
}

Json MakeDiagnosticJson(const Diagnostic& diagnostic) {
  return MakeJsonObject({
      {"code", Describe(diagnostic.code).code},
      {"severity", GetSeverityName(diagnostic.severity)},
      {"message", diagnostic.message},
      {"file", MakeFileJson(diagnostic.location)},
      {"range", MakeRangeJson(diagnostic.location)},
      {"compiler_id", MakeStringOrNull(diagnostic.compiler_id)},
      {"expected_type", MakeStringOrNull(diagnostic.expected_type)},
      {"notes", MakeJsonArray(diagnostic.notes, MakeNoteJson)},
      {"fixes", MakeJsonArray(diagnostic.fixes, MakeFixJson)},
  });
}

Json MakeSummaryJson(const Summary& summary) {
  return MakeJsonObject({
      {"files", summary.files},
      {"attributes", summary.attributes},
      {"unverified", summary.unverified},
      {"errors", summary.errors},
      {"warnings", summary.warnings},
      {"bodies", summary.bodies},
      {"unverified_bodies", summary.unverified_bodies},
  });
}

Json MakeCodeCountJson(const CodeCount& row) {
  return MakeJsonObject({{"code", Describe(row.code).code},
                         {"severity", GetSeverityName(row.severity)},
                         {"count", row.count},
                         {"fixable", row.fixable_count}});
}

template <typename Range, typename Convert>
std::string RenderJsonDocument(std::string_view key, const Range& rows, const Convert& convert,
                               const Summary& summary) {
  const Json document =
      MakeJsonObject({{"version", 1}, {key, Json::array()}, {"summary", MakeSummaryJson(summary)}});
  return SerializeJsonWithArray(document, key, rows, convert) + '\n';
}

}  // namespace

std::string RenderJson(const Report& report) {
  return RenderJsonDocument("diagnostics", report.diagnostics, MakeDiagnosticJson, report.summary);
}

std::string RenderStatisticsJson(const Report& report) {
  return RenderJsonDocument("statistics", CountByCode(report), MakeCodeCountJson, report.summary);
}

}  // namespace derivcheck

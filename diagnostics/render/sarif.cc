#include <map>
#include <set>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "diagnostics/pages.h"
#include "diagnostics/render/json.h"
#include "diagnostics/render/render.h"
#include "diagnostics/render/unicode.h"
#include "diagnostics/render/uri.h"

namespace derivcheck {
namespace {

// In a SARIF message, "{0}" is a placeholder.
std::string EscapeBraces(std::string_view text) {
  return absl::StrReplaceAll(text, {{"{", "{{"}, {"}", "}}"}});
}

Json MakeSarifMessage(std::string_view text) {
  std::string escaped = EscapeBraces(text);
  // "[text](target)" would be a link.
  if (absl::StrContains(text, "](")) absl::StrReplaceAll({{"[", "\\["}, {"]", "\\]"}}, &escaped);
  return MakeJsonObject({{"text", std::move(escaped)}});
}

Json MakeSarifArtifact(const SourceFile& file) {
  return MakeJsonObject({{"uri", ConvertPathToUri(file.path())}});
}

Json MakeSarifRule(Code code) {
  const Descriptor& descriptor = Describe(code);
  const std::string description = GetPageIntroduction(code);
  return MakeJsonObject({
      {"id", descriptor.code},
      {"shortDescription", MakeSarifMessage(GetPageSummary(code))},
      {"fullDescription", MakeSarifMessage(description)},
      {"help", MakeJsonObject({{"text", GetPage(code)}, {"markdown", GetPage(code)}})},
      {"defaultConfiguration", MakeJsonObject({{"level", GetSeverityName(descriptor.severity)}})},
  });
}

class SarifResultBuilder {
 public:
  Json MakeResult(const Diagnostic& diagnostic) {
    int next_id = 0;
    const auto make_related_location = [&](const Note& note) {
      const Location location = note.location.file ? note.location : diagnostic.location;
      return MakeJsonObject({{"id", next_id++},
                             {"physicalLocation", MakePhysicalLocation(location)},
                             {"message", MakeSarifMessage(note.message)}});
    };
    return MakeJsonObject({
        {"ruleId", Describe(diagnostic.code).code},
        {"level", GetSeverityName(diagnostic.severity)},
        {"message", MakeSarifMessage(diagnostic.message)},
        {"locations", Json::array({MakeJsonObject(
                          {{"physicalLocation", MakePhysicalLocation(diagnostic.location)}})})},
        {"relatedLocations", MakeJsonArray(diagnostic.notes, make_related_location)},
        {"fixes", MakeJsonArray(diagnostic.fixes, [&](const Fix& fix) { return MakeFix(fix); })},
    });
  }

 private:
  Json MakeRegion(Location location) {
    const Position start = positions_.GetPosition(*location.file, location.span.begin);
    const Position end = positions_.GetPosition(*location.file, location.span.end);
    return MakeJsonObject({{"startLine", start.line},
                           {"startColumn", start.column},
                           {"endLine", end.line},
                           {"endColumn", end.column}});
  }

  Json MakePhysicalLocation(Location location) {
    return MakeJsonObject({{"artifactLocation", MakeSarifArtifact(*location.file)},
                           {"region", MakeRegion(location)}});
  }

  Json MakeFix(const Fix& fix) {
    std::map<std::string_view, std::vector<const Edit*>> edits_by_path;
    for (const Edit& edit : fix.edits) edits_by_path[edit.location.file->path()].push_back(&edit);
    const auto make_replacement = [&](const Edit* edit) {
      return MakeJsonObject({{"deletedRegion", MakeRegion(edit->location)},
                             {"insertedContent", MakeJsonObject({{"text", edit->text}})}});
    };
    const auto make_change = [&](const auto& entry) {
      return MakeJsonObject(
          {{"artifactLocation", MakeSarifArtifact(*entry.second.front()->location.file)},
           {"replacements", MakeJsonArray(entry.second, make_replacement)}});
    };
    return MakeJsonObject({
        {"description", MakeSarifMessage(fix.title)},
        {"artifactChanges", MakeJsonArray(edits_by_path, make_change)},
        {"properties",
         MakeJsonObject({{"applicability", GetApplicabilityName(fix.applicability)}})},
    });
  }

  Utf16Positions positions_;
};

}  // namespace

std::string RenderSarif(const Report& report, std::string_view tool_version) {
  constexpr std::string_view kSchema =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  std::set<Code> codes;
  for (const Diagnostic& diagnostic : report.diagnostics) codes.insert(diagnostic.code);
  Json driver = MakeJsonObject({{"name", "derivcheck"},
                                {"version", tool_version},
                                {"rules", MakeJsonArray(codes, MakeSarifRule)}});
  SarifResultBuilder builder;
  const auto make_result = [&](const Diagnostic& each) { return builder.MakeResult(each); };
  Json run = MakeJsonObject({{"tool", MakeJsonObject({{"driver", std::move(driver)}})},
                             {"columnKind", "utf16CodeUnits"},
                             {"results", Json::array()}});
  const Json document = MakeJsonObject(
      {{"$schema", kSchema}, {"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}});
  return SerializeJsonWithArray(document, "results", report.diagnostics, make_result) + '\n';
}

}  // namespace derivcheck

#include "tools/lsp/diagnostics.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "diagnostics/report.h"

namespace derivcheck::lsp {
namespace {

constexpr int kMaxListedLocations = 10;

// Returns a key that is equal for diagnostics with one root cause, or nullopt if `diagnostic` is
// never merged.
std::optional<std::pair<Code, std::string>> GetSharedCause(const Diagnostic& diagnostic) {
  switch (diagnostic.code) {
    case Code::kMissingImport:
      return std::pair(diagnostic.code, "");
    case Code::kUnknownType:
    case Code::kUnverified:
      return std::pair(diagnostic.code, diagnostic.message);
    default:
      return std::nullopt;
  }
}

void Truncate(std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.size() <= kMaxDiagnosticsPerFile) return;
  std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
  const auto rest = static_cast<int>(diagnostics.size() - kMaxDiagnosticsPerFile);
  diagnostics.resize(kMaxDiagnosticsPerFile);
  diagnostics.back().notes.push_back(
      {{},
       absl::StrCat("this file has ", FormatCount(rest, "more diagnostic"),
                    "; 'derivcheck check' lists them all")});
}

}  // namespace

std::vector<Diagnostic> LimitDiagnostics(std::vector<Diagnostic> diagnostics) {
  struct Group {
    size_t first = 0;
    int repeats = 0;
  };
  std::map<std::pair<Code, std::string>, Group> groups;
  std::vector<Diagnostic> kept;
  for (Diagnostic& diagnostic : diagnostics) {
    if (const auto cause = GetSharedCause(diagnostic)) {
      Group& group = groups.try_emplace(*cause, Group{kept.size()}).first->second;
      if (group.first < kept.size()) {
        if (++group.repeats <= kMaxListedLocations) {
          kept[group.first].notes.push_back({diagnostic.location, "also here"});
        }
        continue;
      }
    }
    kept.push_back(std::move(diagnostic));
  }
  for (const auto& [cause, group] : groups) {
    if (group.repeats == 0) continue;
    absl::StrAppend(&kept[group.first].message, " (and in ",
                    FormatCount(group.repeats, "more location"), ")");
  }
  Truncate(kept);
  return kept;
}

bool RelocateToFile(Diagnostic& diagnostic, const SourceFile& file) {
  if (diagnostic.location.file == &file) return true;
  const auto note = std::ranges::find(diagnostic.notes, &file,
                                      [](const Note& each) { return each.location.file; });
  if (note == diagnostic.notes.end()) return false;
  const Location cause = std::exchange(diagnostic.location, note->location);
  diagnostic.notes.insert(diagnostic.notes.begin(), {cause, "the cause is here"});
  return true;
}

Json MakeLspDiagnostic(const Diagnostic& diagnostic, LocationConverter& converter) {
  std::string message = diagnostic.message;
  Json related_information = Json::array();
  for (const Note& note : diagnostic.notes) {
    if (note.location.file == nullptr) {
      absl::StrAppend(&message, "\nnote: ", note.message);
    } else {
      related_information.push_back(MakeJsonObject(
          {{"location", converter.MakeLocation(note.location)}, {"message", note.message}}));
    }
  }
  return MakeJsonObject({
      {"range", converter.MakeRange(diagnostic.location)},
      {"severity", static_cast<int>(diagnostic.severity) + 1},
      {"code", Describe(diagnostic.code).code},
      {"source", "derivcheck"},
      {"message", std::move(message)},
      {"relatedInformation", std::move(related_information)},
  });
}

}  // namespace derivcheck::lsp

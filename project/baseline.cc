#include "project/baseline.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "diagnostics/render/json.h"
#include "diagnostics/render/unicode.h"
#include "project/disk.h"
#include "project/json_object.h"

namespace derivcheck {
namespace {

// Reads a bounded prefix of `span`, so that many diagnostics on one long line are not quadratic.
// The result is valid UTF-8, and so is unchanged by a round trip through JSON.
std::string GetNormalizedText(const SourceFile& file, Span span) {
  constexpr size_t kMaxScannedBytes = 4096;
  constexpr size_t kMaxKeptBytes = 256;
  std::string text;
  for (const std::string_view word :
       absl::StrSplit(file.GetText(span).substr(0, kMaxScannedBytes), absl::ByAnyChar(" \t\r\n"),
                      absl::SkipEmpty())) {
    if (text.size() >= kMaxKeptBytes) break;
    absl::StrAppend(&text, text.empty() ? "" : " ", word);
  }
  return MakePrintable(std::string_view(text).substr(0, kMaxKeptBytes));
}

std::string DescribeEnclosingDecls(const ParsedFile& file, uint32_t offset) {
  std::vector<std::string> parts;
  List<const Decl*> decls = file.decls;
  while (const Decl* decl = FindLastDeclStartingAtOrBefore(decls, offset)) {
    if (!decl->span.Contains(offset)) break;
    Span span = decl->name_span;
    if (decl->Is(DeclKind::kExtension) && decl->type != nullptr) span = decl->type->span;
    // The signature distinguishes overloads.
    if (!decl->params.empty()) span.end = std::max(span.end, decl->header_end);
    parts.push_back(GetNormalizedText(*file.source, span));
    decls = decl->members;
  }
  return absl::StrJoin(parts, ".");
}

}  // namespace

absl::StatusOr<Baseline> Baseline::Load(const DiskPath& path, bool may_create) {
  Baseline baseline;
  baseline.path_ = path;
  if (GetFileInfo(path.c_str()).kind == FileKind::kMissing) {
    if (may_create) return baseline;
    return absl::NotFoundError(
        absl::StrCat("the baseline '", path.spelling,
                     "' does not exist; create it with 'derivcheck check --update-baseline'"));
  }
  const absl::StatusOr<FileContents> contents = ReadFile(path.spelling);
  if (!contents.ok()) return contents.status();
  const auto make_error = [&](std::string_view reason) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", path.spelling, "' is not a baseline: ", reason));
  };
  const absl::StatusOr<nlohmann::json> json = ParseVersionedObject(contents->text);
  if (!json.ok()) return make_error(json.status().message());
  try {
    for (const nlohmann::json& entry :
         json->at("baseline").get_ref<const nlohmann::json::array_t&>()) {
      const auto get_string = [&](const char* key) { return entry.at(key).get<std::string>(); };
      baseline.entries_.insert(
          {get_string("file"), get_string("code"), get_string("declaration"), get_string("line")});
    }
  } catch (const nlohmann::json::exception&) {
    return make_error(
        "expected an array 'baseline' of objects with 'file', 'code', 'declaration' and 'line'");
  }
  return baseline;
}

absl::Status Baseline::Save() const {
  const auto make_json = [](const Entry& entry) {
    return MakeJsonObject({{"file", entry.file},
                           {"code", entry.code},
                           {"declaration", entry.declaration},
                           {"line", entry.line}});
  };
  constexpr int kIndentWidth = 2;
  const Json json =
      MakeJsonObject({{"version", 1}, {"baseline", MakeJsonArray(entries_, make_json)}});
  return WriteFile(path_.spelling,
                   json.dump(kIndentWidth, ' ', false, Json::error_handler_t::replace) + '\n');
}

std::string Baseline::GetRelativePath(const std::string& path) const {
  return std::filesystem::path((working_directory_ / path).absolute)
      .lexically_relative(GetParentDirectory(path_.absolute));
}

Baseline::Entry Baseline::MakeEntry(const Diagnostic& diagnostic, const ParsedFile* file) const {
  const auto [source, span] = diagnostic.location;
  return {GetRelativePath(source->path()), std::string(Describe(diagnostic.code).code),
          file == nullptr ? "" : DescribeEnclosingDecls(*file, span.begin),
          GetNormalizedText(*source, source->GetLineSpan(source->GetPosition(span.begin).line))};
}

bool Baseline::Contains(const Diagnostic& diagnostic, const ParsedFile* file) const {
  return entries_.contains(MakeEntry(diagnostic, file));
}

void Baseline::Add(const Diagnostic& diagnostic, const ParsedFile* file) {
  entries_.insert(MakeEntry(diagnostic, file));
}

void Baseline::RemoveFiles(std::span<const std::string> paths) {
  std::map<std::string, bool> is_removed;
  for (const std::string& path : paths) is_removed[GetRelativePath(path)] = true;
  std::erase_if(entries_, [&](const Entry& entry) {
    const auto [decision, is_new] = is_removed.try_emplace(entry.file);
    if (is_new)
      decision->second =
          GetFileInfo((path_.GetParent() / entry.file).c_str()).kind == FileKind::kMissing;
    return decision->second;
  });
}

}  // namespace derivcheck

#include "diagnostics/render/render.h"

#include <fstream>
#include <set>

#include "absl/strings/match.h"
#include "catch2/catch_test_macros.hpp"
#include "nlohmann/json.hpp"

namespace derivcheck {
namespace {

using Json = nlohmann::json;

Location Find(const SourceFile& file, std::string_view text) {
  const auto begin = static_cast<uint32_t>(file.text().find(text));
  return {&file, {begin, begin + static_cast<uint32_t>(text.size())}};
}

// One warning at "here", with a fix and two notes.
Report MakeReport(const SourceFile& file, std::string message) {
  Report report{.summary = {.files = 1, .attributes = 2, .unverified = 1}};
  report.diagnostics.push_back({
      .code = Code::kUnverified,
      .severity = Severity::kWarning,
      .location = Find(file, "here"),
      .message = std::move(message),
      .notes = {{Find(file, "first"), "elsewhere"}, {{}, "nowhere"}},
      .fixes = {{"Say there", Applicability::kUnsafe, {{Find(file, "here"), "there\n"}}}},
  });
  FinalizeReport(report);
  return report;
}

constexpr const char* kSource =
    "\xEF\xBB\xBF"
    "first\r\n\t漢😀 here\r\n";
constexpr const char* kSpecialCharacters = "\"\\\n\x1b[2J%\xFF\xE2\x80\xAE é";

TEST_CASE("Text has a PATH:LINE:COLUMN heading, and a caret under the location") {
  const SourceFile file("a b.swift", kSource);
  CHECK(RenderText(MakeReport(file, kSpecialCharacters), false) ==
        "a b.swift:2:10: warning: \"\\\\u{a}\\u{1b}[2J%\uFFFD\\u{202e} é [unverified]\n"
        "    2 |     漢😀 here\n"
        "      |          ^~~~\n"
        "a b.swift:1:1: note: elsewhere\n"
        "    1 | first\n"
        "      | ^~~~~\n"
        "a b.swift:2:10: note: nowhere\n"
        "  unsafe fix: Say there\n"
        "\n"
        "Checked 2 attributes in 1 file: 0 errors, 1 warning, 1 unverified.\n");
  CHECK(absl::StrContains(RenderText(MakeReport(file, "m"), true), "\x1b[1;35mwarning: \x1b[0m"));
}

TEST_CASE("Text shows only part of a long line, cut between characters") {
  std::string filler;
  for (int i = 0; i < 10'000; ++i) filler += "漢";
  const SourceFile file("a.swift", "first\n" + filler + " here " + filler);
  const std::string text = RenderText(MakeReport(file, "m"), false);
  CHECK(text.size() < 700);
  CHECK(absl::StrContains(text, "| ...漢"));
  CHECK(absl::StrContains(text, "漢...\n"));
  CHECK_FALSE(absl::StrContains(text, "\uFFFD"));
}

TEST_CASE("JSON represents any text, and counts columns in bytes") {
  const SourceFile file("a\".swift", kSource);
  const Json diagnostic =
      Json::parse(RenderJson(MakeReport(file, kSpecialCharacters)))["diagnostics"][0];
  CHECK(diagnostic["message"] == "\"\\\n\x1b[2J%\uFFFD\xE2\x80\xAE é");
  CHECK(diagnostic["file"] == "a\".swift");
  CHECK(diagnostic["range"].dump() ==
        R"({"end":{"column":14,"line":2},"start":{"column":10,"line":2}})");
  CHECK(diagnostic["compiler_id"].is_null());
  CHECK(diagnostic["notes"][1]["range"].is_null());
  CHECK(diagnostic["fixes"][0]["edits"][0]["text"] == "there\n");
}

TEST_CASE("JSON has exactly the members that its schema requires") {
  const Json schema = Json::parse(std::ifstream("schemas/report.schema.json"));
  const auto check = [](const Json& object, const Json& definition) {
    std::set<std::string> keys;
    for (const auto& member : object.items()) keys.insert(member.key());
    CHECK(keys == definition["required"].get<std::set<std::string>>());
  };
  const SourceFile file("a.swift", kSource);
  const Json report = Json::parse(RenderJson(MakeReport(file, "m")));
  const Json& diagnostic = report["diagnostics"][0];
  check(report, schema);
  check(report["summary"], schema["$defs"]["summary"]);
  check(diagnostic, schema["$defs"]["diagnostic"]);
  check(diagnostic["notes"][1], schema["$defs"]["note"]);
  check(diagnostic["fixes"][0], schema["$defs"]["fix"]);
  check(diagnostic["fixes"][0]["edits"][0], schema["$defs"]["edit"]);
}

TEST_CASE("SARIF has URIs, plain messages and UTF-16 columns") {
  const SourceFile file("/a b/é#.swift", kSource);
  const Json run = Json::parse(RenderSarif(MakeReport(file, "[a](b) {0}"), "1.0"))["runs"][0];
  const Json& result = run["results"][0];
  const Json& location = result["locations"][0]["physicalLocation"];
  CHECK(run["tool"]["driver"]["rules"][0]["id"] == result["ruleId"]);
  for (const char* key : {"shortDescription", "fullDescription", "help"}) {
    CHECK(run["tool"]["driver"]["rules"][0].at(key).at("text").get<std::string>().size() > 20);
  }
  CHECK(result["message"]["text"] == "\\[a\\](b) {{0}}");
  CHECK(location["artifactLocation"]["uri"] == "file:///a%20b/%C3%A9%23.swift");
  CHECK(location["region"].dump() ==
        R"({"endColumn":10,"endLine":2,"startColumn":6,"startLine":2})");
  CHECK(result["fixes"][0]["artifactChanges"][0]["replacements"][0]["deletedRegion"] ==
        location["region"]);
}

TEST_CASE("JUnit has a case for each file, and only errors fail one") {
  const SourceFile file("<a>.swift", kSource);
  const std::string files[] = {"<a>.swift", "clean.swift"};
  Report report = MakeReport(file, "\"&\x1b\xEF\xBF\xBF]]>");
  const std::string escaped = "&quot;&amp;\\u{1b}\uFFFD]]&gt;";
  const std::string warned = RenderJUnit(report, files);
  CHECK(absl::StrContains(warned, R"(tests="2" failures="0")"));
  CHECK(absl::StrContains(warned, "<system-out>&lt;a&gt;.swift:2:10: warning: " + escaped));
  CHECK(absl::StrContains(warned, "file=\"clean.swift\">\n    </testcase>"));

  report.diagnostics[0].severity = Severity::kError;
  report.diagnostics.push_back(report.diagnostics[0]);
  const std::string failed = RenderJUnit(report, files);
  CHECK(absl::StrContains(failed, R"(tests="2" failures="1")"));
  CHECK(absl::StrContains(failed, R"(<failure type="unverified" message=")" + escaped + "\">"));
}

TEST_CASE("A GitHub annotation is one line, whatever its text") {
  const SourceFile file("a,b:\n.swift", kSource);
  CHECK(RenderGitHub(MakeReport(file, "5%\n::error::x")) ==
        "::warning file=a%2Cb%3A%0A.swift,line=2,endLine=2,col=6,endColumn=10,title=unverified::"
        "a,b:\\u{a}.swift:2:10: 5%25\\u{a}::error::x%0Aa,b:\\u{a}.swift:1: note: elsewhere%0Anote: "
        "nowhere"
        "%0Afix: Say there\n"
        "Checked 2 attributes in 1 file: 0 errors, 1 warning, 1 unverified.\n");
}

TEST_CASE("JSON escapes DEL and C1 controls") {
  const SourceFile file("a.swift", kSource);
  CHECK(absl::StrContains(RenderJson(MakeReport(file, "\x7F\xC2\x9B\xC2\xA0\xC2")),
                          "\"\\u007f\\u009b\xC2\xA0\uFFFD\""));
}

TEST_CASE("The text report names the other files that a fix edits") {
  const SourceFile file("a.swift", kSource);
  const SourceFile other("b.swift", kSource);
  Report report = MakeReport(file, "m");
  report.diagnostics[0].fixes[0].edits[0].location.file = &other;
  CHECK(absl::StrContains(RenderText(report, false), "fix: Say there (edits b.swift)\n"));
}

TEST_CASE("The summary line counts bodies") {
  CHECK(RenderSummary({.files = 1, .attributes = 2, .bodies = 3, .unverified_bodies = 1}) ==
        "Checked 2 attributes and 3 bodies in 1 file: 0 errors, 0 warnings, 1 unverified body.\n");
}

}  // namespace
}  // namespace derivcheck

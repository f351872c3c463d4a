#include <filesystem>

#include "absl/strings/str_replace.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "project/test/temporary_directory.h"
#include "tools/lsp/test/editor.h"

namespace derivcheck::lsp {
namespace {

using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;

constexpr std::string_view kWatches =
    R"({"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}})";
constexpr std::string_view kOriginal = "public func f(_ x: Float, n: Int) -> Float { x }\n";
constexpr std::string_view kDerivative = R"(import _Differentiation
@derivative(of: f)
public func vjpF(_ x: Float, n: Int) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
)";

std::string With(std::string_view text, std::string_view from, std::string_view to) {
  return absl::StrReplaceAll(text, {{from, to}});
}
std::string At(int line, int character) { return R"("position":)" + PositionJson(line, character); }
std::string OnLine(int line) { return R"("range":)" + RangeJson(line, 0, line, 0); }

TEST_CASE("An edit is published first, and then the files that it affects") {
  const TemporaryDirectory directory;
  directory.Write("a b/original.swift", kOriginal);
  directory.Write("closed.swift", kDerivative);
  Editor editor(directory.path());
  editor.Open("a b/original.swift", kOriginal);
  CHECK(editor.published().empty());

  const Strings sent = editor.Change("a b/original.swift", "renamed", RangeJson(0, 12, 0, 13));
  REQUIRE(sent.size() == 2);
  CHECK_THAT(sent[0], ContainsSubstring("a%20b/original.swift"));
  CHECK(editor.Diagnostics("closed.swift") == Strings{"1:16 original-not-found"});
  CHECK_THAT(editor.SendRequest("codeAction", "closed.swift", OnLine(1)),
             ContainsSubstring(RangeJson(1, 16, 1, 17) + R"(,"newText":"renamed")"));

  editor.Open("closed.swift", kDerivative);
  editor.Close("a b/original.swift");
  CHECK(editor.published().empty());
}

TEST_CASE("Positions count in the negotiated encoding") {
  const TemporaryDirectory directory;
  const std::string text =
      "\xEF\xBB\xBF/* é😀 */ @differentiable(reverse, wrt: y) func f(_ x: Float) -> Float { x }\r\n"
      "import _Differentiation\r\n";
  for (const auto& [capabilities, column] :
       {std::pair("{}", 41), std::pair(R"({"general":{"positionEncodings":["utf-8"]}})", 46)}) {
    Editor editor(directory.path(), capabilities);
    editor.Open("a.swift", text);
    CHECK(editor.Diagnostics("a.swift") ==
          Strings{absl::StrCat("0:", column, " wrt-unknown-name")});
    editor.Change("a.swift", "x", RangeJson(0, column, 0, column + 1));
    CHECK(editor.published().empty());
  }
}

TEST_CASE("A client that pulls diagnostics gets refresh requests, and no published diagnostics") {
  const TemporaryDirectory directory;
  Editor editor(directory.path(), R"({"textDocument":{"diagnostic":{}},)"
                                  R"("workspace":{"diagnostics":{"refreshSupport":true}}})");
  editor.Open("a.swift", kOriginal);
  editor.Open("b.swift", kDerivative);
  const JsonInput reply = ParseJson(editor.SendRequest("diagnostic", "b.swift")).value();
  const std::string previous =
      R"("previousResultId":)" + Quoted(*GetString(reply, "result.resultId"));
  CHECK_THAT(editor.SendRequest("diagnostic", "b.swift", previous), ContainsSubstring("unchanged"));

  const Strings sent = editor.Change("a.swift", "");
  REQUIRE(sent.size() == 1);
  CHECK_THAT(sent[0], ContainsSubstring("workspace/diagnostic/refresh"));
  CHECK_THAT(editor.SendRequest("diagnostic", "b.swift", previous),
             ContainsSubstring("original-not-found"));
}

TEST_CASE("Files, settings and the manifest are read again when they change on disk") {
  const TemporaryDirectory directory;
  const std::string manifest = R"(// swift-tools-version:5.9
let package = Package(name: "P", targets: [.target(name: "Lib"), .target(name: "App")])
)";
  directory.Write("Package.swift", manifest);
  directory.Write("Sources/Lib/f.swift", kOriginal);
  const std::string client = absl::StrCat("#if ON\nimport Lib\n#endif\n", kDerivative);
  directory.Write("Sources/App/d.swift", client);
  Editor editor(directory.path(), kWatches);
  const auto write = [&](const std::string& file, std::string_view text) {
    directory.Write(file, text);
    editor.NotifyDiskChange(file);
    return editor.Diagnostics("Sources/App/d.swift");
  };
  const Strings not_found = {"4:16 original-not-found"};
  editor.Open("Sources/App/d.swift", client);
  CHECK(editor.Diagnostics("Sources/App/d.swift") == not_found);
  CHECK(write("derivcheck.json", R"({"define": ["ON"]})").empty());
  CHECK(write("Sources/Lib/f.swift", "\n") == not_found);
  CHECK(write("Sources/Lib/g.swift", kOriginal).empty());
  std::filesystem::remove("Sources/Lib/g.swift");
  editor.NotifyDiskChange("Sources/Lib/g.swift");
  CHECK(editor.Diagnostics("Sources/App/d.swift") == not_found);

  write("Package.swift", With(manifest, R"("Lib")", R"("Gone")"));
  CHECK(editor.Diagnostics("Package.swift").size() == 1);
  write("Package.swift", manifest);
  CHECK(editor.Diagnostics("Package.swift").empty());

  directory.Write("derivcheck.json", "{");
  const Strings sent =
      editor.Notify("textDocument/didSave",
                    R"({"textDocument":{"uri":)" + Quoted(editor.Uri("derivcheck.json")) + "}}");
  CHECK_THAT(sent.at(0), ContainsSubstring("showMessage") && ContainsSubstring("derivcheck.json"));
}

TEST_CASE("A workspace folder makes one module of its files") {
  const TemporaryDirectory directory;
  directory.Write("other/a.swift", kOriginal);
  directory.Write("root/empty.swift");
  Editor editor(directory.path() + "/root");
  editor.Open("../other/b.swift", kDerivative);
  CHECK(editor.published().size() == 1);
  editor.Notify("workspace/didChangeWorkspaceFolders",
                R"({"event":{"added":[{"uri":)" + Quoted(editor.Uri("../other")) + "}]}}");
  CHECK(editor.published().empty());
}

TEST_CASE("Each feature responds at its position") {
  const TemporaryDirectory directory;
  Editor editor(directory.path());
  editor.Open("a.swift", kOriginal);
  editor.Open("b.swift", kDerivative);
  CHECK_THAT(editor.SendRequest("hover", "b.swift", At(1, 16)),
             ContainsSubstring("x: Float (inferred)"));
  CHECK_THAT(editor.SendRequest("hover", "b.swift", At(0, 3)),
             ContainsSubstring(R"("result":null)"));
  CHECK_THAT(editor.SendRequest("inlayHint", "b.swift", R"("range":)" + RangeJson(0, 0, 9, 0)),
             ContainsSubstring(PositionJson(1, 17) + R"(,"label":", wrt: x")"));
  CHECK_THAT(editor.SendRequest("definition", "b.swift", At(1, 16)),
             ContainsSubstring(R"(a.swift","range":)" + RangeJson(0, 12, 0, 13)));
  CHECK_THAT(editor.SendRequest("definition", "a.swift", At(0, 12)),
             ContainsSubstring(R"(b.swift","range":)" + RangeJson(2, 12, 2, 16)));
  CHECK_THAT(editor.SendRequest("references", "a.swift", At(0, 12)),
             ContainsSubstring(R"(b.swift","range":)" + RangeJson(1, 16, 1, 17)));
  CHECK_THAT(editor.SendRequest("completion", "b.swift", At(1, 16)),
             ContainsSubstring(R"("label":"f")"));
  CHECK_THAT(editor.SendRequest("codeAction", "a.swift", OnLine(0)),
             ContainsSubstring("Generate JVP") && ContainsSubstring("import _Differentiation") &&
                 !ContainsSubstring("Generate VJP"));

  editor.Change("b.swift", With(kDerivative, "of: f", "of: f, wrt: x"));
  CHECK_THAT(editor.SendRequest("definition", "b.swift", At(1, 24)),
             ContainsSubstring(RangeJson(2, 19, 2, 20)));
  CHECK_THAT(editor.SendRequest("references", "b.swift", At(2, 19)),
             ContainsSubstring(RangeJson(1, 24, 1, 25)));
}

TEST_CASE("Incomplete code gives few diagnostics") {
  const TemporaryDirectory directory;
  const std::string head =
      "import _Differentiation\nstruct Vector: Differentiable { var x: Float }\n";
  std::string rest;
  for (int i = 0; i < 30; ++i) {
    absl::StrAppend(&rest, "@differentiable(reverse)\nfunc f", i,
                    "(_ v: Vector) -> Float { v.x }\n");
  }
  Editor editor(directory.path(), kWatches);
  editor.Open("a.swift", "");
  for (size_t typed = 0; typed < head.size(); ++typed) {
    editor.Change("a.swift", absl::StrCat(head.substr(0, typed), "\n", rest));
    INFO(head.substr(0, typed));
    CHECK(editor.Diagnostics("a.swift").size() <= 5);
  }
}

TEST_CASE("A malformed message gets an error, and the server continues") {
  const TemporaryDirectory directory;
  Editor editor(directory.path());
  const auto reply_to = [&](const std::string& bytes) {
    const Strings sent = editor.SendBytes(bytes + MakeFrame(R"({"id":"next","method":"x"})"));
    REQUIRE(sent.size() == 2);
    CHECK_THAT(sent[1], ContainsSubstring(R"("id":"next","error":{"code":-32601)"));
    return sent[0];
  };
  CHECK_THAT(reply_to(MakeFrame("{")), ContainsSubstring("-32700"));
  CHECK_THAT(reply_to(MakeFrame("")), ContainsSubstring("-32700"));
  CHECK_THAT(reply_to(MakeFrame(std::string(999, '['))), ContainsSubstring("limit of 64 levels"));
  CHECK_THAT(reply_to(MakeFrame("[" + std::string(kMaxJsonValues, ','))),
             ContainsSubstring("limit of 1000000 values"));
  CHECK_THAT(reply_to("Content-Length: -1\r\n\r\n{}"), ContainsSubstring("Content-Length"));
  CHECK_THAT(reply_to(std::string(5000, 'x')), ContainsSubstring("Content-Length"));
  CHECK_THAT(reply_to(MakeFrame("[1]")), ContainsSubstring("-32600"));
  CHECK_THAT(reply_to(MakeFrame(R"({"id":[],"method":"shutdown"})")), ContainsSubstring("-32600"));
  CHECK_THAT(reply_to(MakeFrame(R"({"id":2,"method":"textDocument/hover"})")),
             ContainsSubstring("-32602"));
  CHECK_THAT(reply_to(MakeFrame(R"({"id":3,"method":"shutdown"})") +
                      MakeFrame(R"({"method":"$/cancelRequest","params":{"id":3}})")),
             ContainsSubstring(R"("id":3,"error":{"code":-32800)"));
  editor.Open("a.swift", kOriginal);
  CHECK_THAT(editor.SendRequest("hover", "a.swift", At(-1, 0)), ContainsSubstring("-32602"));
}

TEST_CASE("A message above the size limit is rejected at its header, and skipped") {
  FrameReader reader;
  const std::string mebibyte(size_t{1} << 20, ' ');
  reader.Append(absl::StrCat("Content-Length: ", (kMaxMessageMebibytes + 1) << 20, "\r\n\r\n"));
  CHECK(absl::IsOutOfRange(reader.Next().value().status()));
  for (size_t i = 0; i <= kMaxMessageMebibytes; ++i) {
    reader.Append(mebibyte);
    REQUIRE_FALSE(reader.Next().has_value());
  }
  for (const char byte : std::string("Content-Type: x\r\ncontent-length: 2\r\n\r\n{")) {
    reader.Append({&byte, 1});
    REQUIRE_FALSE(reader.Next().has_value());
  }
  reader.Append("}");
  CHECK(std::string(reader.Next().value().value()) == "{}");
}

std::string MakeOpenParams(std::string_view uri, std::string_view text) {
  return SerializeJson(MakeJsonObject(
      {{"textDocument", MakeJsonObject({{"uri", uri}, {"languageId", "swift"}, {"text", text}})}}));
}

TEST_CASE("Diagnostics survive a change in the percent-encoding of a URI") {
  const TemporaryDirectory directory;
  directory.Write("Int+Square.swift", kDerivative);
  Editor editor(directory.path());
  editor.Open("a.swift", "");
  const Strings expected = {"1:16 original-not-found"};
  CHECK(editor.Diagnostics("Int+Square.swift") == expected);
  const std::string params =
      MakeOpenParams("file://" + directory.path() + "/Int+Square.swift", kDerivative);
  editor.Notify("textDocument/didOpen", params);
  CHECK(editor.Diagnostics("Int+Square.swift") == expected);
  editor.Notify("textDocument/didClose", params);
  CHECK(editor.Diagnostics("Int+Square.swift") == expected);
}

TEST_CASE("An untitled document is checked, but a revision from version control is not") {
  const TemporaryDirectory directory;
  Editor editor(directory.path());
  editor.Notify("textDocument/didOpen", MakeOpenParams("git:/a.swift?HEAD", kDerivative));
  CHECK(editor.published().empty());
  editor.Notify("textDocument/didOpen", MakeOpenParams("untitled:1", kDerivative));
  CHECK(editor.published().contains("untitled:1"));
}

TEST_CASE("Only safe fixes are preferred") {
  const TemporaryDirectory directory;
  Editor editor(directory.path(),
                R"({"textDocument":{"codeAction":{"codeActionLiteralSupport":{}}}})");
  for (const auto& [arguments, is_preferred] :
       {std::pair("", true), std::pair("(_forward)", false)}) {
    editor.Open("a.swift", absl::StrCat("import _Differentiation\n@differentiable", arguments, "\n",
                                        kOriginal));
    const JsonInput actions =
        JsonInput::parse(editor.SendRequest("codeAction", "a.swift", OnLine(1)))["result"];
    REQUIRE(actions.at(0).at("kind") == "quickfix");
    CHECK(actions.at(0).at("isPreferred") == is_preferred);
  }
}

TEST_CASE("A client without code action literals gets a command that applies the edit") {
  const TemporaryDirectory directory;
  Editor editor(directory.path());
  editor.Open("a.swift", absl::StrCat("import _Differentiation\n@differentiable\n", kOriginal));
  const JsonInput command =
      JsonInput::parse(editor.SendRequest("codeAction", "a.swift", OnLine(1)))["result"].at(0);
  CHECK_FALSE(command.contains("edit"));
  const Strings sent = editor.SendBytes(MakeFrame(
      JsonInput{{"id", 2}, {"method", "workspace/executeCommand"}, {"params", command}}.dump()));
  CHECK_THAT(sent.at(0),
             ContainsSubstring("workspace/applyEdit") && ContainsSubstring("(reverse)"));
}

}  // namespace
}  // namespace derivcheck::lsp

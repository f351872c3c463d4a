#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <functional>

#include "absl/strings/str_replace.h"
#include "base/limits.h"
#include "parse/test/parsed.h"
#include "testing/small_stack.h"

namespace derivcheck {
namespace {

using std::string_literals::operator""s;

// Applies safe fixes, the last one first, until none is left.
std::string ApplySafeFixes(std::string text) {
  for (;;) {
    const ParsedSource parsed(text);
    const auto& diagnostics = parsed.file->diagnostics;
    const auto fixable =
        std::find_if(diagnostics.rbegin(), diagnostics.rend(), [](const Diagnostic& found) {
          return !found.fixes.empty() && found.fixes[0].applicability == Applicability::kSafe;
        });
    if (fixable == diagnostics.rend())
      return diagnostics.empty() ? text : parsed.FormatDiagnostics();
    const Edit& edit = fixable->fixes[0].edits.at(0);
    text.replace(edit.location.span.begin, edit.location.span.end - edit.location.span.begin,
                 edit.text);
  }
}

TEST_CASE("a malformed attribute is reported, and its declaration is kept") {
  for (const Example& example : std::initializer_list<Example>{
           {"@differentiable(wrt: x)", "@differentiable[wrt x] func f | 1:17 missing-reverse"},
           {"@differentiable (reverse)", "@differentiable func f | 1:16 space-in-attribute"},
           {"@differentiable(_forward)",
            "@differentiable[malformed] func f | 1:17 forward-mode-unsupported"},
           {"@differentiable(vjp: g)",
            "@differentiable[malformed] func f | 1:17 unknown-differentiability-kind"},
           {"@differentiable(reverse, withRespectTo: x)",
            "@differentiable[malformed] func f | 1:26 with-respect-to-label"},
           {"@differentiable(reverse, wrt: ())",
            "@differentiable[malformed] func f | 1:32 invalid-wrt-entry"},
           {"@differentiable(reverse where)",
            "@differentiable[where] func f | 1:30 malformed-attribute"},
           {"@differentiable(reverse",
            "@differentiable[malformed] func f | 1:24 malformed-attribute"},
           {"@derivative(of: )", "@derivative[malformed] func f | 1:17 missing-original-name"},
           {"@derivative", "@derivative[malformed] func f | 1:12 malformed-attribute"},
       }) {
    CHECK(ParseToOutline(example.source + "\nfunc f() {}") == std::string(example.expected));
  }
}

TEST_CASE("safe fixes remove the diagnostics that they belong to") {
  for (const Example& example : std::initializer_list<Example>{
           {"@differentiable", "@differentiable(reverse)"},
           {"@differentiable()", "@differentiable(reverse)"},
           {"@differentiable(\n  wrt: x\n)", "@differentiable(\n  reverse, wrt: x\n)"},
           {"@differentiable(where T: P)", "@differentiable(reverse where T: P)"},
           {"@differentiable(withRespectTo: x,where T: P)",
            "@differentiable(reverse, wrt: x where T: P)"},
           {"@ differentiable (linear, wrt x,)", "@differentiable(_linear, wrt: x)"},
           {"@differentiable(reverse wrt: x)", "@differentiable(reverse, wrt: x)"},
           {"@derivative(g wrt: x)", "@derivative(of: g, wrt: x)"},
           {"var v: @differentiable (A) -> B", "var v: @differentiable(reverse) (A) -> B"},
           {"var v: @differentiable(A, B) -> B", "var v: @differentiable(reverse) (A, B) -> B"},
           {"var v: @differentiable(linear) (A) -> B", "var v: @differentiable(_linear) (A) -> B"},
           {"g { h as @differentiable (A) -> B }", "g { h as @differentiable(reverse) (A) -> B }"},
       }) {
    CHECK(ApplySafeFixes(example.source + "\nfunc f()") ==
          absl::StrCat(example.expected, "\nfunc f()"));
  }
}

TEST_CASE("safe fixes leave diagnostics that have no safe fix") {
  CHECK(ApplySafeFixes("@transpose(of:: 0) func f()") == "1:14 malformed-attribute");
  CHECK(ApplySafeFixes("@differentiable(self) func f()") == "1:26 malformed-attribute");
}

TEST_CASE("parsing resumes after an invalid declaration") {
  for (const Example& example : std::initializer_list<Example>{
           {"func f(x: A,", "PARSE-ERROR func f(x:x: A); $next | 1:13 $warning"},
           {"func f(x:", "PARSE-ERROR func f(x:x: ERROR()); $next | 1:10 $warning"},
           {"func f<", "PARSE-ERROR func f; $next | 1:8 $warning"},
           {"func f() ->", "PARSE-ERROR func f : ERROR(); $next | 1:12 $warning"},
           {"func f() -> A B { }", "PARSE-ERROR func f : A; $next | 1:15 $warning"},
           {"func", "PARSE-ERROR func; $next | file-error | 1:5 $warning"},
           {"var x =", "PARSE-ERROR var x; $next | 1:8 $warning"},
           {"var x = g(1,", "var x = g(1,; $next | 1:10 $warning"},
           {"var x = \"a", "var x = \"a; $next | 1:9 $warning"},
           {"struct S: P,",
            "PARSE-ERROR MEMBER-ERROR struct S inherits P, ERROR(); $next | 1:13 $warning"},
           {"func f() {\n  if x {\n    y\n}", "MEMBER-ERROR func f; $next | 1:10 $warning"},
           {"struct S {\n  var x: A", "MEMBER-ERROR struct S { var x : A }; $next | 1:10 $warning"},
           {"struct S {\n  func f() {\n  func g() {}\n}",
            "struct S { MEMBER-ERROR func f; func g }; $next | 2:12 $warning"},
           {"struct S {\n  func f() {\n    }\n  }\n  var x: A\n}",
            "struct S { MEMBER-ERROR func f; var x : A }; $next | 3:5 $warning"},
           {"struct S\n  var x: A\n}",
            "PARSE-ERROR struct S { PARSE-ERROR var x : A }; $next | 1:9 $warning"},
           {"struct S {\n  fnuc f() { }\n  var x: A\n}",
            "MEMBER-ERROR struct S { PARSE-ERROR other; var x : A }; $next | 1:11 $warning"},
           {"struct S {\n  @noDerivative\n}",
            "struct S { @noDerivative PARSE-ERROR other }; $next | 2:16 $warning"},
           {"struct S {\n  var x: A get }\n  var y: B\n}",
            "struct S { PARSE-ERROR var x : A; var y : B }; $next | 2:12 $warning"},
           {"struct S:\n  var x: A\n}",
            "PARSE-ERROR struct S inherits ERROR() { PARSE-ERROR var x : A }; $next | 1:10 "
            "$warning"},
           {"#if true\n  @inlinable\n#endif\nfunc f() {\n  let x = 1",
            "inlinable MEMBER-ERROR func f { let var x = 1 }; $next | 4:10 $warning"},
           {"}", "$next | file-error | 1:1 $warning"},
       }) {
    INFO(example.source);
    CHECK(ParseToOutline(example.source + "\n@differentiable(reverse)\nfunc next() {}") ==
          absl::StrReplaceAll(example.expected, {{"$next", "@differentiable func next"},
                                                 {"$warning", "syntax-not-understood"}}));
  }
}

TEST_CASE("an unterminated construct is reported") {
  CHECK(ParseToOutline("/* func f()") == " | file-error | 1:1 syntax-not-understood");
  CHECK(ParseToOutline("#if A\nfunc f()") == " | file-error | 1:1 syntax-not-understood");
  CHECK(ParseToOutline("#if 1\nfunc f()\n#endif") == " | file-error | 1:1 syntax-not-understood");
  CHECK(ParseToOutline("\"\"\"\n" + Repeat("func f()\n", 550'000)) ==
        " | file-error | 1:1 syntax-not-understood");
  CHECK(ParsedSource(Repeat("func\n", 100)).file->diagnostics.size() == kMaxSyntaxWarningsPerFile);
}

TEST_CASE("line ends, a byte order mark and tabs do not change the tree") {
  const std::string clean =
      "// a\n#if true\nstruct Größe {\n  @differentiable\n  func f() { \"\"\"\n}\n\"\"\" "
      "}\n}\n#endif";
  const std::string expected = "struct Größe { @differentiable func f } | 4:18 missing-reverse";
  CHECK(ParseToOutline(clean) == expected);
  CHECK(ParseToOutline("\xEF\xBB\xBF#!/usr/bin/env swift '{" + clean) == expected);
  for (const std::string& line_end : {"\r\n"s, "\r"s}) {
    CHECK(ParseToOutline(absl::StrReplaceAll(clean, {{"\n", line_end}})) == expected);
  }
  CHECK(ParseToOutline(absl::StrReplaceAll(clean, {{" ", "\t"}})) == expected);
  CHECK(ParseToOutline("func\0f() { \0 \"\0\" /*\0*/ } //\0 {\nfunc g()"s) == "func f; func g");
}

TEST_CASE("another encoding gives one error") {
  CHECK(ParseToOutline("\xFF\xFEv\0a\0r\0"s) == " | file-error | 1:1 invalid-encoding");
  CHECK(ParseToOutline("\0v\0a\0r"s) == " | file-error | 1:1 invalid-encoding");
  for (const std::string_view bytes :
       {"\xE9", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80"}) {
    CHECK(ParseToOutline(absl::StrCat("func f()\n// ", bytes, bytes)) ==
          "func f | 2:4 invalid-encoding");
  }
}

TEST_CASE("nesting past the limit gives one error, on a small stack") {
  constexpr int kNestingDepth = 50'000;
  const std::pair<std::string_view, std::string_view> shapes[] = {
      {"let x = ", "(["},
      {"func f() ", "{"},
      {"", "struct S {"},
      {"", "func f() {"},
      {"", "var v: T { get {"},
      {"", "let x = f({"},
      {"", "func f(x: A = {"},
      {"var v: ", "A<"},
      {"var v: ", "("},
      {"var v: ", "["},
      {"var v: Int", "?"},
      {"var v: A", ".B"},
      {"var v: ", "() -> "},
      {"var v: ", "any "},
      {"var v: ", "~ "},
      {"var v: ", "@noDerivative "},
      {"let ", "("},
      {"#if ", "("},
      {"let x = ", "\"\\("},
      {"@A", "("},
      {"@derivative(of: ", "A."},
      {"@differentiable(reverse where ", "["},
  };
  for (const auto& [start, step] : shapes) {
    const std::string text = absl::StrCat("func first()\n", start, Repeat(step, kNestingDepth));
    INFO(start << step);
    std::unique_ptr<ParsedSource> parsed;
    RunOnSmallStack([&] { parsed = std::make_unique<ParsedSource>(text); });
    REQUIRE(parsed->file->diagnostics.size() == 1);
    CHECK(parsed->file->diagnostics[0].code == Code::kLimitExceeded);
    CHECK((parsed->file->has_parse_error && parsed->file->decls[0]->name == "first"));
  }
}

TEST_CASE("chains inside brackets count towards one limit") {
  const std::string chain = Repeat("?", kMaxNesting - 2);
  CHECK(ParsedSource("var v: [A" + chain + "]").FormatDiagnostics().empty());
  CHECK(ParsedSource("var v: [A" + chain + "]" + chain).file->diagnostics.at(0).code ==
        Code::kLimitExceeded);
}

TEST_CASE("long repetitions take linear time") {
  constexpr int kRepetitionCount = 200'000;
  CHECK(ParsedSource(Repeat("@A ", kRepetitionCount / 2) + "var a" +
                     Repeat(", a", kRepetitionCount / 2 - 1))
            .file->decls.size() == kRepetitionCount / 2);
  CHECK(ParsedSource(Repeat("let a = f(\n", kRepetitionCount / 4)).file->diagnostics.size() <=
        kMaxSyntaxWarningsPerFile);
}

TEST_CASE("a file above the size limit is rejected") {
  CHECK(ParseToOutline(std::string(kMaxFileBytes + 1, ' ')) ==
        " | file-error | 1:1 limit-exceeded");
}

}  // namespace
}  // namespace derivcheck

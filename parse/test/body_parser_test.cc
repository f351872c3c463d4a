#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "ast/ast_printer.h"
#include "base/limits.h"
#include "parse/test/all_bodies.h"
#include "parse/test/parsed.h"
#include "testing/small_stack.h"

namespace derivcheck {
namespace {

std::string ReadBodyTestFile(std::string_view name) {
  std::ifstream stream(absl::StrCat("parse/test/bodies/", name), std::ios::binary);
  REQUIRE(stream.is_open());
  return {std::istreambuf_iterator<char>(stream), {}};
}

struct ParsedBodies {
  explicit ParsedBodies(std::string text)
      : parsed(std::move(text)), operators(std::vector<const ParsedFile*>{parsed.file.get()}) {
    RunOnSmallStack([this] { bodies = ParseAgain(); });
  }

  std::vector<const Body*> ParseAgain() {
    return ParseAllBodies(*parsed.file, {operators, local_decls, arena});
  }

  std::string Print() const {
    std::string trees;
    for (const Body* body : bodies) trees += PrintBody(*body);
    return trees;
  }

  ParsedSource parsed;
  OperatorTable operators;
  LocalDeclCache local_decls;
  Arena arena;
  std::vector<const Body*> bodies;
};

// The reason why a function with the body `code` has no tree; empty if it has one.
std::string GetBodyError(std::string_view code) {
  const ParsedBodies result(absl::StrCat("func f() {\n", code, "\n}"));
  const Stmt* error = result.bodies.at(0)->error;
  return error == nullptr ? "" : std::string(error->label);
}

// To update one: read_bodies --print NAME.swift > NAME.ast
TEST_CASE("bodies match their golden syntax trees") {
  const std::string name = GENERATE("expressions", "operators", "scopes", "statements");
  const std::string source = ReadBodyTestFile(name + ".swift");
  const std::string expected = ReadBodyTestFile(name + ".ast");
  CHECK(ParsedBodies(source).Print() == expected);
  CHECK(ParsedBodies("\xEF\xBB\xBF" + absl::StrReplaceAll(source, {{"\n", "\r\n"}, {"  ", "\t"}}))
            .Print() == expected);
}

TEST_CASE("a nested function has the same declaration in every parse") {
  ParsedBodies result(
      "func f() { struct S {}; func g() {} }\n"
      "func h() { @differentiable(reverse) func g() {} }");
  const auto get_nested_decl = [](const Body* body) {
    return body->block->statements[0]->local->closure->decl;
  };
  const std::vector<const Body*> again = result.ParseAgain();
  const Body* first = result.bodies[0];
  CHECK(get_nested_decl(first) == get_nested_decl(again[0]));
  CHECK(get_nested_decl(first)->parent == first->context);
  CHECK(get_nested_decl(first)->file == result.parsed.file.get());
  CHECK(again[0]->context == first->context);
  CHECK(first->context->members.size() == 2);
  CHECK(get_nested_decl(again[1]) == result.parsed.file->attributed_decls.at(0));
}

TEST_CASE("a chain is limited by the height of its tree") {
  const std::string_view link = GENERATE(" + a", " ?? a", ".b", "()", "!", " as T");
  CHECK(GetBodyError("a" + Repeat(link, kMaxBodyHeight - 10)).empty());
  CHECK(absl::StrContains(GetBodyError("a" + Repeat(link, 50'000)), "height"));
}

TEST_CASE("statements and closures count towards the height limit") {
  CHECK(GetBodyError("if a {}" + Repeat(" else if a {}", kMaxBodyHeight - 10)).empty());
  CHECK(absl::StrContains(GetBodyError("if a {}" + Repeat(" else if a {}", 50'000)), "height"));
  CHECK(
      absl::StrContains(GetBodyError("if case let a" + Repeat("?", 50'000) + " = b {}"), "height"));
  const std::string chain = Repeat(".b", kMaxBodyHeight - 10);
  CHECK(absl::StrContains(GetBodyError("f { a" + chain + " }" + chain), "height"));
}

TEST_CASE("nesting in a body is limited") {
  using Shape = std::pair<std::string_view, std::string_view>;
  const auto [open, close] =
      GENERATE(Shape{"(", ")"}, Shape{"[", "]"}, Shape{"f {", "}"}, Shape{"if a {", "}"},
               Shape{"try ", ""}, Shape{"a ? ", " : b"}, Shape{"func g() {", "}"},
               Shape{"\"\\(", ")\""}, Shape{"switch a { case .b(let c): ", "}"});
  INFO(open);
  CHECK(GetBodyError(Repeat(open, 80) + "x" + Repeat(close, 80)).empty());
  CHECK(absl::StrContains(GetBodyError(Repeat(open, 255) + "(x)" + Repeat(close, 255)), "nesting"));
}

TEST_CASE("ambiguous syntax cannot cause exponential backtracking") {
  const std::string code = Repeat("if case ({ ", 40) + "1" + Repeat(" }).a = b {}", 40);
  CHECK(absl::StrContains(GetBodyError(code), "lookahead"));
}

TEST_CASE("a pattern may end at the end of the file") {
  CHECK(ParsedBodies("for a").bodies.at(0)->error != nullptr);
}

TEST_CASE("wide bodies are not limited") {
  CHECK(GetBodyError("[" + Repeat("1, ", 100'000) + "]").empty());
  CHECK(GetBodyError(Repeat("g(a); let a = a; func g() { a }\n", 20'000)).empty());
}

}  // namespace
}  // namespace derivcheck

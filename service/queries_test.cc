#include "service/queries.h"

#include "absl/strings/str_replace.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "service/edits.h"

namespace derivcheck {
namespace {

using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

// One file, in which `§` marks a position.
struct Marked {
  explicit Marked(std::string_view marked) {
    const std::string text = absl::StrCat("import _Differentiation\n", marked);
    offset = static_cast<uint32_t>(text.find("§"));
    workspace.SetOptions({.language = {.class_parameters = ClassParameters::kValues}});
    workspace.SetFile("Main", path, absl::StrReplaceAll(text, {{"§", ""}}));
    line = workspace.Source(path)->GetPosition(offset).line;
  }

  Workspace workspace;
  std::string path = "a.swift";
  uint32_t offset;
  uint32_t line;
};

// Returns the stub, which must have no diagnostics once inserted, or the error message.
std::string StubFor(std::string_view marked, const StubRequest& request = {}) {
  Marked file(marked);
  const int attributes = file.workspace.Check().summary.attributes;
  const absl::StatusOr<DerivativeStub> stub = Stub(file.workspace, file.path, file.line, request);
  if (!stub.ok()) return std::string(stub.status().message());
  const std::string text = ApplyEdits(*file.workspace.Source(file.path), {&stub->fix.edits.at(0)});
  file.workspace.SetFile("Main", file.path, text);
  const Report report = file.workspace.Check();
  INFO(text);
  CHECK(report.summary.errors == 0);
  CHECK(report.summary.unverified == 0);
  CHECK(report.summary.attributes == attributes + 1);
  return stub->text;
}

Texts ChoicesAt(std::string_view marked) {
  Marked file(marked);
  const std::string before(file.workspace.Source(file.path)->text());
  Texts texts;
  for (const auto& choice : Complete(file.workspace, file.path, file.offset).choices) {
    texts.push_back(choice.text);
  }
  CHECK(std::string(file.workspace.Source(file.path)->text()) == before);
  return texts;
}

TEST_CASE("An explanation gives what the checker established") {
  Marked file(R"(struct Box<T> {
  @differentiable(reverse, wrt: (x, y) where T: Differentiable)
  func f(_ x: T, _ y: inout Float,
         §n: Int, z: Double) -> T { x }
})");
  const Explanation facts = Explain(file.workspace, file.path, file.line).value().at(0);
  CHECK(facts.original == "Box.f(_:_:n:z:)");
  CHECK(facts.signature == "<T where T : Differentiable>");
  CHECK(facts.pullback == "(T.TangentVector, inout Float) -> T.TangentVector");
  CHECK(facts.differential == "(T.TangentVector, inout Float) -> T.TangentVector");
  REQUIRE(facts.results.size() == 2);
  CHECK(facts.results[1].name == "y");
  REQUIRE(facts.left_out.size() == 3);
  CHECK(facts.left_out[0].reason == "'Int' does not conform to 'Differentiable'");
  CHECK(facts.left_out[1].reason == "'wrt:' does not list it");
  CHECK(absl::IsNotFound(Explain(file.workspace, file.path, 2).status()));
  CHECK(absl::IsOutOfRange(Explain(file.workspace, file.path, 99).status()));
}

TEST_CASE(
    "A minimal signature keeps the constraints that a requirement implies for a path's prefix") {
  Marked file(R"(protocol P { associatedtype A: Differentiable where A.TangentVector == A }
extension P {
  §@differentiable(reverse)
  func f<Y>(_ y: Y) -> Y where Y == A.TangentVector { y }
})");
  CHECK(Explain(file.workspace, file.path, file.line).value().at(0).signature ==
        "<Self, Y where Self : P, Y == Self.A>");
}

TEST_CASE("A stub keeps the original's modifiers and effects") {
  CHECK(StubFor("@inlinable public func §f(_ x: Float, n: Int = 1) async throws -> Float { x }") ==
        R"(@inlinable
@derivative(of: f)
public func vjpF(_ x: Float, n: Int) async throws -> (value: Float, pullback: (Float) -> Float) {
    fatalError("Not implemented")
}
)");
  const auto in_type = [](std::string_view member, const StubRequest& request = {}) {
    return StubFor(absl::StrCat("struct S: Differentiable {\n\tvar w: Float\n\t", member, "\n}"),
                   request);
  };
  CHECK_THAT(
      in_type("private mutating func §add(_ x: Float) {}"),
      ContainsSubstring("\tprivate mutating func vjpAdd(") && ContainsSubstring("\t\tfatal"));
  CHECK_THAT(in_type("static prefix func §- (s: S) -> S { s }"),
             ContainsSubstring("static func vjpNegate(_ s: S)"));
  CHECK_THAT(in_type("§subscript(x: Float...) -> Float { w }"), ContainsSubstring("_ x: [Float]"));
  CHECK_THAT(in_type("§init?(x: Float) { nil }"), ContainsSubstring("(value: S?, "));
  CHECK_THAT(in_type("private(set) subscript(i: Int) -> Float { get { w }\n§set {} }"),
             ContainsSubstring("private mutating func vjpSetSubscript(") &&
                 ContainsSubstring("_ newValue: Float, _ i: Int"));
  CHECK_THAT(in_type("func §f(_: Float, y: Float) -> Float { y }",
                     {LinearMapKind::kDifferential, SplitWrt("(0, self)")}),
             ContainsSubstring("wrt: (self, 0)") && ContainsSubstring("func jvpF("));
}

TEST_CASE("A stub has the constraints that it needs, and no more") {
  CHECK_THAT(StubFor("func §f<K, V>(_ k: K, _ v: [V]) -> V { v[0] }"),
             ContainsSubstring("where V: Differentiable {"));
  CHECK_THAT(
      StubFor("@differentiable(reverse, wrt: y where T: Differentiable & Hashable)\n"
              "func §f<T>(_ x: T, y: T) -> T { x }"),
      ContainsSubstring("wrt: y") && ContainsSubstring("where T: Differentiable & Hashable {"));
  CHECK_THAT(StubFor("func §f<T1>(_ a: T1, _ x: [some Differentiable]) -> Float { 0 }"),
             ContainsSubstring("<T1, T2: Differentiable>") && ContainsSubstring("_ x: [T2]"));
}

TEST_CASE("A stub has an unused name, a valid location and a distinct original") {
  CHECK_THAT(StubFor("func §f(x: Float) -> Float { x } /* a\n */\nfunc f(y: Float) -> Float { y }\n"
                     "let vjpF = 0"),
             ContainsSubstring("of: f(x:)") && ContainsSubstring("func vjpF_2("));
  CHECK_THAT(StubFor("enum A { struct B { var n: Int; func §f(x: Float) -> Float { x } } }"),
             ContainsSubstring("extension A.B {\n"));
}

TEST_CASE("Where no stub is possible, the reason is given") {
  CHECK_THAT(StubFor("protocol P {\nfunc §f(x: Float) -> Float\n}"),
             ContainsSubstring("requirement"));
  CHECK_THAT(StubFor("func §f(x: Int) -> Float { 0 }"),
             ContainsSubstring("'Int' does not conform"));
  CHECK_THAT(StubFor("class C: Differentiable {\n§init(x: Float) {}\n}"),
             ContainsSubstring("final"));
  CHECK_THAT(StubFor("func §f(x: Float) -> Float { 0 }", {.wrt = {"y"}}),
             ContainsSubstring("no parameter 'y'; choose among x"));
  CHECK_THAT(StubFor("func §f(x: Float) -> Float { 0 }\n@derivative(of: f)\n"
                     "func d(x: Float) -> (value: Float, pullback: (Float) -> Float) {}"),
             ContainsSubstring("'d' already gives its pullback"));
}

TEST_CASE("A stub has the 'inout' shape only if the original writes through a class reference") {
  const auto make_stub = [](std::string_view body) {
    Marked code(
        absl::StrCat("final class Tank: Differentiable { var level: Float = 0 }\n"
                     "func §f(_ tank: Tank) -> Float { ",
                     body, " }"));
    code.workspace.SetOptions({});
    return Stub(code.workspace, code.path, code.line, {}).value().text;
  };
  CHECK_THAT(make_stub("tank.level"),
             ContainsSubstring("(Float) -> Tank.TangentVector") && !ContainsSubstring("swiftc"));
  CHECK_THAT(make_stub("tank.level *= 2; return tank.level"),
             ContainsSubstring("(Float, inout Tank.TangentVector) -> Void") &&
                 ContainsSubstring("// swiftc rejects this type") &&
                 ContainsSubstring("make the type of 'tank' a struct and pass it 'inout'"));
}

TEST_CASE("Completion works in code that does not parse yet") {
  const auto in_type = [](std::string_view code) {
    return ChoicesAt(absl::StrCat(R"(struct S: Differentiable {
  var w: Float
  func area() -> Float { w }
  func scale(_ x: Float, n: Int, y: Double) -> Float { x }
  )",
                                  code, "\n}\n"));
  };
  const std::string header =
      "\n  func d(_ x: Float, n: Int, y: Double) -> (value: Float, pullback:";
  const std::string whole = header + " ()) {}";
  CHECK(in_type("@derivative(of: §)" + whole) == Texts{"scale", "area"});
  CHECK(in_type("@derivative(of: §" + whole) == Texts{"scale", "area"});
  CHECK(in_type("@derivative(of: ar§") == Texts{"area"});
  CHECK(in_type("func (_ x: Float) -> Float { x }\n@derivative(of: §)" + whole) ==
        Texts{"scale", "area"});
  CHECK(in_type("@derivative(of: scale, wrt: §" + whole) == Texts{"self", "x", "y"});
  CHECK(in_type("@differentiable(reverse, wrt: (x, §))" + whole) == Texts{"y"});
  CHECK(in_type("// @derivative(of: §").empty());
  CHECK(in_type("@derivative(of: scale) §").empty());

  const Texts pullback = {"(Float) -> (TangentVector, Float, Double)"};
  for (const std::string_view ending : {"§", " §) {}", " (Flo§at) -> Int) {}", " (Flo§ {}"}) {
    INFO(ending);
    CHECK(in_type(absl::StrCat("@derivative(of: scale)", header, ending)) == pullback);
  }
}

}  // namespace
}  // namespace derivcheck

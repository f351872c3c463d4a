#include <catch2/catch_test_macros.hpp>

#include "parse/lexer.h"
#include "parse/string_value.h"
#include "parse/test/parsed.h"

namespace derivcheck {
namespace {

template <typename Reader>
void CheckAll(Reader read, std::initializer_list<Example> examples) {
  for (const Example& example : examples) {
    INFO(example.source);
    CHECK(read(example.source) == std::string(example.expected));
  }
}

void CheckDeclarations(std::initializer_list<Example> examples) {
  CheckAll([](const std::string& source) { return ParseToOutline(source); }, examples);
}

TEST_CASE("tokens") {
  const auto read = [](const std::string& text) {
    const SourceFile source("", text);
    return absl::StrJoin(Lex(source, {0, static_cast<uint32_t>(text.size())}), " ",
                         [](std::string* out, const Token& token) {
                           absl::StrAppend(out, token.starts_line ? "^" : "", token.text);
                         });
  };
  CheckAll(read, {
                     {"a.b /* x /* y */ */ `c d`\n  $0 // z\r#if", "^a . b c d ^$0 ^#if"},
                     {"1.5e-3 0x1.8p-2 0xe-1 t.0.1 1..<2 0x1.advanced",
                      "^1.5e-3 0x1.8p-2 0xe - 1 t . 0 . 1 1 ..< 2 0x1 . advanced"},
                     {"a+/*c*/b .+. x?.y A::b", "^a + b .+. x ? . y A :: b"},
                     {"é•πx\u00A0y", "^é • πx y"},
                     {R"swift("a\(f(")"))b" #"\("# #/a/b/#)swift",
                      R"swift(^"a\(f(")"))b" #"\("# #/a/b/#)swift"},
                     {"x = /a{/; a/b/c; f(/, 1)/2; a /= b/c",
                      "^x = /a{/ ; a / b / c ; f ( / , 1 ) / 2 ; a /= b / c"},
                 });

  const SourceFile source("", "let x = 1\n  public func f()");
  const std::vector<Token> tokens = Lex(source, {12, 23});
  REQUIRE(tokens.size() == 2);
  CHECK((tokens[0].Is(Keyword::kPublic) && tokens[0].starts_line));
  CHECK(tokens[1].span == Span{19, 23});
}

TEST_CASE("types") {
  const auto read = [](const std::string& type) {
    return ParseToOutline("var v: " + type).substr(std::string_view("var v : ").size());
  };
  CheckAll(
      read,
      {
          {"A<B<C>>.D?!", "optional(optional(A<B<C>>.D))"},
          {"[K: [V]].Type", "metatype(dictionary(K, array(V)))"},
          {"A.`Type`", "A.Type"},
          {"[3 of Float]", "inlineArray(3, Float)"},
          {"V<-1, _,>", "V<-1, placeholder()>"},
          {"Swift::Array<Int>.Swift::Element", "Swift.Array<Int>.Element"},
          {"(value: T, _: U, in: V)", "tuple(value: T, U, in: V)"},
          {"(_ x: inout T, U...) async throws(E) -> (A) -> B",
           "fn(@inout(T), variadic(U)) async throws:E -> fn(A) -> B"},
          {"any P & ~Copyable", "any(all(P, without(Copyable)))"},
          {"(some P)?", "optional(tuple(some(P)))"},
          {"(repeat each T.U)", "tuple(repeat(each(T.U)))"},
          {"(some, any, each, borrowing)", "tuple(some, any, each, borrowing)"},
          {"(__owned A, borrowing (B), sending C) -> Self",
           "fn(@consuming(A), @borrowing(tuple(B)), @other:sending(C)) -> Self"},
          {"@convention(c) @Sendable(A) -> B", "@convention:c(@Sendable(fn(A) -> B))"},
          {"@MainActor @isolated(any) () -> Any", "@other:MainActor(@other:isolated(fn() -> Any))"},
          {"nonisolated(nonsending) () async -> A", "@other:nonisolated(fn() async -> A)"},
          {"@differentiable(_linear) (A, @noDerivative B) -> A",
           "@linear(fn(A, @noDerivative(B)) -> A)"},
          {"\n@differentiable(reverse)\n(A) -> A", "@differentiable(fn(A) -> A)"},
      });
}

TEST_CASE("declarations") {
  CheckDeclarations({
      {"public final class C<T: P, each U, let n: Int>: B, @unchecked S where T.A == Int {}",
       "public final class C<T: P, each:U, let:n: Int> inherits B, @other:unchecked(S) where T.A "
       "== Int"},
      {"distributed actor A { isolated deinit {}; nonisolated(unsafe) var x = 1 }",
       "actor class A { deinit; var x = 1 }"},
      {"class open { class var a: A; class override func b(); class C {} }",
       "class open { static class var a : A; static class override func b; class C }"},
      {"protocol P<A>: class { associatedtype A: Q = Int where A.B: R\n var v: A { get async "
       "throws set } }",
       "protocol P<A> inherits AnyObject { associatedtype A inherits Q : Int where A.B: R; var v : "
       "A { get async throws; set } }"},
      {"enum E: Int { case a = -1, b\n indirect case c(E, x: Int = 0), `default` }",
       "enum E inherits Int { case a = -1; case b; indirect case c(_:_: E, x:x: Int = ...); "
       "indirect case default }"},
      {"extension [A]: @retroactive P where A: P {}",
       "extension inherits @other:retroactive(P) : array(A) where A: P"},
      {"typealias F<T> = (T) -> T where T: P", "typealias F<T> : fn(T) -> T where T: P"},
      {"func f(_ a: A, in b: B = g(1, 2), c: D<A, B> = D<A, B>(), @Builder _: E...) rethrows -> R",
       "func f(_:a: A, in:b: B = ..., c:c: D<A, B> = ..., _:_: variadic(E)) rethrows : R"},
      {"func f(\n func x: A,\ninit: B,\n) {}", "func f(func:x: A, init:init: B)"},
      {"static prefix func -<T>(x: T); func < (a: A); func /(a: A) { a/b }; func ⊗(a: A)",
       "static prefix func -<T>(_:x: T); func <(_:a: A); func /(_:a: A); func ⊗(_:a: A)"},
      {"init?<T>(x: T) throws(E) {}", "failable init init<T>(x:x: T) throws:E"},
      {"subscript(i: I, at j: J) -> T { 0 }",
       "subscript subscript(_:i: I, at:j: J) : T { implicit get }"},
      {"func `a test`() {}", "func a test"},
      {"infix operator **: P\nprecedencegroup P { higherThan: Q }\nfunc f()",
       "other; other; func f"},
      {"@attached(peer) macro M<T>(x: T) = #externalMacro(module: \"\", type: \"\") where T: P",
       "other M<T>(x:x: T) where T: P"},
      {"#warning(\"w\")\nstruct S { #declare<A>(x) { } label: { }\n var x: A }",
       "struct S { expansion; var x : A }"},
      {"@inlinable @inline(__always) @available(*, unavailable, message: \")\") @M.W<A>(1) @memo "
       "public private(set) var x: A",
       "@M.W<A> @memo public private(set) inlinable unavailable var x : A"},
      {"@available(macOS, unavailable) func f()", "func f"},
      {"@_disfavoredOverload required dynamic init!()",
       "required dynamic failable unwrapped disfavored init init"},
      {"@frozen @resultBuilder @dynamicMemberLookup @dynamicCallable struct S {}",
       "dynamicMember frozen struct S"},
      {R"(@_semantics("autodiff.nonvarying") func f(); @_semantics("other") func g())",
       "nonvarying func f; func g"},
      {"@export(implementation) func f(); @export(interface) func g()",
       "alwaysEmit func f; func g"},
  });
}

TEST_CASE("variables and accessors") {
  CheckDeclarations({
      {"var a, b: F, c = 1, d: G", "var a : F; later var b : F; later var c = 1; later var d : G"},
      {"let (a, (_, b)): (A, (X, B)) = f()", "let var a : A = f(); let later var b : B = f()"},
      {"var a = D<K, V>(), b = x < y, c = z > w",
       "var a = D<K, V>(); later var b = x < y; later var c = z > w"},
      {"var a = f { $0 }\nvar b = f { didSet {} }", "var a = f { $0 }; var b = f { didSet }"},
      {"var a = f { } { @objc willSet(v) {} }", "var a = f { } { willSet v }"},
      {"struct S { var a = b\n  .c +\n d\n  ? e\n  : f!\n lazy var g = h {}\n  i: {}\n init() }",
       "struct S { var a = b\n  .c +\n d\n  ? e\n  : f!; lazy var g = h {}\n  i: {}; init init }"},
      {"var a = if b, let c = d { 1 }\n else { 2 }\nvar e = T.init",
       "var a = if b, let c = d { 1 }\n else { 2 }; var e = T.init"},
      {"var v: T { @inlinable mutating get {} nonmutating set(x) {} _modify {} }",
       "var v : T { mutating inlinable get; nonmutating set x; modify }"},
      {"var v: T { @storageRestrictions(initializes: a) init(x) {} get {} }",
       "var v : T { init x; get }"},
      {"var v: T { read { $0.x } }; var w: T { set.count }",
       "var v : T { implicit get }; var w : T { implicit get }"},
  });
}

TEST_CASE("differentiation attributes") {
  CheckDeclarations({
      {"@differentiable(_linear, wrt: (self, 1, `x`,) where T: P, T == U) func f()",
       "@differentiable[linear][wrt <self>, #1, x][where T: P, T == U] func f"},
      {"@derivative(of: A<B>.C.f(_:x:), wrt: x) func g()",
       "@derivative[in A<B>.C][of f][labels _:x:][wrt x] func g"},
      {"@derivative(of: S.subscript(_:).set) func g()",
       "@derivative[in S][of subscript][labels _:][set] func g"},
      {"@derivative(of: v.get) @derivative(of: S.init) func g()",
       "@derivative[of v][get] @derivative[in S][of init] func g"},
      {"@derivative(of: S.+) @derivative(of: .*) @transpose(of: /, wrt: 0) func g()",
       "@derivative[in S][of +] @derivative[of .*] @transpose[of /][wrt #0] func g"},
      {"@derivative(of: Swift::abs) func g()", "@derivative[in Swift][of abs] func g"},
      {"@noDerivative import A", "@noDerivative other"},
      {"func f(@noDerivative x: A)", "func f(x:x: A) { @noDerivative other }"},
  });
}

TEST_CASE("a body's declarations are parsed only if one needs checking") {
  CheckDeclarations({
      {"func f() { func g() {}; struct S {}; let x = \"@differentiable\" /* @derivative */ }",
       "func f"},
      {"func f() { typealias A = B; if let a = b,\n let c = d { func g() {} }; do { x() }\n class "
       "C: D {} }",
       "func f { typealias A : B; block { func g }; class C inherits D }"},
      {"func f() { switch x { case let .a(y): @differentiable(reverse) func g() {}\n @unknown "
       "default: break } }",
       "func f { block { @differentiable func g } }"},
      {"let x = run { a in enum E: P {} }",
       "let var x = run { a in enum E: P {} } { block { block { enum E inherits P } } }"},
      {"test(\"a\") { @MainActor in\n struct S: P {} }\nguard let a = b else {}\nprint(a)",
       "block { struct S inherits P }"},
      {"func f() { g { (h: @differentiable(reverse) (A) -> B) in } }",
       "func f { block { var : @differentiable(fn(A) -> B) } }"},
      {"func f() { g as\n @differentiable(reverse) (A) -> B }",
       "func f { var : @differentiable(fn(A) -> B) }"},
      {"func f() { if let g: @differentiable(reverse) (A) -> B = h {} }",
       "func f { var : @differentiable(fn(A) -> B) }"},
      {"var v: T { @noDerivative var w = 1 }",
       "var v : T { implicit get { @noDerivative var w = 1 } }"},
  });
}

TEST_CASE("braces in comments and literals do not count") {
  for (const std::string_view code :
       {R"swift("}\"}")swift", R"swift("\\")swift", R"swift("\(f("}") { "\("}")" })}")swift",
        R"swift(#"\"#)swift", R"swift(##"}"#\#("##)swift", R"swift(#"\#("}")"#)swift",
        R"swift(#"""#)swift", "\"\"\"\n}\"\"\\\"\"\"\n\"\"\"", "/* } /* } */ } */", "// }\n",
        "// }\r", "let r = /[}\"]\\//", "#/\n}\"\n/#", "`a } \"`", "a /b + { c /d }",
        "\n#if A\n{ }\n#else\n#endif\n", "\n#if compiler(>=99)\n{\n#endif\n"}) {
    INFO(code);
    const ParsedSource parsed(absl::StrCat("func f() { ", code, " }\nfunc g() {}"));
    CHECK(parsed.FormatDiagnostics().empty());
    CHECK(parsed.file->decls.size() == 2);
  }
}

TEST_CASE("#if is allowed at any position") {
  CheckDeclarations({
      {"#if A\nfunc a()\n#if true\n#else\n#endif\n#elseif !A\nfunc b()\n#elseif true\nfunc "
       "c()\n#else\nfunc d()\n#endif",
       "func b"},
      {"#if false\n\"#endif\" // #endif\n#else\n@inlinable\n#endif\nfunc f()", "inlinable func f"},
      {"var v: T {\n#if A\nget {}\n#else\n_read {}\n#endif\n}", "var v : T { read }"},
      {"struct S { var a = b\n#if true\n.c\n#endif\nvar d: D }",
       "struct S { var a = b\n#if true\n.c; var d : D }"},
      {"func f() {\n#if A\nstruct A: P {}\n#else\nstruct B: P {}\n#endif\n}",
       "func f { struct B inherits P }"},
      {"#if A\n@differentiable func f()\n#endif", " | 2:16 missing-reverse"},
      {"#if swift(<4)\n@differentiable func f()\n#endif", ""},
  });
}

TEST_CASE("conditions") {
  const auto holds = [](std::string_view condition, const Conditions& conditions) {
    return ParseToOutline(absl::StrCat("#if ", condition, "\nfunc f()\n#endif"), conditions) ==
           "func f";
  };
  CHECK(holds("compiler(>=6.3.1) && compiler(<6.3.2) && swift(>=5.10) && swift(<5.10.1)", {}));
  CHECK(holds("swift(>=6.3.1) && hasFeature(StrictConcurrency)", {.language_mode = 6}));
  CHECK(holds("swift(>=5.9.2) && swift(<5.10) && !$TypedThrows", {.compiler = {5, 9}}));
  CHECK(holds("compiler(<6.0.2)", {.compiler = {6, 0, 1}}));
  CHECK(holds("os(OSX) && _runtime(_ObjC) && !arch(x86_64)", {.os = "macOS", .arch = "arm64"}));
  CHECK(holds("_pointerBitWidth(_32) && _endian(little)", {.arch = "wasm32"}));
  CHECK(holds("A ||\n B && !(A\n || C)", {.flags = {"B"}}));
  CHECK(holds("canImport(A.B, _version: 1.2) && !canImport(B)",
              {.can_import = [](Name module) { return module == "A"; }}));
  CHECK_FALSE(holds("canImport(Swift)", {}));
}

TEST_CASE("imports, spans and attributed declarations are recorded") {
  const ParsedSource parsed(R"swift(@_exported import A.B
@testable public import struct C.D
struct S: P {
  @differentiable(reverse, wrt: (x))
  public func f<T>(x: @differentiable(reverse) (inout @noDerivative A) -> @noDerivative B) where T: P { }
})swift");
  const ParsedFile& file = *parsed.file;
  const auto get_text = [&](Span span) { return std::string(parsed.source.GetText(span)); };
  REQUIRE(file.imports.size() == 2);
  CHECK((file.imports[0].module == "A" && file.imports[0].member.empty() &&
         file.imports[0].is_exported));
  CHECK((file.imports[1].module == "C" && file.imports[1].member == "D" &&
         file.imports[1].is_testable));
  REQUIRE(file.decls.size() == 1);
  CHECK(file.inheriting_decls == std::vector{file.decls[0]});
  const Decl& f = *file.decls[0]->members[0];
  CHECK(file.attributed_decls == std::vector{&f});
  CHECK((f.parent == file.decls[0] && f.file == &file));
  CHECK(get_text({f.span.begin, f.keyword}) == "@differentiable(reverse, wrt: (x))\n  public ");
  CHECK(get_text(f.name_span) == "f");
  CHECK(get_text(f.attributes[0].arguments->wrt_span) == "(x)");
  CHECK(get_text(f.generics->params_span) + get_text(f.generics->where_span) == "<T>where T: P");
  CHECK(get_text({f.header_end, f.span.end}) == " " + get_text(f.body));
  REQUIRE(file.type_attributes.size() == 3);
  CHECK((file.type_attributes[0].type == f.params[0].type && file.type_attributes[0].owner == &f));
  CHECK(file.type_attributes[1].parameter_of == f.params[0].type->base);
  CHECK(file.type_attributes[2].parameter_of == nullptr);
}

TEST_CASE("each variable of an attributed declaration is listed") {
  const ParsedSource parsed("@noDerivative var a = 1, (b, c) = (2, 3)\nvar d, e: E");
  REQUIRE(parsed.file->decls.size() == 5);
  CHECK(parsed.file->attributed_decls ==
        std::vector(parsed.file->decls.begin(), parsed.file->decls.begin() + 3));
}

TEST_CASE("parameters record custom attributes and implicit unwrapping") {
  const ParsedSource parsed("func f(@Builder a: A!, b: B?)");
  const List<Param> params = parsed.file->decls[0]->params;
  CHECK((params[0].has_custom_attribute && IsImplicitlyUnwrapped(*params[0].type)));
  CHECK((!params[1].has_custom_attribute && !IsImplicitlyUnwrapped(*params[1].type)));
}

TEST_CASE("only a statement counts as top-level code") {
  CHECK_FALSE(
      ParsedSource("import A; let a = f { g() }\nfunc h() { g() }").file->has_top_level_code);
  CHECK(ParsedSource("let a = 1\nprint(a)").file->has_top_level_code);
}

TEST_CASE("string literals are decoded into segments") {
  const auto decode = [](const std::string& text) {
    const SourceFile source("", text);
    return absl::StrJoin(DecodeStringSegments(source, {0, static_cast<uint32_t>(text.size())}),
                         "|");
  };
  CheckAll(decode, {
                       {R"swift("a\t\u{E9}\"")swift", "a\té\""},
                       {R"swift(#"\n\#n\(x)"#)swift", "\\n\n\\(x)"},
                       {R"swift("a\(f("\(x)"))\(y)b")swift", "a||b"},
                       {"\"\"\"\r\n  a\\\r\n  b\\(x\r\n)\r\n   c\r\n  \"\"\"", "ab|\n c"},
                   });
}

}  // namespace
}  // namespace derivcheck

#include "stdlib/library.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <initializer_list>
#include <string>

#include "parse/parse.h"

namespace derivcheck::stdlib {
namespace {

const Module& GetModule(std::string_view name) {
  const Module* module = FindModule(name);
  REQUIRE(module != nullptr);
  return *module;
}

// Whether the group with the qualified name `path` contains `text`.
bool ContainsText(std::string_view module, std::initializer_list<std::string_view> path,
                  std::string_view text) {
  const Group* group = nullptr;
  for (const std::string_view name : path) {
    group = group == nullptr ? FindGroup(GetModule(module), name) : FindMemberGroup(*group, name);
    REQUIRE(group != nullptr);
  }
  return GetText(*group).find(text) != std::string_view::npos;
}

void CheckGroupsParse(std::span<const Group> groups) {
  CHECK(std::ranges::is_sorted(groups, {}, [](const Group& group) { return GetName(group); }));
  for (const Group& group : groups) {
    const std::string_view text = GetText(group);
    CAPTURE(text);
    const std::string padding(text.data() + text.size(), SourceFile::kPadding);
    CHECK(padding[0] == '\0');
    const SourceFile source("", SourceFile::Borrowed{text});
    CHECK(Parse(source, {.compiler = kOldestCompiler})->diagnostics.empty());
    const std::unique_ptr<ParsedFile> file = Parse(source, {});
    CHECK(file->diagnostics.empty());
    CHECK(file->decls.empty() == text.empty());
    CheckGroupsParse(GetMemberGroups(group));
  }
}

TEST_CASE("Modules are found by their exact name") {
  for (const char* name :
       {"Swift", "_Concurrency", "_StringProcessing", "_Differentiation", "Glibc", "Darwin", "Musl",
        "ucrt", "Foundation", "Dispatch", "XCTest", "Testing"}) {
    CHECK(GetName(GetModule(name)) == name);
  }
  CHECK(FindModule("swift") == nullptr);
  CHECK(FindModule("") == nullptr);
}

TEST_CASE("Every C library and Foundation share one set of math functions") {
  for (const char* name : {"Foundation", "Darwin", "Musl", "ucrt"}) {
    CHECK(std::ranges::count(GetReexportedModules(GetModule(name)), &GetModule("Glibc")) == 1);
  }
  CHECK(GetReexportedModules(GetModule("_Differentiation")).empty());
  CHECK(HasCompleteNames(GetModule("Glibc")));
  CHECK_FALSE(HasCompleteNames(GetModule("Darwin")));
}

TEST_CASE("A group holds a module's declarations of one qualified name") {
  CHECK(ContainsText("Swift", {"Array"}, "struct Array<Element>"));
  CHECK(ContainsText("Swift", {"Array"}, "extension Array: Equatable"));
  CHECK_FALSE(ContainsText("Swift", {"Array"}, "func append"));
  CHECK(ContainsText("Swift", {"Array", "append"}, "mutating func append(_ newElement: Element)"));
  CHECK(ContainsText("Swift", {"Array", "subscript"}, "-> Element { get _modify }"));
  CHECK(ContainsText("Swift", {"LazyMapSequence"}, ": Collection where Base: Collection"));
  CHECK(ContainsText("Swift", {"Numeric"}, "static func * "));
  CHECK(ContainsText("_Differentiation", {"Array", "DifferentiableView"}, ": AdditiveArithmetic"));
  CHECK(ContainsText("_Differentiation", {"Double", "+"}, "@derivative(of: +"));
  CHECK(ContainsText("_Differentiation", {"withoutDerivative"}, "@noDerivative"));
  CHECK(ContainsText("_Differentiation", {"sin"}, "@derivative(of: sin"));
  CHECK(ContainsText("Glibc", {"sin"}, "-> Float80"));
  CHECK(ContainsText("Glibc", {"M_PI"}, "Double"));
  CHECK(ContainsText("Swift", {"??"}, "@autoclosure"));
  CHECK(ContainsText("Swift", {"print"}, "Any..., separator: String = "));
  CHECK(ContainsText("Swift", {"InlineArray"}, "#if compiler(>=6.2)\n"));
  CHECK(FindGroup(GetModule("Swift"), "Arra") == nullptr);
  CHECK(FindGroup(GetModule("Dispatch"), "DispatchQueue") == nullptr);
}

TEST_CASE("Every group is padded, and parses for the oldest and the newest compiler") {
  for (const char* module :
       {"Swift", "_Differentiation", "_Concurrency", "_StringProcessing", "_Builtin_float", "Glibc",
        "Dispatch", "Foundation", "FoundationEssentials", "FoundationInternationalization",
        "Distributed", "RegexBuilder", "Synchronization", "Testing"}) {
    CAPTURE(module);
    CHECK_FALSE(GetGroups(GetModule(module)).empty());
    CheckGroupsParse(GetGroups(GetModule(module)));
  }
}

TEST_CASE("Unmodelled names are distinguished from misspellings") {
  CHECK(IsUnmodelled(GetModule("Glibc"), "fopen"));
  CHECK(IsUnmodelled(GetModule("Glibc"), "strlen"));
  CHECK(IsUnmodelled(GetModule("Foundation"), "FileHandle"));
  CHECK(IsUnmodelled(GetModule("FoundationInternationalization"), "Date.FormatStyle"));
  CHECK_FALSE(IsUnmodelled(GetModule("Glibc"), "sinn"));
}

TEST_CASE("The overload sets that numeric code uses are complete in every module") {
  for (const char* module : {"Swift", "_StringProcessing", "Glibc", "Dispatch", "Foundation",
                             "FoundationEssentials", "FoundationInternationalization"}) {
    for (const char* name : {"min", "abs", "zip", "pow", "print", "+", "==", "%", "Float.init",
                             "Int.init", "BinaryFloatingPoint.init", "Double.+", "Array.subscript",
                             "SIMD.*", "Sequence.map", "Collection.contains", "Optional.init"}) {
      CAPTURE(module, name);
      CHECK_FALSE(IsUnmodelled(GetModule(module), name));
    }
  }
}

}  // namespace
}  // namespace derivcheck::stdlib

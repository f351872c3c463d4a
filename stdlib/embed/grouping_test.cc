#include "stdlib/embed/grouping.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#include <sstream>

namespace derivcheck::stdlib::embed {
namespace {

ModuleText ReadModule(const std::string& text) {
  std::istringstream input("%module M\n" + text);
  Library library;
  AddInterface("file", input, library);
  return library.at("M");
}

TEST_CASE("Members are grouped by qualified name, each inside its extension and condition") {
  const ModuleText module = ReadModule(R"(
#if compiler(>=6.0)
extension A.B where T: P {
  static func .< (a: B, b: B) -> Bool
  init?(_ x: Int)
  @derivative(of: .<, wrt: a) internal static func _vjp(a: B)
  struct C {
    var x: Int
  }
}
#endif
extension A.B.C: Q {}
)");
  const std::string header = "#if compiler(>=6.0)\nextension A.B where T: P {\n";
  const std::string footer = "}\n#endif\n";
  CHECK(module.groups ==
        decltype(module.groups){
            {{"A"}, ""},
            {{"A", "B"}, ""},
            {{"A", "B", ".<"},
             header + "static func .< (a: B, b: B) -> Bool\n" +
                 "@derivative(of: .<, wrt: a) internal static func _vjp(a: B)\n" + footer},
            {{"A", "B", "init"}, header + "init?(_ x: Int)\n" + footer},
            {{"A", "B", "C"},
             header + "struct C {\nvar x: Int\n}\n" + footer + "extension A.B.C: Q {}\n"},
        });
}

TEST_CASE("Directives set the properties of the module") {
  const ModuleText module =
      ReadModule("%reexport N O\n%incomplete\n%unmodelled: f\n%unmodelled A.B: g +\n");
  CHECK(module.reexports == std::set<std::string>{"N", "O"});
  CHECK_FALSE(module.has_complete_names);
  CHECK(module.unmodelled_names == std::set<std::string>{"f", "A.B.g", "A.B.+"});
}

TEST_CASE("Malformed input is reported with its line number") {
  CHECK_THROWS_WITH(ReadModule("%unknown\n"), "file:2: unknown or malformed directive");
  CHECK_THROWS_WITH(ReadModule("struct A {\n"), "file:2: expected '}'");
  CHECK_THROWS_WITH(ReadModule("#if X\n"), "file:2: expected #endif");
  CHECK_THROWS_WITH(ReadModule("\n}\n"), "file:3: expected a declaration");
}

}  // namespace
}  // namespace derivcheck::stdlib::embed

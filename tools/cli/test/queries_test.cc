#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

constexpr std::string_view kScaleSource = R"(import _Differentiation
@differentiable(reverse)
func scale(_ x: Float, by n: Int) -> Float { x }
)";

TEST_CASE("explain and stub accept a line of a file") {
  using Catch::Matchers::ContainsSubstring;
  const Shell shell;
  shell.Write("a.swift", kScaleSource);
  CHECK(shell.Run("derivcheck explain a.swift:3:6").out == R"(a.swift:2:1: @differentiable(reverse)
  original      scale(_:by:) at a.swift:3:6
  wrt           x: Float (inferred)
  left out      n: Int ('Int' does not conform to 'Differentiable')
  results       Float
  pullback      (Float) -> Float
  differential  (Float) -> Float
)");
  CHECK_THAT(shell.Run("derivcheck explain ./a.swift --format json").out,
             ContainsSubstring(R"("line":2,)") &&
                 ContainsSubstring(R"("derivative_generic_signature":null)"));
  CHECK_THAT(shell.Run("derivcheck stub a.swift:2 --kind jvp --wrt x --format json").out,
             ContainsSubstring("func jvpScale(") && ContainsSubstring(R"("insert_after_line":3)"));
  CHECK(
      shell.Run("derivcheck stub a.swift:3 >stub && cat stub >>a.swift && derivcheck check").out ==
      "Checked 2 attributes in 1 file: 0 errors, 0 warnings.\n");

  for (const auto& [arguments, cause] : {std::pair("explain a.swift:1", "there is no '@diff"),
                                         {"explain b.swift:1", "'b.swift'"},
                                         {"explain .", "is a directory"},
                                         {"explain missing-revers", "'missing-reverse'"},
                                         {"stub a.swift", "add the original's line"},
                                         {"stub a.swift:3", "already gives"}}) {
    const Shell::Result result = shell.Run(std::string("derivcheck ") + arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, ContainsSubstring(cause));
  }
}

TEST_CASE("lsp exits with 0 only after shutdown") {
  const Shell shell;
  const std::string send = R"(send() { printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"; }
    start='{"id":1,"method":"initialize"}' stop='{"id":2,"method":"shutdown"}' end='{"method":"exit"}'
  )";
  CHECK(shell.Run(send + "(send $start; send $stop; send $end) | derivcheck lsp").status == 0);
  CHECK(shell.Run(send + "(send $start; send $end) | derivcheck lsp").status == 1);
  CHECK(shell.Run(send + "send $start | derivcheck lsp --stdio").status == 1);
  CHECK(shell.Run("derivcheck lsp --os Plan9 </dev/null").status == 2);
}

TEST_CASE("explain gives the tangent of a type, and the reason for each excluded property") {
  const Shell shell;
  shell.Write("a.swift", R"(import _Differentiation
struct Model<T> {
  var weight: T
  var bias = 0.5
  @noDerivative var rate: Float
  var count: Int
  let scale: Float
}
extension Model: Differentiable where T: Differentiable {}
struct Point: Differentiable, AdditiveArithmetic { var x: Float }
class Base: Differentiable { var x: Float = 0 }
class Derived: Base { var y: Float = 0 }
enum Mode { case fast }
)");
  shell.Write(
      "b.swift",
      "import Absent\nimport _Differentiation\nstruct Layer: Differentiable { var w: Tensor }");
  CHECK(shell.Run("derivcheck explain Model").out == R"(a.swift:2:8: Model
  tangent       TangentVector (synthesized)
  included      weight: T (tangent: T.TangentVector)
  included      bias: Double (tangent: Double)
  excluded      rate: Float (it is marked '@noDerivative')
  excluded      count: Int ('Int' does not conform to 'Differentiable')
  excluded      scale: Float (it is a 'let', so 'move(by:)' cannot update it)
)");
  for (const auto& [arguments, expected] :
       {std::pair("a.swift:10", "Point (self)"),
        {"a.swift:Derived", "excluded      y: Float"},
        {"Mode", "none ('Mode' does not conform"},
        {"Layer", "unverified    w"},
        {"Base --format json", R"("status":"included")"},
        {"--list", "\nmissing-reverse "},
        {"--list --format json", R"({"code":"missing-reverse",)"}}) {
    CHECK_THAT(shell.Run(std::string("derivcheck explain ") + arguments).out,
               Catch::Matchers::ContainsSubstring(expected));
  }
}

TEST_CASE("stub and explain accept a name that matches one declaration") {
  using Catch::Matchers::ContainsSubstring;
  const Shell shell;
  shell.Write("a.swift", kScaleSource);
  shell.Write("b.swift", "extension Float {\n  func scale(to y: Float) -> Float { y }\n}\n");
  CHECK_THAT(shell.Run("derivcheck stub scale").err, ContainsSubstring("a.swift:3:6, b.swift:2:8"));
  CHECK_THAT(shell.Run("derivcheck stub Float.scale").out, ContainsSubstring("(to y: Float)"));
  CHECK_THAT(shell.Run("derivcheck stub a.swift:scale").out, ContainsSubstring("by n: Int"));
  CHECK(shell.Run("derivcheck stub 'scale(_:by:)'").err ==
        "derivcheck: insert this after line 3 of a.swift\n");
  CHECK(shell.Run("derivcheck explain 'scale(_:by:)'").out.starts_with("a.swift:2:1: "));
  CHECK(shell.Run("derivcheck stub cale").status == 2);
}

}  // namespace
}  // namespace derivcheck

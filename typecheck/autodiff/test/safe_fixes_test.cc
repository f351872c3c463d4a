// Builds and runs programs before and after `--fix`. Between them, they contain every safe fix of
// the attribute parser and the attribute checker.

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "catch2/catch_test_macros.hpp"
#include "catch2/matchers/catch_matchers_string.hpp"
#include "tools/cli/test/shell.h"

namespace derivcheck {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string BuildAndRun(const Shell& shell) {
  const Shell::Result result = shell.Run("swiftc Main/*.swift -o program && ./program");
  INFO(result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

TEST_CASE("Safe fixes keep the output of a program that builds") {
  const Shell shell;
  shell.Write("Main/weight.swift", R"(import _Differentiation
extension Weight: Differentiable {
  typealias TangentVector = Float
  mutating func move(by offset: Float) { value += offset }
}
func relu6(_ x: Float) -> Float { min(max(x, 0), 6) }
extension Gain { @differentiable(reverse) func apply(_ x: Float) -> Float { x } }
)");
  shell.Write("Main/main.swift", R"(import _Differentiation

@differentiable func square(_ x: Float) -> Float { x * x }
@differentiable(wrt: y) func scale(_ x: Float, _ y: Float) -> Float { x * y }
@differentiable (reverse) func cube(_ x: Float) -> Float { x * x * x }
func slope(_ body: @differentiable (Float) -> Float) -> Float { gradient(at: 2, of: body) }
print(slope(square), slope(cube), slope { scale(3, $0) })

// Without weight.swift, each of these draws a diagnostic whose fix would change the output.
struct Weight { var value: Float }
struct Model: Differentiable { var weight: Weight; var bias: Float; let area: Float }
print(Model.TangentVector.zero)

func relu(_ x: Float) -> Float { x > 0 ? x : 0 }
@derivative(of: relu6)
func vjpRelu6(_ x: Float) -> (value: Float, pullback: (Float) -> Float) {
  (relu6(x), { x > 0 && x < 6 ? $0 : 0 })
}
print(gradient(at: 7, of: relu))

protocol Gain { @differentiable(reverse) func apply(_ x: Float) -> Float }
struct Triple { func apply(_ x: Float) -> Float { 3 * x } }
extension Triple: Gain {}
print((Triple() as any Gain).apply(1))
)");
  const std::string before = BuildAndRun(shell);
  CHECK_THAT(shell.Run("derivcheck check --fix Main/main.swift").err,
             ContainsSubstring("applied 4 fixes"));
  CHECK(BuildAndRun(shell) == before);
}

TEST_CASE("Safe fixes give the intended gradients to a program that does not build") {
  const Shell shell;
  shell.Write("Main/import.swift",
              "@differentiable(reverse) func f0(_ x: Float, _ y: Float) -> Float { x * 10 + y }\n");
  std::string program = "import _Differentiation\n";
  std::string expected;
  int function_count = 0;
  const auto print_gradient = [&] {
    absl::StrAppend(&program, "print(gradient(at: 1, 1, of: f", function_count++, "))\n");
    expected += "(10.0, 1.0)\n";
  };
  print_gradient();
  for (const std::string_view attribute : {
           "@differentiable(reverse) @differentiable(reverse)",
           "@differentiable(reverse where)",
           "@differentiable(reverse where Float: Differentiable)",
           "@differentiable(reverse, wrt: x, y)",
           "@differentiable(wrt: (x, y), reverse)",
           "@differentiable(reverse, withRespectTo: (x, y))",
           "@differentiable(reverse wrt: (x, y))",
           "@differentiable(reverse, wrt (x, y))",
           "@differentiable(reverse, wrt: (x, y),)",
           "@differentiable(reverse, wrt: (self, x, y))",
           "@differentiable(reverse, wrt: (x, plus))",
           "@differentiable(linear)",
       }) {
    absl::StrAppend(&program, attribute, "\nfunc f", function_count,
                    "(_ x: Float, plus y: Float) -> Float { x * 10 + y }\n");
    print_gradient();
  }
  for (const std::string_view arguments : {"", ", wrt: (x, y)"}) {
    const std::string name = absl::StrCat("f", function_count);
    absl::StrAppend(
        &program, "func ", name, "(_ x: Float, _ y: Float) -> Float { 0 }\n", "@derivative(", name,
        arguments, ")\nfunc vjp", name,
        "(_ a: Float, _ b: Float) -> (value: Float, pullback: (Float) -> (Float, Float))"
        " { (0, { (10 * $0, $0) }) }\n");
    print_gradient();
  }
  shell.Write("Main/main.swift", program);
  const Shell::Result fixed = shell.Run("derivcheck check --fix Main");
  INFO(fixed.out);
  CHECK(fixed.status == 0);
  CHECK(BuildAndRun(shell) == expected);
}

}  // namespace
}  // namespace derivcheck

"""Tests that the tester detects disagreements and drops few groups."""

import unittest
from functools import partial
from pathlib import Path

from tools.difftest.batch import FIRST_FILE, Batch, run_isolating_failures
from tools.difftest.bodies import generator as body_generator
from tools.difftest.bodies.oracle import BodyOracle
from tools.difftest.bodies.runtime import compare_predictions
from tools.difftest.bodies.shrinking import BODY_REDUCER
from tools.difftest.checker import Checker, Report
from tools.difftest.compiler import Compiler, get_default_cache_directory
from tools.difftest.generator.builder import Profile
from tools.difftest.generator.generate import generate_groups
from tools.difftest.oracles import compare_diagnostics
from tools.difftest.parity import Tools
from tools.difftest.program import CompilationMode, Diagnostic, Program, ToolError
from tools.difftest.shrink import DECLARATION_REDUCER, Example, shrink

_WRONG_PULLBACK = """\
struct Unused§: Differentiable {
  var x: Float
}
func f§(_ x: Float) -> Float { x }
// file: Main/b.swift
@differentiable(reverse)
func g§(_ x: Float) -> Float { x }
@derivative(of: f§, wrt: x)
func d§(_ x: Float) -> (value: Float, pullback: (Double) -> Float) { fatalError() }"""

_NON_DIFFERENTIABLE_BODY = """\
func double§(_ x: Float) -> Float { 2 * x }
@differentiable(reverse)
func root§(_ x: Float) -> Float {
  let unused = double§(x)
  if x > 1 { print(x) }
  return abs(x) * x
}"""

# The compiler stops at the first conversion. In a batch, the group starts on line 3.
_TWO_CAUSES = """\
@differentiable(reverse)
func root§(_ x: Float) -> Float {
  let first = Float(Int(x))
  let second = Float(Int(x))
  return first + second + x
}"""

_EXECUTABLE_GROUP = """\
import Harness
@_cdecl("run§") public func run§() { check { x, y in BODY } }"""


class SilentChecker(Checker):
    def check(self, program: Program, class_parameters: str = "values") -> Report:
        return Report([], attributes=0, unverified=0)

    def check_bodies(self, program: Program, mode: CompilationMode) -> Report:
        return self.check(program)


class SingleErrorChecker(SilentChecker):
    """Reports a non-differentiable result on one line of the program."""

    def __init__(self, line: int) -> None:
        self._error = Diagnostic(FIRST_FILE, line, "error", "autodiff_nondifferentiable_result", "", scored=True)

    def check_bodies(self, program: Program, mode: CompilationMode) -> Report:
        return Report([self._error], attributes=0, unverified=0)


class TesterTest(unittest.TestCase):
    def setUp(self) -> None:
        self.tools = Tools(Compiler(get_default_cache_directory()), SilentChecker(Path(), ""))
        self.oracle = partial(compare_diagnostics, self.tools)
        self.body_oracle = BodyOracle("per-file", self.tools)

    def test_shrinks_a_missed_error(self) -> None:
        [missed] = self.oracle({0: _WRONG_PULLBACK})[0].disagreements
        self.assertEqual((missed.kind, missed.line), ("missed derivative_attr_result_func_type_mismatch", 7))
        [example] = shrink([Example(_WRONG_PULLBACK, missed)], self.oracle, DECLARATION_REDUCER)
        lines = _WRONG_PULLBACK.split("\n")
        self.assertEqual(example.group.split("\n"), [lines[3], "@derivative(of: f§)", lines[8]])

    def test_groups_are_well_formed_and_about_half_valid(self) -> None:
        counts = [result.counts for result in self.oracle(generate_groups(1, 200, Profile())).values()]
        self.assertLess(sum("attributes" not in count for count in counts), 10)
        valid, attributes = (sum(count[key] for count in counts) for key in ("valid", "attributes"))
        self.assertAlmostEqual(valid / attributes, 0.5, delta=0.15)

    def test_generated_bodies_are_well_formed_and_about_half_valid(self) -> None:
        counts = [result.counts for result in self.body_oracle(body_generator.generate_groups(1, 60)).values()]
        program_count, valid_count = (sum(count[key] for count in counts) for key in ("programs", "valid"))
        self.assertGreater(program_count, 54)
        self.assertAlmostEqual(valid_count / program_count, 0.5, delta=0.2)

    def test_shrinks_a_missed_body_error(self) -> None:
        [missed] = self.body_oracle({0: _NON_DIFFERENTIABLE_BODY})[0].disagreements
        self.assertEqual((missed.kind, missed.line), ("missed external_nondifferentiable_function", 5))
        [example] = shrink([Example(_NON_DIFFERENTIABLE_BODY, missed)], self.body_oracle, BODY_REDUCER)
        lines = _NON_DIFFERENTIABLE_BODY.split("\n")
        self.assertEqual(example.group.split("\n"), [*lines[1:3], "  return abs(x)", "}"])

    def test_only_real_additional_causes_are_confirmed(self) -> None:
        def count_causes(line: int) -> tuple[int, int]:
            tools = Tools(Compiler(get_default_cache_directory()), SingleErrorChecker(line))
            counts = BodyOracle("per-file", tools)({0: _TWO_CAUSES})[0].counts
            return counts["additional confirmed"], counts["false"]

        self.assertEqual(count_causes(6), (1, 0))
        self.assertEqual(count_causes(7), (0, 1))

    def test_classifies_gradients_by_running_them(self) -> None:
        bodies = ["x * y", "x * withoutDerivative(at: y)", "perturb(x > 100) ? withoutDerivative(at: y) : x"]
        groups = {number: _EXECUTABLE_GROUP.replace("BODY", body) for number, body in enumerate(bodies)}
        results = compare_predictions(self.tools, groups)
        self.assertEqual((results[0].counts["correct"], results[0].disagreements), (1, []))
        self.assertEqual(
            [each.detail for number in (1, 2) for each in results[number].disagreements],
            ["wrong gradient at -Onone", "wrong gradient on a perturbed path at -Onone"],
        )

    def test_a_failure_affects_only_its_group(self) -> None:
        def run_batch(batch: Batch) -> dict[int, str]:
            if 5 in batch.groups:
                raise ToolError("crash")
            return dict.fromkeys(batch.groups, "output")

        outputs = run_isolating_failures(dict.fromkeys(range(9), ""), run_batch)
        self.assertEqual([number for number in range(9) if outputs[number] != "output"], [5])


if __name__ == "__main__":
    unittest.main()

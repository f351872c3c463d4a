"""The test oracle for generated bodies."""

import re
from collections.abc import Iterable

from tools.difftest.batch import Batch, Groups, run_isolating_failures
from tools.difftest.bodies.scoring import BodyComparison, compare_causes, extract_causes
from tools.difftest.oracles import Disagreement, GroupResult, drop_compiler_failures, record_checker_failures
from tools.difftest.parity import Tools
from tools.difftest.program import CompilationMode, Diagnostic

_MAX_CONFIRMATION_ROUNDS = 4
_OPERAND = re.compile(r"(\s*(?:return |[^=]*? [-+*/]?= |for .*? in ))(?!withoutDerivative)(.*?)((?: where .*)? \{)?")


def _remove_causes(group: str, causes: Iterable[Diagnostic]) -> str:
    """Makes the line of each cause inactive, or deletes it. That adds no activity and moves no line."""
    lines = group.split("\n")
    for index in {cause.line for cause in causes}:
        if match := _OPERAND.fullmatch(lines[index]):
            lines[index] = f"{match[1]}withoutDerivative(at: {match[2]}){match[3] or ''}"
        elif lines[index].count("{") == lines[index].count("}"):
            lines[index] = ""
    return "\n".join(lines)


def describe_cause(category: str, cause: Diagnostic) -> Disagreement:
    return Disagreement(f"{category} {cause.id.removeprefix('autodiff_')}", cause.line, cause.message)


def describe_unverified_body(note: Diagnostic) -> Disagreement:
    return Disagreement("unverified: " + re.sub(r"'[^']*'|\d+", "_", note.message), note.line, note.message)


class BodyOracle:
    def __init__(self, mode: CompilationMode, tools: Tools) -> None:
        self._mode = mode
        self._tools = tools
        self._body_count = 0

    def _run_compiler(self, batch: Batch) -> dict[int, list[Diagnostic]]:
        return batch.partition_diagnostics(
            extract_causes(self._tools.compiler.differentiate(batch.program, self._mode))
        )

    def _run_checker(self, batch: Batch) -> dict[int, list[Diagnostic]]:
        report = self._tools.checker.check_bodies(batch.program, self._mode)
        self._body_count += report.bodies
        return batch.partition_diagnostics(report.diagnostics)

    def _compare(
        self, groups: Groups, results: dict[int, GroupResult]
    ) -> dict[int, tuple[BodyComparison, list[Diagnostic]]]:
        """Returns each group's comparison, and its notes about unverified bodies."""
        expected = drop_compiler_failures(run_isolating_failures(groups, self._run_compiler), results)
        actual = run_isolating_failures({number: groups[number] for number in expected}, self._run_checker)
        return {
            number: (
                compare_causes({"": groups[number]}, expected[number], diagnostics, first_line=0),
                [diagnostic for diagnostic in diagnostics if "unverified" in diagnostic.id],
            )
            for number, diagnostics in record_checker_failures(actual, results).items()
        }

    def _confirm_causes(
        self, groups: Groups, comparisons: dict[int, BodyComparison]
    ) -> dict[tuple[int, int, str], bool]:
        """Removes the compiler's causes and compares again, for the causes that only derivcheck reports.

        Maps a group number, line and id to true if the compiler then reports that cause, and to false if only
        derivcheck does while the compiler accepts the program.
        """
        outcomes: dict[tuple[int, int, str], bool] = {}
        pending = {
            number: {(d.line, d.id) for d in each.additional + each.false} for number, each in comparisons.items()
        }
        for round_index in range(_MAX_CONFIRMATION_ROUNDS + 1):
            if round_index:
                outputs = self._compare(groups, {number: GroupResult() for number in groups})
                comparisons = {number: comparison for number, (comparison, _) in outputs.items()}
            next_groups = {}
            for number, comparison in comparisons.items():
                expected = comparison.agreed + comparison.missed
                unmatched = pending[number] & {(d.line, d.id) for d in comparison.additional + comparison.false}
                outcomes |= {(number, d.line, d.id): True for d in expected if (d.line, d.id) in pending[number]}
                if not expected:
                    outcomes |= {(number, *cause): False for cause in unmatched}
                elif unmatched:
                    next_groups[number] = _remove_causes(groups[number], expected)
                pending[number] = unmatched
            groups = next_groups
        return outcomes

    def __call__(self, groups: Groups) -> dict[int, GroupResult]:
        results = {number: GroupResult() for number in groups}
        self._body_count = 0
        outputs = self._compare(groups, results)
        if outputs:  # The report has only the total for the batch.
            results[min(outputs)].counts["bodies"] = self._body_count
        outcomes = self._confirm_causes(groups, {number: output[0] for number, output in outputs.items()})
        for number, (comparison, unverified) in outputs.items():
            result = results[number]
            unmatched = {d: outcomes.get((number, d.line, d.id)) for d in comparison.additional + comparison.false}
            false = [cause for cause, outcome in unmatched.items() if outcome is False]
            missed = [] if unverified else comparison.missed  # An unverified body's causes are not counted twice.
            result.counts.update(programs=1, valid=int(not comparison.agreed and not comparison.missed))
            result.counts.update(agreed=len(comparison.agreed), missed=len(missed), false=len(false))
            result.counts.update(unverified=int(bool(unverified)), additional=len(unmatched) - len(false))
            result.counts["additional confirmed"] += sum(outcome is True for outcome in unmatched.values())
            result.disagreements += [describe_cause("missed", cause) for cause in missed]
            result.disagreements += [describe_cause("false", cause) for cause in false]
            result.disagreements += map(describe_unverified_body, unverified[:1])
        return results

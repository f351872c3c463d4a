"""Scores derivcheck's warnings against what generated programs do when they are built and run."""

from dataclasses import replace

from tools.difftest.batch import Batch, Groups, run_isolating_failures
from tools.difftest.bodies.execution import CORRECT, DROPPED, HARNESS, PERTURBED, get_outcomes
from tools.difftest.oracles import Disagreement, GroupResult, record_checker_failures
from tools.difftest.parity import Tools
from tools.difftest.program import Diagnostic


def compare_predictions(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    """derivcheck must warn about exactly the programs that crash, trap or give a wrong gradient."""

    def run_checker(batch: Batch) -> dict[int, list[Diagnostic]]:
        program = replace(batch.program, files={**batch.program.files, **HARNESS.files})
        return batch.partition_diagnostics(tools.checker.check_bodies(program, "whole-module").diagnostics)

    results = {number: GroupResult() for number in groups}
    outcomes = get_outcomes(tools.compiler, groups)
    for number, diagnostics in record_checker_failures(run_isolating_failures(groups, run_checker), results).items():
        outcome, result = outcomes[number], results[number]
        warnings = [d for d in diagnostics if d.severity != "note" and "unverified" not in d.id]
        if outcome.startswith(DROPPED):
            result.counts[f"groups {outcome}"] += 1
        elif outcome == CORRECT:
            result.counts.update({"programs": 1, "correct": 1, "correct with a warning": int(bool(warnings))})
            result.disagreements += [Disagreement(f"false warning {d.id}", d.line, d.message) for d in warnings[:1]]
        else:
            result.counts.update({"programs": 1, "incorrect": 1, "incorrect with a warning": int(bool(warnings))})
            result.counts[f"incorrect{PERTURBED}"] += PERTURBED in outcome
            kind = f"unpredicted {outcome.replace(PERTURBED, '')}"
            result.disagreements += [] if warnings else [Disagreement(kind, 0, outcome)]
    return results

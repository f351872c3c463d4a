"""Builds and runs generated programs. It never consults derivcheck."""

import math
import os
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from tools.difftest.batch import Batch, Groups, run_isolating_failures
from tools.difftest.bodies.scoring import extract_causes
from tools.difftest.compiler import CRASH_REASON, Compiler
from tools.difftest.program import Program, ToolError

HARNESS = Program({"Harness/harness.swift": Path(__file__).with_name("harness.swift.txt").read_text()}, "Harness")
CORRECT = "correct"
DROPPED = "dropped"  # The prefix of an outcome that is neither correct nor incorrect.
PERTURBED = " on a perturbed path"

_OPTIMIZATION_LEVELS = ("-Onone", "-O")
# A failure repeats the compilation of the other groups in its module. The groups that fail most often get a module
# each, which affects only the cost.
_LIKELY_FAILURE = re.compile(r"try\?|catch|any Layer|withUnsafePointer|\.map \{ \$0 \* [a-z]")
_GROUPS_PER_MODULE = 13
_TIMEOUT_SECONDS = 10
_LIBRARIES = ("-lswift_Differentiation", "-lswiftGlibc", "-lswiftSwiftOnoneSupport", "-lswift_Concurrency", "-lm")


def _classify_events(events: list[str]) -> str:
    """`events` are the lines that the harness printed."""
    match events[-2:]:
        case [_, "complete"]:
            return f"{DROPPED} (no reliable estimate)" if "no reliable estimate" in events else CORRECT
        case [phase, "mismatch"]:
            return "wrong gradient" + PERTURBED * phase.endswith("perturbed")
        case [_, phase] if phase.startswith("derivative"):
            return "run-time trap" + PERTURBED * phase.endswith("perturbed")
    return f"{DROPPED} (the original traps)"


def _compile_batch(compiler: Compiler, root: Path, optimization: str, batch: Batch) -> dict[int, Path]:
    """Returns the bitcode file of each group."""
    output = root / f"{min(batch.groups)}{optimization}.bc"
    if causes := extract_causes(compiler.emit_bitcode(batch.program, optimization, HARNESS, output)):
        raise ToolError("not differentiable", [(cause.file, cause.line) for cause in causes])
    return dict.fromkeys(batch.groups, output)


def _run_group(executable: Path, number: int) -> str:
    command = ["timeout", str(_TIMEOUT_SECONDS), str(executable), f"run_{number}"]
    environment = {**os.environ, "SWIFT_BACKTRACE": "enable=no"}
    return _classify_events(
        subprocess.run(command, env=environment, capture_output=True, text=True).stdout.splitlines()
    )


def _observe_level(compiler: Compiler, groups: Groups, root: Path, optimization: str) -> dict[int, str]:
    is_first_level = optimization == _OPTIMIZATION_LEVELS[0]
    modules = [[number] for number, group in groups.items() if is_first_level and _LIKELY_FAILURE.search(group)]
    others = [number for number in groups if [number] not in modules]
    module_count = math.ceil(len(others) / _GROUPS_PER_MODULE)
    modules += [others[index::module_count] for index in range(module_count)]
    outcomes: dict[int, str] = {}
    bitcode_files: dict[int, Path] = {}
    for numbers in modules:
        module = {number: groups[number] for number in numbers}
        for number, output in run_isolating_failures(
            module, partial(_compile_batch, compiler, root, optimization)
        ).items():
            if isinstance(output, Path):
                bitcode_files[number] = output
            else:
                outcomes[number] = "compiler crash" if str(output) == CRASH_REASON else f"{DROPPED} ({output})"
    if bitcode_files:
        compiler.link_bitcode(sorted(set(bitcode_files.values())), HARNESS, _LIBRARIES, root / "program")
    return outcomes | {number: _run_group(root / "program", number) for number in bitcode_files}


def _observe_outcomes(compiler: Compiler, groups: Groups) -> list[str]:
    outcomes = dict.fromkeys(groups, CORRECT)
    with tempfile.TemporaryDirectory(prefix="difftest-") as root:
        for optimization in _OPTIMIZATION_LEVELS:
            remaining = {number: group for number, group in groups.items() if outcomes[number] == CORRECT}
            for number, outcome in _observe_level(compiler, remaining, Path(root), optimization).items():
                is_incorrect = not outcome.startswith((CORRECT, DROPPED))
                outcomes[number] = f"{outcome} at {optimization}" if is_incorrect else outcome
    return list(outcomes.values())


def get_outcomes(compiler: Compiler, groups: Groups) -> dict[int, str]:
    """Returns each group's first outcome other than CORRECT over the optimization levels. It is cached."""
    key = [dict(HARNESS.files), list(groups.items())]
    return dict(zip(groups, compiler.get_cached(key, partial(_observe_outcomes, compiler, groups)), strict=True))

"""Compares derivcheck's errors in bodies with those of the compiler's differentiation pass.

A cause is the line and compiler id of a failure. For the compiler it is the last note of an error.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tools.difftest.program import Diagnostic, ToolError

_PASS_ERROR_IDS = {"autodiff_expression_not_differentiable_error", "autodiff_function_not_differentiable_error"}
# The compiler often locates these at a declaration instead of the cause, so any line of the function matches.
_FUNCTION_LEVEL_IDS = {
    "autodiff_expression_not_differentiable_note",
    "autodiff_enums_unsupported",
    "autodiff_nondifferentiable_argument",
}
_FUNCTION_START = re.compile(
    r"^(?!\s*//).*(\bfunc\s|(?<![.\w])(init|subscript)[?<(]|\bvar [\w§]+: [^=]*\{)|^(let|var|print)\b"
)


class BodyComparison(NamedTuple):
    agreed: list[Diagnostic]
    missed: list[Diagnostic]
    false: list[Diagnostic]  # In a function for which the compiler reports no cause.
    additional: list[Diagnostic]  # In a function for which the compiler reports another cause.


def extract_causes(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Returns the cause of each of the compiler's errors. Raises ToolError if the pass did not run."""
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    if others := [error for error in errors if error.id not in _PASS_ERROR_IDS]:
        raise ToolError("ill-formed", [(error.file, error.line) for error in others])
    causes = [[error, *(note for note in error.notes if note.id.startswith("autodiff_"))][-1] for error in errors]
    return sorted({cause._replace(severity="error", scored=True, notes=()) for cause in causes})


def compare_causes(
    sources: Mapping[str, str], compiler: Sequence[Diagnostic], checker: Sequence[Diagnostic], first_line: int = 1
) -> BodyComparison:
    """`first_line` is the number that the diagnostics give to the first line of a source."""

    def get_function_key(cause: Diagnostic) -> tuple[str, int]:
        lines = sources.get(cause.file, "").split("\n")[: cause.line - first_line + 1]
        return cause.file, sum(bool(_FUNCTION_START.match(line)) for line in lines)

    def index_causes(causes: Iterable[Diagnostic]) -> dict[tuple[str, int, str], Diagnostic]:
        return {
            (*(get_function_key(cause) if cause.id in _FUNCTION_LEVEL_IDS else cause[:2]), cause.id): cause
            for cause in causes
        }

    expected, actual = index_causes(compiler), index_causes(d for d in checker if d.severity == "error")
    rejected_functions = set(map(get_function_key, compiler))
    unmatched = [cause for key, cause in actual.items() if key not in expected]
    return BodyComparison(
        agreed=[cause for key, cause in expected.items() if key in actual],
        missed=[cause for key, cause in expected.items() if key not in actual],
        false=[cause for cause in unmatched if get_function_key(cause) not in rejected_functions],
        additional=[cause for cause in unmatched if get_function_key(cause) in rejected_functions],
    )

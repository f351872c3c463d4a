"""Packs many independent groups of declarations into one program, so that one run of a tool processes them all.

A group is Swift text. It starts in Main/a.swift, and a line `// file: PATH` switches to another file. Its names end
in SUFFIX and its operators hold OPERATOR, which are replaced by the group's number when it joins a batch.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from tools.difftest.program import Diagnostic, Location, Program, ToolError

SUFFIX = "§"
OPERATOR = "¤"
FILE_MARKER = "// file: "
FIRST_FILE = "Main/a.swift"
SECOND_FILE = "Main/b.swift"
MATH_FILE = "Main/math.swift"
FILE_WITHOUT_IMPORT = "Main/plain.swift"
LIBRARY_FILE = "Lib/lib.swift"

Groups = Mapping[int, str]
Value = TypeVar("Value")

_GROUP_MARKER = "// group "
_OPERATOR_DIGITS = str.maketrans("01234567", "+-*%^&|~")


def make_variant_text(plain: str, use_inout: str) -> str:
    """Encodes text that differs in the group's `inout` variant, where class-typed parameters are `inout`."""
    return f"«{plain}¦{use_inout}»"


def select_variant(group: str, use_inout: bool) -> str:
    return re.sub("«(.*?)¦(.*?)»", r"\2" if use_inout else r"\1", group)


def _get_imports(path: str, has_library: bool) -> list[str]:
    modules = [] if path == FILE_WITHOUT_IMPORT else ["_Differentiation"]
    modules += ["Glibc"] if path == MATH_FILE else []
    modules += ["Lib"] if has_library and path != LIBRARY_FILE else []
    return [f"import {module}" for module in modules]


class Batch:
    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        # Maps a location in the program to a group number and a zero-based line of that group.
        self.origin: dict[Location, tuple[int, int]] = {}
        has_library = any(FILE_MARKER + LIBRARY_FILE in group for group in groups.values())
        files = {FIRST_FILE: _get_imports(FIRST_FILE, has_library)}
        for number, group in groups.items():
            text = select_variant(group, use_inout=False).replace(SUFFIX, f"_{number}")
            text = text.replace(OPERATOR, f"{number:o}".translate(_OPERATOR_DIGITS))
            for index, line in enumerate([FILE_MARKER + FIRST_FILE, *text.split("\n")], -1):
                if line.startswith(FILE_MARKER):
                    path = line.removeprefix(FILE_MARKER)
                    files.setdefault(path, _get_imports(path, has_library)).append(f"{_GROUP_MARKER}{number}")
                else:
                    files[path].append(line)
                self.origin[path, len(files[path])] = number, index
        self.program = Program({path: "\n".join(lines) + "\n" for path, lines in files.items()})

    def partition_diagnostics(self, diagnostics: Iterable[Diagnostic]) -> dict[int, list[Diagnostic]]:
        """Returns the diagnostics of each group, with line numbers relative to the group."""
        by_group: dict[int, list[Diagnostic]] = {number: [] for number in self.groups}
        for diagnostic in diagnostics:
            if origin := self.origin.get((diagnostic.file, diagnostic.line)):
                by_group[origin[0]].append(diagnostic._replace(file="", line=origin[1]))
            elif diagnostic.scored or diagnostic.severity == "error":
                raise ToolError(f"a diagnostic outside the source: {diagnostic.id}")
        return by_group


def unpack_groups(program: Program) -> dict[int, str]:
    """The groups of a batch's program, which may have been edited since."""
    groups: dict[int, str] = {}
    for path, text in program.files.items():
        pieces = re.split(rf"^{_GROUP_MARKER}(\d+)\n", text, flags=re.MULTILINE)
        for number, piece in zip(map(int, pieces[1::2]), pieces[2::2], strict=True):
            groups[number] = groups.get(number, "") + f"{FILE_MARKER}{path}\n{piece}"
    return groups


def make_standalone_program(group: str) -> Program:
    """Returns one group as a program, without name suffixes or group markers."""
    files = Batch({0: re.sub(SUFFIX, "", group)}).program.files
    return Program({path: text.replace(f"{_GROUP_MARKER}0", "") for path, text in files.items()})


def run_isolating_failures(
    groups: Groups, run_batch: Callable[[Batch], Mapping[int, Value]]
) -> dict[int, Value | ToolError]:
    """Runs all groups as one batch. If that fails, bisects it, so that only the failing groups have no output."""
    outputs: dict[int, Value | ToolError] = {}
    pending = [list(groups)]
    while pending:
        numbers = pending.pop()
        if not numbers:
            continue
        batch = Batch({number: groups[number] for number in numbers})
        try:
            outputs.update(run_batch(batch))
        except ToolError as error:
            failing_groups = {batch.origin[location][0] for location in error.locations if location in batch.origin}
            if failing_groups or len(numbers) == 1:
                outputs.update(dict.fromkeys(failing_groups or numbers, error))
                pending.append([number for number in numbers if number not in outputs])
            else:
                pending += [numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]]
    return outputs

"""Prints a run's summary, and saves its disagreements as files."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tools.difftest.batch import FIRST_FILE, make_standalone_program
from tools.difftest.shrink import Example

# Known differences are rare, so many disagreements of a known kind indicate a regression with the same symptom.
_KNOWN_DIFFERENCE_RATE = 0.002
_KNOWN_DIFFERENCE_MARGIN = 3


def format_summary(counts: Counter[str], kinds: Mapping[str, Sequence[Example]]) -> str:
    lines = [", ".join(f"{count} {name}" for name, count in counts.items())]
    lines += [f"{len(found):6} {kind}" for kind, found in kinds.items()]
    return "\n".join(lines)


def save_examples(examples: Sequence[Example], directory: Path) -> list[Path]:
    """A group becomes a case for the parity scorer, with the disagreement in a comment."""
    directory.mkdir(parents=True, exist_ok=True)
    paths = []
    seen: Counter[str] = Counter()
    for group, disagreement in examples:
        stem = re.sub(r"\W+", "-", disagreement.kind).strip("-")[:150]
        seen[stem] += 1
        path = directory / f"{stem}-{seen[stem]}"
        if not group:
            path = path.with_suffix(".txt")
            path.write_text(f"{disagreement.kind}\n{disagreement.detail}\n", errors="surrogateescape")
        else:
            program = make_standalone_program(
                _annotate(group, disagreement.line, f"{disagreement.kind}\n{disagreement.detail}")
            )
            if list(program.files) == [FIRST_FILE]:
                path = path.with_suffix(".swift")
                program = replace(program, files={path.name: program.files[FIRST_FILE]})
            program.write(directory if path.suffix else path)
        paths.append(path)
    return paths


def _annotate(group: str, line: int, comment: str) -> str:
    lines = group.split("\n")
    lines[line:line] = ["// " + text for text in re.sub(r"(?<=\d)_\d+\b", "", comment).strip().split("\n")]
    return "\n".join(lines)


def find_unexpected_kinds(counts: Counter[str], kinds: Mapping[str, Sequence[Example]], known_file: Path) -> list[str]:
    """Returns the kinds that `known_file` does not list. If the listed ones are too frequent, returns all kinds."""
    patterns = [line for line in known_file.read_text().splitlines() if line and not line.startswith("#")]
    unexpected = [kind for kind in kinds if not any(re.fullmatch(pattern, kind) for pattern in patterns)]
    allowed_count = _KNOWN_DIFFERENCE_RATE * max(counts.values()) + _KNOWN_DIFFERENCE_MARGIN
    return unexpected if sum(map(len, kinds.values())) <= allowed_count else list(kinds)

"""Counts the diagnostics that one typing error adds to the report on a directory of Swift code."""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench.measure import parse_executable, print_header, print_row

# Returns the text with a typing error at or after the offset. No mutation changes a line number.
Mutation = Callable[[str, int], str]

_MAX_ADDED_DIAGNOSTICS = 12


class Diagnostic(NamedTuple):
    severity: str
    code: str
    path: str
    line: int


def _make_insertion(inserted: str) -> Mutation:
    return lambda text, offset: text[:offset] + inserted + text[offset:]


def _make_deletion(pattern: str) -> Mutation:
    return lambda text, offset: text[:offset] + re.sub(pattern, "", text[offset:], count=1)


def _truncate_declaration(text: str, offset: int) -> str:
    """Keeps the first half of a declaration's first line, and erases the lines that are indented below it."""
    pattern = r"^( *)((?:\w+ )*(?:func|var|let|init|struct|extension|typealias)\b.*)((?:\n\1 .*|\n$)*(?:\n\1[)}].*)?)"
    match = re.compile(pattern, re.MULTILINE).search(text, offset)
    if match is None:
        return text
    return text[: match.start(2) + len(match[2]) // 2] + "\n" * match[3].count("\n") + text[match.end() :]


_MUTATIONS: dict[str, Mutation] = {
    **{f"Insert `{text}`": _make_insertion(text) for text in ('"', '"""', "{", "}", "(", ")", "/*")},
    **{f"Delete `{text}`": _make_deletion(re.escape(text)) for text in '"{}()'},
    "Truncate a line": _make_deletion(".+"),
    "Truncate a declaration": _truncate_declaration,
}


def _run_check(checker: str, directory: Path) -> Counter[Diagnostic]:
    run = subprocess.run([checker, "check", "--format=json", "."], cwd=directory, capture_output=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"{checker} exited with {run.returncode}: {run.stderr.decode()}")
    return Counter(
        Diagnostic(each["severity"], each["code"], each["file"], each["range"]["start"]["line"])
        for each in json.loads(run.stdout)["diagnostics"]
    )


def _has_syntax_error(text: str) -> bool:
    """A mutation may leave valid syntax with another meaning, for which errors elsewhere are right."""
    run = subprocess.run(
        ["swiftc", "-frontend", "-parse", "-"], input=text, text=True, capture_output=True, check=False
    )
    return run.returncode != 0


def _find_code_offsets(text: str) -> list[int]:
    """The offsets of the bytes that are neither indentation nor in a line comment."""
    lines = re.finditer(r"^[ \t]*+(?!//)(.+)", text, re.MULTILINE)
    return [offset for line in lines for offset in range(*line.span(1))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--checker", type=parse_executable, default="bazel-bin/derivcheck", help="default: %(default)s")
    parser.add_argument("--count", type=int, default=50, help="positions for each kind of error (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", type=Path, metavar="DIR", help="copy each file that floods the report to DIR")
    args = parser.parse_args()
    generator = random.Random(args.seed)
    failures: list[str] = []
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = shutil.copytree(args.directory, Path(temporary_directory, "input"))
        sources = {path: path.read_text() for path in sorted(directory.rglob("*.swift"))}
        positions = [(path, offset) for path, text in sources.items() for offset in _find_code_offsets(text)]
        baseline = _run_check(args.checker, directory)
        print_header("Typing error", "Median added", "90th percentile", "Maximum", "Runs with an error elsewhere")
        for name, mutate in _MUTATIONS.items():
            added_counts = []
            distant_error_count = 0
            for path, offset in generator.sample(positions, args.count):
                text = mutate(sources[path], offset)
                path.write_text(text)
                added = _run_check(args.checker, directory) - baseline
                path.write_text(sources[path])
                changed_lines = zip(text.split("\n"), sources[path].split("\n"), strict=True)
                line = next((index for index, (new, old) in enumerate(changed_lines, 1) if new != old), 0)
                has_distant_error = any(
                    each.severity == "error" and (directory / each.path != path or abs(each.line - line) > 1)
                    for each in added
                ) and _has_syntax_error(text)
                added_counts.append(added.total())
                distant_error_count += has_distant_error
                if has_distant_error or added.total() > _MAX_ADDED_DIAGNOSTICS:
                    codes = dict(Counter(each.code for each in added.elements()))
                    failures.append(f"{len(failures)}: {name} at {path.relative_to(directory)}:{line} adds {codes}")
                    if args.save:
                        (args.save / f"{len(failures) - 1}-{path.name}").write_text(text)
            added_counts.sort()
            percentiles = [added_counts[(args.count - 1) * percent // 100] for percent in (50, 90, 100)]
            print_row(name, *map(str, percentiles), f"{distant_error_count} of {args.count}")
    print("", *failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

"""Scores derivcheck against swiftc on the same Swift sources.

A case is a Swift file, or a directory that holds Main/ and a directory for each module that it imports.
Each PATH is a case or a directory of cases.

A diagnostic agrees when file, line, severity and the compiler's diagnostic id all match.
  missed      the compiler reports it about differentiation, derivcheck does not
  false       derivcheck reports it, and the compiler has nothing of that id on that line
  unverified  attributes that derivcheck could not check
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tools.difftest.checker import Checker
from tools.difftest.compiler import Compiler, get_default_cache_directory
from tools.difftest.program import Diagnostic, Program, ToolError, read_module, read_source

_INTENTIONAL_DIFFERENCE = re.compile(r"// derivcheck:ignore|//~ warning\[unverified\]")


class Comparison(NamedTuple):
    agreed: list[Diagnostic]
    missed: list[Diagnostic]
    false: list[Diagnostic]


class Tools(NamedTuple):
    compiler: Compiler
    checker: Checker


def _index_by_identity(diagnostics: Iterable[Diagnostic]) -> dict[tuple[str, int, str, str], Diagnostic]:
    return {(d.file, d.line, d.severity, d.id): d for d in sorted(diagnostics)}


def compare(compiler: Sequence[Diagnostic], checker: Sequence[Diagnostic]) -> Comparison:
    all_compiler = _index_by_identity(compiler)
    expected = _index_by_identity(d for d in compiler if d.scored)
    found = _index_by_identity(d for d in checker if d.scored)
    return Comparison(
        agreed=[d for key, d in expected.items() if key in found],
        missed=[d for key, d in expected.items() if key not in found],
        false=[d for key, d in found.items() if key not in all_compiler],
    )


def find_cases(paths: Iterable[Path]) -> Iterator[tuple[Path, Program]]:
    for path in paths:
        if (path / "Main").is_dir():
            modules = [read_module(directory, directory.name) for directory in path.iterdir() if directory.is_dir()]
            yield path, Program({name: text for module in modules for name, text in module.items()})
        elif path.is_dir():
            yield from find_cases(sorted(path.iterdir()))
        elif path.suffix == ".swift":
            yield path, Program({f"Main/{path.name}": read_source(path)})


def _format_difference(case: Path, diagnostic: Diagnostic, result: str) -> str:
    file = case / diagnostic.file if case.is_dir() else case
    return f"{file}:{diagnostic.line}: {result} {diagnostic.severity} {diagnostic.id}"


def score(tools: Tools, paths: Iterable[Path]) -> Counter[str]:
    """Prints each disagreement, and returns the totals."""
    total: Counter[str] = Counter()
    for case, program in find_cases(paths):
        try:
            if any(_INTENTIONAL_DIFFERENCE.search(text) for text in program.files.values()):
                raise ToolError("it suppresses a warning, or expects an unverified attribute")
            expected = tools.compiler.diagnose(program)
        except ToolError as reason:
            print(f"{case}: skipped: {reason}")
            total["skipped"] += 1
            continue
        try:
            report = tools.checker.check(program)
        except ToolError as reason:
            print(f"{case}: {reason}")
            total["failed"] += 1
            continue
        agreed, missed, false = compare(expected, report.diagnostics)
        for result, diagnostics in (("missed", missed), ("false", false)):
            total[result] += len(diagnostics)
            for diagnostic in diagnostics:
                print(_format_difference(case, diagnostic, result))
        if report.unverified:
            print(f"{case}: {report.unverified} unverified")
        total.update(cases=1, agreed=len(agreed), attributes=report.attributes, unverified=report.unverified)
    return total


def print_expected(compiler: Compiler, paths: Iterable[Path]) -> None:
    for case, program in find_cases(paths):
        try:
            for diagnostic in compare(compiler.diagnose(program), []).missed:
                print(_format_difference(case, diagnostic, "expected"))
        except ToolError as reason:
            print(f"{case}: skipped: {reason}")


def parse_existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text)


def add_tool_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--checker", type=Path, default=Path("bazel-bin/derivcheck"), help="default: %(default)s")
    parser.add_argument(
        "--cache", type=Path, default=get_default_cache_directory(), help="for swiftc's output: %(default)s"
    )


def make_tools(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Tools:
    if not args.checker.is_file():
        parser.error(f"no executable at {args.checker}: build //:derivcheck, or pass --checker")
    compiler = Compiler(args.cache)
    return Tools(compiler, Checker(args.checker, compiler.version))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=parse_existing_path, metavar="PATH")
    parser.add_argument("--expected", action="store_true", help="only print what the compiler expects")
    add_tool_options(parser)
    args = parser.parse_args()
    if args.expected:
        print_expected(Compiler(args.cache), args.paths)
        return 0
    total = score(make_tools(parser, args), args.paths)
    failure_keys = ("missed", "false", "unverified", "failed")
    print(", ".join(f"{total[key]} {key}" for key in ("cases", "attributes", "agreed", *failure_keys, "skipped")))
    return 0 if total["cases"] and not any(total[key] for key in failure_keys) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Measures how derivcheck's cost grows with its input, and what its other commands cost against a plain check."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench import inputs
from bench.growth_inputs import SHAPES, SHAPES_WITH_ERRORS
from bench.inputs import Sources
from bench.measure import (
    Command,
    CommandFailed,
    get_child_cpu_seconds,
    make_argument_parser,
    measure,
    print_header,
    print_row,
)

_GROWTH_LIMIT = 12
_COMMAND_LIMIT = 2


def _make_check_command(checker: str, sources: Sources, directory: Path, status: int) -> Command:
    modules = sorted({path.split("/")[0] for path in sources if "/" in path})
    input_arguments = [f"--module={name}={name}" for name in modules] or ["."]
    if "Package.swift" in sources:
        input_arguments = ["Sources/App"]
    elif any(path.endswith("/Package.swift") for path in sources):
        input_arguments = ["."]
    return Command([checker, "check", "--strict", *input_arguments], inputs.write_sources(sources, directory), status)


def _make_growth_rows(
    checker: str, shape_filter: str, base_scale: int, temporary_directory: Path
) -> Iterator[tuple[str, Command, Command]]:
    for name, shape in SHAPES.items():
        if shape_filter.lower() not in name.lower():
            continue
        status = int(name in SHAPES_WITH_ERRORS)
        small, large = (
            _make_check_command(checker, shape(scale), temporary_directory / f"{name} {scale}", status)
            for scale in (base_scale, 10 * base_scale)
        )
        yield name, small, large


def _make_command_rows(
    checker: str, name: str, sources: Sources, directory: Path, toolchain: Path | None
) -> Iterator[tuple[str, Command, Command]]:
    """Formats and fixes run on code with errors, so that they have something to do."""
    invalid = inputs.inject_errors(sources)
    clean_check = _make_check_command(checker, sources, directory / "clean", 0)
    invalid_check = _make_check_command(checker, invalid, directory / "invalid", 1)
    for options in ("--format json", "--format sarif", "--format github", "--fix --unsafe-fixes --diff"):
        arguments = [*invalid_check.arguments, *options.split()]
        yield f"{name}: `{options}`", invalid_check, Command(arguments, invalid_check.directory, 1)
    path, text = next(iter(sources.items()))
    for scope, invalid_sources in (("one file", sources | {path: invalid[path]}), ("every file", invalid)):
        check = _make_check_command(checker, invalid_sources, directory / scope, 1)
        restore = partial(inputs.write_sources, invalid_sources, directory / f"{scope}, fixed")
        fix = Command([*check.arguments, "--fix", "--unsafe-fixes"], restore(), 0, restore)
        yield f"{name}: `--fix` in {scope}", check, fix

    package = inputs.make_package(sources)
    package_check = Command(clean_check.arguments, inputs.write_sources(package, directory / "package"))
    yield f"{name}: as a package", clean_check, package_check
    # Outside a package, these would read only the file that is named.
    for command, target in (("explain", "@derivative(of: select"), ("stub", "public func forward")):
        line = text.count("\n", 0, text.index(target)) + 1
        query = Command([checker, command, f"Sources/Benchmark/{path}:{line}"], package_check.directory)
        yield f"{name}: `{command}`", package_check, query
    if toolchain:
        arguments = [*clean_check.arguments, "--toolchain", str(toolchain.resolve())]
        yield f"{name}: `--toolchain`", clean_check, Command(arguments, clean_check.directory)


def _compare_commands(
    name: str, baseline: Command, subject: Command, limit: float, seconds: float, clock: Callable[[], float]
) -> bool:
    """Prints a row, and returns whether the subject is within `limit` times the baseline."""
    try:
        before, after = measure([baseline, subject], seconds, clock)
    except CommandFailed as error:
        print_row(name, *[""] * 6, str(error))
        return False
    cells = [
        cell
        for old, new in zip(before, after, strict=True)
        for cell in (f"{old:.1f}", f"{new:.1f}", f"{new / old:.1f}x")
    ]
    is_within = all(new <= old * limit for old, new in zip(before, after, strict=True))
    print_row(name, *cells, "yes" if is_within else "no")
    return is_within


def main() -> int:
    parser = make_argument_parser(__doc__)
    parser.add_argument("--only", choices=("growth", "commands"), help="print one of the two tables")
    parser.add_argument("--shape", default="", metavar="TEXT", help="time only the shapes whose name contains this")
    parser.add_argument("--scale", type=int, default=1, help="multiply the size of each shape by this")
    parser.add_argument("--toolchain", type=Path, metavar="DIR", help="also time a check with its interfaces")
    args = parser.parse_args()
    results = []
    with tempfile.TemporaryDirectory() as temporary_directory:
        if args.only != "commands":
            # CPU time, because a larger input gets more threads, which would hide its growth in wall time.
            print_header("Shape", "1x ms", "10x ms", "Ratio", "1x MiB", "10x MiB", "Ratio", f"Within {_GROWTH_LIMIT}x")
            results += [
                _compare_commands(*row, _GROWTH_LIMIT, args.seconds, get_child_cpu_seconds)
                for row in _make_growth_rows(args.checker, args.shape, args.scale, Path(temporary_directory))
            ]
        if args.only != "growth":
            print_header("Command", "Check ms", "ms", "Ratio", "Check MiB", "MiB", "Ratio", f"Within {_COMMAND_LIMIT}x")
            for name, sources in (
                ("Small file", inputs.make_small_file()),
                ("Generated module", inputs.make_large_module()),
            ):
                rows = _make_command_rows(args.checker, name, sources, Path(temporary_directory, name), args.toolchain)
                results += [_compare_commands(*row, _COMMAND_LIMIT, args.seconds, time.perf_counter) for row in rows]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Times derivcheck side by side with the compiler, or with another derivcheck executable."""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench import body_inputs, inputs
from bench.measure import (
    Command,
    CommandFailed,
    make_argument_parser,
    measure,
    parse_executable,
    print_header,
    print_row,
)

Commands = dict[str, Command]  # By title. The others are compared with the first.


def _make_check_command(checker: str, options: str, directory: Path) -> Command:
    """`--strict` fails the run if an attribute or body is unverified."""
    return Command([checker, "check", "--strict", *shlex.split(options), "."], directory)


def _make_compiler_commands(invocations: list[str], directory: Path) -> Commands:
    files = sorted(str(path.relative_to(directory)) for path in directory.rglob("*.swift"))
    return {each: Command([*each.split(), "-module-name", "Benchmark", *files], directory) for each in invocations}


def _make_body_commands(args: argparse.Namespace, directory: Path) -> Commands:
    # The fastest mode that runs the differentiation pass.
    invocation = f"swiftc -frontend -emit-module -parse-as-library -o {args.module_output}"
    return {"derivcheck check": _make_check_command(args.checker, "", directory)} | _make_compiler_commands(
        [invocation], directory
    )


def _make_declaration_commands(args: argparse.Namespace, directory: Path) -> Commands:
    # Without -wmo the driver starts a process for each file, and one run on a package takes minutes.
    invocations = ["swiftc -frontend -typecheck -experimental-skip-all-function-bodies", "swiftc -typecheck -wmo"]
    return {
        "derivcheck check --skip-bodies": _make_check_command(args.checker, "--skip-bodies", directory),
        **_make_compiler_commands(invocations, directory),
        "rg -c @derivative": Command(["rg", "-c", "@derivative", "."], directory),
    }


def _make_baseline_commands(args: argparse.Namespace, directory: Path) -> Commands:
    return {
        f"baseline {args.baseline_options}".strip(): _make_check_command(
            args.baseline, args.baseline_options, directory
        ),
        f"checker {args.options}".strip(): _make_check_command(args.checker, args.options, directory),
    }


def _print_table(directories: dict[str, Path], make_commands: Callable[[Path], Commands], seconds: float) -> None:
    print_header("Input", "Command", "Median ms", "Ratio", "Peak MiB", "Ratio")
    for name, directory in directories.items():
        commands = make_commands(directory)
        costs = measure(list(commands.values()), seconds)
        for title, (milliseconds, mebibytes) in zip(commands, costs, strict=True):
            time = f"{milliseconds:.2f}", f"{milliseconds / costs[0].milliseconds:.2f}x"
            memory = f"{mebibytes:.1f}", f"{mebibytes / costs[0].mebibytes:.1f}x"
            print_row(name, f"`{title}`", *time, *memory)


def _parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    parser.add_argument("package", nargs="*", type=Path, metavar="DIRECTORY", help="the sources of a real module")
    parser.add_argument("--only", choices=("bodies", "declarations"), help="print one of the two tables")
    parser.add_argument("--baseline", type=parse_executable, help="compare with this derivcheck instead of swiftc")
    parser.add_argument("--baseline-options", default="", metavar="OPTIONS", help="for the baseline's `check`")
    parser.add_argument("--options", default="", help="for the checker's `check`, with --baseline")
    args = parser.parse_args()
    for directory in args.package:
        if not any(directory.rglob("*.swift")):
            parser.error(f"no Swift files in {directory}")
    return args


def main() -> int:
    parser = make_argument_parser(__doc__)
    args = _parse_arguments(parser)
    body_modules = {
        "20,000 lines, 800 bodies": body_inputs.make_simulation_files(40),
        "Two bodies": body_inputs.make_two_body_module(),
    }
    declaration_modules = {"Generated module": inputs.make_large_module(), "Small file": inputs.make_small_file()}
    tables = {
        "bodies": (body_modules, _make_body_commands),
        "declarations": (declaration_modules, _make_declaration_commands),
    }
    with tempfile.TemporaryDirectory() as temporary_directory:
        args.module_output = Path(temporary_directory, "Benchmark.swiftmodule")
        for table, (modules, make_commands) in tables.items():
            if args.only not in (None, table):
                continue
            directories = {directory.resolve().name: directory for directory in args.package}
            for name, sources in modules.items():
                directories[name] = inputs.write_sources(sources, Path(temporary_directory, name))
            try:
                _print_table(
                    directories,
                    partial(_make_baseline_commands if args.baseline else make_commands, args),
                    args.seconds,
                )
            except CommandFailed as error:
                parser.exit(1, f"{error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())

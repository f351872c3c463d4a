#!/usr/bin/env python3
"""Builds and runs hazard programs with the installed swiftc, and compares each outcome with its expectation.

A program is laid out as a file test. In its main file, a line such as
`// swiftc 6.0 6.3 -O -wmo: prints 1.0` gives compiler versions, flags and an outcome.
Only the lines for the installed version are run.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

EXPECTATION = re.compile(r"^// swiftc ((?:\d+\.\d+ )+)(-[^:]*): (.*)$", re.MULTILINE)
IMPORT = re.compile(r"^import (\w+)", re.MULTILINE)
PROGRAM_MODULE = "Main"


@dataclass(frozen=True)
class Expectation:
    main_file: Path
    flags: str
    outcome: str


def run_command(command: list[str], directory: Path) -> subprocess.CompletedProcess[str]:
    # A crashing compiler leaves a reproducer in TMPDIR. Symbolizing a backtrace takes longer than a build.
    environment = {**os.environ, "TMPDIR": str(directory)}
    environment |= {"LLVM_DISABLE_SYMBOLIZATION": "1", "SWIFT_BACKTRACE": "enable=no"}
    return subprocess.run(
        command,
        cwd=directory,
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
        check=False,
    )


def get_installed_version() -> str:
    banner = subprocess.check_output(["swiftc", "--version"], stderr=subprocess.STDOUT, text=True)
    match = re.search(r"Swift version (\d+\.\d+)", banner)
    if match is None:
        sys.exit(f"swiftc --version gave no version: {banner}")
    return match[1]


def read_expectations(main_file: Path, version: str) -> list[Expectation]:
    return [
        Expectation(main_file, flags, outcome)
        for versions, flags, outcome in EXPECTATION.findall(main_file.read_text(encoding="utf-8"))
        if version in versions.split()
    ]


def sort_modules(main_file: Path) -> dict[str, list[Path]]:
    if main_file.parent.name != PROGRAM_MODULE:
        return {PROGRAM_MODULE: [main_file]}
    files = {directory.name: sorted(directory.glob("*.swift")) for directory in sorted(main_file.parents[1].iterdir())}
    imports = {
        module: [name for path in paths for name in IMPORT.findall(path.read_text(encoding="utf-8")) if name in files]
        for module, paths in files.items()
    }
    return {module: files[module] for module in TopologicalSorter(imports).static_order()}


def describe_failure(stderr: str) -> str:
    if "Stack dump" in stderr or "due to signal" in stderr:
        return "crashes the compiler"
    if "link command failed" in stderr:
        return "fails to link"
    located = re.search(r"\.swift:\d+:\d+: (error: .*)", stderr)
    return located[1] if located else stderr


def build_and_run(expectation: Expectation) -> str:
    with tempfile.TemporaryDirectory() as temporary_path:
        directory = Path(temporary_path)
        swiftc = ["swiftc", *expectation.flags.split(), "-diagnostic-style", "llvm", "-I", ".", "-L", "."]
        swiftc += ["-Xlinker", "-rpath", "-Xlinker", temporary_path]
        for module, files in sort_modules(expectation.main_file).items():
            library = ["-parse-as-library", "-emit-module", "-emit-library"]
            product = ["-o", "program"] if module == PROGRAM_MODULE else library
            build = run_command([*swiftc, "-module-name", module, *product, *map(str, files)], directory)
            if build.returncode != 0:
                return describe_failure(build.stderr)
            swiftc.append(f"-l{module}")
        result = run_command(["./program"], directory)
        if result.returncode != 0:
            return f"exits with {result.returncode}"
        return f"prints {result.stdout.strip()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="searched for programs at any depth")
    sources = sorted(parser.parse_args().directory.absolute().rglob("*.swift"))
    version = get_installed_version()
    expectations = [expectation for source in sources for expectation in read_expectations(source, version)]
    if not expectations:
        sys.exit(f"no program has an expectation for Swift {version}")
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for expectation, outcome in zip(expectations, pool.map(build_and_run, expectations), strict=True):
            if outcome != expectation.outcome:
                failures += 1
                print(
                    f"{expectation.main_file} {expectation.flags}\n"
                    f"  expected: {expectation.outcome}\n  actual: {outcome}"
                )
    print(f"Swift {version}: {len(expectations) - failures} of {len(expectations)} builds have the expected outcome")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

"""Runs derivcheck's commands and reads their JSON."""

import json
import os
import resource
import signal
import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tools.difftest.program import CompilationMode, Diagnostic, Location, Program, ToolError, read_source

TIMEOUT_REASON = "derivcheck timed out"
# Isolating a hang takes many runs, so the timeout is short. It measures CPU time, so machine load does not affect it.
_CHARACTERS_PER_SECOND = 100_000


class Report(NamedTuple):
    diagnostics: list[Diagnostic]
    attributes: int
    unverified: int
    bodies: int = 0
    unverified_bodies: int = 0


class Stub(NamedTuple):
    text: str
    insert_after_line: int


def _parse_report(report: Any) -> Report:
    diagnostics = [
        Diagnostic(
            os.path.normpath(d["file"]),
            d["range"]["start"]["line"],
            d["severity"],
            d["compiler_id"] or d["code"],
            d["message"],
            scored=d["severity"] == "error" or bool(d["compiler_id"]),
        )
        for d in report["diagnostics"]
    ]
    return Report(diagnostics, *(report["summary"].get(key, 0) for key in Report._fields[1:]))


class Checker:
    """Runs derivcheck with `compiler_version`, and by default with the compiler's rule for class-typed parameters."""

    def __init__(self, executable: Path, compiler_version: str) -> None:
        self._executable = executable.absolute()
        self._compiler_version = compiler_version

    def check(self, program: Program, class_parameters: str = "values") -> Report:
        with program.write_temporary() as root:
            report = self._run_command(program, root, "check", "--skip-bodies", class_parameters=class_parameters)
        return _parse_report(report)

    def check_bodies(self, program: Program, mode: CompilationMode) -> Report:
        with program.write_temporary() as root:
            return _parse_report(self._run_command(program, root, "check", "--compilation-mode", mode))

    def dump_references(self, program: Program) -> list[list[str]]:
        """Runs //tools/difftest:dump_references, which is built beside the executable. Returns each line's fields."""
        tool = self._executable.parent / "tools/difftest/dump_references"
        if not tool.is_file():
            raise RuntimeError(f"no executable at {tool}: build //tools/difftest:dump_references")
        with program.write_temporary() as root:
            run = subprocess.run([tool, *program.files], cwd=root, capture_output=True, text=True)
        if run.returncode:
            raise ToolError(f"dump_references exited with {run.returncode}: {run.stderr[:200].strip()}")
        return [line.split("\t") for line in run.stdout.splitlines()]

    def fix(self, program: Program) -> Program:
        with program.write_temporary() as root:
            self._run_command(program, root, "check", "--skip-bodies", "--fix", "--unsafe-fixes")
            return replace(program, files={path: read_source(root / path) for path in program.files})

    def get_signatures(self, program: Program) -> dict[Location, str | None]:
        """The derivative generic signature of each attribute of the main module."""
        with program.write_temporary() as root:
            return {
                (path, attribute["line"]): attribute["derivative_generic_signature"]
                for path in program.get_paths(program.main)
                for attribute in self._run_command(program, root, "explain", path)["attributes"]
            }

    def generate_stubs(self, program: Program, originals: list[Location]) -> dict[Location, Stub | ToolError]:
        stubs: dict[Location, Stub | ToolError] = {}
        with program.write_temporary() as root:
            for path, line in originals:
                try:
                    output = self._run_command(program, root, "stub", f"{path}:{line}")
                    stubs[path, line] = Stub(output["text"].rstrip("\n"), output["insert_after_line"])
                except ToolError as error:
                    stubs[path, line] = error
        return stubs

    def _run_command(self, program: Program, root: Path, *arguments: str, class_parameters: str = "values") -> Any:
        command = [str(self._executable), *arguments, "--format", "json", "--class-parameters", class_parameters]
        command += ["--compiler-version", self._compiler_version]
        for name in [*program.get_libraries(), program.main]:
            command += ["--module", f"{name}={name}"]
        for name in program.defines:
            command += ["-D", name]
        timeout_seconds = 1 + sum(map(len, program.files.values())) // _CHARACTERS_PER_SECOND
        set_cpu_limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (timeout_seconds, timeout_seconds + 1))
        run = subprocess.run(command, cwd=root, capture_output=True, errors="replace", preexec_fn=set_cpu_limit)
        if run.returncode == -signal.SIGXCPU:
            raise ToolError(TIMEOUT_REASON)
        if run.returncode not in (0, 1) or not run.stdout:
            raise ToolError(f"derivcheck exited with {run.returncode}: {run.stderr[:200].strip()}")
        try:
            return json.loads(run.stdout)
        except ValueError:
            raise ToolError("derivcheck printed no valid JSON") from None

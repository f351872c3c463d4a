"""Runs swiftc, and caches its output on disk by a hash of the input."""

import gzip
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tools.difftest.program import CompilationMode, Diagnostic, Program, ToolError

ATTRIBUTE_LINE = re.compile(r"\s*@(differentiable|derivative|transpose)\b")
CRASH_REASON = "the compiler crashed"
SKIP_BODIES = "-experimental-skip-all-function-bodies"

_FLAGS = ("-package-name", "myPkg", "-disable-availability-checking", "-diagnostic-style", "llvm")
_DIAGNOSTIC = re.compile(r"(.+?):(\d+):\d+: (error|warning|note): (.*?) \[([a-z]\w+)\](?: \[#[\w-]+\])?$")
_CRASH_SITE = re.compile(r"(?:\d+\.\s+While | for ).*?([\w/.+-]+\.swift):(\d+):\d+")
_REFERENCE_EXPR = re.compile(r" *\((\w+=)?(declref|member_ref|subscript|other_constructor_ref)_expr ")
_LIBRARY_OBJECT = "library.o"
_WITNESS = ("// differentiability witness for ", "sil_differentiability_witness ")
_CRASH_SIGNALS = (signal.SIGSEGV, signal.SIGABRT, signal.SIGILL, signal.SIGTRAP, signal.SIGBUS, signal.SIGFPE)
_TIMEOUT_SECONDS = 600
_ENVIRONMENT = {
    "LLVM_DISABLE_SYMBOLIZATION": "1",  # Symbolizing a crash takes longer than checking a module.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:glibc.malloc.tcache_count=4096",
}
_CACHE_FORMAT = 4  # Changes whenever other lines of a run are kept.

_DIFFERENTIATION_IDS = frozenset(Path(__file__).with_name("compiler_ids.txt").read_text().split())
# General errors, which concern differentiation when their message names it.
_GENERAL_IDS = {
    "attr_name_only_at_non_local_scope",
    "attr_only_one_decl_kind",
    "attr_used_without_required_module",
    "cannot_synthesize_in_crossfile_extension",
    "invalid_decl_attribute",
    "type_attr_requires_function_type",
    "type_does_not_conform",
}
_NAMES_DIFFERENTIATION = re.compile(r"@(differentiable|derivative|transpose|noDerivative)|protocol 'Differentiable'")
# Errors from the parser's recovery, and an error in expressions, which `--skip-bodies` does not check.
_UNSCORED_IDS = {"expected_decl", "expected_type", "invalid_differentiable_function_conversion_expr"}


class _Run(NamedTuple):
    module: str
    status: int
    lines: list[str]


def get_default_cache_directory() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "derivcheck-difftest"


class Compiler:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._banner = subprocess.run(["swiftc", "--version"], capture_output=True, text=True, check=True).stdout
        self.version: str = re.findall(r"Swift version (\d+\.\d+)", self._banner)[0]

    def diagnose(self, program: Program, *flags: str) -> list[Diagnostic]:
        """Type-checks the main module."""
        return _parse_diagnostics(program, self._run(program, ["-typecheck", *flags]))

    def differentiate(self, program: Program, mode: CompilationMode) -> list[Diagnostic]:
        """Runs the mandatory SIL passes, which include differentiation, on the main module."""
        paths = program.get_paths(program.main)
        action = ["-emit-sil", "-o", os.devnull, "-suppress-warnings"]
        action += [] if any(path.endswith("/main.swift") for path in paths) else ["-parse-as-library"]
        jobs = [["-primary-file", path] for path in paths] if mode == "per-file" else [[]]
        return [d for job in jobs for d in _parse_diagnostics(program, self._run(program, action + job))]

    def dump_references(self, program: Program) -> list[str]:
        """Returns the lines of `-dump-ast` for the expressions that refer to a declaration."""
        lines = []
        for path in program.get_paths(program.main):
            run = self._run(program, ["-dump-ast", "-parse-as-library", "-suppress-warnings", "-primary-file", path])
            if errors := [(d.file, d.line) for d in _parse_diagnostics(program, run) if d.severity == "error"]:
                raise ToolError("ill-formed", errors)
            lines += run.lines
        return lines

    def emit_bitcode(self, program: Program, optimization: str, library: Program, output: Path) -> list[Diagnostic]:
        """Compiles one module that imports `library`. LLVM's optimizer is skipped, as it takes most of the time."""
        action = ["-emit-bc", optimization, "-disable-llvm-optzns", "-parse-as-library", "-suppress-warnings"]
        action += ["-disable-all-autolinking", "-disable-reflection-metadata"]
        action += ["-I", str(self._build_library(library)), "-o", str(output)]
        return _parse_diagnostics(program, _compile_program(program, action))

    def link_bitcode(self, inputs: Sequence[Path], library: Program, flags: Sequence[str], output: Path) -> None:
        """Links an executable that exports its symbols. Object files are written beside it."""
        subprocess.run([_find_tool("clang"), "-w", "-O0", "-fPIC", "-c", *inputs], cwd=output.parent, check=True)
        objects = [self._build_library(library) / _LIBRARY_OBJECT, *(Path(f"{path.stem}.o") for path in inputs)]
        command: list[str | Path] = [
            _find_tool("swiftc"),
            *objects,
            *flags,
            "-Xlinker",
            "--export-dynamic",
            "-o",
            output,
        ]
        subprocess.run(command, cwd=output.parent, check=True)

    def get_witnesses(self, program: Program) -> list[tuple[str, str]]:
        """The original's name and the SIL declaration of each differentiability witness."""
        run = self._run(program, ["-emit-silgen"])
        errors = [(d.file, d.line) for d in _parse_diagnostics(program, run) if d.severity == "error"]
        if errors:
            raise ToolError("no SIL", errors)
        lines = [line for line in run.lines if line.startswith(_WITNESS)]
        return [(name.removeprefix(_WITNESS[0]), sil) for name, sil in zip(lines[::2], lines[1::2], strict=True)]

    def get_cached(self, key: object, compute: Callable[[], Any]) -> Any:
        """Returns the stored JSON value for `key` and this compiler, or stores the result of `compute`."""
        entry = self._get_cache_path(key).with_suffix(".json.gz")
        if entry.exists():
            return json.loads(gzip.decompress(entry.read_bytes()))
        value = compute()
        with tempfile.NamedTemporaryFile(dir=self._cache, delete=False) as partial:
            partial.write(gzip.compress(json.dumps(value).encode()))
        os.replace(partial.name, entry)
        return value

    def _get_cache_path(self, key: object) -> Path:
        self._cache.mkdir(parents=True, exist_ok=True)
        text = json.dumps([self._banner, _CACHE_FORMAT, _FLAGS, key], sort_keys=True)
        return self._cache.absolute() / hashlib.sha256(text.encode()).hexdigest()

    def _run(self, program: Program, action: Sequence[str]) -> _Run:
        key = [action, program.main, program.defines, dict(program.files)]
        return _Run(*self.get_cached(key, lambda: _compile_program(program, action)))

    def _build_library(self, library: Program) -> Path:
        """Returns a directory of the cache with the module file and the object file of `library`."""
        directory = self._get_cache_path(dict(library.files))
        if not directory.exists():
            with tempfile.TemporaryDirectory(dir=self._cache) as temporary:
                staging = Path(temporary).absolute()
                action = ["-c", "-O", "-parse-as-library", "-o", str(staging / _LIBRARY_OBJECT)]
                action += ["-emit-module-path", str(staging / f"{library.main}.swiftmodule")]
                if (run := _compile_program(library, action)).status:
                    raise RuntimeError(f"module {library.main} does not compile: {run.lines}")
                with suppress(OSError):  # Another job has built it.
                    staging.rename(directory)
        return directory


def _find_tool(name: str) -> Path:
    """Returns an executable of the toolchain that contains the `swiftc` in PATH."""
    return Path(shutil.which("swiftc") or "swiftc").resolve().with_name(name)


def _compile_program(program: Program, action: Sequence[str]) -> _Run:
    """Stops at the first module that fails. The libraries' warnings count too, as derivcheck checks every module."""
    warnings: list[str] = []
    with program.write_temporary() as root:
        for name in program.get_libraries():
            emit = ["-emit-module", "-parse-as-library", SKIP_BODIES, "-o", f"{name}.swiftmodule"]
            run = _compile(program, root, name, emit)
            if run.status:
                return run
            warnings += run.lines
        run = _compile(program, root, program.main, action)
        return run._replace(lines=warnings + run.lines)


def _compile(program: Program, root: Path, module: str, action: Sequence[str]) -> _Run:
    command = [str(_find_tool("swift-frontend")), "-frontend", *action, *_FLAGS, "-debug-diagnostic-names"]
    command += ["-module-name", module, "-I", "."]
    command += [f"-D{name}" for name in program.defines]
    command += [path for path in program.get_paths(module) if path not in action]
    environment = {**os.environ, **_ENVIRONMENT}
    try:
        run = subprocess.run(
            command, cwd=root, env=environment, capture_output=True, errors="replace", timeout=_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ToolError("the compiler timed out") from None
    lines = [line for line in run.stderr.split("\n") if _DIAGNOSTIC.match(line) or _CRASH_SITE.match(line)]
    lines += [line for line in run.stdout.split("\n") if line.startswith(_WITNESS) or _REFERENCE_EXPR.match(line)]
    if run.returncode and -run.returncode not in _CRASH_SIGNALS and not (run.returncode == 1 and lines):
        # Killed, or given invalid arguments. That is not a property of the program, so it is not cached.
        raise RuntimeError(f"swiftc exited with {run.returncode}: {run.stderr[:500]}")
    return _Run(module, run.returncode, lines)


def _parse_diagnostics(program: Program, run: _Run) -> list[Diagnostic]:
    if run.status < 0:
        sites = [(site[1], int(site[2])) for site in map(_CRASH_SITE.match, run.lines) if site]
        raise ToolError(CRASH_REASON, sites[:1])
    found: list[Diagnostic] = []
    for match in filter(None, map(_DIAGNOSTIC.match, run.lines)):
        diagnostic = Diagnostic(match[1], int(match[2]), match[3], match[5], match[4], scored=False)
        if diagnostic.severity != "note":
            found.append(diagnostic)
        elif found:
            found[-1] = found[-1]._replace(notes=(*found[-1].notes, diagnostic))
    for diagnostic in found:
        if diagnostic.id == "sema_no_import":
            raise ToolError(f"the compiler checked nothing: {diagnostic.message}")
    if run.module != program.main:
        raise ToolError("a library does not compile", [(d.file, d.line) for d in found if d.severity == "error"])
    sources = {path: text.split("\n") for path, text in program.files.items()}
    return [d._replace(scored=_is_about_differentiation(d, sources.get(d.file, []))) for d in found]


def _is_about_differentiation(diagnostic: Diagnostic, source: Sequence[str]) -> bool:
    if diagnostic.id in _UNSCORED_IDS or not 0 < diagnostic.line <= len(source):
        return False
    if diagnostic.id in _DIFFERENTIATION_IDS:
        return True
    if diagnostic.id in _GENERAL_IDS and _NAMES_DIFFERENTIATION.search(diagnostic.message):
        return True
    if diagnostic.id == "type_does_not_conform" and any("differentiable" in note.id for note in diagnostic.notes):
        return True
    return diagnostic.severity == "error" and bool(ATTRIBUTE_LINE.match(source[diagnostic.line - 1]))

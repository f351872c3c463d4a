"""In-memory Swift programs and their diagnostics."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Literal, NamedTuple

Location = tuple[str, int]
CompilationMode = Literal["per-file", "whole-module"]


class Diagnostic(NamedTuple):
    file: str
    line: int
    severity: str
    id: str
    message: str
    # From the compiler: it is about differentiation. From the checker: it claims that the compiler agrees.
    scored: bool
    notes: tuple["Diagnostic", ...] = ()


class ToolError(Exception):
    """A tool produced no usable output. `locations` are the source locations that it reported, if any."""

    def __init__(self, reason: str, locations: Sequence[Location] = ()) -> None:
        super().__init__(reason)
        self.locations = locations


def read_source(path: Path) -> str:
    """Keeps line ends and invalid bytes, so that writing the text back gives the same file."""
    return path.read_bytes().decode(errors="surrogateescape")


def read_module(directory: Path, name: str) -> dict[str, str]:
    return {f"{name}/{path.relative_to(directory)}": read_source(path) for path in sorted(directory.rglob("*.swift"))}


@dataclass(frozen=True)
class Program:
    """Each path starts with its module's name. `main` may import the other modules."""

    files: Mapping[str, str]
    main: str = "Main"
    defines: tuple[str, ...] = ()

    def get_libraries(self) -> list[str]:
        """Returns the modules other than `main`, in dependency order."""
        names = sorted({path.split("/")[0] for path in self.files} - {self.main})
        sources = {name: "\n".join(self.files[path] for path in self.get_paths(name)) for name in names}
        imports = {a: [b for b in names if b != a and re.search(rf"\bimport {b}\b", sources[a])] for a in names}
        try:
            return list(TopologicalSorter(imports).static_order())
        except CycleError:
            raise ToolError("its modules import each other") from None

    def get_paths(self, module: str) -> list[str]:
        return sorted(path for path in self.files if path.startswith(module + "/"))

    def write(self, root: Path) -> None:
        for path, text in self.files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(text.encode(errors="surrogateescape"))

    @contextmanager
    def write_temporary(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="difftest-") as root:
            self.write(Path(root))
            yield Path(root)

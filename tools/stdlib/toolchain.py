"""Reads module declarations from the installed Swift toolchain."""

import json
import re
import subprocess
from pathlib import Path

from tools.stdlib.declarations import Decl
from tools.stdlib.interface import parse_interface

# The C modules that a Swift overlay re-exports. The embedded library merges each into its overlay.
_UNDERLYING_MODULES = {"Glibc": "SwiftGlibc", "Dispatch": "CDispatch"}

_IDENTIFIER = re.compile(r"\b[A-Za-z_]\w*")


def _capture_output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Toolchain:
    def __init__(self) -> None:
        target_info = json.loads(_capture_output("swiftc", "-print-target-info"))
        self._triple: str = target_info["target"]["moduleTriple"]
        self._architecture: str = target_info["target"]["arch"]
        self._module_directory = Path(target_info["paths"]["runtimeLibraryPaths"][0])

    def _get_interface_path(self, module: str) -> Path:
        return self._module_directory / f"{module}.swiftmodule" / f"{self._triple}.swiftinterface"

    def has_interface_file(self, module: str) -> bool:
        """Other modules are read from a synthesized interface, which omits inferred aliases and most attributes."""
        return self._get_interface_path(module).exists()

    def _read_interface(self, module: str) -> str:
        if self.has_interface_file(module):
            return self._get_interface_path(module).read_text()
        command = ("swift-synthesize-interface", "-include-submodules", "-target", self._triple)
        return _capture_output(*command, "-module-name", module)

    def read_declarations(self, module: str) -> list[Decl]:
        parts = [module, _UNDERLYING_MODULES[module]] if module in _UNDERLYING_MODULES else [module]
        decls = [decl for part in parts for decl in parse_interface(self._read_interface(part))]
        return decls + self._probe_c_names({decl.name for decl in decls}) if module == "Glibc" else decls

    def _probe_c_names(self, known_names: set[str]) -> list[Decl]:
        """A synthesized interface omits variadic functions and Clang's headers, so probes the other identifiers."""
        header = self._module_directory / self._architecture / "SwiftGlibc.h"
        source = re.sub(r"(?m)^# .*", "", _capture_output("clang", "-E", "-dD", "-x", "c", str(header)))
        names = sorted(set(_IDENTIFIER.findall(source)) - known_names)

        def find_visible_names(template: str, module: str) -> set[str]:
            errors = self.typecheck_lines(module, [template.format(name=name) for name in names])
            return {name for name, message in zip(names, errors, strict=True) if "cannot find" not in message}

        reference = "func probe_{name}() {{ _ = `{name}`.self }}"
        visible_names = find_visible_names(reference, "Glibc") - find_visible_names(reference, "Swift")
        type_names = find_visible_names("func probe_{name}(_: `{name}`) {{}}", "Glibc")
        return [Decl("struct" if name in type_names else "macro", name) for name in sorted(visible_names)]

    def typecheck_lines(self, module: str, lines: list[str]) -> list[str]:
        """Type-checks `lines` after an import of `module`. Returns each line's errors, or an empty string."""
        options = ("-typecheck", "-typo-correction-limit", "0", "-diagnostic-style", "llvm")
        source = "\n".join([f"import {module}", *lines])
        process = subprocess.run(("swiftc", "-frontend", *options, "-"), input=source, capture_output=True, text=True)
        errors = [""] * (len(lines) + 1)
        for line, message in re.findall(r"(?m)^<stdin>:(\d+):\d+: error: (.*)", process.stderr):
            errors[int(line) - 1] += message
        if process.returncode not in (0, 1) or errors[0] or (process.returncode == 1 and not any(errors)):
            raise RuntimeError(f"swiftc failed:\n{process.stderr[-2000:]}")
        return errors[1:]

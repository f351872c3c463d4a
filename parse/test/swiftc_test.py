"""Compares the parser with the installed Swift toolchain. Usage: swiftc_test.py READ_FILES"""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

TEST_DIRECTORY = Path(__file__).parent
READ_FILES = Path(sys.argv.pop(1)).resolve()
SWIFTC = ["swiftc", "-frontend", "-module-name", "M", "-diagnostic-style", "llvm", "-debug-diagnostic-names"]
DIAGNOSTIC = re.compile(r"^(\d+)\.swift:(\d+):\d+: (error|warning): .*? \[([a-z]\w+|)\]", re.MULTILINE)
# Errors about what follows an attribute, or about a type as a whole.
OTHER_IDS = {"expected_decl", "expected_member_name", "duplicate_attribute", "attr_only_on_parameters"}

CONDITIONS = """
    swift(>=4.2) swift(>=5.10) swift(>=5.10.1) swift(>=6) swift(<6) compiler(>=6.3.1)
    compiler(>=6.3.1.1) compiler(<6.3.2) os(Linux) os(macOS) arch(x86_64) arch(arm64)
    _runtime(_Native) _runtime(_ObjC) _runtime(_multithreaded) _endian(little) _endian(big)
    _pointerBitWidth(_64) _pointerBitWidth(_32) _hasAtomicBitWidth(_128) _ptrauth(_none)
    objectFormat(ELF) targetEnvironment(simulator) hasAttribute(derivative) hasAttribute(escaping)
    hasAttribute(nothing) hasFeature(Embedded) $TypedThrows $Embedded FLAG !FLAG true false
    true||false&&false (true||false)&&false
"""

Diagnostic = tuple[int, str, str]


def collect_diagnostics(command: list[str], sources: list[str]) -> dict[int, list[Diagnostic]]:
    """Returns the line, severity and id of each diagnostic that `command` prints, by source index."""
    with tempfile.TemporaryDirectory() as directory:
        names = [f"{index}.swift" for index in range(len(sources))]
        for name, source in zip(names, sources, strict=True):
            Path(directory, name).write_text(source)
        run = subprocess.run(command + names, cwd=directory, capture_output=True, text=True, check=False)
    found = defaultdict(list)
    for index, line, severity, compiler_id in DIAGNOSTIC.findall(run.stdout + run.stderr):
        found[int(index)].append((int(line), severity, compiler_id))
    return found


def put_tokens_on_separate_lines(attribute: str) -> str:
    head, parenthesis, arguments = attribute.partition("(")
    return head + parenthesis + "\n" + re.sub(r"(\)| |(?<=[,(]))", r"\n\1", arguments)


class SwiftcTest(unittest.TestCase):
    def assert_agreement(self, action: str, sources: list[str]) -> None:
        """The parser's diagnostics must be a subset of the compiler's, and include the compiler's first."""
        expected, actual = (
            collect_diagnostics([*SWIFTC, action], sources),
            collect_diagnostics([str(READ_FILES)], sources),
        )
        self.assertTrue(expected)
        for index, source in enumerate(sources):
            with self.subTest(source=source, expected=expected[index], actual=actual[index]):
                shared = {found for found in actual[index] if found[1] == "error" or found[2]}
                first = [found for found in expected[index] if found[2] not in OTHER_IDS][:1]
                self.assertTrue(set(first) <= shared <= set(expected[index]))

    def test_attribute_syntax(self) -> None:
        attributes = (TEST_DIRECTORY / "attribute_syntax.txt").read_text().splitlines()
        attributes += [put_tokens_on_separate_lines(line) for line in attributes]
        self.assert_agreement("-parse", [f"{attribute}\nfunc f() {{}}\n" for attribute in attributes])

    def test_unusual_syntax(self) -> None:
        path = str(TEST_DIRECTORY / "unusual.swift")
        for command in [*SWIFTC, "-parse", "-swift-version", "6", path], [str(READ_FILES), path]:
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_conditions(self) -> None:
        features = re.findall(r'"(\w+)"', (TEST_DIRECTORY.parent / "features.def").read_text())
        conditions = CONDITIONS.split() + [f"hasFeature({feature})" for feature in features]
        expected = collect_diagnostics(
            [*SWIFTC, "-typecheck"], [f'#if {c}\n#warning("on")\n#endif\n' for c in conditions]
        )
        actual = collect_diagnostics([str(READ_FILES)], [f"#if {c}\nfunc\n#endif\n" for c in conditions])
        self.assertTrue(expected)
        self.assertEqual({conditions[i] for i in actual}, {conditions[i] for i in expected})

    def test_attributes_in_inactive_branches(self) -> None:
        tests = ["true", "FLAG", "swift(>=4)", "!swift(>=4)", "swift(>=9) || FLAG", "swift(>=9) && FLAG"]
        templates = [
            "#if {0}\n{2}\n#elseif {1}\n#endif\n",
            "#if {0}\n#elseif {1}\n{2}\n#endif\n",
            "#if {0}\n#elseif {1}\n#else\n{2}\n#endif\n",
            "#if {0}\n#if {1}\n{2}\n#endif\n#endif\n",
        ]
        code = "private func f() { @differentiable func g() {} }"
        self.assert_agreement("-typecheck", [s.format(a, b, code) for s in templates for a in tests for b in tests])

    def test_every_interface_of_the_toolchain(self) -> None:
        libraries = Path(shutil.which("swiftc") or "").resolve().parents[1] / "lib"
        interfaces = [str(path) for path in libraries.rglob("*.swiftinterface")]
        run = subprocess.run([READ_FILES, *interfaces], capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 0, run.stdout)


if __name__ == "__main__":
    unittest.main()

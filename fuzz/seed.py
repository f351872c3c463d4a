"""Writes a fuzzer's seeds and dictionary, from the project's tests. Usage: seed.py FUZZER DIRECTORY"""

import re
import subprocess
import sys
from pathlib import Path

# Git pathspecs. A C++ file gives its string literals, and any other file itself.
SOURCES = {
    "parser": ["parse/test/*_test.cc", "parse/test/*.txt", "*.swift"],
    "checker": ["*.swift", "testdata/pathological_inputs.txt"],
    "queries": ["*.swift"],
    "framing": ["tools/lsp/test/server_test.cc"],
    "lsp": ["fuzz/lsp_seed.jsonl", "tools/lsp/test/server_test.cc"],
    "manifest": ["project/test/manifest_test.cc", "*Package.swift"],
    "body_parser": ["parse/test/*_test.cc", "*.swift"],
    "bodies": ["*.swift"],
}
LITERAL = re.compile(rb'R"(\w*)\((.*?)\)\1"|"((?:[^"\\\n]|\\.)+)"', re.DOTALL)
EXPECTATION = re.compile(rb" *//~.*")
REPETITION = re.compile(r"«\d+\|(.*?)»".encode(), re.DOTALL)
WORDS = """
    @differentiable @differentiable(reverse) @derivative(of: @transpose(of: @noDerivative wrt: get
    set #if #elseif #else #endif -> /* */ Differentiable TangentVector pullback: value:
    Content-Length:
"""


def make_pathological_seed(program: bytes) -> bytes:
    """Returns the program without its title, and with each repetition expanded three times."""
    text = REPETITION.sub(
        lambda match: b"".join(match[1].replace(b"$0", b"%d" % i).replace(b"$1", b"%d" % (i + 1)) for i in range(3)),
        program.partition(b"\n")[2],
    )
    return b"import _Differentiation\n" + text.replace(b"\n-- ", b"\n\f//")


def extract_seeds(path: Path) -> list[bytes]:
    text = path.read_bytes()
    if path.name == "pathological_inputs.txt":
        return [make_pathological_seed(program) for program in text.split(b"\n== ")[1:]]
    if path.suffix == ".swift":
        return [EXPECTATION.sub(b"", text)]
    if path.suffix != ".cc":
        return [text]
    return [
        raw or plain.replace(rb"\r", b"\r").replace(rb"\n", b"\n").replace(rb"\"", b'"')
        for _, raw, plain in LITERAL.findall(text)
    ]


def complete_manifest(fragment: bytes) -> bytes:
    """Most test literals only compute `settings`, which a package must then use."""
    if b"let package" in fragment:
        return fragment
    package = b'let package = Package(name: "P", targets: [.target(name: "A", swiftSettings: settings)])'
    return b"var settings: [SwiftSetting] = []\n" + fragment + b"\n" + package


def main(fuzzer: str, output_directory: Path) -> None:
    paths = subprocess.check_output(["git", "ls-files", *SOURCES[fuzzer]], text=True).splitlines()
    for index, seed in enumerate(seed for path in paths for seed in extract_seeds(Path(path))):
        (output_directory / "seeds" / str(index)).write_bytes(complete_manifest(seed) if fuzzer == "manifest" else seed)
    keywords = re.findall(r'"(\w+)"', Path("parse/keywords.def").read_text())
    (output_directory / "dictionary").write_text("".join(f'"{word} "\n' for word in keywords + WORDS.split()))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

"""Compares derivcheck with the compiler on existing programs whose bodies are mutated."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

from tools.difftest.bodies.oracle import describe_cause, describe_unverified_body
from tools.difftest.bodies.scoring import compare_causes, extract_causes
from tools.difftest.oracles import GroupResult
from tools.difftest.parity import Tools
from tools.difftest.program import CompilationMode, Diagnostic, Location, Program, ToolError

_MUTATED_LINE_RATE = 0.2
_VALUE = r"(?<![\w.$&])[a-z]\w*(?:\.\w+)*(?![\w(\[.:<])"

# Each rewrites one match in a line, and preserves types where it can.
_MUTATIONS = [
    (r"withoutDerivative\(at: ", "("),
    (r"^(\s*(?:let|var) \w+ = |\s*return |\s*[\w.]+ [-+*/]= )([^{}/]+)$", r"\1withoutDerivative(at: \2)"),
    (r"\bin ([\w.]+) \{$", r"in withoutDerivative(at: \1) {"),
    (r"\b(sin|cos|tanh|exp|log|sqrt)\(", "abs("),
    (r"\b(abs|cbrt)\(", "sin("),
    (r"\bpow\(", "max("),
    (r"\b(min|max|hypot|atan2)\((?=[^)])", "pow("),
    (rf"({_VALUE}) [*+] ({_VALUE})", r"min(\1, \2)"),
    (rf"(?<=[-+*/] )({_VALUE})", r"withoutDerivative(at: \1)"),
    (rf"(?<=[-+*/] )({_VALUE})", r"\1.magnitude"),
    (rf"(?<=[-+*/] )({_VALUE})", r"(\1 > 0 ? \1 : -\1)"),
    (rf"(?<=[-+*/] )({_VALUE})", r"[\1, \1][0]"),
    (rf"(?<=[-+*/] )({_VALUE})", r"(\1, 0).0"),
    (rf"(?<=[-+*/] )({_VALUE})", r"Optional(\1)!"),
    (r"^(\s*)([\w.]+) ([-+*/])= ([^/]+)$", r"\1\2 = \2 \3 (\4)"),
    (r"^(\s*[\w.]+) [-+*/]= ", r"\1 = "),
    (r"^(\s+)let (\w+) =", r"\1var \2 ="),
    (r"^\s*@differentiable\(reverse[^)]*\)$", ""),
    (r"^(\s*@differentiable\(reverse), wrt: \w+\)$", r"\1)"),
    (r"^(\s*@differentiable\(reverse)\)$", r"\1, wrt: 0)"),
    (r"@noDerivative ", ""),
    (r"^(  )(var \w+: )", r"\1@noDerivative \2"),
    (r"\bfinal ", ""),
    (r"^class ", "final class "),
    (r"\.differentiableMap\b", ".map"),
    (r"\.differentiableReduce\b", ".reduce"),
    (r"0\.\.<([\w.]+)\.count\b", r"\1.indices"),
    (r"^(\s*(?:if|while|guard) [^,(]+), (?!let|case)", r"\1 && "),
]


def _mutate_lines(program: Program, rng: Random) -> dict[Location, str]:
    """Returns the new text of each mutated line."""
    edits = {}
    for path in program.get_paths(program.main):
        for number, line in enumerate(program.files[path].split("\n"), 1):
            candidates = [
                line[: match.start()] + match.expand(replacement) + line[match.end() :]
                for pattern, replacement in _MUTATIONS
                for match in re.finditer(pattern, line)
            ]
            if candidates and not line.lstrip().startswith("//") and rng.random() < _MUTATED_LINE_RATE:
                edits[path, number] = rng.choice(candidates)
    return edits


def _apply_edits(program: Program, edits: dict[Location, str]) -> Program:
    files = {
        path: "\n".join(edits.get((path, number), line) for number, line in enumerate(text.split("\n"), 1))
        for path, text in program.files.items()
    }
    return replace(program, files=files)


def _compile_reverting_edits(
    tools: Tools, program: Program, edits: dict[Location, str], mode: CompilationMode
) -> list[Diagnostic]:
    """Removes from `edits` those that make the program ill-formed or crash the compiler."""
    while True:
        try:
            causes = extract_causes(tools.compiler.differentiate(_apply_edits(program, edits), mode))
            if any(cause.file not in program.files for cause in causes):
                raise ToolError("a cause has no source location")
            return causes
        except ToolError as error:
            if not edits:
                raise
            for location in set(error.locations) & edits.keys() or list(edits)[::2]:
                del edits[location]


def compare_mutated_bodies(tools: Tools, program: Program, mode: CompilationMode, seed: int) -> GroupResult:
    """Seed 0 compares the program unchanged."""
    edits = _mutate_lines(program, Random(seed)) if seed else {}
    try:
        causes = _compile_reverting_edits(tools, program, edits, mode)
    except ToolError as error:
        return GroupResult(Counter({f"programs dropped ({error})": 1}))
    program = _apply_edits(program, edits)
    report = tools.checker.check_bodies(program, mode)
    comparison = compare_causes(program.files, causes, report.diagnostics)
    result = GroupResult(Counter(programs=1, bodies=report.bodies, mutations=len(edits)))
    result.counts.update({name: len(found) for name, found in comparison._asdict().items()})
    result.counts.update(unverified=report.unverified_bodies)
    differences = [(cause, describe_cause("missed", cause)) for cause in comparison.missed]
    differences += [(cause, describe_cause("false", cause)) for cause in comparison.false]
    differences += [(d, describe_unverified_body(d)) for d in report.diagnostics if "unverified" in d.id]
    for diagnostic, disagreement in differences:
        lines = program.files[diagnostic.file].split("\n")
        lines[diagnostic.line - 1] += f"  // {disagreement.kind}"
        excerpt = "\n".join(lines[max(0, diagnostic.line - 12) : diagnostic.line + 8])
        detail = f"{diagnostic.file}:{diagnostic.line}, seed {seed}: {disagreement.detail}\n{excerpt}"
        result.disagreements.append(disagreement._replace(detail=detail))
    return result

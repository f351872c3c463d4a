"""Tests on real packages: mutated attributes, and stubs that replace their derivatives."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from tools.difftest.checker import Stub
from tools.difftest.compiler import SKIP_BODIES
from tools.difftest.oracles import Disagreement, GroupResult, find_disagreements, insert_stubs
from tools.difftest.parity import Tools, compare
from tools.difftest.program import Diagnostic, Location, Program, ToolError, read_module

_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_INTRODUCER = re.compile(r"\b(struct|class|enum|extension|protocol|func|init|subscript|var|let)\b")
_TYPE_INTRODUCERS = {"struct", "class", "enum", "extension", "protocol"}
# On a declaration, not on a function type.
_ATTRIBUTE = re.compile(r"^[ \t]*@(derivative|differentiable|transpose)\b(?!\(\w+\)\s*\()", re.MULTILINE)
_LINEAR_MAP = r"((?:pullback|differential):\s*\()"

# Each rewrites one match in an attribute or its declaration, and keeps every line where it is.
_MUTATIONS = [
    (r"(\(of: *(?:\w+\.)?[A-Za-z_]\w*)", r"\1Typo"),
    (r"(\(of: *\w+)\((\w+):", r"\1(other:"),
    (r"(\(of: *[^,\n]+?)\)$", r"\1, wrt: 0)"),
    (r"(\(of: *[^,\n]+?)\)$", r"\1, wrt: self)"),
    (r"(\(of: *[^,\n]+?)\)$", r"\1.set)"),
    (r"(@differentiable\(reverse)\)", r"\1, wrt: 1)"),
    (r"(@differentiable\(reverse)\)", r"\1, wrt: self)"),
    (r"(@differentiable\(reverse.*?) where .*\)$", r"\1)"),
    (r"^([ \t]*)(@differentiable\(.*\))$", r"\1\2 \2"),
    (r"^[ \t]*@differentiable\(reverse[^\n]*\)$", ""),
    (r"(@differentiable)(\(reverse\)|(\()reverse(, | ))", r"\1\3"),
    (r"wrt: \((\w+), (\w+)", r"wrt: (\2, \1"),
    (r"wrt: \((\w+), ", r"wrt: ("),
    (r"wrt: (\(?)\w+", r"wrt: \g<1>17"),
    (r"wrt: (\(?)\w+", r"wrt: \1unknown"),
    (r", wrt: (\([\w, ]*\)|\w+)", ""),
    (r"\bvalue:", "result:"),
    (r"\bpullback:", "gradient:"),
    (r"\bpullback:", "differential:"),
    (r"\bdifferential:", "pullback:"),
    (_LINEAR_MAP + r"(?!\s*\))", r"\1Int, "),
    (_LINEAR_MAP + r"inout ", r"\1"),
    (_LINEAR_MAP + r"(?=[A-Z])", r"\1inout "),
    (r"(?s)(pullback:.*?-> *\()([\w.<>]+), ([\w.<>]+)", r"\1\3, \2"),
    (r"(?s)(pullback:.*?-> *\()([\w.<>]+), ", r"\1"),
    (r"(?s)((?:pullback|differential):.*?\))( ->)", r"\1 throws\2"),
    (r"(?s)((?:pullback|differential):.*?)\.TangentVector\b", r"\1"),
    (r"(?s)(@derivative.*?)\bstatic ", r"\1"),
    (r"(?s)(@derivative.*?)\bmutating ", r"\1"),
    (r"(?s)(@derivative.*?)\binout ", r"\1"),
    (r"(?s)(@derivative.*?)\bpublic ", r"\1package "),
    (r"(?s)(@derivative.*?\bfunc .*?\))(\s*->)", r"\1 throws\2"),
    (r"(?s)(@derivative.*?\bfunc .*?)\b(Int|Float|Double|Bool)\b", r"\1UInt16"),
    (r"@(inlinable|usableFromInline)\b", ""),
]


class Site(NamedTuple):
    """An attribute and the rest of its declaration, up to the body."""

    file: str
    start: int
    end: int
    lines: range


def load_package(directory: Path, empty_modules: Sequence[str], defines: Sequence[str]) -> Program:
    """`empty_modules` are modules that the package imports, which are given to both tools as empty."""
    name = directory.resolve().name
    empty = {f"{module}/empty.swift": "" for module in empty_modules}
    return Program(read_module(directory, name) | empty, name, tuple(defines))


def _find_sites(program: Program) -> Iterator[Site]:
    """Yields the attributes outside function bodies, which the compiler skips."""
    for file in program.get_paths(program.main):
        if not _ATTRIBUTE.search(program.files[file]):
            continue
        code = _COMMENT_OR_STRING.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), program.files[file])
        in_type = [True]
        start = 0
        for brace in re.finditer(r"[{}]", code):
            header = code[start : brace.start()]
            if all(in_type) and (attributes := list(_ATTRIBUTE.finditer(header))):
                first = start + attributes[-1].start()
                lines = range(code.count("\n", 0, first) + 1, code.count("\n", 0, brace.start()) + 2)
                yield Site(file, first, brace.start(), lines)
            if brace[0] == "{":
                in_type.append(bool(_TYPE_INTRODUCERS.intersection(_INTRODUCER.findall(header)[-1:])))
            elif len(in_type) > 1:
                in_type.pop()
            start = brace.end()


def _get_site_text(program: Program, site: Site) -> str:
    return program.files[site.file][site.start : site.end]


def _rewrite(program: Program, edits: dict[Site, str]) -> Program:
    files = dict(program.files)
    for site in sorted(edits, key=lambda site: site.start, reverse=True):
        files[site.file] = files[site.file][: site.start] + edits[site] + files[site.file][site.end :]
    return replace(program, files=files)


def _find_site(sites: Sequence[Site], file: str, line: int) -> Site | None:
    return next((site for site in sites if site.file == file and line in site.lines), None)


def _find_nearby_sites(program: Program, sites: Sequence[Site], file: str, line: int) -> list[Site]:
    """Returns the site on `line`, or those from `line` to the end of the top-level declaration."""
    if site := _find_site(sites, file, line):
        return [site]
    rest = program.files.get(file, "").split("\n")[line:]
    end = line + next((index for index, text in enumerate(rest) if text.startswith("}")), len(rest))
    return [site for site in sites if site.file == file and line <= site.lines.start <= end]


def _diagnose(tools: Tools, program: Program, edits: dict[Site, str]) -> list[Diagnostic]:
    """Removes from `edits` those that crash the compiler."""
    while True:
        try:
            return tools.compiler.diagnose(_rewrite(program, edits), SKIP_BODIES)
        except ToolError as error:
            if not edits:
                raise
            crashing_sites = [
                site for location in error.locations for site in _find_nearby_sites(program, list(edits), *location)
            ]
            for site in crashing_sites or list(edits)[::2]:
                del edits[site]


def _is_unrelated_error(diagnostic: Diagnostic) -> bool:
    return diagnostic.severity == "error" and not diagnostic.scored


def compare_mutations(tools: Tools, program: Program, seed: int) -> GroupResult:
    """Mutates half of the package's attributes at once."""
    rng = Random(seed)
    sites = list(_find_sites(program))
    edits = {}
    for site in rng.sample(sites, (len(sites) + 1) // 2):
        text = _get_site_text(program, site)
        mutated = [re.sub(pattern, new, text, count=1, flags=re.MULTILINE) for pattern, new in _MUTATIONS]
        if choices := [choice for choice in mutated if choice != text]:
            edits[site] = rng.choice(choices)
    compiler = _diagnose(tools, program, edits)
    report = tools.checker.check(_rewrite(program, edits))
    # A declaration that the compiler rejects for another reason is excluded from the comparison.
    ill_formed = [at for d in compiler if _is_unrelated_error(d) and (at := _find_site(sites, d.file, d.line))]
    compiler, checker = (
        [d for d in diagnostics if not _find_site(ill_formed, d.file, d.line)]
        for diagnostics in (compiler, report.diagnostics)
    )
    agreed, missed, false = compare(compiler, checker)
    reported_sites = {_find_site(list(edits), d.file, d.line) for d in agreed + missed} - {None}
    result = GroupResult(Counter(edits=len(edits), reported=len(reported_sites), agreed=len(agreed)))
    result.counts.update(missed=len(missed), false=len(false), unverified=report.unverified)
    for file in sorted({d.file for d in missed + false}):
        for found in find_disagreements(*([d for d in side if d.file == file] for side in (compiler, checker))):
            at = _find_site(sites, file, found.line)
            excerpt = edits.get(at, _get_site_text(program, at)) if at else ""
            result.disagreements.append(found._replace(detail=f"{found.detail}\nline {found.line}:\n{excerpt}"))
    return result


def _find_originals(tools: Tools, program: Program, derivatives: Sequence[Site]) -> list[Location]:
    """The compiler's note for a mismatched linear map is located at the original."""
    edits = {site: re.sub(_LINEAR_MAP, r"\1Never, ", _get_site_text(program, site), count=1) for site in derivatives}
    notes = [note for diagnostic in _diagnose(tools, program, edits) for note in diagnostic.notes]
    locations = {(note.file, note.line) for note in notes if note.id == "derivative_attr_result_func_original_note"}
    return sorted(location for location in locations if location[0] in program.files)


def verify_stubs(tools: Tools, program: Program) -> GroupResult:
    """Removes every derivative's attribute, and has the compiler check a stub for each original instead."""
    derivatives = [
        site for site in _find_sites(program) if _get_site_text(program, site).lstrip().startswith("@derivative")
    ]
    attribute = r"@derivative\((?:[^()]|\([^()]*\))*\)"
    bare = {
        s: re.sub(attribute, lambda match: "\n" * match[0].count("\n"), _get_site_text(program, s)) for s in derivatives
    }
    stripped = _rewrite(program, bare)
    stubs = tools.checker.generate_stubs(stripped, _find_originals(tools, program, derivatives))
    result = GroupResult(Counter(derivatives=len(derivatives), originals=len(stubs)))
    for (file, line), stub in stubs.items():
        if isinstance(stub, ToolError):
            result.disagreements.append(Disagreement("no stub", line, f"{file}:{line}: {stub}"))
    files = {
        file: insert_stubs(
            text, [stub for location, stub in stubs.items() if location[0] == file and isinstance(stub, Stub)]
        )
        for file, text in stripped.files.items()
    }
    known = {(d.file, d.id, d.message) for d in tools.compiler.diagnose(stripped, SKIP_BODIES)}
    for error in tools.compiler.diagnose(replace(stripped, files=files), SKIP_BODIES):
        if error.severity == "error" and (error.file, error.id, error.message) not in known:
            excerpt = "\n".join(files.get(error.file, "").split("\n")[error.line - 1 : error.line + 3])
            detail = f"{error.file}: {error.message}\n{excerpt}"
            result.disagreements.append(Disagreement(f"stub gives {error.id}", error.line, detail))
    return result

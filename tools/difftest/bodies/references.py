"""Compares the declaration that each call, operator and member resolves to with the compiler's `-dump-ast`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from tools.difftest.batch import Batch, Groups, run_isolating_failures
from tools.difftest.oracles import Disagreement, GroupResult, drop_compiler_failures, record_checker_failures
from tools.difftest.parity import Tools
from tools.difftest.program import Location

_AST_REFERENCE = re.compile(
    r'type="(?P<type>[^"]*)" location=(?P<file>\S+):(?P<line>\d+):(?P<column>\d+) .*?'
    r'decl="(?P<module>\w+)\.\(file\)\.(?P<path>[^@"]*?)(?:@\S+?)?(?P<substitutions> \[with |")'
)
# The owner, if any, and the name of a declaration. A local declaration does not match.
_DECLARATION_PATH = re.compile(r"(?:([A-Z_][\w.]*?)(?: extension)?\.)?(\w+|[^\w\s(]+)(?:\([\w:]*\))?")
# The embedded library merges each C module into its overlay.
_MODULE_ALIASES = {"SwiftGlibc": "Glibc", "__ObjC": "Glibc"}
_SCALAR_TYPE = re.compile(r"Float\d*|Double|CGFloat|Int\d*|Bool")


class Target(NamedTuple):
    module: str
    owner: str
    is_generic: bool
    scalar_result: str  # Distinguishes overloads such as those of `sin`. Empty for other result types.


class Reference(NamedTuple):
    location: Location
    column: int
    name: str
    target: Target


def _make_target(module: str, owner: str, is_generic: bool, type_: str) -> Target:
    result = type_.removeprefix("@lvalue ").rpartition("-> ")[2]
    return Target(
        _MODULE_ALIASES.get(module, module), owner, is_generic, result if _SCALAR_TYPE.fullmatch(result) else ""
    )


def _partition(batch: Batch, references: Iterable[Reference]) -> dict[int, list[Reference]]:
    by_group: dict[int, list[Reference]] = {number: [] for number in batch.groups}
    for reference in references:
        if reference.location in batch.origin and reference.location[0].startswith(batch.program.main):
            number, line = batch.origin[reference.location]
            by_group[number].append(reference._replace(location=("", line)))
    return by_group


def _run_compiler(tools: Tools, batch: Batch) -> dict[int, list[Reference]]:
    references = []
    for match in filter(None, map(_AST_REFERENCE.search, tools.compiler.dump_references(batch.program))):
        if path := _DECLARATION_PATH.fullmatch(match["path"]):
            target = _make_target(match["module"], path[1] or "", match["substitutions"] != '"', match["type"])
            references.append(Reference((match["file"], int(match["line"])), int(match["column"]), path[2], target))
    return _partition(batch, references)


def _run_checker(tools: Tools, batch: Batch) -> dict[int, list[Reference]]:
    references = [
        Reference((file, int(line)), int(column), name, _make_target(module, owner, is_generic == "1", type_))
        for file, line, column, name, module, owner, is_generic, type_ in tools.checker.dump_references(batch.program)
    ]
    return _partition(batch, references)


def _is_same_target(expected: Target, actual: Target) -> bool:
    # The compiler prints some scalar types through an alias, such as `Array<Float>.Element`.
    return expected[:3] == actual[:3] and expected.scalar_result in ("", actual.scalar_result)


def _format_target(name: str, target: Target) -> str:
    path = re.sub(r"_\d+\b", "", ".".join(filter(None, (target.module, target.owner, name))))
    return f"{path}{'<>' * target.is_generic} {target.scalar_result}".strip()


def compare_references(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    results = {number: GroupResult() for number in groups}
    expected = drop_compiler_failures(run_isolating_failures(groups, partial(_run_compiler, tools)), results)
    actual = run_isolating_failures({number: groups[number] for number in expected}, partial(_run_checker, tools))
    for number, references in record_checker_failures(actual, results).items():
        by_name: dict[tuple[Location, str], list[Reference]] = defaultdict(list)
        for reference in expected[number]:
            by_name[reference.location, reference.name].append(reference)
        results[number].counts["programs"] += 1
        for location, column, name, target in references:
            # The two tools locate some initializer calls at different columns.
            candidates = by_name[location, name]
            candidates = [candidate for candidate in candidates if candidate.column == column] or candidates
            if any(_is_same_target(candidate.target, target) for candidate in candidates):
                results[number].counts["references agreed"] += 1
                continue
            compiler_side = _format_target(name, candidates[0].target) if candidates else "nothing"
            kind = f"{_format_target(name, target)} instead of {compiler_side}"
            results[number].counts["references differed"] += 1
            results[number].disagreements.append(Disagreement(kind, location[1], f"column {column}"))
    return results

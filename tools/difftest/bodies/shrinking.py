"""Proposes reductions of a group with bodies."""

import re
from collections.abc import Iterator
from itertools import accumulate

from tools.difftest.batch import FILE_MARKER, SUFFIX
from tools.difftest.shrink import Edit, Reducer

_DECLARED_NAME = re.compile(r"\b(?:struct|class|enum|protocol|func|var|let|extension)\s+([\w§]+)")
_CONTROL_STATEMENT = re.compile(r"\s*(if|for|while|do)\b.*\{")
# A name or number, with at most two levels of parentheses or brackets in its suffixes.
_OPERAND = r"[\w§$]+(?:\.[\w§]+|\((?:[^()\n]|\([^()\n]*\))*\)|\[[^][\n]*\])*"
_SIMPLIFICATIONS = [
    (rf" [-+*/] {_OPERAND}", ""),
    (rf"(?<![\w§.$]){_OPERAND} [-+*/] ", ""),
    (rf"(?<![\w§.])(?<!func )[\w§]+\(({_OPERAND})\)(?![.\[])", r"\1"),
    (r"(?<== )[^\n{]+? \? ([^\n:?]+) : [^\n]+", r"\1"),
]


def _find_item_end(lines: list[str], first: int) -> int:
    """Returns the index after the statement or declaration, with its attributes, that starts at line `first`."""
    depth = 0
    for index in range(first, len(lines)):
        depth += lines[index].count("{") - lines[index].count("}")
        if depth <= 0 and not re.fullmatch(r"\s*@\w+(\([^{]*\))?", lines[index]):
            return index + 1
    return len(lines)


def _is_item_start(line: str) -> bool:
    return not line.lstrip().startswith(("}", "case ", "default:", "import ", FILE_MARKER))


def _is_unreferenced(item: str, rest: str) -> bool:
    """Whether `item` declares only names that `rest` does not mention."""
    header = item.partition("{")[0]
    match = _DECLARED_NAME.search(header)
    if match is None or re.search(r"(?i)\b(root|run|entry)§", item) or "@derivative" in header:
        return False
    if header.startswith("extension") and "init(" not in item:
        match = _DECLARED_NAME.search(item, match.end()) or re.search(r": ([\w§]+)", header)
    return match is not None and not re.search(rf"(?<![\w§]){match[1]}(?![\w§])", rest)


def _remove_unreferenced_declarations(group: str) -> str:
    lines = group.split("\n")
    index = 0
    while index < len(lines):
        end = _find_item_end(lines, index)
        item, rest = "\n".join(lines[index:end]), "\n".join(lines[:index] + lines[end:])
        if SUFFIX in item and _is_unreferenced(item, rest):
            lines, index = lines[:index] + lines[end:], 0
        else:
            index = end
    return "\n".join(lines)


def _propose_removals(group: str) -> Iterator[list[Edit]]:
    lines = group.split("\n")
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    for first, line in enumerate(lines):
        if not _is_item_start(line) or (first and lines[first - 1].lstrip().startswith("@")):
            continue
        end = _find_item_end(lines, first)
        item, rest = "\n".join(lines[first:end]), "\n".join(lines[:first] + lines[end:])
        is_declaration = re.match(r"\s*(@|(\w+ )?(struct|class|enum|protocol|func|var|let) )", line)
        if not line.lstrip().startswith("return ") and (not is_declaration or _is_unreferenced(item, rest)):
            yield [Edit(offsets[first], offsets[end])]
        if _CONTROL_STATEMENT.fullmatch(line) and "} else" not in item:
            yield [Edit(offsets[first], offsets[first + 1]), Edit(offsets[end - 1], offsets[end])]


def _propose_simplifications(group: str) -> Iterator[list[Edit]]:
    for pattern, replacement in _SIMPLIFICATIONS:
        for match in re.finditer(pattern, group):
            yield [Edit(*match.span(), match.expand(replacement))]


BODY_REDUCER = Reducer(
    [
        lambda group: list(_propose_removals(group)),
        lambda group: [*_propose_simplifications(group), *_propose_removals(group)],
    ],
    _remove_unreferenced_declarations,
    batch_size=60,
)

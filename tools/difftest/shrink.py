"""Shrinks groups while they keep their disagreement. The candidates of a step are batched."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tools.difftest.batch import Groups
from tools.difftest.checker import TIMEOUT_REASON
from tools.difftest.compiler import ATTRIBUTE_LINE
from tools.difftest.oracles import Disagreement, GroupResult

# Each match is replaced by the second entry.
_SIMPLIFICATIONS = [
    (r"\b(public|package|internal|fileprivate|private|open|final|static|mutating|override|inout) ", ""),
    (r"\b(__owned|borrowing|consuming) | (async|throws(\([\w ]+\))?)|\.\.\.", ""),
    (r"@(inlinable|usableFromInline|_alwaysEmitIntoClient|noDerivative|escaping|Sendable) ", ""),
    (r", wrt: (\([^)]*\)|\w+)", ""),
    (r" where [^{\n]*?(?= \{|\)$|$)", ""),
    (r"(?<= where )[^,{\n]+, |, [\w.§]+(:| ==) [\w.§\[\]]+(?=, [A-Z]| \{|\)$|>|$)", ""),
    (r": [\w§<>\[\], ]+(?= \{$)", ""),
    (r" & [\w§]+|(?<=: )[\w§]+ & |(?<=[ <][A-Z]): [\w§ &]+(?=[,>])", ""),
    (r"(?<=[(\s])(?:[\w§]+ )?[a-z]\w*: [^,()\n]+, |, (?:[\w§]+ )?[a-z]\w*: [^,()\n]+(?=\))", ""),
    (r"(?<![\w§])(Swift\.Float|Float32|Float\.TangentVector)\b", "Float"),
    (r"(?<![\w§])Float64\b", "Double"),
    (r"\b[A-Z][\w§]*<[^<>\n]*>(?=[,).? ])|\[[^][\n]+\]", "Float"),
    (r"\{ get \{ fatalError\(\) \} set \{ fatalError\(\) \} \}", "{ fatalError() }"),
]
_MAX_STEPS = 8
_MAX_CONFIRMED_CANDIDATES = 3


class Example(NamedTuple):
    group: str
    disagreement: Disagreement


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Reducer(NamedTuple):
    # Each phase proposes steps for a group, and is repeated until none of them keeps the disagreement.
    phases: Sequence[Callable[[str], list[list[Edit]]]]
    normalize: Callable[[str], str] = str  # Applied to each candidate.
    batch_size: int = 2000


def _propose_removals(group: str) -> Iterator[Edit]:
    """Proposes removing each line, with the block that it opens and the attributes above it."""
    lines = group.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    for first, line in enumerate(lines):
        if line.strip() in ("}", "#endif"):
            continue
        last = first
        while ATTRIBUTE_LINE.match(lines[last]) and last + 1 < len(lines):
            last += 1
        if last > first:
            yield Edit(starts[first], starts[first + 1])
        if first and ATTRIBUTE_LINE.match(lines[first - 1]):
            continue
        indent = line[: len(line) - len(line.lstrip())]
        if lines[last].endswith("{"):
            last = lines.index(indent + "}", last)
        elif line.startswith(indent + "#if"):
            last = lines.index(indent + "#endif", last)
        yield Edit(starts[first], starts[last + 1])


def _propose_simplifications(group: str) -> Iterator[Edit]:
    variants = [match.span() for match in re.finditer("«.*?»", group)]
    for pattern, text in _SIMPLIFICATIONS:
        for match in re.finditer(pattern, group, re.MULTILINE):
            if not any(start < edge < end for start, end in variants for edge in match.span()):
                yield Edit(*match.span(), text)


def _apply_edits(group: str, edits: Sequence[Edit]) -> str:
    for edit in sorted(edits, reverse=True):
        group = group[: edit.start] + edit.text + group[edit.end :]
    return group.strip("\n")


def _group_recurring_edits(group: str, edits: Sequence[Edit]) -> list[list[Edit]]:
    """An original and its derivative must change together, so each edit is also tried wherever its text recurs."""
    recurrences: dict[str, list[Edit]] = {}
    for edit in edits:
        recurrences.setdefault(group[edit.start : edit.end], []).append(edit)
    return [[edit] for edit in edits] + [same for same in recurrences.values() if len(same) > 1]


def _combine_steps(steps: list[list[Edit]]) -> list[list[Edit]]:
    """The largest step, then that and the next largest that does not overlap it, and so on."""
    chains: list[list[Edit]] = [[]]
    for step in sorted(steps, key=lambda step: sum(edit.start - edit.end for edit in step)):
        if not any(a.start < b.end and b.start < a.end for a in step for b in chains[-1]):
            chains.append(chains[-1] + step)
    return chains[1:]


def _get_size(candidate: tuple[list[Edit], Example]) -> int:
    return len(candidate[1].group)


def _propose_removal_steps(group: str) -> list[list[Edit]]:
    return [[edit] for edit in _propose_removals(group)]


def _propose_all_steps(group: str) -> list[list[Edit]]:
    return _group_recurring_edits(group, list(_propose_simplifications(group))) + _propose_removal_steps(group)


DECLARATION_REDUCER = Reducer([_propose_removal_steps, _propose_all_steps])


def shrink(
    examples: Sequence[Example], oracle: Callable[[Groups], dict[int, GroupResult]], reducer: Reducer
) -> list[Example]:
    best = list(examples)

    def find_reproducing(candidates: dict[int, list[list[Edit]]]) -> dict[int, list[tuple[list[Edit], Example]]]:
        attempts = [(index, edits) for index, steps in candidates.items() for edits in steps]
        groups = {
            number: reducer.normalize(_apply_edits(best[index].group, edits))
            for number, (index, edits) in enumerate(attempts)
        }
        reproducing: dict[int, list[tuple[list[Edit], Example]]] = {}
        numbers = list(groups)
        # The compiler's time to resolve an operator grows with the number of overloads in the batch.
        batches = [numbers[start : start + reducer.batch_size] for start in range(0, len(numbers), reducer.batch_size)]
        results = (item for batch in batches for item in oracle({number: groups[number] for number in batch}).items())
        for number, result in results:
            index, edits = attempts[number]
            same = [found for found in result.disagreements if found.kind == best[index].disagreement.kind]
            if same:
                reproducing.setdefault(index, []).append((edits, Example(groups[number], same[0])))
        return reproducing

    def reduce(propose: Callable[[str], list[list[Edit]]]) -> None:
        # Each candidate that still hangs would take seconds to evaluate.
        active = [index for index, example in enumerate(best) if example.disagreement.kind != TIMEOUT_REASON]
        for _ in range(_MAX_STEPS):
            singles = find_reproducing({index: propose(best[index].group) for index in active})
            chains = find_reproducing(
                {index: _combine_steps([edits for edits, _ in found]) for index, found in singles.items()}
            )
            # A candidate with a syntax error can affect adjacent groups, so the smallest are run again without it.
            smallest = {
                index: [
                    edits
                    for edits, _ in sorted(found + chains.get(index, []), key=_get_size)[:_MAX_CONFIRMED_CANDIDATES]
                ]
                for index, found in singles.items()
            }
            confirmed = find_reproducing(smallest)
            for index, found in confirmed.items():
                best[index] = min(found, key=_get_size)[1]
            active = list(confirmed)

    for phase in reducer.phases:
        reduce(phase)
    return best

"""Test oracles that compare derivcheck with the compiler on generated declarations, one batch at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from tools.difftest.batch import SUFFIX, Batch, Groups, run_isolating_failures, select_variant, unpack_groups
from tools.difftest.checker import Report, Stub
from tools.difftest.compiler import ATTRIBUTE_LINE
from tools.difftest.parity import Tools, compare
from tools.difftest.program import Diagnostic, ToolError

Value = TypeVar("Value")

_LINEAR_MAP_MISMATCH = "derivative_attr_result_func_type_mismatch"
_LOOKUP_IDS = {"autodiff_attr_original_decl_none_valid", "autodiff_attr_original_decl_ambiguous"}
_FIXABLE_IDS = {_LINEAR_MAP_MISMATCH, "derivative_attr_access_level_mismatch"}


class Disagreement(NamedTuple):
    kind: str  # Disagreements of one kind are likely to have one cause.
    line: int  # In the group's text.
    detail: str


@dataclass
class GroupResult:
    counts: Counter[str] = field(default_factory=Counter)
    disagreements: list[Disagreement] = field(default_factory=list)


Oracle = Callable[[Tools, Groups], dict[int, GroupResult]]


def _filter_errors(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def _find_attribute_lines(group: str) -> list[int]:
    return [index for index, line in enumerate(group.split("\n")) if ATTRIBUTE_LINE.match(line)]


def _compile(tools: Tools, groups: Groups) -> dict[int, list[Diagnostic] | ToolError]:
    return run_isolating_failures(
        groups, lambda batch: batch.partition_diagnostics(tools.compiler.diagnose(batch.program))
    )


def drop_compiler_failures(
    outputs: Mapping[int, Value | ToolError], results: dict[int, GroupResult]
) -> dict[int, Value]:
    """Removes and counts the groups on which the compiler failed."""
    for number, output in outputs.items():
        if isinstance(output, ToolError):
            results[number].counts[f"groups dropped ({output})"] += 1
    return {number: output for number, output in outputs.items() if not isinstance(output, ToolError)}


def record_checker_failures(
    outputs: Mapping[int, Value | ToolError], results: dict[int, GroupResult]
) -> dict[int, Value]:
    """Removes the groups on which derivcheck failed, and records each as a disagreement."""
    for number, output in outputs.items():
        if isinstance(output, ToolError):
            results[number].disagreements.append(Disagreement(str(output).split(":")[0], 0, str(output)))
    return {number: output for number, output in outputs.items() if not isinstance(output, ToolError)}


def _compile_well_formed(tools: Tools, groups: Groups, results: dict[int, GroupResult]) -> dict[int, list[Diagnostic]]:
    """The compiler's diagnostics for each group whose only errors are about differentiation."""
    outputs = drop_compiler_failures(_compile(tools, groups), results)
    # When associated types are inferred from a witness, the compiler does not report that an attribute caused its
    # rejection. That is the cause if the type conforms after the attributes are removed.
    unexplained = {
        number: "\n".join("" if ATTRIBUTE_LINE.match(line) else line for line in groups[number].split("\n"))
        for number, found in outputs.items()
        if {error.id for error in _filter_errors(found) if not error.scored} == {"type_does_not_conform"}
    }
    for number, without_attributes in _compile(tools, unexplained).items():
        if not isinstance(without_attributes, ToolError):
            remaining = {error.line for error in _filter_errors(without_attributes)}
            resolved = [error for error in _filter_errors(outputs[number]) if error.line not in remaining]
            outputs[number] = [d._replace(scored=d.scored or d in resolved) for d in outputs[number]]
    ill_formed = {
        n: ToolError("ill-formed") for n, found in outputs.items() if not all(d.scored for d in _filter_errors(found))
    }
    return drop_compiler_failures({**outputs, **ill_formed}, results)


def _check(
    tools: Tools, groups: Groups, results: dict[int, GroupResult], class_parameters: str
) -> dict[int, list[Diagnostic]]:
    def run_batch(batch: Batch) -> dict[int, list[Diagnostic]]:
        report = tools.checker.check(batch.program, class_parameters)
        return batch.partition_diagnostics([*report.diagnostics, *_get_unverified_warnings(report)])

    return record_checker_failures(run_isolating_failures(groups, run_batch), results)


def _get_unverified_warnings(report: Report) -> list[Diagnostic]:
    """Every module is available, so an unverified attribute is a false report."""
    warnings = [d._replace(scored=True) for d in report.diagnostics if "unverified" in d.id]
    if report.unverified and not warnings:
        raise ToolError("unverified")
    return warnings


def find_disagreements(compiler: Sequence[Diagnostic], checker: Sequence[Diagnostic]) -> list[Disagreement]:
    """One for each line on which the two differ."""
    _, missed, false = compare(compiler, checker)
    lines: dict[tuple[str, int], list[tuple[str, Diagnostic]]] = defaultdict(list)
    for result, diagnostics in (("missed", missed), ("false", false)):
        for diagnostic in diagnostics:
            lines[diagnostic.file, diagnostic.line].append((result, diagnostic))
    return [
        Disagreement(
            ", ".join(f"{result} {d.id}" for result, d in entries),
            line,
            "\n".join(f"{file and file + ': '}{result} {d.severity}: {d.message}" for result, d in entries),
        )
        for (file, line), entries in lines.items()
    ]


def _score_group(
    result: GroupResult, group: str, compiler: Sequence[Diagnostic], checker: Sequence[Diagnostic]
) -> None:
    attributes = set(_find_attribute_lines(group))
    agreed, missed, false = compare(compiler, checker)
    valid = attributes - {error.line for error in _filter_errors(compiler)}
    result.counts.update(
        attributes=len(attributes), valid=len(valid), agreed=len(agreed), missed=len(missed), false=len(false)
    )
    result.disagreements += find_disagreements(compiler, checker)


def compare_diagnostics(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    results = {number: GroupResult() for number in groups}
    expected = _compile_well_formed(tools, groups, results)
    for number, found in _check(tools, {n: groups[n] for n in expected}, results, "values").items():
        _score_group(results[number], groups[number], expected[number], found)
    return results


def compare_class_rule(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    """With default settings, derivcheck must match the compiler on the variant that passes classes `inout`."""
    results = {number: GroupResult() for number in groups}
    plain = _compile_well_formed(tools, groups, results)
    variants = _compile_well_formed(tools, {n: select_variant(groups[n], use_inout=True) for n in plain}, results)
    for number, found in _check(tools, {n: groups[n] for n in variants}, results, "results").items():
        # `inout` can change which overload a derivative matches, and the rule for classes must not.
        lookups = [{(d.line, d.id) for d in side[number] if d.id in _LOOKUP_IDS} for side in (plain, variants)]
        if lookups[0] != lookups[1]:
            results[number].counts["groups dropped (the inout variant has other originals)"] += 1
            continue
        attributes = _find_attribute_lines(groups[number])
        rejected = {error.line for error in _filter_errors(plain[number])}
        # A derivative in the shape that the compiler accepts is valid too.
        accepted = {d.line for d in variants[number] if d.id == _LINEAR_MAP_MISMATCH and d.line not in rejected}
        expected = [d for d in variants[number] if d.line in attributes and d.line not in accepted]
        _score_group(results[number], groups[number], expected, [d for d in found if d.line in attributes])
    return results


def _get_witness_signatures(tools: Tools, batch: Batch) -> dict[int, set[str | None]]:
    signatures: dict[int, set[str | None]] = {number: set() for number in batch.groups}
    for name, sil in tools.compiler.get_witnesses(batch.program):
        # Deriving a tangent gives stored properties attributes of their own.
        if (owner := re.search(r"\d_(\d+)\b", name)) and "stored" not in name:
            match = re.search(r"\[results [\d ]+\] (<.*?>) @\$s", sil)
            signatures[int(owner[1])].add(match[1] if match else None)
    return signatures


def compare_signatures(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    """Each group has one attribute, whose derivative generic signature must be that of its SIL witness."""

    def explain(batch: Batch) -> dict[int, dict[int, str | None]]:
        found: dict[int, dict[int, str | None]] = {number: {} for number in batch.groups}
        for location, signature in tools.checker.get_signatures(batch.program).items():
            number, line = batch.origin[location]
            found[number][line] = signature
        return found

    results = {number: GroupResult() for number in groups}
    clean = {
        n: groups[n] for n, found in _compile_well_formed(tools, groups, results).items() if not _filter_errors(found)
    }
    expected = drop_compiler_failures(
        run_isolating_failures(clean, lambda batch: _get_witness_signatures(tools, batch)), results
    )
    witnessed = {number: groups[number] for number, signatures in expected.items() if signatures}
    for number, found in record_checker_failures(run_isolating_failures(witnessed, explain), results).items():
        result = results[number]
        for line in _find_attribute_lines(groups[number]):
            result.counts["attributes"] += 1
            if line not in found:
                result.disagreements.append(Disagreement("attribute not explained", line, ""))
                continue
            # A settable property has a witness for each accessor, and they share the signature.
            compiler_side = min(expected[number], key=str)
            if mismatch := _classify_signature_mismatch(compiler_side, found[line]):
                result.disagreements.append(
                    Disagreement(mismatch, line, f"swiftc: {compiler_side}\nderivcheck: {found[line]}")
                )
            else:
                result.counts["agreed"] += 1
    return results


def _split_signature(signature: str) -> tuple[list[str], list[str]]:
    """The parameters and the requirements. SIL prints one pair of angle brackets for each depth of parameters."""
    levels = [level.partition(" where ") for level in signature[1:-1].split("><")]
    parameters = [name for level in levels for name in level[0].split(", ")]
    return parameters, [requirement for level in levels if level[2] for requirement in level[2].split(", ")]


def _is_concrete(signature: str) -> bool:
    parameters, requirements = _split_signature(signature)
    return all(any(each.startswith(f"{name} == ") for each in requirements) for name in parameters)


def _classify_signature_mismatch(expected: str | None, found: str | None) -> str | None:
    if found and not expected and _is_concrete(found):
        return None  # SIL omits a signature that binds every parameter to a type.
    if not expected or not found:
        return None if expected == found else "signature on one side only"
    (compiler_parameters, compiler_side), (checker_parameters, checker_side) = (
        _split_signature(expected),
        _split_signature(found),
    )
    if compiler_parameters != checker_parameters:
        return "other generic parameters"
    if sorted(compiler_side) == sorted(checker_side):
        # Sharing requirements between several pairs of brackets hides their order.
        return None if compiler_side == checker_side or "><" in expected else "requirements in another order"
    if len(compiler_side) != len(checker_side):
        return "too many requirements" if len(checker_side) > len(compiler_side) else "too few requirements"
    return "other requirements"


def _find_declaration_name(group: str, line: int) -> str:
    """Returns the name of the declaration with the attribute on `line`. Fixes do not change that name."""
    declaration = next((text for text in group.split("\n")[line:] if not ATTRIBUTE_LINE.match(text)), "")
    name = re.search(rf"\b([A-Za-z]+\d+)[_{SUFFIX}]", declaration)
    return name[1] if name else ""


def verify_fixes(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    """`--fix` must resolve every fixable error, add no error, and be idempotent."""

    def fix_twice(batch: Batch) -> dict[int, tuple[str, bool]]:
        fixed = tools.checker.fix(batch.program)
        once, twice = unpack_groups(fixed), unpack_groups(tools.checker.fix(fixed))
        return {number: (once[number], once[number] == twice[number]) for number in batch.groups}

    results = {number: GroupResult() for number in groups}
    before = _compile_well_formed(tools, groups, results)
    fixed = record_checker_failures(run_isolating_failures({n: groups[n] for n in before}, fix_twice), results)
    for number, after in drop_compiler_failures(
        _compile(tools, {n: text for n, (text, _) in fixed.items()}), results
    ).items():
        result, (text, is_stable) = results[number], fixed[number]
        result.counts["attributes"] += len(_find_attribute_lines(groups[number]))
        result.counts["to fix"] += sum(error.id in _FIXABLE_IDS for error in before[number])
        if not is_stable:
            result.disagreements.append(Disagreement("a second run changes the code", 0, ""))
        # An attribute gives one error at a time, so a fix may expose the next.
        invalid_before = {
            _find_declaration_name(groups[number], error.line) for error in _filter_errors(before[number])
        }
        for error in _filter_errors(after):
            is_new = not error.scored or _find_declaration_name(text, error.line) not in invalid_before
            if is_new or error.id in _FIXABLE_IDS:
                excerpt = "\n".join(text.split("\n")[error.line : error.line + 2])
                kind = f"{'new' if is_new else 'unfixed'} {error.id}"
                result.disagreements.append(Disagreement(kind, 0, f"{error.message}\nafter fixing:\n{excerpt}"))
    return results


def insert_stubs(text: str, stubs: Iterable[Stub]) -> str:
    """Each stub's line counts from 1 in `text` as it is given."""
    lines = text.split("\n")
    for stub in sorted(stubs, key=lambda stub: stub.insert_after_line, reverse=True):
        lines.insert(stub.insert_after_line, stub.text)
    return "\n".join(lines)


def verify_stubs(tools: Tools, groups: Groups) -> dict[int, GroupResult]:
    """The compiler must accept the stub for each function on which it accepts `@differentiable`."""
    results = {number: GroupResult() for number in groups}
    clean = {
        n: groups[n] for n, found in _compile_well_formed(tools, groups, results).items() if not _filter_errors(found)
    }
    batch = Batch(clean)
    originals = {(number, line + 1) for number, group in clean.items() for line in _find_attribute_lines(group)}
    locations = [location for location, origin in batch.origin.items() if origin in originals]
    stubs: dict[int, list[Stub]] = defaultdict(list)
    for (file, line), stub in tools.checker.generate_stubs(batch.program, locations).items():
        number, index = batch.origin[file, line]
        results[number].counts["functions"] += 1
        if isinstance(stub, ToolError) and "match this derivative" in str(stub):
            results[number].counts["have an overload that 'of:' cannot tell from them"] += 1
        elif isinstance(stub, ToolError):
            results[number].disagreements.append(Disagreement("no stub", index, str(stub)))
        else:
            stubs[number].append(stub._replace(insert_after_line=index + 1 + stub.insert_after_line - line))
    completed = {number: insert_stubs(groups[number], stubs[number]) for number in stubs}
    for number, after in drop_compiler_failures(_compile(tools, completed), results).items():
        results[number].counts["accepted"] += 0 if _filter_errors(after) else len(stubs[number])
        for error in _filter_errors(after):
            detail = "\n".join([error.message, *(stub.text for stub in stubs[number])])
            results[number].disagreements.append(Disagreement(f"stub gives {error.id}", 0, detail))
    return results

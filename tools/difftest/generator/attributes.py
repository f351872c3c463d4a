"""`wrt:` clauses and the `@differentiable` attribute."""

from collections.abc import Sequence

from tools.difftest.generator.builder import ProgramBuilder
from tools.difftest.generator.functions import SELF_INDEX, Function
from tools.difftest.generator.generics import Requirement, Scope, print_where_clause
from tools.difftest.generator.types import TypeKind


def infer_wrt(function: Function, scope: Scope) -> list[int]:
    return [
        wrt_index
        for wrt_index in function.get_wrt_indices()
        if scope.is_differentiable(function.get_parameter_type(wrt_index))
    ]


def pick_wrt(builder: ProgramBuilder, function: Function, scope: Scope) -> list[int] | None:
    """Returns the indices for the `wrt:` clause, or None to omit the clause."""
    if builder.sample_bool(0.45):
        return None
    usable = [
        wrt_index
        for wrt_index in function.get_wrt_indices()
        if scope.get_tangent_types(function.get_parameter_type(wrt_index))
    ]
    return builder.sample_subset(usable) or None


def is_likely_valid(function: Function, scope: Scope, wrt: Sequence[int] | None) -> bool:
    """Whether the compiler is expected to accept this differentiation."""
    wrt = infer_wrt(function, scope) if wrt is None else wrt
    has_result = bool(function.get_results()) or any(map(function.is_inout, wrt))
    return bool(wrt) and has_result and all(map(scope.get_tangent_types, function.get_results()))


def print_wrt(builder: ProgramBuilder, function: Function, wrt: Sequence[int] | None, by_index: bool = False) -> str:
    return (
        ""
        if wrt is None
        else _print_wrt_clause(builder, [_print_wrt_entry(builder, function, wrt_index, by_index) for wrt_index in wrt])
    )


def print_invalid_wrt(builder: ProgramBuilder, function: Function, by_index: bool = False) -> str:
    wrt_indices = function.get_wrt_indices()
    entries = [_print_wrt_entry(builder, function, wrt_index, by_index) for wrt_index in wrt_indices]
    invalid_entries = ["self", str(len(function.parameters))]
    if not by_index:
        invalid_entries += ["missing", *(p.label for p in function.parameters if p.label not in ("", "_"))]
    some = builder.sample_subset(entries)
    plain = [
        e
        for e, p in zip(entries, wrt_indices, strict=True)
        if function.get_parameter_type(p).kind is not TypeKind.DIFFERENTIABLE
    ]
    choices = [
        entries[::-1],
        some + some[-1:],
        [*some, builder.pick(invalid_entries)],
        [builder.pick(invalid_entries)],
        entries,
        plain,
    ]
    return _print_wrt_clause(builder, builder.pick([choice for choice in choices if choice]))


def _print_wrt_entry(builder: ProgramBuilder, function: Function, wrt_index: int, by_index: bool) -> str:
    if wrt_index == SELF_INDEX:
        return "self"
    return str(wrt_index) if by_index or builder.sample_bool(0.2) else function.parameters[wrt_index].name


def _print_wrt_clause(builder: ProgramBuilder, entries: Sequence[str]) -> str:
    return (
        f", wrt: {entries[0]}" if len(entries) == 1 and builder.sample_bool(0.8) else f", wrt: ({', '.join(entries)})"
    )


def pick_extra_requirements(builder: ProgramBuilder, function: Function) -> list[Requirement]:
    """Returns the requirements that an attribute or a derivative adds to the original's generic signature."""
    scope = function.get_scope()
    first = builder.pick_requirements(scope, builder.pick([0, 0, 0, 1]))
    scope = scope.with_requirements(requirements=first)
    missing_requirements = [
        requirement
        for requirement in builder.get_missing_requirements(scope, function.get_used_types())
        if not builder.should_inject_error(0.15)
    ]
    more = builder.pick([0, 0, 0, 1, 2]) + 2 * builder.profile.for_sil
    extra = (
        first
        + missing_requirements
        + builder.pick_requirements(scope.with_requirements(requirements=missing_requirements), more)
    )
    before, after = function.get_scope(), function.get_scope().with_requirements(requirements=extra)
    # The `inout` variant cannot pass a parameter `inout` for one of the original's attributes alone.
    if builder.profile.inout_variants and any(
        before.is_class(t) != after.is_class(t) for t in function.get_used_types()
    ):
        return builder.get_missing_requirements(before, function.get_used_types())
    return extra


def print_differentiable(builder: ProgramBuilder, wrt: str, requirements: Sequence[Requirement] = ()) -> str:
    kind = "reverse"
    if builder.should_inject_error(0.06):
        kind = builder.pick(["", "", "", "_linear", "_linear", "_forward", "backward"])
    arguments = (kind + wrt + print_where_clause(requirements)).lstrip(", ")
    return f"@differentiable({arguments})" if arguments else "@differentiable"


def generate_differentiable_attribute(builder: ProgramBuilder, function: Function) -> str:
    """Empty when a library would get an attribute that may be invalid."""
    if builder.profile.only_inferred:
        missing_requirements = builder.get_missing_requirements(function.get_scope(), function.get_used_types())
        return "" if builder.is_in_library() else print_differentiable(builder, "", missing_requirements)
    requirements = pick_extra_requirements(builder, function)
    scope = function.get_scope().with_requirements(requirements=requirements)
    wrt = pick_wrt(builder, function, scope)
    if builder.is_in_library():
        is_simple = function.keyword == "func" and all(r.print_constraint() != "AnyObject" for r in requirements)
        if not is_simple or not is_likely_valid(function, scope, wrt):
            return ""
    if builder.should_inject_error(0.7):
        return print_differentiable(builder, print_invalid_wrt(builder, function), requirements)
    if not scope.paths and builder.should_inject_error(0.1):
        return "@differentiable(reverse where Float: Differentiable)"
    return print_differentiable(builder, print_wrt(builder, function, wrt), requirements)

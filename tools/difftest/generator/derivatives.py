"""Generates a `@derivative` or a `@transpose` for an original. It is valid, or has one injected error."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tools.difftest.generator import attributes, functions, generics, types
from tools.difftest.generator.builder import ProgramBuilder
from tools.difftest.generator.functions import SELF_INDEX, Function, Parameter
from tools.difftest.generator.generics import Requirement, Scope
from tools.difftest.generator.types import FLOAT, VOID

_ERROR_KINDS = ["map"] * 6 + ["wrt"] * 2 + ["signature"] * 6 + ["name"] * 2 + ["pair"]


def add_derivative(builder: ProgramBuilder, original: Function, kind: str, file: str) -> None:
    """`kind` is `pullback` or `differential`."""
    error_kind = builder.pick(_ERROR_KINDS) if builder.sample_bool(builder.profile.error_rate) else ""
    is_setter = original.is_settable and builder.sample_bool(0.5)
    derivative = _add_requirements(builder, _make_equivalent_function(builder, original, is_setter))
    if error_kind == "signature":
        derivative = functions.add_parameters_for_unused_generics(_mutate_signature(builder, derivative))
    scope = derivative.get_scope()
    # The compiler crashes on a derivative whose result or listed parameter is generic and not differentiable.
    if scope.lacks_conformance(derivative.result):
        return
    listed = attributes.pick_wrt(builder, derivative, scope)
    if any(map(scope.lacks_conformance, derivative.get_used_types())):
        listed = [p for p in listed or () if not scope.lacks_conformance(derivative.get_parameter_type(p))] or None
        error_kind = "map" if error_kind == "wrt" else error_kind
    wrt = attributes.infer_wrt(derivative, scope) if listed is None else listed
    if error_kind == "wrt":
        clause = attributes.print_invalid_wrt(builder, derivative)
    else:
        clause = attributes.print_wrt(builder, derivative, listed)
    value = builder.print_type(derivative.result, scope)
    linear_map = _print_linear_map(builder, derivative, scope, wrt, kind, is_invalid=error_kind == "map")
    if not scope.paths and not re.search(r"\bSelf\b", linear_map) and not derivative.owner and builder.sample_bool(0.1):
        alias = builder.make_name("Map")
        builder.get_file_block(file).add(f"{builder.public}typealias {alias} = {linear_map}")
        linear_map = alias
    pair = f"(value: {value}, {kind}: {linear_map})"
    if error_kind == "pair":
        pairs = [f"({value}, {kind}: {linear_map})", f"(value: {value}, {linear_map})", pair[:-1] + ", extra: Int)"]
        pair = builder.pick(
            [*pairs, pair.replace("value:", "result:"), pair.replace(kind, "gradient"), value, pair + "?"]
        )
    name = _print_original_reference(builder, original, is_setter, is_invalid=error_kind == "name")
    _insert_declaration(
        builder,
        derivative,
        f"@derivative(of: {name}{clause})",
        functions.print_function(builder, derivative, pair),
        file,
    )


def add_transpose(builder: ProgramBuilder, original: Function, file: str) -> None:
    scope = original.get_scope()
    linear = [
        wrt_index for wrt_index in original.get_wrt_indices() if original.get_parameter_type(wrt_index).is_own_tangent
    ]
    wrt = builder.sample_subset(
        linear if linear and not builder.should_inject_error(0.4) else original.get_wrt_indices()
    )
    # The compiler crashes on a transpose that has fewer results than `wrt:` has entries.
    if not wrt or any(
        original.get_parameter_type(p).kind in (types.TypeKind.TUPLE, types.TypeKind.FUNCTION) for p in wrt
    ):
        return
    transpose = _make_equivalent_function(builder, original, is_setter=False)
    constants = [parameter for index, parameter in enumerate(transpose.parameters) if index not in wrt]
    parameters = [*constants, Parameter("", "t", original.result)]
    results = [original.get_parameter_type(wrt_index) for wrt_index in wrt]
    if builder.should_inject_error(0.3):
        builder.pick([parameters.reverse, results.reverse])()
    if builder.should_inject_error(0.3):
        results[-1] = builder.pick_differentiable_type(scope)
    is_static = transpose.is_static or SELF_INDEX in wrt
    if original.owner and builder.should_inject_error(0.3):
        is_static = not is_static
    transpose = replace(
        transpose,
        parameters=tuple(parameters),
        result=types.make_tuple(results),
        is_static=is_static,
        is_mutating=False,
    )
    transpose = functions.add_parameters_for_unused_generics(transpose)
    listed = wrt[::-1] if SELF_INDEX not in wrt and builder.should_inject_error(0.2) else wrt
    clause = attributes.print_wrt(
        builder, original, None if builder.should_inject_error(0.05) else listed, by_index=True
    )
    name = _print_original_reference(builder, original, is_setter=False, is_invalid=builder.should_inject_error(0.15))
    _insert_declaration(
        builder, transpose, f"@transpose(of: {name}{clause})", functions.print_function(builder, transpose), file
    )


def _make_equivalent_function(builder: ProgramBuilder, original: Function, is_setter: bool) -> Function:
    """A plain function with the original's type."""
    function = replace(original, keyword="func", name=builder.make_name("d"), modifiers="", is_settable=False)
    if original.access == "open ":
        function = replace(function, access="public ")
    if original.access == "public " and not original.inlining and builder.sample_bool(0.3):
        function = replace(function, access="", inlining=builder.pick(["@usableFromInline ", "@inlinable "]))
    if original.keyword == "init":
        function = replace(function, is_static=True)
    if is_setter:
        is_mutating = function.has_self() and original.owner is not None and original.owner.keyword != "class"
        parameters = (Parameter("_", "newValue", original.result), *original.parameters)
        function = replace(function, parameters=parameters, result=VOID, is_mutating=is_mutating)
    if builder.sample_bool(0.2):
        renamed = (replace(p, label=builder.pick(["_", "", "with"]), name=f"{p.name}2") for p in function.parameters)
        function = replace(function, parameters=tuple(renamed))
    return function


def _add_requirements(builder: ProgramBuilder, function: Function) -> Function:
    """Adds requirements, those on the context going to the extension or to the function."""
    own = set(map(str, function.generics))
    extra = attributes.pick_extra_requirements(builder, function)
    # Only the extension's requirements on `Self` bring its member types into scope.
    hoists = builder.sample_bool(0.7) or any(requirement.subject == types.SELF for requirement in extra)
    outer = tuple(requirement for requirement in extra if hoists and not requirement.get_root_names() & own)
    inner = tuple(requirement for requirement in extra if requirement not in outer)
    return replace(function, conditions=function.conditions + outer, requirements=function.requirements + inner)


def _replace_protocols(builder: ProgramBuilder, requirements: Sequence[Requirement]) -> tuple[Requirement, ...]:
    """Swaps each protocol without member types for another, which may or may not imply it."""
    swappable = generics.SCALAR_PROTOCOLS
    return tuple(
        replace(r, constraint=builder.pick(swappable)) if r.constraint in swappable else r for r in requirements
    )


def _mutate_signature(builder: ProgramBuilder, function: Function) -> Function:
    access = builder.pick(["", "fileprivate ", "private "] + ["public ", "package "] * builder.is_public)
    choices = [
        functions.vary_types(builder, function),
        replace(function, access=access, inlining=functions.pick_inlining(builder, access)),
        replace(function, access=access, inlining=""),
        replace(function, effects="" if function.effects else functions.pick_effects(builder)),
        replace(function, parameters=builder.pick([function.parameters[::-1], function.parameters[:-1]])),
    ]
    if function.inlining or function.access == "public ":
        choices.append(replace(function, inlining="" if function.inlining else "@_alwaysEmitIntoClient "))
    if function.owner:
        choices.append(replace(function, is_static=not function.is_static, is_mutating=False))
        if function.owner.keyword != "class" and not function.is_static:
            choices.append(replace(function, is_mutating=not function.is_mutating))
    nongeneric_owners = [owner for owner in builder.owners if not owner.scope.paths and owner is not function.owner]
    is_portable = not function.owner or (
        not function.owner.scope.paths and "Self" not in function.owner.self_type.spellings
    )
    if nongeneric_owners and is_portable:
        choices.append(replace(function, owner=builder.pick(nongeneric_owners), is_mutating=False))
    if len(function.generics) > 1:
        choices += [replace(function, generics=function.generics[::-1])] * 2
    if any(r.constraint in generics.SCALAR_PROTOCOLS for r in function.conditions + function.requirements):
        weaker = replace(function, requirements=_replace_protocols(builder, function.requirements))
        choices += [replace(weaker, conditions=_replace_protocols(builder, function.conditions))] * 4
    if builder.sample_bool(0.3):
        choices.append(replace(function, generics=(*function.generics, types.make_generic_parameter("Extra"))))
    return builder.pick(choices)


def _print_linear_map(
    builder: ProgramBuilder, function: Function, scope: Scope, wrt: list[int], kind: str, is_invalid: bool
) -> str:
    def tangent(type_: types.Type) -> str:
        spaces = scope.get_tangent_types(type_)
        text = builder.print_type(builder.pick(spaces) if spaces else FLOAT, scope)
        is_own = function.owner and text == f"{function.owner.self_type}.TangentVector" and builder.sample_bool(0.5)
        return "TangentVector" if is_own else text

    def is_inout(wrt_index: int) -> bool:
        return function.is_inout(wrt_index) or (
            classes_mutate and scope.is_class(function.get_parameter_type(wrt_index))
        )

    classes_mutate = builder.profile.inout_variants and builder.sample_bool(0.65)
    if is_invalid and builder.sample_bool(0.3):
        wrt = builder.sample_subset(function.get_wrt_indices())
    results = list(map(tangent, function.get_results()))
    if (kind == "pullback") != (is_invalid and builder.sample_bool(0.1)):
        inputs = results + [f"inout {tangent(function.get_parameter_type(p))}" for p in wrt if is_inout(p)]
        outputs = [tangent(function.get_parameter_type(p)) for p in wrt if not is_inout(p)]
    else:
        ownership = {p: function.parameters[p].modifier.replace("@escaping ", "") for p in wrt if p != SELF_INDEX}
        inputs = [
            ("inout " if is_inout(p) else ownership.get(p, "")) + tangent(function.get_parameter_type(p)) for p in wrt
        ]
        outputs = results
    if is_invalid:
        return _print_invalid_linear_map(builder, inputs, outputs, [str(type_) for type_ in function.get_used_types()])
    if builder.sample_bool(0.05):
        inputs = [f"_ v{index}: {text}" for index, text in enumerate(inputs)]
    return _print_function_type(builder, inputs, outputs)


def _print_function_type(
    builder: ProgramBuilder, inputs: Sequence[str], outputs: Sequence[str], effects: str = ""
) -> str:
    output = outputs[0] if len(outputs) == 1 and builder.sample_bool(0.9) else f"({', '.join(outputs)})"
    return f"({', '.join(inputs)}){effects} -> {'Void' if output == '()' and builder.sample_bool(0.7) else output}"


def _print_invalid_linear_map(
    builder: ProgramBuilder, inputs: list[str], outputs: list[str], primals: list[str]
) -> str:
    values = [re.sub(r"^(inout|__owned|borrowing|consuming) ", "", text) for text in inputs]
    unrelated_type = builder.pick([text for text in primals if "->" not in text] + ["Double"])
    shapes = [
        (inputs, outputs[::-1]),
        (inputs[::-1], outputs),
        (inputs, outputs[1:]),
        (inputs[:-1], outputs),
        (inputs, [*outputs, unrelated_type]),
        (inputs, [*outputs[:-1], unrelated_type]),
        ([unrelated_type, *inputs[1:]], outputs),
        (values, outputs),
        ([f"inout {text}" for text in values], outputs),
        ([f"({', '.join(values)})"], outputs),
        (inputs, [f"d{index}: {text}" for index, text in enumerate(outputs)] if len(outputs) > 1 else outputs),
    ]
    if builder.sample_bool(0.8):
        return _print_function_type(builder, *builder.pick([shape for shape in shapes if shape != (inputs, outputs)]))
    right = _print_function_type(builder, inputs, outputs)
    effectful = _print_function_type(builder, inputs, outputs, builder.pick([" throws", " async"]))
    return builder.pick([f"@Sendable {right}", f"({right})?", effectful, unrelated_type])


def _print_original_reference(builder: ProgramBuilder, original: Function, is_setter: bool, is_invalid: bool) -> str:
    """Returns the text after `of:`."""
    name, owner = original.name, original.owner
    unlabelled = original.is_operator() or original.keyword == "subscript"
    labels = [p.label or ("_" if unlabelled else p.name) for p in original.parameters]
    accessor = ".set" if is_setter else builder.sample_text(0.4 * (original.keyword in ("var", "subscript")), ".get")
    qualifier = f"{owner.name}." if owner and not original.is_operator() and builder.sample_bool(0.15) else ""
    is_compound = builder.sample_bool(0.7 if original.keyword in ("init", "subscript") else 0.2)
    if is_invalid:
        sample = builder.rng.random()
        if sample < 0.3 and not original.is_operator():
            name = builder.make_name("missing")
        elif sample < 0.55 and not original.is_operator():
            labels, is_compound = [*labels[1:], "other"], True
        elif sample < 0.8 and not original.is_operator():
            accessor = builder.pick([".get", ".set", ".set", "._modify", "._read", ".didSet"])
        elif not original.is_operator():
            qualifier = (
                builder.pick([*(other.name for other in builder.owners), "Float", "Main", "Swift", "Nowhere"]) + "."
            )
    if accessor and original.keyword != "subscript":
        # The compiler cannot parse `Type.property.get`.
        qualifier = ""
    if is_compound and labels and not original.is_operator():
        name += f"({''.join(label + ':' for label in labels)})"
    return qualifier + name + accessor


def _insert_declaration(
    builder: ProgramBuilder, function: Function, attribute: str, declaration: str, file: str
) -> None:
    if builder.sample_bool(0.15):
        # Generic parameters correspond by position, not by name.
        declaration = re.sub(r"\b[XYZ]\b", lambda match: {"X": "Y", "Y": "X", "Z": "Q"}[match[0]], declaration)
    owner = function.owner
    if not owner:
        block = builder.get_file_block(file)
    elif (
        owner.body
        and owner.file == file
        and owner.keyword != "protocol"
        and not function.conditions
        and builder.sample_bool(0.5)
    ):
        block = owner.body
    else:
        block = builder.add_extension(owner, function.conditions, file)
        if function.access in ("public ", "fileprivate ", "package ") and builder.sample_bool(0.25):
            # The member takes its access level from the extension.
            block.header = builder.pick([function.access, function.access.removeprefix("file")]) + block.header
            declaration = declaration.replace(function.access, "", 1)
    if builder.sample_bool(0.03) and not builder.profile.for_sil:
        condition = builder.pick(
            ["canImport(_Differentiation)", "os(Linux)", "compiler(>=5.9) && !DEBUG", "!swift(<4)"]
        )
        block.add(f"#if {condition}", attribute, declaration, "#endif")
    else:
        block.add(attribute, declaration)

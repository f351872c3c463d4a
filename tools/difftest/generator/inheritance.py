"""Protocol requirements with their witnesses, and methods with their overrides."""

from dataclasses import replace
from typing import NamedTuple

from tools.difftest.generator import attributes, functions, nominals, types
from tools.difftest.generator.builder import Block, Owner, ProgramBuilder
from tools.difftest.generator.functions import Function
from tools.difftest.generator.generics import DIFFERENTIABLE, EQUATABLE, Protocol, Requirement, Scope
from tools.difftest.generator.types import DOUBLE, FLOAT, Type, TypeKind

NUMBER = types.make_generic_parameter("Number")


class InheritedMember(NamedTuple):
    """An inherited member, and the `wrt:` set of each of its attributes."""

    function: Function
    wrt_sets: list[list[int]]


def _declare_inherited_member(builder: ProgramBuilder, owner: Owner, kind: str) -> InheritedMember:
    assert owner.body
    is_requirement = owner.keyword == "protocol"
    function = functions.make_function(builder, owner, kind)
    access = "" if is_requirement or not builder.is_public else "open "
    function = replace(function, access=access, inlining="", is_static=function.is_static and is_requirement)
    own = tuple(
        r
        for r in builder.get_missing_requirements(function.get_scope(), function.get_used_types())
        if r.subject in function.generics
    )
    function = replace(function, requirements=function.requirements + own)
    if kind != "init" and not all(map(function.get_scope().get_tangent_types, function.get_results())):
        function = functions.add_parameters_for_unused_generics(replace(function, result=FLOAT))
    scope = function.get_scope()
    wrt_sets: list[list[int]] = []
    for _ in range(builder.pick([1, 1, 1, 2])):
        listed = attributes.pick_wrt(builder, function, scope)
        wrt = attributes.infer_wrt(function, scope) if listed is None else listed
        is_safe = attributes.is_likely_valid(function, scope, wrt) and not function.is_settable
        if wrt not in wrt_sets and (is_safe or not builder.is_in_library()):
            extra = builder.pick_requirements(scope, builder.should_inject_error(0.15))
            owner.body.add(
                attributes.print_differentiable(builder, attributes.print_wrt(builder, function, listed), extra)
            )
            wrt_sets.append(wrt)
    owner.body.add(functions.print_function(builder, function, is_requirement=is_requirement))
    return InheritedMember(function, wrt_sets)


def _add_implementation(
    builder: ProgramBuilder, block: Block, member: Function, wrt_sets: list[list[int]], is_requirement: bool = False
) -> None:
    """Adds `member`, with an equal, wider, narrower or missing attribute for each `wrt:` set."""
    scope = member.get_scope()
    printed: list[list[int] | None] = []
    for wrt in wrt_sets:
        choice = builder.pick(
            [
                wrt,
                wrt,
                wrt,
                None,
                builder.sample_subset(wrt),
                sorted({*wrt, *builder.sample_subset(member.get_wrt_indices())}),
            ]
        )
        if choice == [] or choice in printed or builder.sample_bool(0.25):
            continue
        printed.append(choice)
        extra = (
            []
            if is_requirement
            else builder.get_missing_requirements(scope, map(member.get_parameter_type, choice or ()))
        )
        extra += builder.pick_requirements(
            scope.with_requirements(requirements=extra), not is_requirement and builder.should_inject_error()
        )
        block.add(attributes.print_differentiable(builder, attributes.print_wrt(builder, member, choice), extra))
    block.add(functions.print_function(builder, member, is_requirement=is_requirement))


def _switch_to_main_module(builder: ProgramBuilder) -> None:
    builder.file = builder.pick_main_file()


def add_protocol_with_witnesses(builder: ProgramBuilder) -> None:
    owner, protocol = nominals.declare_protocol(builder, simple=True)
    kinds = ["func"] * 8 + ["var", "subscript", "init", "operator"]
    inherited_members = [
        _declare_inherited_member(builder, owner, builder.pick(kinds)) for _ in range(builder.pick([1, 1, 2]))
    ]
    defaults = [inherited_member for inherited_member in inherited_members if builder.sample_bool(0.2)]
    _switch_to_main_module(builder)
    for function, wrt_sets in defaults:
        _add_implementation(
            builder,
            builder.add_extension(owner, file=builder.pick_main_file()),
            replace(function, access=builder.public),
            wrt_sets,
        )
    if builder.sample_bool(0.2):
        name = builder.make_name("Refined")
        body = builder.get_file_block().add_block(f"{builder.public}protocol {name}: {protocol.name}")
        function, wrt_sets = builder.pick(inherited_members)
        _add_implementation(builder, body, function, wrt_sets, is_requirement=True)
    for _ in range(builder.pick([1, 2])):
        _add_conforming_type(
            builder, protocol, [o for o in inherited_members if o not in defaults or builder.sample_bool(0.3)]
        )


def _add_conforming_type(builder: ProgramBuilder, protocol: Protocol, inherited_members: list[InheritedMember]) -> None:
    in_header = builder.sample_bool(0.4)
    needs_self = DIFFERENTIABLE in protocol.inherited
    could_be_class = not any(o.function.keyword == "init" or _mentions_self(o.function) for o in inherited_members)
    keyword = "class" if could_be_class and builder.sample_bool(0.2) else "struct"
    owner = nominals.declare_nominal(builder, keyword, in_header and needs_self, protocol.name * in_header)
    assert owner.body
    if not in_header and needs_self and owner.self_type.kind is TypeKind.NON_DIFFERENTIABLE:
        return
    conditions: tuple[Requirement, ...] = ()
    block, file = owner.body, builder.file
    if not in_header:
        conditions = tuple(
            builder.get_missing_requirements(
                owner.scope, owner.scope.paths.values() if builder.sample_bool(0.5) else [owner.self_type]
            )
        )
        conditions += tuple(
            builder.pick_requirements(owner.scope.with_requirements(requirements=conditions), builder.pick([0, 0, 1]))
        )
        file = builder.pick_main_file()
        block = builder.add_extension(owner, conditions, file, conformance=protocol.name)
    scope = owner.scope.with_requirements(requirements=conditions)
    bindings = {"Self": replace(owner.self_type, spellings=owner.self_type.spellings[:1])}
    used = {
        str(path)
        for o in inherited_members
        for type_ in o.function.get_used_types()
        for path in type_.iterate_generic_parameters()
    }
    for name, bounds in protocol.members:
        chosen = builder.pick([FLOAT, DOUBLE]) if len(bounds) > 1 else builder.pick_differentiable_type(scope)
        bindings[f"Self.{name}"] = chosen
        if f"Self.{name}" not in used or builder.sample_bool(0.4):
            block.add(f"{builder.public}typealias {name} = {chosen}")
        if not owner.scope.paths and builder.sample_bool(0.5):
            builder.export_type(
                replace(chosen, spellings=(f"{owner.name}.{name}",), arguments=(), tangent_spellings=())
            )
    for function, wrt_sets in inherited_members:
        witness = replace(function.substitute(bindings), owner=owner, conditions=conditions, access=builder.public)
        if function.keyword == "init" and function.result == types.SELF:
            witness = replace(witness, result=owner.self_type)
        witness = replace(witness, is_mutating=witness.is_mutating and keyword == "struct")
        if not builder.is_public and not conditions and builder.sample_bool(0.15):
            witness = replace(witness, access="public ")
        if witness.keyword == "func" and not witness.is_operator() and builder.sample_bool(0.1):
            witness = _make_generic(witness)
        if builder.sample_bool(0.6):
            witness_block = block
        elif builder.sample_bool(0.5) and not _needs_conditions(owner, witness):
            witness_block, witness = owner.body, replace(witness, conditions=())
        else:
            witness_block = builder.add_extension(owner, conditions, builder.pick([file, builder.pick_main_file()]))
        if _can_reject_without_crash(witness):
            _add_implementation(builder, witness_block, witness, wrt_sets)
        else:
            witness_block.add(
                *(f"@differentiable(reverse{attributes.print_wrt(builder, witness, wrt)})" for wrt in wrt_sets)
            )
            witness_block.add(functions.print_function(builder, witness))


def _mentions_self(function: Function) -> bool:
    return any("Self" in str(type_) for type_ in (function.result, *(p.type for p in function.parameters)))


def _can_reject_without_crash(witness: Function) -> bool:
    """The compiler crashes on rejecting a witness with generic parameters that the requirement lacks."""
    assert witness.owner
    outer = [path for path in witness.owner.scope.paths.values() if not path.arguments]
    uses_members = any(
        path.arguments for type_ in witness.get_used_types() for path in type_.iterate_generic_parameters()
    )
    is_supported = len(witness.generics) <= 1 if not outer else len(outer) == 1 and NUMBER not in witness.generics
    return is_supported and not uses_members


def _needs_conditions(owner: Owner, witness: Function) -> bool:
    """Whether the witness names a type that only the conformance's conditions provide."""
    scope = owner.scope.with_requirements(witness.generics, witness.requirements)
    paths = [path for type_ in witness.get_used_types() for path in type_.iterate_generic_parameters()]
    is_nameable = all(str(path) in scope.paths for path in paths)
    return bool(witness.conditions) and not (
        is_nameable and not any("<" in str(t) for t in witness.get_used_types()[1:])
    )


def _make_generic(witness: Function) -> Function:
    """A generic function can witness a requirement on a concrete type."""
    for index, parameter in enumerate(witness.parameters):
        if parameter.type in (FLOAT, DOUBLE):
            bounds = (Requirement(NUMBER, DIFFERENTIABLE), Requirement(NUMBER, EQUATABLE))
            witness = witness.with_parameter(index, replace(parameter, type=NUMBER))
            return replace(witness, generics=(*witness.generics, NUMBER), requirements=witness.requirements + bounds)
    return witness


def add_class_with_overrides(builder: ProgramBuilder) -> None:
    base = _declare_base(builder)
    inherited_members = [
        _declare_inherited_member(builder, base, builder.pick(["func"] * 6 + ["var", "subscript"]))
        for _ in range(builder.pick([1, 2]))
    ]
    _switch_to_main_module(builder)
    argument = builder.pick([FLOAT, types.make_array(DOUBLE)])
    bindings = {"T": argument}
    parent = base.self_type.substitute(bindings)
    for _ in range(builder.pick([1, 2, 3])):
        name = builder.make_name("Sub")
        body = builder.get_file_block().add_block(f"class {name}: {parent}")
        body.add(builder.sample_text(0.3, f"var {builder.make_name('stored')} = 1"))
        parent = Type((name,), base.self_type.kind, is_class=True)
        owner = Owner(name, "class", parent, Scope(), builder.file, body, is_final=False)
        for function, wrt_sets in builder.sample_subset(inherited_members) if builder.sample_bool(0.8) else ():
            member = replace(function.substitute(bindings), owner=owner, access="", modifiers="override ")
            if member.keyword == "func" and builder.sample_bool(0.1):
                member = replace(member, result=types.make_non_differentiable("Int8"), modifiers="")
                member = functions.add_parameters_for_unused_generics(member)
            _add_implementation(builder, body, member, wrt_sets)


def _declare_base(builder: ProgramBuilder) -> Owner:
    name = builder.make_name("Base")
    parameters = [types.make_generic_parameter("T")] * builder.sample_bool(0.3)
    conforms = builder.sample_bool(0.7)
    header = f"{'open ' * builder.is_public}class {name}{'<T: Differentiable>' * len(parameters)}"
    body = builder.get_file_block().add_block(header + ": Differentiable" * conforms)
    kind = TypeKind.DIFFERENTIABLE if conforms else TypeKind.NON_DIFFERENTIABLE
    self_type = Type((name + "<{0}>" * len(parameters),), kind, tuple(parameters), is_class=True)
    scope = Scope().with_requirements(parameters, [Requirement(parameter, DIFFERENTIABLE) for parameter in parameters])
    owner = Owner(name, "class", self_type, scope, builder.file, body, is_final=False)
    builder.owners.append(owner)
    return owner

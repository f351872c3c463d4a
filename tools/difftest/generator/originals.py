"""Declares an original with its overloads, attributes and derivatives."""

from dataclasses import replace

from tools.difftest.batch import FIRST_FILE
from tools.difftest.generator import attributes, derivatives, functions, nominals
from tools.difftest.generator.builder import Block, Owner, ProgramBuilder
from tools.difftest.generator.functions import Function, Parameter
from tools.difftest.generator.generics import DIFFERENTIABLE, Requirement
from tools.difftest.generator.types import DOUBLE, FLOAT, Type


def _pick_owner(builder: ProgramBuilder) -> Owner | None:
    if builder.owners and builder.sample_bool(0.65):
        return builder.pick(builder.owners)
    return nominals.make_library_owner(builder) if builder.sample_bool(0.25) else None


def _make_likely_valid_function(
    builder: ProgramBuilder, owner: Owner | None, kind: str, conditions: tuple[Requirement, ...] = ()
) -> Function:
    """Prefers a differentiable function, because the others exercise only the first checks."""
    for _ in range(builder.pick([1, 4, 4, 4])):
        function = functions.make_function(builder, owner, kind, conditions)
        scope = function.get_scope()
        if attributes.is_likely_valid(
            function,
            scope.with_requirements((), builder.get_missing_requirements(scope, function.get_used_types())),
            None,
        ):
            break
    return function


def _make_original(builder: ProgramBuilder) -> tuple[Function, Block]:
    """Returns a function and the block in which to declare it."""
    owner = _pick_owner(builder)
    kind = functions.pick_kind(builder, owner)
    if not owner:
        return _make_likely_valid_function(builder, None, kind), builder.get_file_block()
    if owner.body and owner.keyword != "protocol" and owner.file == builder.file and builder.sample_bool(0.5):
        function = _make_likely_valid_function(builder, owner, kind)
        if not owner.is_final and function.access == "public " and kind != "init" and not function.is_static:
            function = replace(function, access=builder.pick(["public ", "public ", "open "]))
        return function, owner.body
    conditions = tuple(builder.pick_requirements(owner.scope, builder.pick([0, 0, 1, 2, 3])))
    function = _make_likely_valid_function(builder, owner, kind, conditions)
    if kind == "init" and owner.keyword == "class":
        function = replace(function, modifiers="convenience ")
    return function, builder.add_extension(owner, conditions)


def add_original(builder: ProgramBuilder) -> None:
    function, block = _make_original(builder)
    profile = builder.profile
    uses = ["differentiable"] * 4 + ["pullback"] * 4 + ["differential"] * 2
    if profile.only_inferred:
        uses = ["differentiable"]
    chosen = [builder.pick(uses) for _ in range(1 if profile.one_attribute else builder.pick([2, 3, 3, 4]))]
    if builder.sample_bool(0.17) and not profile.for_sil:
        _add_overload(builder, function, block)
    if (
        function.is_settable
        and function.access in ("", "public ")
        and not function.inlining
        and builder.sample_bool(0.15)
    ):
        function = replace(function, modifiers=builder.pick(["internal(set) ", "fileprivate(set) "]))
    if builder.sample_bool(0.7):
        chosen = list(dict.fromkeys(chosen))
    for _ in range(min(chosen.count("differentiable"), 1 if builder.is_in_library() else 3)):
        block.add(attributes.generate_differentiable_attribute(builder, function))
    block.add(functions.print_function(builder, function))
    for kind in chosen:
        if kind != "differentiable":
            is_private = "private" in function.access and builder.sample_bool(0.8)
            file = builder.file if is_private and not builder.is_in_library() else builder.pick_main_file()
            derivatives.add_derivative(builder, function, kind, file)
    if builder.is_in_library() and not function.owner and not function.is_operator() and builder.sample_bool(0.3):
        # A declaration in the main module shadows an imported one of the same signature.
        shadowing_function = replace(function, access="", inlining="")
        builder.get_file_block(FIRST_FILE).add(
            functions.print_function(
                builder, builder.pick([shadowing_function, functions.vary_types(builder, shadowing_function)])
            )
        )


def _add_overload(builder: ProgramBuilder, function: Function, block: Block) -> None:
    overloads = [] if function.keyword == "var" else [functions.vary_types(builder, function)] * 4
    if function.parameters and not function.is_operator():
        overloads.append(function.with_parameter(0, replace(function.parameters[0], label=builder.make_name("other"))))
    if function.owner and function.keyword != "init" and not function.is_operator() and function.access != "open ":
        overloads.append(replace(function, is_static=not function.is_static, is_mutating=False))
    if (
        function.keyword != "var"
        and builder.sample_bool(0.6)
        and (extra := builder.pick_requirements(function.get_scope(), 1))
    ):
        overloads += [replace(function, requirements=function.requirements + tuple(extra))] * 2
    if overloads:
        block.add(functions.print_function(builder, builder.pick(overloads)))


def add_derivative_of_storage(builder: ProgramBuilder) -> None:
    """For a stored property or a memberwise initializer, neither of which has a function declaration."""
    owners = [owner for owner in builder.owners if owner.stored]
    if not owners:
        return
    owner = builder.pick(owners)
    if owner.has_memberwise_init and builder.sample_bool(0.6):
        parameters = tuple(Parameter("", name, type_) for name, type_ in owner.stored)
        original = Function("init", "init", owner, parameters=parameters, result=owner.self_type)
    else:
        name, type_ = builder.pick(owner.stored)
        original = Function("var", name, owner, result=type_, is_settable=True)
    derivatives.add_derivative(builder, original, "pullback", builder.pick_main_file())


def add_linear_original(builder: ProgramBuilder) -> None:
    """Most of its types are their own tangents, as a transpose needs."""
    function, block = _make_original(builder)
    if function.keyword != "func":
        return
    linear = [FLOAT, DOUBLE, *(t for t in function.get_used_types() if t.is_own_tangent)]
    if function.generics and not function.requirements:
        generic = function.generics[0]
        linearity = Requirement(generic, generic.get_member_type("TangentVector"), same_type=True)
        function = replace(function, requirements=(Requirement(generic, DIFFERENTIABLE), linearity))
        linear += [replace(generic, is_own_tangent=True)] * 2

    def pick_mostly_linear_type(type_: Type, is_needed: bool) -> Type:
        return type_ if is_needed or builder.sample_bool(0.15) else builder.pick(linear)

    parameters = tuple(
        Parameter(p.label, p.name, pick_mostly_linear_type(p.type, function.is_operator())) for p in function.parameters
    )
    function = replace(
        function, parameters=parameters, result=pick_mostly_linear_type(function.result, False), is_mutating=False
    )
    function = functions.add_parameters_for_unused_generics(function)
    block.add(functions.print_function(builder, function))
    for _ in range(builder.pick([1, 2])):
        derivatives.add_transpose(builder, function, builder.pick_main_file())

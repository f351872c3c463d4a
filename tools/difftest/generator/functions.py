"""Generates, mutates and prints function-like declarations."""

from dataclasses import dataclass, field, replace

from tools.difftest.batch import make_variant_text
from tools.difftest.generator import types
from tools.difftest.generator.builder import BODY, Owner, ProgramBuilder
from tools.difftest.generator.generics import Requirement, Scope
from tools.difftest.generator.types import FLOAT, VOID, Type, TypeKind

SELF_INDEX = -1


@dataclass(frozen=True)
class Parameter:
    label: str
    name: str
    type: Type
    modifier: str = ""
    is_variadic: bool = False


@dataclass(frozen=True)
class Function:
    """A function, operator, initializer, subscript or property."""

    keyword: str
    name: str
    owner: Owner | None
    conditions: tuple[Requirement, ...] = ()  # Those of the extension that holds it.
    generics: tuple[Type, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    result: Type = field(default=VOID)
    access: str = ""
    inlining: str = ""
    modifiers: str = ""
    effects: str = ""
    is_static: bool = False
    is_mutating: bool = False
    is_settable: bool = False

    def get_scope(self) -> Scope:
        outer = self.owner.scope if self.owner else Scope()
        scope = outer.with_requirements(self.generics, self.conditions + self.requirements)
        return replace(scope, own=frozenset(map(str, self.generics)))

    def has_self(self) -> bool:
        return self.owner is not None and not self.is_static and self.keyword != "init"

    def is_operator(self) -> bool:
        return not self.name[0].isalpha()

    def get_wrt_indices(self) -> list[int]:
        """In the order of `wrt:`."""
        return [SELF_INDEX] * self.has_self() + list(range(len(self.parameters)))

    def get_parameter_type(self, wrt_index: int) -> Type:
        return self.owner.self_type if self.owner and wrt_index == SELF_INDEX else self.parameters[wrt_index].type

    def is_inout(self, wrt_index: int) -> bool:
        return self.is_mutating if wrt_index == SELF_INDEX else self.parameters[wrt_index].modifier == "inout "

    def get_used_types(self) -> list[Type]:
        return [*map(self.get_parameter_type, self.get_wrt_indices()), self.result]

    def get_results(self) -> list[Type]:
        return list(self.result.arguments) if self.result.kind is TypeKind.TUPLE else [self.result]

    def with_parameter(self, index: int, parameter: Parameter) -> "Function":
        return replace(self, parameters=(*self.parameters[:index], parameter, *self.parameters[index + 1 :]))

    def substitute(self, bindings: dict[str, Type]) -> "Function":
        return replace(
            self,
            requirements=tuple(requirement.substitute(bindings) for requirement in self.requirements),
            parameters=tuple(replace(p, type=p.type.substitute(bindings)) for p in self.parameters),
            result=self.result.substitute(bindings),
        )


def pick_access(builder: ProgramBuilder) -> str:
    if builder.is_in_library():
        return builder.pick(["public "] * 8 + ["package ", ""])
    levels = [""] * 8 + ["internal ", "fileprivate ", "private "]
    return builder.pick(levels + (["public "] * 9 + ["package "]) * builder.is_public)


def pick_inlining(builder: ProgramBuilder, access: str) -> str:
    if not builder.is_public or "private" in access or builder.sample_bool(0.8):
        return ""
    choices = ["@inlinable ", "@inlinable ", "@_alwaysEmitIntoClient "]
    return builder.pick(choices + ["@usableFromInline "] * (access in ("", "internal ", "package ")))


def pick_effects(builder: ProgramBuilder) -> str:
    return builder.pick([" throws", " throws", " async", " async throws", " throws(any Error)", " throws(Never)"])


def pick_kind(builder: ProgramBuilder, owner: Owner | None) -> str:
    kinds = ["func"] * 7
    # Initializers, subscripts and operators added to a standard type would be overloads of every other group's.
    if not owner or owner.file:
        kinds += ["operator"] * (not builder.profile.for_sil)
    if owner:
        kinds += ["var"] * 2 + ["init", "subscript"] * (bool(owner.file) and not builder.profile.inout_variants)
    return builder.pick(kinds)


def make_function(
    builder: ProgramBuilder, owner: Owner | None, kind: str, conditions: tuple[Requirement, ...] = ()
) -> Function:
    keyword = "func" if kind == "operator" else kind
    name = builder.make_name("f") if kind in ("func", "var") else kind
    function = Function(keyword, name, owner, conditions)
    if kind != "var" and builder.sample_bool((0.3 if owner else 0.55) + 0.4 * builder.profile.for_sil):
        names = builder.pick(["X", "X", "X", "XY", "XY", "XYZ"])
        function = replace(function, generics=tuple(map(types.make_generic_parameter, names)))
        requirements = builder.pick_requirements(
            function.get_scope(), builder.rng.randint(0, 2 + len(names)), list(names)
        )
        function = replace(function, requirements=tuple(requirements))
    scope = function.get_scope()
    count = {"var": 0, "operator": 2}.get(
        kind, builder.pick([1, 1, 1, 2, 2, 3, 4] + [0] * (kind == "func" and bool(owner)))
    )
    parameters = [_make_parameter(builder, function, scope, name, kind) for name in "xyzw"[:count]]
    if kind in ("init", "subscript"):
        parameters[0] = replace(parameters[0], label=builder.make_name("at"))
    is_value_type = owner is not None and owner.keyword != "class"
    is_static = owner is not None and kind != "init" and (kind == "operator" or builder.sample_bool(0.13))
    access = pick_access(builder)
    function = replace(
        function,
        parameters=tuple(parameters),
        result=builder.pick_type(scope, non_differentiable_rate=0.03),
        access=access,
        inlining=pick_inlining(builder, access) if kind != "init" else "",
        is_static=is_static,
        is_mutating=kind == "func" and is_value_type and not is_static and builder.sample_bool(0.2),
        is_settable=kind in ("var", "subscript") and builder.sample_bool(0.5),
    )
    if not function.is_settable and builder.sample_bool(0.1):
        function = replace(function, effects=pick_effects(builder))
    if owner and builder.sample_bool(0.15) and kind != "var":
        function = replace(function, result=owner.self_type)
    mutates = any(map(function.is_inout, function.get_wrt_indices())) or builder.profile.inout_variants
    if keyword == "func" and builder.sample_bool(0.5 if mutates else 0.02):
        function = replace(function, result=VOID)
    if owner and kind == "init":
        function = replace(
            function, result=types.make_optional(owner.self_type) if builder.sample_bool(0.1) else owner.self_type
        )
    return add_parameters_for_unused_generics(_make_operator(builder, function) if kind == "operator" else function)


def _make_parameter(builder: ProgramBuilder, function: Function, scope: Scope, name: str, kind: str) -> Parameter:
    label = "" if kind == "operator" else builder.pick(["_", "_", "", "by" + name.upper()])
    if builder.sample_bool(0.05):
        attribute = builder.pick(["", "", "@Sendable ", "@differentiable(reverse) "])
        closure = types.make_function_type(builder.pick_differentiable_type(scope), FLOAT, attribute)
        return Parameter(label, name, closure, builder.sample_text(0.5, "@escaping "))
    if function.generics and builder.sample_bool(0.08):
        # Each of these types implies an inferred requirement.
        spellings = ["Set<{0}>", "[{0}: Float]", "Range<{0}>", "SIMD2<{0}>", "@differentiable(reverse) ({0}) -> Float"]
        form = builder.pick(spellings)
        return Parameter(label, name, Type((form,), TypeKind.FUNCTION, (builder.pick(function.generics),)))
    type_ = function.owner.self_type if function.owner and builder.sample_bool(0.12) else builder.pick_type(scope)
    if (
        builder.sample_bool(0.04)
        and kind != "operator"
        and not (builder.profile.inout_variants or builder.profile.for_sil)
    ):
        return Parameter(label, name, type_, is_variadic=True)
    modifiers = ["inout "] * 4 + ["__owned ", "borrowing ", "consuming "] * (not builder.profile.inout_variants)
    return Parameter(label, name, type_, builder.sample_text(0.15 * (kind != "subscript"), builder.pick(modifiers)))


def _make_operator(builder: ProgramBuilder, function: Function) -> Function:
    fixity = builder.pick(["infix", "infix", "infix", "prefix", "postfix"])
    parameters = function.parameters[: 2 if fixity == "infix" else 1]
    if function.generics:
        # An operator's arity is fixed, so its last parameter uses every generic parameter.
        last = replace(parameters[-1], type=types.make_tuple(list(function.generics)), modifier="")
        parameters = (*parameters[:-1], last)
    if function.owner:
        if function.generics:
            fixity, parameters = "infix", (function.parameters[0], replace(parameters[-1], name="y"))
        parameters = (replace(parameters[0], type=function.owner.self_type, modifier=""), *parameters[1:])
    if function.owner and fixity == "infix" and builder.sample_bool(0.7):
        name = builder.pick(["*", "/", "%", "+", "*=", "&*"])
    else:
        name = builder.make_operator_name()
        builder.get_file_block().add(f"{fixity} operator {name}")
    return replace(function, name=name, parameters=parameters, modifiers=f"{fixity} " * (fixity != "infix"))


def add_parameters_for_unused_generics(function: Function) -> Function:
    """Each generic parameter must be inferable from a call."""
    used = {str(path) for type_ in function.get_used_types() for path in type_.iterate_generic_parameters()}
    unused = [generic for generic in function.generics if str(generic) not in used]
    extra = tuple(Parameter("", f"p{index}", generic) for index, generic in enumerate(unused, len(function.parameters)))
    return replace(function, parameters=function.parameters + extra)


def vary_types(builder: ProgramBuilder, function: Function) -> Function:
    """The same declaration with one type or `inout` changed."""
    scope = function.get_scope()
    operands = range(function.is_operator() and function.owner is not None, len(function.parameters))
    if function.is_operator() and function.generics:
        operands = range(0)
    if function.keyword != "init" and (not operands or builder.sample_bool(0.3)):
        return add_parameters_for_unused_generics(
            replace(function, result=_pick_different_type(builder, function.result, scope))
        )
    index = builder.pick(operands)
    old = function.parameters[index]
    if function.keyword != "subscript" and not old.is_variadic and builder.sample_bool(0.25):
        new = replace(old, modifier="" if old.modifier == "inout " else "inout ")
    else:
        new = Parameter(old.label, old.name, _pick_different_type(builder, old.type, scope))
    return add_parameters_for_unused_generics(function.with_parameter(index, new))


def _pick_different_type(builder: ProgramBuilder, old: Type, scope: Scope) -> Type:
    if old.kind is TypeKind.TUPLE and old.arguments and builder.sample_bool(0.6):
        return types.make_tuple(list(old.arguments), () if old.labels else tuple("pqr"[: len(old.arguments)]))
    new = builder.pick_type(scope)
    return types.make_array(new) if str(new) == str(old) else new


def print_function(builder: ProgramBuilder, function: Function, result: str = "", is_requirement: bool = False) -> str:
    """Prints the declaration on one line. A non-empty `result` replaces the function's result type."""
    scope = function.get_scope()
    brackets, clause = builder.print_generic_clauses(function.generics, function.requirements)
    parameters = ", ".join(
        _print_parameters(builder, function, scope, not is_requirement and not function.is_operator())
    )
    result = result or builder.print_type(function.result, scope)
    mutating = "mutating " * function.is_mutating
    is_mutating_in_variant = (
        builder.profile.inout_variants
        and function.has_self()
        and scope.is_class(function.get_parameter_type(SELF_INDEX))
    )
    if is_mutating_in_variant and not function.is_mutating:
        mutating = make_variant_text("", "mutating ")
    prefix = function.inlining + function.access + function.modifiers + "static " * function.is_static
    if function.is_static and function.owner and not function.owner.is_final and function.name[0] == "f":
        prefix = prefix.replace("static ", builder.pick(["static ", "final class "]))
    body = "" if is_requirement else " " + BODY
    if function.keyword == "init":
        failable = "?" * (function.owner is not None and function.result != function.owner.self_type)
        return f"{prefix}init{failable}{brackets}({parameters}){function.effects}{clause}{body}"
    if function.keyword == "func":
        arrow = "" if result == "Void" and builder.sample_bool(0.8) else f" -> {result}"
        name = function.name + " " * function.is_operator()
        return f"{prefix}{mutating}func {name}{brackets}({parameters}){function.effects}{arrow}{clause}{body}"
    accessors = f"{{ {mutating}get{function.effects}{body}{f' set{body}' * function.is_settable} }}"
    if accessors == f"{{ get {BODY} }}" and builder.sample_bool(0.7):
        accessors = BODY
    if function.keyword == "var":
        return f"{prefix}var {function.name}: {result} {accessors}"
    return f"{prefix}subscript{brackets}({parameters}) -> {result}{clause} {accessors}"


def _print_parameters(builder: ProgramBuilder, function: Function, scope: Scope, takes_defaults: bool) -> list[str]:
    printed = []
    follows_variadic = False
    for parameter in function.parameters:
        label = parameter.label
        if follows_variadic and label in ("_", ""):
            label = "then"
        follows_variadic = parameter.is_variadic
        modifier = parameter.modifier
        if builder.profile.inout_variants and not modifier and scope.is_class(parameter.type):
            modifier = make_variant_text("", "inout ")
        type_ = builder.print_type(parameter.type, scope) + "..." * parameter.is_variadic
        default = builder.sample_text(
            0.15 * (takes_defaults and not modifier and type_ in ("Float", "Double", "Int")), " = 1"
        )
        printed.append(f"{label and label + ' '}{parameter.name}: {modifier}{type_}{default}")
    return printed

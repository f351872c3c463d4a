"""Generates uses of differentiable function types."""

from tools.difftest.generator import types
from tools.difftest.generator.builder import BODY, ProgramBuilder
from tools.difftest.generator.generics import Scope
from tools.difftest.generator.types import VOID


def add_function_type(builder: ProgramBuilder) -> None:
    parameters = [types.make_generic_parameter(name) for name in builder.pick(["", "", "X", "XY"])]
    requirements = builder.pick_requirements(Scope().with_requirements(parameters), builder.pick([0, 1, 2]))
    scope = Scope().with_requirements(parameters, requirements)
    inputs = []
    for _ in range(builder.pick([0, 1, 1, 1, 1, 2, 2, 3])):
        type_ = builder.pick_type(scope)
        marked = builder.sample_text(0.1 if scope.get_tangent_types(type_) else 0.6, "@noDerivative ")
        inputs.append(builder.sample_text(0.15, "inout ") + marked + builder.print_type(type_, scope))
    result = VOID if builder.sample_bool(0.12) else builder.pick_type(scope, non_differentiable_rate=0.08)
    attribute = builder.pick(
        ["@differentiable(reverse) "] * 12 + ["@differentiable(_linear) "] * 2 + ["@differentiable ", ""]
    )
    printed = (
        f"{attribute}({', '.join(inputs)}){builder.sample_text(0.05, ' throws')} -> {builder.print_type(result, scope)}"
    )
    if builder.sample_bool(0.15):
        printed = builder.pick(["[{}]", "({})?", "(Int, {})", "(Int) -> {}"]).format(printed)
    brackets, clause = builder.print_generic_clauses(parameters, requirements)
    name = builder.make_name("Uses")
    uses = "".join(f", _: {parameter}" for parameter in parameters)
    declarations = [
        f"typealias {name}{brackets} = {printed}{clause}",
        f"func {name.lower()}{brackets}(_: {printed}{uses}){clause} {{}}",
        f"func {name.lower()}{brackets}(_: Int{uses}) -> {printed}{clause} {BODY}",
        f"struct {name}{brackets}{clause} {{ var f: {printed} }}",
        f"enum {name}{brackets}{clause} {{ case f({printed}) }}",
    ]
    builder.get_file_block().add(builder.pick(declarations))

"""Generates attributes in unusual or invalid positions."""

from tools.difftest.batch import FILE_WITHOUT_IMPORT
from tools.difftest.generator.builder import BODY, ProgramBuilder

_FLOAT_PAIR = "(value: Float, pullback: (Float) -> Float)"


def add_misplaced_attribute(builder: ProgramBuilder) -> None:
    name, other = builder.make_name("odd"), builder.make_name("d")
    original = f"func {name}(_ x: Float) -> Float {{ x }}"
    derivative = [f"@derivative(of: {name})", f"func {other}(_ x: Float) -> {_FLOAT_PAIR} {BODY}"]
    differentiable = builder.pick(["@differentiable(reverse)", "@differentiable(reverse, wrt: x)"])
    sample = builder.rng.random()
    if sample < 0.15:
        builder.get_file_block(FILE_WITHOUT_IMPORT).add(
            *builder.pick([[differentiable, original], [original, *derivative]])
        )
    elif sample < 0.35:
        local = builder.pick([[differentiable, original], ["@differentiable(reverse, wrt: self)", original]])
        builder.get_file_block().add_block(f"func {builder.make_name('outer')}()").add(
            *builder.pick([local, [original, *derivative]])
        )
    elif sample < 0.45:
        builder.get_file_block().add(differentiable, f"func {name}(_ x: Float) -> some Differentiable {{ x }}")
    elif sample < 0.55:
        opaque = builder.pick(["some Differentiable", "some Equatable", "some Collection<Float> & Differentiable"])
        builder.get_file_block().add(differentiable, f"func {name}(_ x: {opaque}, _ y: Float) -> Float {{ y }}")
    elif sample < 0.65:
        body = builder.get_file_block().add_block(
            f"{builder.sample_text(0.5, 'final ')}class {builder.make_name('Dynamic')}: Differentiable"
        )
        body.add(differentiable, f"func {name}(_ x: Float) -> Self{builder.sample_text(0.3, '?')} {{ self }}")
    elif sample < 0.8:
        body = builder.get_file_block().add_block(
            f"struct {builder.make_name('Accessors')}{builder.sample_text(0.8, ': Differentiable')}"
        )
        accessors = body.add_block(builder.pick([f"var {name}: Float", "subscript(x: Float) -> Float"]))
        for accessor in ("get", builder.pick(["set", "set", "_modify"])):
            accessors.add(
                builder.sample_text(0.6, builder.pick([differentiable, "@differentiable(reverse)"])),
                f"{accessor} {BODY}",
            )
    else:
        owners = [f"var {other}: Float {{ 0 }}", f"struct {other} {{}}", f"typealias {other} = Float"]
        builder.get_file_block().add(
            original, builder.pick([differentiable, derivative[0], "@noDerivative"]), builder.pick(owners)
        )

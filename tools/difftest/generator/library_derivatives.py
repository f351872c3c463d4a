"""Generates derivatives of standard library and C functions."""

from tools.difftest.batch import MATH_FILE
from tools.difftest.generator import derivatives, generics, types
from tools.difftest.generator.builder import Owner, ProgramBuilder
from tools.difftest.generator.functions import Function, Parameter
from tools.difftest.generator.generics import Protocol, Requirement, Scope
from tools.difftest.generator.types import DOUBLE, FLOAT, INT, SELF, VOID, Type


def _make_library_function(
    name: str, owner: Owner | None, arguments: list[Type], result: Type, **traits: bool
) -> Function:
    parameters = tuple(Parameter("_", label, type_) for label, type_ in zip("xyz", arguments, strict=False))
    keyword = "var" if traits.get("is_property") else name if name in ("init", "subscript") else "func"
    is_static, is_mutating = traits.get("is_static", False), traits.get("is_mutating", False)
    return Function(
        keyword, name, owner, (), (), (), parameters, result, "public ", is_static=is_static, is_mutating=is_mutating
    )


def _make_protocol_owner(protocol: Protocol) -> Owner:
    return Owner(protocol.name, "protocol", SELF, Scope().with_requirements([SELF], [Requirement(SELF, protocol)]))


def make_library_originals() -> list[Function]:
    """Functions of the standard library and of C. A batch can use each once, or the derivatives would conflict."""
    element, wrapped = types.make_generic_parameter("Element"), types.make_generic_parameter("Wrapped")
    array = Owner("Array", "struct", types.make_array(element), Scope().with_requirements([element]))
    optional = Owner("Optional", "enum", types.make_optional(wrapped), Scope().with_requirements([wrapped]))
    floating = _make_protocol_owner(Protocol("FloatingPoint"))
    collection, sequence = _make_protocol_owner(generics.COLLECTION), _make_protocol_owner(generics.SEQUENCE)
    member = SELF.get_member_type("Element")
    originals = [
        _make_library_function("append", array, [element], VOID, is_mutating=True),
        _make_library_function("subscript", array, [INT], element),
        _make_library_function("+", array, [array.self_type] * 2, array.self_type, is_static=True),
        _make_library_function("unsafelyUnwrapped", optional, [], wrapped, is_property=True),
        _make_library_function("squareRoot", floating, [], SELF),
        _make_library_function("addingProduct", floating, [SELF, SELF], SELF),
        _make_library_function("rounded", floating, [], SELF),
        _make_library_function("minimum", floating, [SELF, SELF], SELF, is_static=True),
        _make_library_function("first", collection, [], types.make_optional(member), is_property=True),
        _make_library_function("reversed", sequence, [], types.make_array(member)),
        _make_library_function("+=", _make_protocol_owner(generics.ADDITIVE), [SELF, SELF], VOID, is_static=True),
    ]
    for number, other in ((FLOAT, DOUBLE), (DOUBLE, FLOAT)):
        owner = Owner(str(number), "struct", number, Scope())
        originals += [_make_library_function(name, owner, [number] * 2, number, is_static=True) for name in "+-*/"]
        originals += [
            _make_library_function(name, owner, [], number, is_property=True) for name in ("magnitude", "nextUp", "ulp")
        ]
        originals += [
            _make_library_function("init", owner, [other], number),
            _make_library_function("negate", owner, [], VOID, is_mutating=True),
        ]
        originals += [_make_library_function("squareRoot", owner, [], number)]
        originals += [
            _make_library_function(name, None, [number], number)
            for name in ("sin", "tanh", "log2", "erf", "cbrt", "sqrt")
        ]
        originals += [
            _make_library_function(name, None, [number] * 2, number)
            for name in ("pow", "atan2", "hypot", "fmax", "max")
        ]
    return originals + [_make_library_function(name, None, [FLOAT], FLOAT) for name in ("sinf", "expf", "fabsf")]


def add_library_derivative(builder: ProgramBuilder, original: Function) -> None:
    derivatives.add_derivative(builder, original, builder.pick(["pullback", "differential"]), MATH_FILE)

"""An approximate model of Swift's types, for generating well-formed declarations and mostly valid derivatives.

The compiler decides every expected result, so an inaccuracy here only changes the proportion of valid attributes.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto


class TypeKind(Enum):
    NON_DIFFERENTIABLE = auto()  # Never differentiable.
    DIFFERENTIABLE = auto()  # Differentiable when its arguments are.
    PARAMETER = auto()  # A generic parameter or a member type of one: the requirements decide.
    TUPLE = auto()
    FUNCTION = auto()


@dataclass(frozen=True)
class Type:
    spellings: tuple[str, ...]  # Equivalent spellings, with `{0}` for the first argument.
    kind: TypeKind
    arguments: tuple["Type", ...] = ()
    is_own_tangent: bool = False
    is_class: bool = False
    tangent_spellings: tuple[str, ...] = ()  # Other spellings of the tangent, from the arguments' tangents.
    labels: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.spellings[0].format(*self.arguments)

    def get_member_type(self, name: str) -> "Type":
        spellings = (f"{{0}}.{name}", name) if str(self) == "Self" else (f"{{0}}.{name}",)
        return Type(spellings, TypeKind.PARAMETER, (self,), is_own_tangent=name == "TangentVector")

    def iterate_generic_parameters(self) -> Iterator["Type"]:
        """The outermost generic parameters and member types in this type."""
        if self.kind is TypeKind.PARAMETER:
            yield self
        else:
            for argument in self.arguments:
                yield from argument.iterate_generic_parameters()

    def get_root_name(self) -> str:
        return str(self).split(".")[0]

    def substitute(self, bindings: Mapping[str, "Type"]) -> "Type":
        if self.kind is TypeKind.PARAMETER and str(self) in bindings:
            return bindings[str(self)]
        return replace(self, arguments=tuple(argument.substitute(bindings) for argument in self.arguments))


def make_non_differentiable(*spellings: str) -> Type:
    return Type(spellings, TypeKind.NON_DIFFERENTIABLE)


def make_self_tangent(*spellings: str) -> Type:
    return Type(spellings, TypeKind.DIFFERENTIABLE, is_own_tangent=True)


def make_generic_parameter(name: str) -> Type:
    return Type((name,), TypeKind.PARAMETER)


def make_array(element: Type) -> Type:
    tangents = ("Array<{0}>.DifferentiableView", "[{0}].TangentVector")
    return Type(("[{0}]", "Array<{0}>"), TypeKind.DIFFERENTIABLE, (element,), tangent_spellings=tangents)


def make_optional(wrapped: Type) -> Type:
    return Type(("{0}?", "Optional<{0}>"), TypeKind.DIFFERENTIABLE, (wrapped,))


def make_placeholders(count: int) -> list[str]:
    return [f"{{{index}}}" for index in range(count)]


def make_tuple(elements: list[Type], labels: tuple[str, ...] = ()) -> Type:
    """A list of no types is Void, and a list of one is that type."""
    if len(elements) == 1:
        return elements[0]
    if not elements:
        return VOID
    slots = make_placeholders(len(elements))
    if labels:
        slots = [f"{label}: {slot}" for label, slot in zip(labels, slots, strict=True)]
    return Type((f"({', '.join(slots)})",), TypeKind.TUPLE, tuple(elements), labels=labels)


def make_function_type(argument: Type, result: Type, attribute: str = "") -> Type:
    return Type((attribute + "({0}) -> {1}",), TypeKind.FUNCTION, (argument, result))


VOID = Type(("Void", "()"), TypeKind.TUPLE)
FLOAT = make_self_tangent("Float", "Float", "Float", "Float", "Swift.Float", "Float32")
DOUBLE = make_self_tangent("Double", "Double", "Double", "Float64")
INT = make_non_differentiable("Int")
SELF = make_generic_parameter("Self")

LIBRARY_DIFFERENTIABLE = (
    make_self_tangent("SIMD2<Float>"),
    make_self_tangent("SIMD4<Double>"),
    make_self_tangent("SIMD16<Float>"),
    make_self_tangent("Float80"),
    make_self_tangent("Float16"),
    make_self_tangent("AnyDerivative"),
    make_self_tangent("Array<Float>.DifferentiableView", "[Float].TangentVector"),
    make_self_tangent("Optional<Double>.TangentVector"),
    Type(("AnyDifferentiable",), TypeKind.DIFFERENTIABLE, tangent_spellings=("AnyDerivative",)),
)
LIBRARY_NON_DIFFERENTIABLE = (
    INT,
    INT,
    make_non_differentiable("Bool"),
    make_non_differentiable("String"),
    make_non_differentiable("UInt8"),
    make_non_differentiable("Range<Int>"),
    make_non_differentiable("Set<Int>"),
    make_non_differentiable("[String: Float]", "Dictionary<String, Float>"),
    make_non_differentiable("SIMD3<Int32>"),
    make_non_differentiable("ArraySlice<Float>"),
    make_non_differentiable("ContiguousArray<Double>"),
    make_non_differentiable("UnsafePointer<Float>"),
    make_non_differentiable("Float.Type"),
    make_non_differentiable("(any Differentiable)"),
    make_non_differentiable("Any"),
)

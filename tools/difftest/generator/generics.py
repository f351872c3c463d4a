"""Generic requirements, and the member types and conformances that they provide."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tools.difftest.generator.types import Type, TypeKind, make_tuple


@dataclass(frozen=True)
class Protocol:
    name: str
    inherited: tuple["Protocol", ...] = ()
    # Member types, each with the protocols that it is known to have.
    members: tuple[tuple[str, tuple["Protocol", ...]], ...] = ()
    # Member types that take no further requirement, since one might conflict with the protocol's own.
    fixed_members: tuple[str, ...] = ()
    # Pairs of member paths that are the same type.
    identities: tuple[tuple[str, str], ...] = ()


DIFFERENTIABLE = Protocol("Differentiable")
ANY_OBJECT = Protocol("AnyObject")
EQUATABLE = Protocol("Equatable")
ADDITIVE = Protocol("AdditiveArithmetic", (EQUATABLE,))
# Float and Double conform to each of these.
SCALAR_PROTOCOLS = (
    EQUATABLE,
    ADDITIVE,
    *map(Protocol, ("Hashable", "Comparable", "Numeric", "SignedNumeric", "FloatingPoint", "BinaryFloatingPoint")),
    *map(Protocol, ("Strideable", "SIMDScalar", "Sendable", "Codable", "ExpressibleByFloatLiteral")),
)
SEQUENCE = Protocol("Sequence", members=(("Element", ()),), identities=(("Element", "Iterator.Element"),))
COLLECTION = Protocol(
    "Collection",
    (SEQUENCE,),
    fixed_members=("Index", "SubSequence"),
    identities=(("Element", "SubSequence.Element"), ("Index", "Indices.Element"), ("Index", "SubSequence.Index")),
)
CONTAINER_PROTOCOLS = (
    SEQUENCE,
    COLLECTION,
    COLLECTION,
    *(Protocol(f"{kind}Collection", (COLLECTION,)) for kind in ("RandomAccess", "Mutable", "RangeReplaceable")),
    Protocol("SIMD", members=(("Scalar", ()),), fixed_members=("MaskStorage",)),
    Protocol("IteratorProtocol", members=(("Element", ()),)),
    Protocol("RawRepresentable", members=(("RawValue", ()),)),
)


@dataclass(frozen=True)
class Requirement:
    subject: Type
    constraint: Protocol | Type
    same_type: bool = False

    def __str__(self) -> str:
        return f"{self.subject}{' ==' if self.same_type else ':'} {self.print_constraint()}"

    def print_constraint(self) -> str:
        return self.constraint.name if isinstance(self.constraint, Protocol) else str(self.constraint)

    def get_root_names(self) -> set[str]:
        others = self.constraint.iterate_generic_parameters() if isinstance(self.constraint, Type) else ()
        return {path.get_root_name() for path in (self.subject, *others)}

    def substitute(self, bindings: Mapping[str, Type]) -> "Requirement":
        constraint = self.constraint.substitute(bindings) if isinstance(self.constraint, Type) else self.constraint
        return Requirement(self.subject.substitute(bindings), constraint, self.same_type)


def print_where_clause(requirements: Iterable[Requirement]) -> str:
    text = ", ".join(map(str, requirements))
    return f" where {text}" if text else ""


@dataclass
class Scope:
    """The generic parameters and member types in scope, keyed by their spelling, and their requirements."""

    paths: dict[str, Type] = field(default_factory=dict)
    conformances: set[tuple[str, str]] = field(default_factory=set)
    equals: dict[str, Type] = field(default_factory=dict)
    superclasses: dict[str, Type] = field(default_factory=dict)
    fixed: set[str] = field(default_factory=set)
    # A function's own generic parameters, which its signature must mention by name.
    own: frozenset[str] = frozenset()

    def with_requirements(self, parameters: Iterable[Type] = (), requirements: Iterable[Requirement] = ()) -> "Scope":
        paths = self.paths | {str(path): path for path in parameters}
        known = set(self.conformances), dict(self.equals), dict(self.superclasses), set(self.fixed)
        scope = Scope(paths, *known, self.own)
        for requirement in requirements:
            scope._add_requirement(requirement)
        return scope

    def get_protocols(self, path: Type) -> set[str]:
        name = str(path)
        return {protocol for subject, protocol in self.conformances if subject == name}

    def accepts_requirements(self, path: Type) -> bool:
        """Whether one more requirement on `path` is unlikely to conflict with the others."""
        name = str(path)
        return name in self.paths and not any(name == f or name.startswith(f + ".") for f in self.fixed)

    def is_differentiable(self, type_: Type) -> bool:
        if type_.kind is not TypeKind.PARAMETER:
            return type_.kind is TypeKind.DIFFERENTIABLE and all(map(self.is_differentiable, type_.arguments))
        if type_.is_own_tangent or (str(type_), DIFFERENTIABLE.name) in self.conformances:
            return True
        other = self.superclasses.get(str(type_)) or self.equals.get(str(type_))
        return other is not None and other.kind is not TypeKind.PARAMETER and self.is_differentiable(other)

    def lacks_conformance(self, type_: Type) -> bool:
        """Whether the type holds a generic parameter or member type that is not differentiable."""
        return not all(map(self.is_differentiable, type_.iterate_generic_parameters()))

    def is_class(self, type_: Type) -> bool:
        name = str(type_)
        bound = name in self.superclasses or (name, ANY_OBJECT.name) in self.conformances
        return type_.is_class or bound or (name in self.equals and self.equals[name].is_class)

    def get_tangent_types(self, type_: Type) -> list[Type]:
        """Returns equivalent spellings of the tangent type, or an empty list if there is none."""
        if type_.kind is TypeKind.TUPLE:
            spaces = list(map(self.get_tangent_types, type_.arguments))
            labels = tuple(label for label, space in zip(type_.labels, spaces, strict=False) if space)
            return [make_tuple([space[pick] for space in spaces if space], labels) for pick in (0, -1)]
        if not self.is_differentiable(type_):
            return []
        if (
            type_.kind is TypeKind.PARAMETER
            and not type_.is_own_tangent
            and DIFFERENTIABLE.name not in self.get_protocols(type_)
        ):
            return self.get_tangent_types(self.superclasses.get(str(type_)) or self.equals[str(type_)])
        member = type_.get_member_type("TangentVector")
        if type_.is_own_tangent:
            return [type_, member, type_]
        arguments = tuple(
            self.get_tangent_types(argument)[0] for argument in type_.arguments if type_.tangent_spellings
        )
        return [member, *(replace(member, spellings=(form,), arguments=arguments) for form in type_.tangent_spellings)]

    def _add_requirement(self, requirement: Requirement) -> None:
        name, constraint = str(requirement.subject), requirement.constraint
        if isinstance(constraint, Protocol):
            self._add_conformance(requirement.subject, constraint)
            return
        self.fixed.add(name)
        if not requirement.same_type:
            self.superclasses[name] = constraint
            return
        self.equals[name] = constraint
        self.fixed.update(str(path) for path in constraint.iterate_generic_parameters())
        if constraint.kind is TypeKind.PARAMETER:
            self.equals.setdefault(str(constraint), requirement.subject)
            if self.is_differentiable(constraint):
                self.conformances.add((name, DIFFERENTIABLE.name))

    def _add_conformance(self, path: Type, protocol: Protocol) -> None:
        self.conformances.add((str(path), protocol.name))
        for inherited in protocol.inherited:
            self._add_conformance(path, inherited)
        members = protocol.members + tuple((name, ()) for name in protocol.fixed_members)
        if protocol is DIFFERENTIABLE and not path.is_own_tangent:
            members = (("TangentVector", (DIFFERENTIABLE, ADDITIVE)),)
        for name, bounds in members:
            member = path.get_member_type(name)
            self.paths[str(member)] = member
            for bound in bounds:
                self._add_conformance(member, bound)
        self.fixed.update(f"{path}.{name}" for name in protocol.fixed_members)
        for short, long in protocol.identities:
            self.equals.setdefault(f"{path}.{short}", path.get_member_type(long))

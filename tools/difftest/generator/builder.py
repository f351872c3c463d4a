"""The state of the group being generated: its files, its declared types and the random number generator."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from tools.difftest.batch import FILE_MARKER, FIRST_FILE, LIBRARY_FILE, OPERATOR, SECOND_FILE, SUFFIX
from tools.difftest.generator import generics, types
from tools.difftest.generator.generics import DIFFERENTIABLE, Protocol, Requirement, Scope, print_where_clause
from tools.difftest.generator.types import DOUBLE, FLOAT, Type, TypeKind

Item = TypeVar("Item")
BODY = "{ fatalError() }"


@dataclass(frozen=True)
class Profile:
    """Generator options, which each mode of the tester sets."""

    error_rate: float = 0.5
    one_attribute: bool = False  # For each original, so that none conflicts with another.
    # One original in each group, so that a witness is known by its name, with many requirements, and without the
    # variadics, tuples and stored properties that can crash the compiler when it lowers a module to SIL.
    for_sil: bool = False
    only_functions: bool = False  # No protocol requirements, overrides, transposes or misplaced attributes.
    only_inferred: bool = False  # Every attribute is a `@differentiable` without `wrt:`.
    inout_variants: bool = False


@dataclass
class Block:
    header: str
    items: list["Block | str"] = field(default_factory=list)

    def add(self, *lines: str) -> None:
        self.items += filter(None, lines)

    def add_block(self, header: str) -> "Block":
        self.items.append(block := Block(header))
        return block

    def iterate_lines(self) -> Iterable[str]:
        for item in self.items:
            if isinstance(item, str):
                yield item
            else:
                yield item.header + " {"
                yield from ("  " + line for line in item.iterate_lines())
                yield "}"


@dataclass
class Owner:
    """A type or protocol to which members can be added."""

    name: str
    keyword: str
    self_type: Type
    scope: Scope
    file: str = ""  # Empty for a type of the standard library.
    body: Block | None = None
    is_final: bool = True
    requirements: tuple[Requirement, ...] = ()  # Every extension declares these.
    stored: list[tuple[str, Type]] = field(default_factory=list)
    has_memberwise_init: bool = False


class ProgramBuilder:
    def __init__(self, rng: Random, profile: Profile) -> None:
        self.rng = rng
        self.profile = profile
        self.is_public = self.sample_bool(0.5)
        self.public = "public " if self.is_public else ""
        self.file = FIRST_FILE
        self.owners: list[Owner] = []
        self.protocols: list[Protocol] = []
        # Each instantiates a declared type, given a function that returns generic arguments.
        self.type_factories: list[Callable[[Callable[[], Type]], Type]] = []
        self.classes: list[Type] = []
        self.conforming_types: list[
            tuple[Type, Protocol]
        ] = []  # Concrete types, each with a protocol that it conforms to.
        self._files = {FIRST_FILE: Block("")}
        self._names = 0
        self._operators = 0

    def get_text(self) -> str:
        lines = list(self._files[FIRST_FILE].iterate_lines())
        for path, block in self._files.items():
            if path != FIRST_FILE and block.items:
                lines += [FILE_MARKER + path, *block.iterate_lines()]
        return "\n".join(lines)

    def get_file_block(self, file: str = "") -> Block:
        return self._files.setdefault(file or self.file, Block(""))

    def add_extension(
        self, owner: Owner, requirements: Iterable[Requirement] = (), file: str = "", conformance: str = ""
    ) -> Block:
        clause = print_where_clause([*owner.requirements, *requirements])
        return self.get_file_block(file).add_block(
            f"extension {owner.name}{conformance and ': ' + conformance}{clause}"
        )

    def is_in_library(self) -> bool:
        return self.file == LIBRARY_FILE

    def pick_main_file(self) -> str:
        """A file of the main module, most often the current one."""
        return self.pick([FIRST_FILE, SECOND_FILE]) if self.is_in_library() or self.sample_bool(0.3) else self.file

    def make_name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}{SUFFIX}"

    def make_operator_name(self) -> str:
        self._operators += 1
        return f"<{OPERATOR}{'=' * self._operators}>"

    def sample_bool(self, probability: float) -> bool:
        return self.rng.random() < probability

    def should_inject_error(self, weight: float = 1) -> bool:
        """Returns false in a library, because a library must compile."""
        return not self.is_in_library() and self.sample_bool(self.profile.error_rate * weight)

    def pick(self, items: Sequence[Item]) -> Item:
        return self.rng.choice(items)

    def sample_text(self, probability: float, text: str) -> str:
        return text if self.sample_bool(probability) else ""

    def sample_subset(self, items: Sequence[Item]) -> list[Item]:
        """Preserves the order. The result is empty only if `items` is empty."""
        return [item for item in items if self.sample_bool(0.6)] or self.rng.sample(items, min(1, len(items)))

    def print_type(self, type_: Type, scope: Scope) -> str:
        if type_.kind is TypeKind.PARAMETER:
            if str(type_) in scope.equals and str(type_) not in scope.own and self.sample_bool(0.4):
                return str(scope.equals[str(type_)])
            bare = len(type_.spellings) > 1 and str(type_.arguments[0]) == "Self" and self.sample_bool(0.5)
            return type_.spellings[1] if bare else str(type_)
        return self.pick(type_.spellings).format(*(self.print_type(argument, scope) for argument in type_.arguments))

    def pick_non_tuple_type(self, scope: Scope, depth: int = 0) -> Type:
        """A type that is differentiable, or could be under more requirements."""
        if self.profile.inout_variants and self.classes and self.sample_bool(0.3):
            return self.pick(self.classes)
        if scope.paths and self.sample_bool(0.5):
            paths = [
                path for name, path in scope.paths.items() if scope.accepts_requirements(path) or name in scope.equals
            ]
            paths = [path for path in paths if not path.is_own_tangent or self.sample_bool(0.3)]
            return self.pick(paths if paths and self.sample_bool(0.85) else list(scope.paths.values()))
        if self.type_factories and depth < 2 and self.sample_bool(0.4):
            return self.pick(self.type_factories)(lambda: self.pick_differentiable_type(scope, depth + 1))
        if depth < 2 and self.sample_bool(0.22):
            return self.pick([types.make_array, types.make_array, types.make_optional])(
                self.pick_non_tuple_type(scope, depth + 1)
            )
        return self.pick(types.LIBRARY_DIFFERENTIABLE) if self.sample_bool(0.12) else self.pick([FLOAT, FLOAT, DOUBLE])

    def pick_differentiable_type(self, scope: Scope, depth: int = 0) -> Type:
        type_ = self.pick_non_tuple_type(scope, depth)
        return type_ if scope.is_differentiable(type_) else FLOAT

    def pick_non_differentiable_type(self) -> Type:
        type_ = self.pick(types.LIBRARY_NON_DIFFERENTIABLE)
        return self.pick([types.make_array, types.make_optional])(type_) if self.sample_bool(0.15) else type_

    def pick_type(self, scope: Scope, non_differentiable_rate: float = 0.15) -> Type:
        if self.sample_bool(non_differentiable_rate):
            return self.pick_non_differentiable_type()
        if self.sample_bool(0.08) and not self.profile.for_sil:
            elements = [self.pick_type(scope, non_differentiable_rate) for _ in range(self.pick([2, 2, 3]))]
            return types.make_tuple(elements, ("p", "q", "r")[: len(elements)] if self.sample_bool(0.4) else ())
        return self.pick_non_tuple_type(scope)

    def pick_requirements(self, scope: Scope, count: int, roots: Sequence[str] | None = None) -> list[Requirement]:
        """Returns up to `count` consistent requirements on `roots` or their member types."""
        chosen: list[Requirement] = []
        for _ in range(count):
            subjects = [
                p
                for p in scope.paths.values()
                if scope.accepts_requirements(p) and (roots is None or p.get_root_name() in roots)
            ]
            subjects = [path for path in subjects if str(path).count(".") < 3]
            if subjects and (new := self._pick_requirement(scope, self.pick(subjects))):
                chosen.append(new)
                scope = scope.with_requirements(requirements=[new])
        return chosen

    def get_missing_requirements(self, scope: Scope, used: Iterable[Type]) -> list[Requirement]:
        """The requirements that would make the `used` types differentiable."""
        paths = {str(path): path for type_ in used for path in type_.iterate_generic_parameters()}
        unconstrained = [
            path for path in paths.values() if not scope.is_differentiable(path) and scope.accepts_requirements(path)
        ]
        return [Requirement(path, DIFFERENTIABLE) for path in unconstrained]

    def _pick_requirement(self, scope: Scope, subject: Type) -> Requirement | None:
        known = scope.get_protocols(subject)
        scalar_names = {protocol.name for protocol in (*generics.SCALAR_PROTOCOLS, DIFFERENTIABLE)}
        name = str(subject)
        has_bound_members = any(other.startswith(name + ".") for other in scope.fixed) or any(
            other.startswith(name + ".") and protocol not in ("Differentiable", "AdditiveArithmetic", "Equatable")
            for other, protocol in scope.conformances
        )
        could_be_scalar = known <= scalar_names and not has_bound_members and not name.endswith(".Scalar")
        sample = self.rng.random()
        conforming_types = [
            model for model, protocol in self.conforming_types if known <= {protocol.name, DIFFERENTIABLE.name}
        ]
        if (
            conforming_types
            and not has_bound_members
            and not subject.is_own_tangent
            and self.sample_bool(0.4 if known else 0.1)
        ):
            return Requirement(subject, self.pick(conforming_types), same_type=True)
        if sample < 0.12 and could_be_scalar:
            return Requirement(subject, self.pick([FLOAT, DOUBLE]), same_type=True)
        if sample < 0.24 and DIFFERENTIABLE.name in known and not subject.is_own_tangent and not has_bound_members:
            return Requirement(subject, subject.get_member_type("TangentVector"), same_type=True)
        if sample < 0.36 and could_be_scalar:
            others = [
                p
                for p in scope.paths.values()
                if p.get_root_name() != subject.get_root_name() and scope.accepts_requirements(p)
            ]
            others = [p for p in others if p.arguments or subject.arguments]
            if others and not known and self.sample_bool(0.3):
                return Requirement(subject, types.make_array(self.pick(others)), same_type=True)
            if others:
                return Requirement(subject, self.pick(others), same_type=True)
        could_be_class = could_be_scalar and known <= {DIFFERENTIABLE.name}
        if self.classes and could_be_class and self.sample_bool(0.5 if self.profile.inout_variants else 0.2):
            return Requirement(subject, self.pick(self.classes))
        if self.sample_bool(0.15 if self.profile.inout_variants else 0.02) and could_be_class:
            return Requirement(subject, generics.ANY_OBJECT)
        pools: list[Sequence[Protocol]] = [[DIFFERENTIABLE], [DIFFERENTIABLE], generics.SCALAR_PROTOCOLS]
        pools += [generics.CONTAINER_PROTOCOLS] if could_be_scalar else []
        pools += [self.protocols] if self.protocols else []
        protocol = self.pick(self.pick(pools))
        return None if protocol.name in known else Requirement(subject, protocol)

    def print_generic_clauses(self, parameters: Sequence[Type], requirements: Sequence[Requirement]) -> tuple[str, str]:
        """Returns the generic parameter list and the `where` clause. Each requirement goes into either at random."""
        bounds: dict[str, list[str]] = {str(parameter): [] for parameter in parameters}
        rest = []
        for requirement in requirements:
            if not requirement.same_type and str(requirement.subject) in bounds and self.sample_bool(0.6):
                bounds[str(requirement.subject)].append(requirement.print_constraint())
            else:
                rest.append(requirement)
        entries = ", ".join(name + (": " + " & ".join(bound) if bound else "") for name, bound in bounds.items())
        return f"<{entries}>" if entries else "", print_where_clause(rest)

    def export_type(self, type_: Type) -> None:
        """Lets later declarations use a declared type, with any differentiable generic arguments."""
        self.type_factories.append(
            lambda argument: replace(type_, arguments=tuple(argument() for _ in type_.arguments))
        )

"""The declaration tree that the generator reads from the toolchain, filters and prints."""

import re
from dataclasses import dataclass, field

NOMINAL_KINDS = ("struct", "class", "enum", "protocol", "actor")
TYPE_KINDS = (*NOMINAL_KINDS, "typealias", "associatedtype")
ALWAYS_EMIT_INTO_CLIENT = "@_alwaysEmitIntoClient"
UNAVAILABLE = "@available(*, unavailable)"

MODULE_QUALIFIER = re.compile(
    r"(?<![\w.])(?:Swift|_Differentiation|_Concurrency|_StringProcessing|_Builtin_float|Glibc|SwiftGlibc|Foundation"
    r"|FoundationEssentials|Dispatch)\.(?=(\w+))"
)

# A dotted type name that is not a member of another type, an attribute or a tuple label.
_TYPE_PATH = re.compile(r"(?<![\w@.])[A-Za-z_]\w*(?:\.\w+)*\b(?!:)")

Version = tuple[int, int]


@dataclass
class Parameter:
    names: list[str]
    type: str
    has_default: bool


@dataclass
class Decl:
    """Types are strings, with the module qualifiers of the toolchain's interface."""

    kind: str
    name: str
    attributes: list[str] = field(default_factory=list)
    modifiers: list[str] = field(default_factory=list)
    failability: str = ""  # The `?` or `!` of an initializer.
    generic_parameters: list[str] = field(default_factory=list)
    inherited: list[str] = field(default_factory=list)
    parameters: list[Parameter] = field(default_factory=list)
    effects: str = ""
    type: str = ""  # A result, a variable's type, an alias's target or a case's payload.
    requirements: list[tuple[str, str, str]] = field(default_factory=list)  # Subject, `:` or `==`, and constraint.
    accessors: list[str] = field(default_factory=list)
    members: list["Decl"] = field(default_factory=list)
    macos_version: Version | None = None  # From `@available`.

    @property
    def bare_name(self) -> str:
        return self.name.strip("`")

    @property
    def is_derivative(self) -> bool:
        return any(attribute.startswith(("@derivative", "@transpose")) for attribute in self.attributes)

    @property
    def is_unavailable(self) -> bool:
        return UNAVAILABLE in self.attributes

    def get_generic_parameter_names(self) -> set[str]:
        return {parameter.split(":")[0].split()[-1] for parameter in self.generic_parameters}

    def get_referenced_types(self) -> set[str]:
        """Returns the type paths in the signature and the `where` clause, without module qualifiers."""
        types = [self.type, *(parameter.type for parameter in self.parameters)]
        types += [side for subject, _, constraint in self.requirements for side in (subject, constraint)]
        return set(_TYPE_PATH.findall(strip_module_qualifiers(" ".join(types))))


def strip_module_qualifiers(text: str) -> str:
    return MODULE_QUALIFIER.sub("", text)


def join_path(owner: str, name: str) -> str:
    return f"{owner}.{name}" if owner else name

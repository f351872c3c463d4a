"""Selects the declarations that the embedded library models, and records the names of the others."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tools.stdlib.declarations import NOMINAL_KINDS, TYPE_KINDS, Decl, join_path, strip_module_qualifiers

# Every public declaration of these modules is modelled, unless it is underscored.
_CORE_MODULES = ("Swift", "_Differentiation")

# The underscored types that public signatures depend on.
_UNDERSCORED_TYPES = re.compile(
    r"_(ExpressibleByBuiltin\w+Literal|AppendKeyPath|ArrayProtocol|Pointer|Unicode(Encoding|Parser)"
    r"|OptionalNilComparisonType|Float\d+x?)"
)

# The nominal types of other modules that are modelled. The operands of free operators are among them, because an
# overload with an unknown parameter type would make every use of that operator unverified.
_OTHER_TYPES = re.compile(
    r"CG(Float|Point|Size|Rect)|NS(Object|ObjectProtocol|Value|Number)|Data(\.Iterator)?|Date|Decimal|URL|UUID"
    r"|LocalizedError|(Global|Main)?Actor|(Serial)?Executor|UnownedSerialExecutor|Task(Priority)?|CancellationError"
    r"|Clock|RegexComponent|Dispatch(Time|WallTime|TimeInterval|QoS)"
)

# The modules of which floating-point functions, constants and type aliases are modelled.
_NUMERIC_MODULES = ("Glibc", "_Builtin_float", "Foundation", "FoundationEssentials")
_FLOATING_POINT_TYPE = re.compile(r"Float\d*|Double|CGFloat|Decimal|(Binary)?FloatingPoint")
_OTHER_C_VALUES = re.compile(
    r"s?rand(om|48)?|l?labs|exit|abort|clock|u?sleep|RAND_MAX|CLOCKS_PER_SEC|EXIT_(SUCCESS|FAILURE)|(FLT|L?DBL)_\w+"
)

# Tests often call `gradient(at:)` inside an assertion.
_TEST_ASSERTIONS = re.compile(r"XCT(Assert\w*|Fail|Unwrap)")

_TYPE_KEYWORDS = {"inout", "each", "repeat", "some", "any", "throws", "rethrows", "async", "Any", "AnyObject"}


@dataclass
class Entry:
    """A modelled declaration, or a conformance if `decl` is an extension.

    A nominal type's `members` are those that must be in its body. Its other members are entries of their own.
    """

    owner: str  # The path of the enclosing type; empty at file scope.
    context: Decl | None  # The enclosing extension.
    decl: Decl

    @property
    def path(self) -> str:
        return join_path(self.owner, self.decl.bare_name)


@dataclass
class Module:
    entries: list[Entry] = field(default_factory=list)
    unmodelled_names: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # By owner path.


def _is_declared_in_body(member: Decl, nominal: Decl) -> bool:
    if nominal.kind == "protocol":
        return True
    if member.kind in TYPE_KINDS:
        return False
    is_stored = member.kind in ("var", "let") and not member.accessors and "static" not in member.modifiers
    return is_stored or member.kind == "case" or nominal.kind in ("class", "actor")


class Selection:
    def __init__(self, declarations: dict[str, list[Decl]]) -> None:
        self.nominals: dict[str, Decl] = {}  # The modelled types, by path.
        self._available_names: set[str] = set()
        self._aliases = {
            decl.name: strip_module_qualifiers(decl.type)
            for decls in reversed(declarations.values())
            for decl in decls
            if decl.kind == "typealias"
        }
        for module, decls in declarations.items():
            for decl in decls:
                if decl.kind == "extension":
                    decl.name = self._resolve_extended_type(decl.name)
            self._collect_nominals(module, decls, "")
        self._type_names = set(self.nominals) | _TYPE_KEYWORDS
        for module in (*_CORE_MODULES, *_NUMERIC_MODULES):
            for decl in declarations[module]:
                if decl.kind == "typealias" and not self._is_hidden(decl) and self._has_modelled_signature(decl):
                    self._type_names.add(decl.name)
        # An overload set is modelled in every module or in none.
        self._value_names = {
            decl.name
            for module, decls in declarations.items()
            for decl in decls
            if decl.kind in ("func", "var", "let") and self._is_value_required(module, decl)
        }
        self.modules = {module: Module() for module in declarations}
        for module, decls in declarations.items():
            self._add_declarations(module, decls, "", None)

    def _resolve_extended_type(self, path: str) -> str:
        """Replaces an alias by its nominal type. An interface repeats the alias's requirements on the extension."""
        root, dot, members = path.partition(".")
        return re.sub(r"<.*>", "", self._aliases.get(root) or root) + dot + members

    def _collect_nominals(self, module: str, decls: Iterable[Decl], owner: str) -> None:
        for decl in decls:
            if decl.is_unavailable:
                continue
            self._available_names.add(decl.name)
            path = join_path(owner, decl.bare_name)
            if decl.kind in NOMINAL_KINDS:
                if self._is_hidden(decl) or not (module in _CORE_MODULES or _OTHER_TYPES.fullmatch(path)):
                    continue
                self.nominals.setdefault(path, decl)
            if decl.kind in NOMINAL_KINDS or (decl.kind == "extension" and not re.search(r"(^|\.)_", path)):
                self._collect_nominals(module, decl.members, path)

    @staticmethod
    def _is_hidden(decl: Decl) -> bool:
        if decl.is_derivative:
            return False
        if decl.kind == "typealias" and not decl.type:  # A synthesized interface omits an underscored target.
            return True
        return decl.kind == "macro" or (decl.bare_name[0] == "_" and not _UNDERSCORED_TYPES.fullmatch(decl.name))

    def _has_modelled_signature(self, decl: Decl) -> bool:
        names = {path.split(".")[0] for path in decl.get_referenced_types()} - decl.get_generic_parameter_names()
        return names <= self._type_names

    def _is_value_required(self, module: str, decl: Decl) -> bool:
        if module in _CORE_MODULES:
            return not decl.is_unavailable
        if _TEST_ASSERTIONS.fullmatch(decl.name):
            return True
        if module not in _NUMERIC_MODULES or not self._has_modelled_signature(decl):
            return False
        types = [self._aliases.get(path, path) for path in decl.get_referenced_types()]
        return any(map(_FLOATING_POINT_TYPE.fullmatch, types)) or bool(_OTHER_C_VALUES.fullmatch(decl.name))

    @staticmethod
    def _is_implementation_detail(decl: Decl, context: Decl | None) -> bool:
        """Whether the signature has a type that only the library can name, so that no call resolves to `decl`."""
        paths = decl.get_referenced_types() | (context.get_referenced_types() if context else set())
        names = {name for path in paths for name in path.split(".")}
        return any(name == "Builtin" or (name[0] == "_" and not _UNDERSCORED_TYPES.fullmatch(name)) for name in names)

    def _is_modelled(self, module: str, decl: Decl, owner: str) -> bool:
        path = join_path(owner, decl.bare_name)
        if decl.kind in NOMINAL_KINDS:
            return self.nominals.get(path) is decl
        if self._is_hidden(decl):
            return False
        if decl.is_unavailable and (decl.kind in TYPE_KINDS or decl.name not in self._available_names):
            return False
        if owner:
            return True
        if decl.kind == "typealias":
            return module in _CORE_MODULES or (module in _NUMERIC_MODULES and decl.name in self._type_names)
        return decl.name in self._value_names or not decl.bare_name.isidentifier()

    def _filter_members(self, module: str, decls: Iterable[Decl], owner: str, context: Decl | None) -> list[Decl]:
        modelled = []
        for decl in decls:
            is_implementation_detail = self._is_implementation_detail(decl, context) and decl.kind not in NOMINAL_KINDS
            if is_implementation_detail and decl.kind not in TYPE_KINDS and decl.name in ("init", "subscript"):
                continue
            if self._is_modelled(module, decl, owner) and not is_implementation_detail:
                modelled.append(decl)
            elif not decl.is_derivative and decl.name != "AnyObject":
                self.modules[module].unmodelled_names[owner].add(decl.bare_name)
        return modelled

    def _filter_inherited(self, decl: Decl) -> list[str]:
        names = [re.sub(r"<.*", "", strip_module_qualifiers(inherited)) for inherited in decl.inherited]
        return [inherited for inherited, name in zip(decl.inherited, names, strict=True) if name in self._type_names]

    def _add_extension(self, module: str, extension: Decl) -> None:
        path = extension.name
        if path not in self.nominals:
            if module in _CORE_MODULES and "_" not in path and extension.members and not extension.is_unavailable:
                raise RuntimeError(f"{module} extends {path}, which is not modelled")
            return
        inherited = self._filter_inherited(extension)
        if inherited and not extension.is_unavailable:
            conformance = replace(extension, name=path, inherited=inherited, members=[], attributes=[])
            self.modules[module].entries.append(Entry("", None, conformance))
        members = [
            replace(member, attributes=list(dict.fromkeys(member.attributes + extension.attributes)))
            if extension.is_unavailable
            else member
            for member in extension.members
        ]
        self._add_declarations(module, members, path, extension)

    def _add_declarations(self, module: str, decls: list[Decl], owner: str, context: Decl | None) -> None:
        entries = self.modules[module].entries
        for decl in self._filter_members(module, (decl for decl in decls if decl.kind != "extension"), owner, context):
            if decl.kind not in NOMINAL_KINDS:
                entries.append(Entry(owner, context, decl))
                continue
            path = join_path(owner, decl.bare_name)
            body = [member for member in decl.members if _is_declared_in_body(member, decl)]
            body = self._filter_members(module, body, path, None)
            entries.append(Entry(owner, context, replace(decl, inherited=self._filter_inherited(decl), members=body)))
            others = [member for member in decl.members if not _is_declared_in_body(member, decl)]
            self._add_declarations(module, others, path, None)
        for decl in decls:
            if decl.kind == "extension":
                self._add_extension(module, decl)

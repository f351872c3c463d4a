"""Queries the compiler for what a synthesized interface omits: storage, implied conformances and inferred aliases."""

import re
from collections import defaultdict

from tools.stdlib.declarations import NOMINAL_KINDS, Decl, strip_module_qualifiers
from tools.stdlib.selection import Entry, Selection
from tools.stdlib.toolchain import Toolchain

# A synthesized interface prints a settable computed property like a stored one. Only these types have public storage.
_TYPES_WITH_PUBLIC_STORAGE = ("CGFloat", "CGPoint", "CGSize", "CGRect")

# Every concrete type conforms to these.
_IMPLICIT_PROTOCOLS = ("Copyable", "Escapable", "SendableMetatype")

_IMPORTS = "Foundation; import _Differentiation"
_METATYPE_IN_ERROR = re.compile(r"value of type '([^']*)\.Type'(?: \(aka '([^']*)\.Type'\))?")


def add_missing_accessors(decls: list[Decl], *, has_storage: bool = False) -> None:
    for decl in decls:
        if decl.kind == "var" and not decl.accessors and not has_storage:
            decl.accessors = ["get", "set"]
        is_storing_type = decl.kind == "struct" and decl.name in _TYPES_WITH_PUBLIC_STORAGE
        add_missing_accessors(decl.members, has_storage=is_storing_type)


class _Prober:
    def __init__(self, selection: Selection, toolchain: Toolchain) -> None:
        self._selection = selection
        self._toolchain = toolchain
        self._entries = [entry for module in selection.modules.values() for entry in module.entries]
        self._inherited: dict[str, list[str]] = defaultdict(list)
        for entry in self._entries:
            self._inherited[entry.path] += map(strip_module_qualifiers, entry.decl.inherited)
        self._inherited["Codable"] = ["Encodable", "Decodable"]
        self._modules_by_type = {
            entry.path: module
            for name, module in selection.modules.items()
            for entry in module.entries
            if entry.decl.kind in NOMINAL_KINDS and entry.decl.kind != "protocol"
            if not toolchain.has_interface_file(name)
        }

    def _get_supertypes(self, path: str) -> set[str]:
        return {name for parent in self._inherited[path] for name in (parent, *self._get_supertypes(parent))}

    def add_conformances(self) -> None:
        protocols = [path for path, decl in self._selection.nominals.items() if decl.kind == "protocol"]
        candidates = [
            (path, protocol)
            for path in self._modules_by_type
            for protocol in sorted(set(protocols) - self._get_supertypes(path) - set(_IMPLICIT_PROTOCOLS))
        ]
        lines = [f"let _: any {protocol}.Type = {path}.self" for path, protocol in candidates]
        for (path, protocol), error in zip(candidates, self._toolchain.typecheck_lines(_IMPORTS, lines), strict=True):
            if not error:
                self._inherited[path].append(protocol)
                conformance = Decl("extension", path, inherited=[protocol])
                self._modules_by_type[path].entries.append(Entry("", None, conformance))

    def add_type_witnesses(self) -> None:
        declared_paths = {entry.path for entry in self._entries}
        witnesses = {
            (path, member.name)
            for path in self._modules_by_type
            for protocol in self._get_supertypes(path) & self._selection.nominals.keys()
            for member in self._selection.nominals[protocol].members
            if member.kind == "associatedtype" and f"{path}.{member.name}" not in declared_paths
        }
        lines = [f"let _: Never = {path}.{name}.self" for path, name in sorted(witnesses)]
        errors = self._toolchain.typecheck_lines(_IMPORTS, lines)
        for (path, name), error in zip(sorted(witnesses), errors, strict=True):
            match = _METATYPE_IN_ERROR.search(error)
            if match is None:
                raise RuntimeError(f"cannot determine the type witness {path}.{name} from: {error}")
            alias = Decl("typealias", name, type=match[2] or match[1])
            self._modules_by_type[path].entries.append(Entry(path, None, alias))


def add_inferred_declarations(selection: Selection, toolchain: Toolchain) -> None:
    prober = _Prober(selection, toolchain)
    prober.add_conformances()
    prober.add_type_witnesses()

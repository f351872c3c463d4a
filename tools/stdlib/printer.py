"""Prints a module's modelled declarations in the line-oriented form that stdlib/embed reads."""

from collections import defaultdict
from dataclasses import replace

from tools.stdlib.declarations import MODULE_QUALIFIER, NOMINAL_KINDS, TYPE_KINDS, Decl, Parameter
from tools.stdlib.selection import Entry, Selection
from tools.stdlib.versions import VersionTable


def _print_parameter(parameter: Parameter) -> str:
    names = parameter.names
    if len(names) == 2 and names[1].startswith("__"):  # From a C header.
        names = [names[0], names[1].lstrip("_")]
    return f"{' '.join(names)}: {parameter.type}" + (" = _" if parameter.has_default else "")


def _print_where_clause(decl: Decl | None) -> str:
    requirements = [
        f"{subject}: {constraint}" if relation == ":" else f"{subject} == {constraint}"
        for subject, relation, constraint in (decl.requirements if decl else [])
    ]
    return " where " + ", ".join(requirements) if requirements else ""


def _print_header(decl: Decl) -> str:
    name = decl.name if decl.bare_name.isidentifier() or decl.kind == "extension" else decl.bare_name + " "
    words = [*decl.attributes, *(["internal"] if decl.is_derivative else []), *decl.modifiers, decl.kind]
    text = " ".join(words if decl.kind in ("init", "subscript") else [*words, name]) + decl.failability
    if decl.generic_parameters:
        text += f"<{', '.join(decl.generic_parameters)}>"
    if decl.kind in ("func", "init", "subscript"):
        text += f"({', '.join(map(_print_parameter, decl.parameters))}){decl.effects}"
    if decl.inherited:
        text += ": " + ", ".join(dict.fromkeys(decl.inherited))
    if decl.type:
        separators = {"func": " -> ", "subscript": " -> ", "var": ": ", "let": ": ", "case": ""}
        text += separators.get(decl.kind, " = ") + decl.type
    text += _print_where_clause(decl)
    return text + (f" {{ {' '.join(decl.accessors)} }}" if decl.accessors else "")


def _is_redundant(decl: Decl) -> bool:
    """Whether `decl` only restates an inherited associated type, or aliases the generic parameter of its name."""
    if decl.kind == "associatedtype":
        return "override" in decl.modifiers and not (decl.inherited or decl.type or decl.requirements)
    return decl.kind == "typealias" and decl.type == decl.name


class Printer:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        entries = [entry for module in selection.modules.values() for entry in module.entries]
        self._versions = VersionTable(entries)
        self._associated_types = {
            member.name for entry in entries for member in entry.decl.members if member.kind == "associatedtype"
        }
        self._member_types: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            if entry.owner and entry.decl.kind in TYPE_KINDS:
                self._member_types[entry.owner].add(entry.decl.name)
            if entry.decl.kind in NOMINAL_KINDS:
                self._member_types[entry.path] |= entry.decl.get_generic_parameter_names()

    def _unqualify_types(self, text: str, path: str, local_names: set[str]) -> str:
        """Removes each module qualifier, unless a name in the scope of the type `path` shadows the qualified one."""
        scopes = [self._member_types[path.rsplit(".", count)[0]] for count in range(path.count(".") + 1)]
        shadowing_names = local_names.union(*scopes, self._associated_types if path else ())
        return MODULE_QUALIFIER.sub(lambda match: match[0] if match[1] in shadowing_names else "", text)

    def _print_declaration(self, decl: Decl, owner: str) -> list[str]:
        if _is_redundant(decl):
            return []
        if decl.kind not in (*NOMINAL_KINDS, "extension"):
            if decl.kind == "associatedtype":
                decl = replace(decl, modifiers=[])
            return [self._unqualify_types(_print_header(decl), owner, decl.get_generic_parameter_names())]
        path = Entry(owner, None, decl).path
        header = self._unqualify_types(_print_header(decl), path, set())
        body = [f"  {line}" for member in decl.members for line in self._print_declaration(member, path)]
        return [header + " {", *body, "}"] if body else [header + " {}"]

    def _merge_conformances(self, entries: list[Entry]) -> list[Entry]:
        """Moves unconditional conformances into their type's inheritance clause, which saves binding extensions."""
        nominals = {entry.path: entry for entry in entries if entry.decl.kind in NOMINAL_KINDS}
        merged = []
        for entry in entries:
            nominal = nominals.get(entry.path) if entry.decl.kind == "extension" else None
            if (
                nominal is not None
                and not entry.decl.requirements
                and self._versions.get_first_version(entry) == self._versions.get_first_version(nominal)
            ):
                nominal.decl.inherited += entry.decl.inherited
            else:
                merged.append(entry)
        return merged

    def print_module(self, module: str) -> str:
        # The lines of each block, by top-level or extended name, `#if` condition and extension header.
        blocks: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for entry in self._merge_conformances(self._selection.modules[module].entries):
            header = f"extension {entry.owner}{_print_where_clause(entry.context)}" if entry.owner else ""
            header = self._unqualify_types(header, entry.owner, set())
            for condition, decl in self._versions.get_variants(entry):
                blocks[entry.owner or entry.path, condition, header] += self._print_declaration(decl, entry.owner)
        output = []
        for (_, condition, header), lines in sorted(blocks.items(), key=lambda block: block[0][:2]):
            if lines and header:
                lines = [header + " {", *(f"  {line}" for line in lines), "}"]
            output += [f"#if {condition}", *lines, "#endif"] if lines and condition else lines
        return "".join(f"{line}\n" for line in output)

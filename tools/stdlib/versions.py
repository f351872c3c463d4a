"""Determines the compiler version that introduced a declaration, for those newer than Swift 5.8.

The tables are model-labelled: only the installed version is compared with a compiler.
"""

import re
from dataclasses import replace

from tools.stdlib.declarations import ALWAYS_EMIT_INTO_CLIENT, NOMINAL_KINDS, Decl, Version, strip_module_qualifiers
from tools.stdlib.selection import Entry

BASELINE: Version = (5, 8)

_VERSIONS_BY_MACOS_VERSION: dict[Version, Version] = {
    (14, 0): (5, 9),
    (15, 0): (6, 0),
    (15, 4): (6, 1),
    (26, 0): (6, 2),
    (26, 4): (6, 3),
}

# The patterns match the start of `Owner.name(labels) where-clause`.
_ADDITIONS: dict[str, Version] = {
    r"(U?Int128|RangeSet|DiscontiguousSlice|exchange|Optional\.take|Sequence\.count|Result\.init\(catching)\b": (6, 0),
    r"(Closed)?Range\.contains\(_: (Closed)?Range": (6, 1),
    r"(InlineArray|(Mutable|Output)?(Raw)?Span|UTF8Span|Unicode\.UTF8\.ValidationError)\b": (6, 2),
    r"SIMD\d+\.init\(repeating:": (6, 2),
    r"(Contiguous)?Array\.(init\(capacity|append\(addingCapacity)": (6, 3),
    r"(valueWith)?(?i:pullback|gradient|differential|derivative)\(.*throws\(E\)": (6, 3),
}
_ADDED_DERIVATIVES: dict[str, Version] = {
    r"(Float\d*|Double)\.@derivative\(of: init|@derivative\(of: \?\?": (6, 0),
    r"SIMD\.@derivative\(of: sum|SIMD\d+\.@derivative\(of: init": (6, 3),
}
# Declarations that adopted typed throws or noncopyable generics, and became `@_alwaysEmitIntoClient`.
_REVISIONS: dict[str, Version] = {
    r"(Optional|Result|Sequence|Collection)\.(map|flatMap|mapError|flatMapError|get)\(": (6, 0),
    r"(\?\?|withExtendedLifetime)\(|Unsafe(Mutable)?Pointer\.(pointee|subscript)\(": (6, 0),
    r"(Contiguous)?Array(Slice)?\.withUnsafe(Mutable)?BufferPointer\(": (6, 1),
    r"(Contiguous)?Array\.init\(unsafeUninitializedCapacity": (6, 3),
}


def _find_version(table: dict[str, Version], description: str) -> Version:
    return max((version for pattern, version in table.items() if re.match(pattern, description)), default=BASELINE)


def _describe_entry(entry: Entry) -> str:
    parameters = ", ".join(f"{parameter.names[0]}: {parameter.type}" for parameter in entry.decl.parameters)
    return strip_module_qualifiers(f"{entry.path}({parameters})")


def _make_untyped_throws_variant(decl: Decl) -> Decl:
    attributes = [attribute for attribute in decl.attributes if attribute != ALWAYS_EMIT_INTO_CLIENT]
    if "throws(E)" not in decl.effects:
        return replace(decl, attributes=attributes, effects=re.sub(r"\(.*\)", "", decl.effects))
    return replace(
        decl,
        attributes=attributes,
        generic_parameters=[name for name in decl.generic_parameters if name != "E"],
        parameters=[replace(each, type=each.type.replace("throws(E)", "throws")) for each in decl.parameters],
        effects=" rethrows",
        requirements=[requirement for requirement in decl.requirements if requirement[0] != "E"],
    )


class VersionTable:
    def __init__(self, entries: list[Entry]) -> None:
        self._type_versions = {
            entry.path: self._get_own_version(entry) for entry in entries if entry.decl.kind in NOMINAL_KINDS
        }

    @staticmethod
    def _get_own_version(entry: Entry) -> Version:
        decls = [entry.decl, entry.context] if entry.context else [entry.decl]
        versions = [_VERSIONS_BY_MACOS_VERSION.get(decl.macos_version or (0, 0), BASELINE) for decl in decls]
        versions.append(_find_version(_ADDITIONS, _describe_entry(entry)))
        prefix = f"{entry.owner}." if entry.owner else ""
        return max(versions + [_find_version(_ADDED_DERIVATIVES, prefix + each) for each in entry.decl.attributes])

    def get_first_version(self, entry: Entry) -> Version:
        """A declaration is no older than its enclosing type or any type in its signature."""
        paths = {entry.path, *entry.decl.get_referenced_types()}
        if entry.decl.kind == "extension":
            paths |= set(map(strip_module_qualifiers, entry.decl.inherited))
        prefixes = {path.rsplit(".", count)[0] for path in paths for count in range(path.count(".") + 1)}
        return max([self._get_own_version(entry)] + [self._type_versions.get(path, BASELINE) for path in prefixes])

    def get_variants(self, entry: Entry) -> list[tuple[str, Decl]]:
        """Returns each form of the declaration with its `#if` condition, which is empty if it always holds."""
        first_version = self.get_first_version(entry)
        revision = _find_version(_REVISIONS, _describe_entry(entry))
        if revision > first_version and ALWAYS_EMIT_INTO_CLIENT in entry.decl.attributes:
            return [
                ("compiler(>={}.{})".format(*revision), entry.decl),
                ("compiler(<{}.{})".format(*revision), _make_untyped_throws_variant(entry.decl)),
            ]
        return [("compiler(>={}.{})".format(*first_version) if first_version > BASELINE else "", entry.decl)]

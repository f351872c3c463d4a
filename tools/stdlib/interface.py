"""Parses the public declarations of a Swift interface. Bodies, ownership and copyability are discarded."""

from collections.abc import Iterator
from itertools import takewhile

from tools.stdlib.declarations import (
    ALWAYS_EMIT_INTO_CLIENT,
    TYPE_KINDS,
    UNAVAILABLE,
    Decl,
    Parameter,
    strip_module_qualifiers,
)
from tools.stdlib.tokens import TokenStream

_RETAINED_ATTRIBUTES = {
    "@differentiable",
    "@derivative",
    "@transpose",
    "@noDerivative",
    ALWAYS_EMIT_INTO_CLIENT,
    "@_disfavoredOverload",
    "@_marker",
    "@propertyWrapper",
    "@dynamicMemberLookup",
    "@globalActor",
}
_NON_PUBLIC_ACCESS = {"internal", "private", "fileprivate", "package"}
_RETAINED_MODIFIERS = {"open", "final", "mutating", "static", "class", "prefix", "postfix"}
_RETAINED_MODIFIERS |= {"override", "required", "convenience", "indirect"}
_MODIFIERS = _RETAINED_MODIFIERS | _NON_PUBLIC_ACCESS | {"public", "nonmutating", "dynamic", "infix", "optional"}
_MODIFIERS |= {"__consuming", "consuming", "borrowing", "nonisolated", "isolated", "lazy", "weak", "unowned"}
_MODIFIERS |= {"distributed"}

_RETAINED_TYPE_PREFIXES = {"inout", "each", "repeat", "some", "any"}
_RETAINED_TYPE_PREFIXES |= {"@escaping", "@autoclosure", "@Sendable", "@noDerivative"}
_DISCARDED_TYPE_PREFIXES = {"__owned", "__shared", "borrowing", "consuming", "sending", "isolated", "_const"}
_TYPE_PREFIXES_WITH_ARGUMENTS = {"@differentiable", "@convention", "@isolated", "@_lifetime", "nonisolated"}
_EFFECTS = ("async", "reasync", "throws", "rethrows")

# Maps each accessor keyword to the spelling that the checker parses.
_ACCESSORS = {name: name for name in ("get", "set", "_read", "_modify", "unsafeAddress", "unsafeMutableAddress")}
_ACCESSORS |= {"read": "_read", "borrow": "_read", "modify": "_modify", "mutate": "_modify"}

# The checker assumes that every type conforms to these.
_UNIVERSAL_PROTOCOLS = ("Copyable", "Escapable")

# Internal protocols whose extensions declare public members.
_INTERNAL_PROTOCOLS = ("_ArrayProtocol",)


def _join_arguments(tokens: list[str]) -> str:
    """Prints an attribute's arguments, with a space after each comma and after `of:` and `wrt:`."""
    return "".join(tokens).replace(",", ", ").replace("(of:", "(of: ").replace("wrt:", "wrt: ")


def _is_unavailable(arguments: list[str]) -> bool:
    if arguments[1:2] == ["swift"] and "obsoleted" in arguments:
        return int(arguments[arguments.index("obsoleted") + 2]) <= 5
    return arguments[1:4] == ["*", ",", "unavailable"]


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = TokenStream(text.replace("any (~Copyable & ~Escapable).Type", "Any.Type"))

    def parse_declarations(self, *, is_public_by_default: bool) -> list[Decl]:
        decls = []
        while self._tokens.peek() not in ("", "}"):
            if not (self._tokens.consume_if("\n") or self._tokens.consume_if(";")):
                decls += self._parse_declaration(is_public_by_default)
        return decls

    def _iterate_list(self, closing_bracket: str) -> Iterator[None]:
        """Yields once at the start of each comma-separated element."""
        while not self._tokens.consume_if(closing_bracket):
            yield
            if self._tokens.peek() != closing_bracket:
                self._tokens.expect(",")

    def _skip_member_path(self) -> None:
        while self._tokens.consume_if("."):
            self._tokens.consume()

    def _parse_type(self) -> str:
        tokens = self._tokens
        prefixes = []
        while True:
            word = tokens.peek()
            if word in _TYPE_PREFIXES_WITH_ARGUMENTS:
                prefix = tokens.consume() + _join_arguments(tokens.consume_balanced())
                prefixes += [prefix] if word in ("@differentiable", "@convention") else []
            elif word in _RETAINED_TYPE_PREFIXES:
                prefixes.append(tokens.consume())
            elif word in _DISCARDED_TYPE_PREFIXES or word.startswith("@"):
                tokens.consume()
                self._skip_member_path()
            else:
                break
        text = self._parse_simple_type()
        while tokens.consume_if("&"):
            text += " & " + self._parse_simple_type()
        effects = self._parse_effects()
        if tokens.consume_if("->"):
            text += f"{effects} -> {self._parse_type()}"
        return " ".join([*prefixes, text]) + ("..." if tokens.consume_if("...") else "")

    def _parse_simple_type(self) -> str:
        tokens = self._tokens
        if tokens.consume_if("("):
            text = "(" + ", ".join(self._parse_tuple_element() for _ in self._iterate_list(")")) + ")"
        elif tokens.consume_if("["):
            text = self._parse_type()
            text = f"[{text} : {self._parse_type()}]" if tokens.consume_if(":") else f"[{text}]"
            tokens.skip_until("]")
            tokens.expect("]")
        else:
            text = ("~" if tokens.consume_if("~") else "") + tokens.consume()
        while True:
            if tokens.consume_if("<"):
                text += "<" + ", ".join(self._parse_type() for _ in self._iterate_list(">")) + ">"
            elif tokens.consume_if("."):
                text += "." + tokens.consume()
            elif tokens.peek() in ("?", "!"):
                text += tokens.consume()
            else:
                return text

    def _parse_tuple_element(self) -> str:
        tokens = self._tokens
        if tokens.peek(1) == ":":
            label = tokens.consume()
            tokens.consume()
            return self._parse_type() if label == "_" else f"{label}: {self._parse_type()}"
        if tokens.peek() == "_" and tokens.peek(2) == ":":
            tokens.position += 3
        return self._parse_type()

    def _parse_effects(self) -> str:
        text = ""
        while self._tokens.peek() in _EFFECTS:
            text += " " + self._tokens.consume()
            if self._tokens.consume_if("("):
                text += f"({self._parse_type()})"
                self._tokens.expect(")")
        return text

    def _parse_constraints(self) -> list[str]:
        return [
            constraint
            for constraint in self._parse_type().split(" & ")
            if constraint[0] != "~" and strip_module_qualifiers(constraint) not in _UNIVERSAL_PROTOCOLS
        ]

    def _parse_generic_parameters(self, decl: Decl) -> None:
        tokens = self._tokens
        if not tokens.consume_if("<"):
            return
        for _ in self._iterate_list(">"):
            name = tokens.consume()
            if name in ("let", "each"):
                name += " " + tokens.consume()
            constraints = self._parse_constraints() if tokens.consume_if(":") else []
            if name.startswith("let "):
                name += ": Int"
            else:
                decl.requirements += [(name, ":", constraint) for constraint in constraints]
            decl.generic_parameters.append(name)

    def _parse_where_clause(self, decl: Decl) -> None:
        tokens = self._tokens
        has_requirement = tokens.consume_if("where")
        while has_requirement:
            subject = self._parse_type()
            if tokens.consume_if(":"):
                decl.requirements += [(subject, ":", constraint) for constraint in self._parse_constraints()]
            else:
                tokens.expect("=")
                tokens.expect("=")
                decl.requirements.append((subject, "==", self._parse_type()))
            has_requirement = tokens.consume_if(",")

    def _parse_parameter(self) -> Parameter:
        tokens = self._tokens
        names = []
        while not tokens.consume_if(":"):
            if tokens.peek().startswith("@"):
                tokens.consume()
                self._skip_member_path()
                if tokens.peek() == "(":
                    tokens.consume_balanced()
            else:
                names.append(tokens.consume())
        parameter = Parameter(names, self._parse_type(), tokens.consume_if("="))
        tokens.skip_until(",", ")")
        # A comma in the generic arguments of a default value is not followed by a parameter name.
        while tokens.peek() == "," and not (tokens.peek(1)[0] == "@" or ":" in (tokens.peek(2), tokens.peek(3))):
            tokens.consume()
            tokens.skip_until(",", ")")
        return parameter

    def _parse_signature(self, decl: Decl) -> None:
        tokens = self._tokens
        if tokens.peek() in ("?", "!"):
            decl.failability = tokens.consume()
        self._parse_generic_parameters(decl)
        tokens.expect("(")
        decl.parameters = [self._parse_parameter() for _ in self._iterate_list(")")]
        decl.effects = self._parse_effects()
        decl.type = self._parse_type() if tokens.consume_if("->") else ""
        self._parse_where_clause(decl)

    def _parse_accessors(self, decl: Decl) -> None:
        tokens = self._tokens
        tokens.skip_until("{", "\n", ";", "}")
        if not tokens.consume_if("{"):
            return
        words = []
        while not tokens.consume_if("}"):
            words.append(tokens.consume_balanced()[0])
        for previous, word in zip(["", *words], words, strict=False):
            if word in _ACCESSORS:
                modifier = f"{previous} " if previous in ("mutating", "nonmutating") else ""
                decl.accessors.append(modifier + _ACCESSORS[word])
            elif word in _EFFECTS:
                decl.accessors[-1] += f" {word}"
        getter_prefix = takewhile(lambda word: word not in _ACCESSORS, words)
        if ALWAYS_EMIT_INTO_CLIENT in getter_prefix and ALWAYS_EMIT_INTO_CLIENT not in decl.attributes:
            decl.attributes.append(ALWAYS_EMIT_INTO_CLIENT)

    def _parse_attributes_and_modifiers(self, decl: Decl) -> set[str]:
        """Adds the retained attributes and modifiers to `decl`, and returns the names of all."""
        tokens = self._tokens
        words: set[str] = set()
        while tokens.peek().startswith("@") or tokens.peek() in _MODIFIERS:
            if tokens.peek() == "class" and tokens.peek(1) not in _MODIFIERS | {"func", "var", "let", "subscript"}:
                break
            word = tokens.consume()
            self._skip_member_path()
            arguments = tokens.consume_balanced() if tokens.peek() == "(" else []
            if word in _RETAINED_ATTRIBUTES:
                decl.attributes.append(word + _join_arguments(arguments))
            elif word in _RETAINED_MODIFIERS:
                decl.modifiers.append(word)
            elif '"autodiff.nonvarying"' in arguments:
                decl.attributes.append("@noDerivative")
            elif word == "@available" and _is_unavailable(arguments) and not decl.is_unavailable:
                decl.attributes.append(UNAVAILABLE)
            elif word == "@available" and "macOS" in arguments[:-3]:
                major, dot, minor = arguments[arguments.index("macOS") + 1 :][:3]
                decl.macos_version = (int(major), int(minor)) if dot == "." else None
            words.add(word + "(set)" if arguments == ["(", "set", ")"] else word)
            tokens.skip_newlines()
        return words

    def _parse_declaration(self, is_public_by_default: bool) -> list[Decl]:
        tokens = self._tokens
        decl = Decl("", "")
        words = self._parse_attributes_and_modifiers(decl)
        decl.kind = tokens.consume()
        decls = [decl]
        if decl.kind in (*TYPE_KINDS, "extension"):
            self._parse_type_declaration(decl)
        elif decl.kind in ("func", "init", "subscript"):
            decl.name = tokens.consume() if decl.kind == "func" else decl.kind
            self._parse_signature(decl)
        elif decl.kind in ("var", "let"):
            decl.name = tokens.consume()
            decl.type = self._parse_type() if tokens.consume_if(":") else ""
        elif decl.kind == "macro" and tokens.peek()[0].isupper():  # An attached macro.
            decl.name = tokens.consume()
        elif decl.kind == "case":
            decls = self._parse_cases(decl)
        else:
            decls = []
        if decl.kind in ("var", "let", "subscript"):
            self._parse_accessors(decl)
        tokens.skip_until("\n", ";", "}")

        if decl.name in _INTERNAL_PROTOCOLS and decl.kind == "protocol":
            decl.members, decl.requirements = [], []
            return decls
        is_public = is_public_by_default or decl.kind in ("extension", "case") or bool(words & {"public", "open"})
        return decls if (is_public and not words & (_NON_PUBLIC_ACCESS | {"@_spi"})) or decl.is_derivative else []

    def _parse_cases(self, prototype: Decl) -> list[Decl]:
        cases: list[Decl] = []
        while not cases or self._tokens.consume_if(","):
            cases.append(Decl("case", self._tokens.consume(), prototype.attributes, prototype.modifiers))
            cases[-1].type = self._parse_type() if self._tokens.peek() == "(" else ""
        return cases

    def _parse_type_declaration(self, decl: Decl) -> None:
        tokens = self._tokens
        decl.name = strip_module_qualifiers(self._parse_type()) if decl.kind == "extension" else tokens.consume()
        self._parse_generic_parameters(decl)
        has_inherited_type = tokens.consume_if(":")
        while has_inherited_type:
            decl.inherited += self._parse_constraints()
            has_inherited_type = tokens.consume_if(",")
        if tokens.consume_if("="):
            decl.type = self._parse_type()
        self._parse_where_clause(decl)
        if tokens.consume_if("{"):
            decl.members = self.parse_declarations(is_public_by_default=decl.kind == "protocol")
            tokens.expect("}")


def parse_interface(text: str) -> list[Decl]:
    return _Parser(text).parse_declarations(is_public_by_default=False)

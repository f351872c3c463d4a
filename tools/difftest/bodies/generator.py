"""Generates groups with differentiated bodies by expanding the grammar. The output is a function of the seed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from tools.difftest.batch import FILE_MARKER, FIRST_FILE, LIBRARY_FILE, SECOND_FILE, SUFFIX
from tools.difftest.bodies.grammar import Production, load_grammar

_PLACEHOLDER = re.compile(r"‹(?:([a-z])=)?(.*?)›")
_DECLARATION_REFERENCE = re.compile(rf"(\w+){SUFFIX}")
_REQUIRED_VARIABLE = re.compile(r"‹(?:[a-z]=)?([$&])(\w+)›")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")
_LOW_PRECEDENCE = re.compile(r" (\?\??|as|&&|\|\|) |^try")
_DELIMITED_START = re.compile(r"(^|[({\[,:]|\w =|[-+*/]=|\b(return|in|if|guard|while|where))\s*$")
_DELIMITED_END = re.compile(r"$|\s*[)}\],{]| else\b")
_VARIANTS = re.compile("⟨(.*?)¦(.*?)⟩")

_MAX_EXPRESSION_DEPTH = 2  # Deeper expressions can exceed the compiler's solver limits.
_MAX_BLOCK_DEPTH = 2
_MAX_CALL_DEPTH = 3


@dataclass
class Variable:
    name: str
    type: str
    is_mutable: bool
    is_used: bool = False


@dataclass(frozen=True)
class Context:
    variables: tuple[Variable, ...] = ()
    expression_depth: int = 0
    block_depth: int = 0
    returns_scalar: bool = True

    def find_variables(self, type_: str, *, mutable_only: bool = False) -> list[Variable]:
        return [each for each in self.variables if each.type == type_ and (each.is_mutable or not mutable_only)]

    def add_variables(self, variables: Sequence[Variable]) -> "Context":
        return replace(self, variables=(*self.variables, *variables))


def _strip_brackets(expression: str) -> str:
    while (stripped := _BRACKETED.sub("", expression)) != expression:
        expression = stripped
    return expression


def _parenthesize(expression: str, before: str, after: str) -> str:
    """Adds parentheses if the text `before` or `after` would change how `expression` parses."""
    outline = _strip_brackets(expression)
    if after.startswith((".", "[", "!", "?")) or before.endswith(("-", "!")):
        is_needed = " " in outline or outline.startswith("-")
    elif _DELIMITED_START.search(before) and _DELIMITED_END.match(after):
        is_needed = False
    else:
        is_needed = bool(_LOW_PRECEDENCE.search(outline))
    return f"({expression})" if is_needed else expression


class _GroupGenerator:
    """Generates one group. If `is_executable`, its gradient can be compared with finite differences."""

    def __init__(self, rng: Random, *, is_executable: bool) -> None:
        self._rng = rng
        self._grammar = load_grammar()
        self._is_executable = is_executable
        # Scales the weights of productions that can be rejected or, in an executable group, that are hazards.
        self._error_weight = rng.choice([0, 0, 1, 1] if is_executable else [0, 0.5, 1, 1])
        self._variable_count = 0
        self._files: dict[str, list[str]] = {FIRST_FILE: []}
        self._declared: set[str] = set()
        self._declaration_stack: list[str] = []

    def generate(self) -> str:
        root = self._expand(self._pick("entry point" if self._is_executable else "root", Context()), Context())
        if self._is_executable:
            lines = ["import Glibc", "import Harness", *self._files.pop(FIRST_FILE), root, *self._generate_checks()]
        else:
            lines = ["import Foundation", *self._files.pop(FIRST_FILE), root]
        for path, declarations in self._files.items():
            lines += [FILE_MARKER + path, "import Foundation", *declarations]
        scalar = "Double" if self._is_executable or self._rng.random() < 0.6 else "Float"
        text = re.sub("⟦(.*?)⟧", r"perturb(\1)" if self._is_executable else r"\1", "\n".join(lines))
        return re.sub(r"\bReal\b", scalar, text)

    def _generate_checks(self) -> list[str]:
        """Checks the callees too, as the entry point may pass them constants or ignore parts of their results."""
        sections = [self._grammar.get(f"check {name}") for name in sorted(self._declared)]
        checks = [f"  check {{ x, y in {section[0].template} }}" for section in sections if section]
        return [f'@_cdecl("run{SUFFIX}")', f"public func run{SUFFIX}() {{", f"  check(entry{SUFFIX})", *checks, "}"]

    def _get_weight(self, production: Production, context: Context) -> float:
        if self._is_executable and (production.is_compile_only or production.is_rejected_if_active):
            return 0
        if (production.is_hazard and not self._is_executable) or (production.has_return and not context.returns_scalar):
            return 0
        # Functions are never mutually recursive, so that every program terminates.
        names = set(_DECLARATION_REFERENCE.findall(production.template))
        if names.intersection(self._declaration_stack):
            return 0
        if len(self._declaration_stack) >= _MAX_CALL_DEPTH and any(name[0].islower() for name in names):
            return 0
        is_error_prone = production.is_rejected_if_active or production.is_hazard
        return production.weight * (self._error_weight if is_error_prone else 1)

    def _pick(self, section: str, context: Context, productions: Sequence[Production] | None = None) -> Production:
        productions = self._grammar[section] if productions is None else productions
        weights = [self._get_weight(production, context) for production in productions]
        return self._rng.choices(productions, weights)[0] if any(weights) else self._grammar[section][0]

    def _declare(self, name: str) -> None:
        """Adds the declaration called `name` to the group, if the grammar has one and it was not added yet."""
        section = next(filter(self._grammar.__contains__, (f"declaration {name}", f"library {name}")), None)
        if section is None or name in self._declared:
            return
        self._declared.add(name)
        production = self._pick(section, Context())
        self._declaration_stack.append(name)
        text = self._expand(production, Context())
        self._declaration_stack.pop()
        is_in_other_file = not self._is_executable and self._rng.random() < 0.03 + 0.08 * self._error_weight
        path = LIBRARY_FILE if section.startswith("library") else SECOND_FILE if is_in_other_file else FIRST_FILE
        self._files.setdefault(path, []).append(text)

    def _make_variable(self, type_: str, *, is_mutable: bool) -> Variable:
        self._variable_count += 1
        return Variable(f"{type_.lower()}{self._variable_count}", type_, is_mutable)

    def _use_variable(self, candidates: Sequence[Variable]) -> str:
        """Prefers unused variables, so that most statements contribute to the result."""
        variable = self._rng.choices(candidates, [1 if each.is_used else 6 for each in candidates])[0]
        variable.is_used = True
        return variable.name

    def _project(self, variable: Variable, context: Context) -> str:
        """Returns a scalar expression that depends on `variable`."""
        variable.is_used = True
        if variable.type == "Scalar":
            return variable.name
        context = replace(context, expression_depth=max(context.expression_depth + 1, _MAX_EXPRESSION_DEPTH))
        return self._expand(self._pick(f"projection {variable.type}", context), context, {"v": variable.name})

    def _find_projectable(self, context: Context) -> list[Variable]:
        return [
            each for each in context.variables if each.type == "Scalar" or f"projection {each.type}" in self._grammar
        ]

    def _generate_expression(self, type_: str, context: Context) -> str:
        variables = context.find_variables(type_)
        is_leaf = context.expression_depth >= _MAX_EXPRESSION_DEPTH
        if is_leaf or self._rng.random() < (0.35 if context.expression_depth else 0.1):
            if type_ == "Scalar" and (projectable := self._find_projectable(context)):
                weights = [(1 if each.is_used else 4) * (2 if each.type == type_ else 1) for each in projectable]
                variable = self._rng.choices(projectable, weights)[0]
                if variable.type == type_ or context.expression_depth <= _MAX_EXPRESSION_DEPTH:
                    return self._project(variable, context)
            if variables:
                return self._use_variable(variables)
        section = f"expression {type_}"
        viable = [each for each in self._grammar[section] if not any(self._find_missing_variables(each, context))]
        production = self._grammar[section][0] if is_leaf else self._pick(section, context, viable)
        return self._expand(production, replace(context, expression_depth=context.expression_depth + 1))

    @staticmethod
    def _find_missing_variables(production: Production, context: Context) -> Iterator[tuple[str, str]]:
        for sigil, type_ in dict.fromkeys(_REQUIRED_VARIABLE.findall(production.template)):
            if not context.find_variables(type_, mutable_only=sigil == "&"):
                yield sigil, type_

    def _declare_variable(self, type_: str, context: Context, lines: list[str], *, is_mutable: bool) -> Context:
        variable = self._make_variable(type_, is_mutable=is_mutable)
        lines.append(f"{'var' if is_mutable else 'let'} {variable.name} = {self._generate_expression(type_, context)}")
        return context.add_variables([variable])

    def _generate_nested_block(self, context: Context) -> list[str]:
        """Adds the block's last unused variable to an outer variable, so that the block can affect the result."""
        lines, inner = self._generate_block(context, self._rng.choice([1, 1, 1, 2]))
        accumulators = context.find_variables("Scalar", mutable_only=True)
        unused = [each for each in self._find_projectable(inner) if not each.is_used and each not in context.variables]
        if accumulators and unused:
            accumulators[-1].is_used = False
            lines.append(f"{accumulators[-1].name} += {self._project(unused[-1], inner)}")
        return lines

    def _generate_block(self, context: Context, statement_count: int) -> tuple[list[str], Context]:
        """Returns the lines of the block, and the context at its end."""
        lines: list[str] = []
        context = replace(context, block_depth=context.block_depth + 1)
        statements = self._grammar["statement"]
        if context.block_depth > _MAX_BLOCK_DEPTH:
            statements = [each for each in statements if not re.search(r"‹(void )?(block|body)›", each.template)]
        for _ in range(statement_count):
            production = self._pick("statement", context, statements)
            for sigil, type_ in list(self._find_missing_variables(production, context)):
                context = self._declare_variable(type_, context, lines, is_mutable=sigil == "&")
            statement, context = self._expand_lines(production, context, {})
            lines += statement
        return lines, context

    def _generate_body(self, context: Context) -> list[str]:
        is_root = not self._declaration_stack and context.block_depth == 0
        statement_count = self._rng.choice([1, 2, 2, 3, 4, 5] if is_root else [0, 0, 1, 1, 2])
        lines: list[str] = []
        if statement_count and self._rng.random() < 0.6:
            context = self._declare_variable("Scalar", context, lines, is_mutable=True)
        block, context = self._generate_block(replace(context, returns_scalar=True), statement_count)
        lines += block
        terms = [self._generate_expression("Scalar", replace(context, expression_depth=bool(lines)))]
        unused = [each for each in self._find_projectable(context) if not each.is_used and self._rng.random() < 0.9]
        terms += [self._project(variable, context) for variable in unused[::-1][:3]]
        result = " + ".join(_parenthesize(term, "+", "+") for term in terms) if terms[1:] else terms[0]
        return [*lines, f"return {result}" if lines or self._rng.random() < 0.4 else result]

    def _expand_placeholder(self, content: str, context: Context, declared: list[Variable]) -> str:
        """`declared` has the variables that the template has declared on this line, and receives new ones."""
        words = content.split()
        if "|" in content:
            return self._rng.choice(content.split("|"))
        if words[0] in ("let", "var"):
            declared.append(self._make_variable(words[1], is_mutable=words[0] == "var"))
            declared[-1].name = words[2] if words[2:] else declared[-1].name
            return "" if words[2:] else declared[-1].name
        if content[0] in "$&":
            candidates = context.find_variables(content[1:], mutable_only=content[0] == "&")
            name = self._use_variable(candidates)
            for variable in candidates:
                variable.is_used &= not (content[0] == "&" and variable.name == name)  # Its new value is unused.
            return name
        if content[0] == "^":
            return self._generate_expression(content[1:], replace(context, variables=tuple(declared)))
        if content[0] == "+":
            return self._generate_expression(content[1:], context.add_variables(declared))
        if content == "Flag" and self._is_executable:
            return f"perturb({self._generate_expression(content, context)})"
        if content[0].isupper():
            return self._generate_expression(content, context)
        lines, inner = self._expand_lines(self._pick(content, context), context, {})
        declared += inner.variables[len(context.variables) :]
        return "\n".join(lines)

    def _expand_line(self, line: str, context: Context, bindings: dict[str, str], declared: list[Variable]) -> str:
        text, position = "", 0
        for match in _PLACEHOLDER.finditer(line):
            text += line[position : match.start()]
            position = match.end()
            value = (
                bindings[match[2]] if match[2] in bindings else self._expand_placeholder(match[2], context, declared)
            )
            if match[1]:
                bindings[match[1]] = value
            is_expression = re.fullmatch(r"[+^]?[A-Z]\w*", match[2])
            text += _parenthesize(value, text, line[position:]) if is_expression else value
        return text + line[position:]

    def _expand_lines(
        self, production: Production, context: Context, bindings: dict[str, str]
    ) -> tuple[list[str], Context]:
        """Returns the lines, and `context` with the variables that they declare outside any braces."""
        for name in _DECLARATION_REFERENCE.findall(production.template):
            self._declare(name)
        scopes = [(0, context)]  # The context at each open level of indentation.
        lines: list[str] = []
        for line in _VARIANTS.sub(r"\2" if self._is_executable else r"\1", production.template).split("\n"):
            indent = len(line) - len(line.lstrip())
            while scopes[-1][0] > indent:
                scopes.pop()
            if scopes[-1][0] < indent:
                scopes.append((indent, scopes[-1][1]))
            current = scopes[-1][1]
            declared: list[Variable] = []
            if line.strip() == "‹body›":
                lines += [" " * indent + each for each in self._generate_body(current)]
            elif line.strip() in ("‹block›", "‹void block›"):
                current = replace(current, returns_scalar=current.returns_scalar and "void" not in line)
                lines += [" " * indent + each for each in self._generate_nested_block(current)]
            elif (text := self._expand_line(line, current, bindings, declared)).strip():
                lines.append(text)
            if line.endswith(("{", " in", ":")):
                scopes.append((indent + 1, current.add_variables(declared)))
            elif not re.search(r"‹[+^]", line):  # Otherwise they are the parameters of a closure on this line.
                scopes[-1] = (scopes[-1][0], current.add_variables(declared))
        return lines, scopes[0][1]

    def _expand(self, production: Production, context: Context, bindings: dict[str, str] | None = None) -> str:
        return "\n".join(self._expand_lines(production, context, bindings or {})[0])


def generate_groups(seed: int, count: int, *, is_executable: bool = False) -> dict[int, str]:
    """Returns the groups of one batch, by group number."""
    return {
        number: _GroupGenerator(Random(f"{seed}/{number}"), is_executable=is_executable).generate()
        for number in range(count)
    }

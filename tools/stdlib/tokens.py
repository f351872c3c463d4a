"""Tokenizes Swift interface text, and evaluates its `#if` directives."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<trivia> [ \t\r]+ | //[^\n]* | /\*.*?\*/ )
    | \#(?:if|else|endif)[^\n]*
    | \"\"\".*?\"\"\" | "(?:\\\((?:[^()\n]|\([^()\n]*\))*\)|\\.|[^"\\\n])*"
    | `[^`\n]+` | [@$]?\w+ | -> | \.\.[.<] | .
    """,
    re.VERBOSE | re.DOTALL,
)
_OPERATOR_NAME = re.compile(r"\b(func|operator) ([-+*/%<>=!&|^~?.]+) ?")
_WRAPPED_LINE = re.compile(r"(?<=[,(])\n|\n(?=where |-> |rethrows )")
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def _evaluate_condition(condition: str) -> bool:
    """Interfaces test only for features that their own compiler has, and for Embedded Swift."""
    return not condition.startswith("$Embedded")


def _tokenize_active_code(text: str) -> Iterator[str]:
    branches: list[bool] = []
    for match in _TOKEN.finditer(_OPERATOR_NAME.sub(r"\1 `\2`", _WRAPPED_LINE.sub(" ", text))):
        if match.lastgroup:
            continue
        token = match.group()
        if token.startswith("#if"):
            branches.append(_evaluate_condition(token[3:].strip()))
        elif token.startswith("#else"):
            branches[-1] = not branches[-1]
        elif token.startswith("#endif"):
            branches.pop()
        elif all(branches):
            yield token


class TokenStream:
    """A cursor over tokens. Newlines are tokens, and operator names are enclosed in backticks."""

    def __init__(self, text: str) -> None:
        self._tokens = list(_tokenize_active_code(text))
        self.position = 0

    def peek(self, offset: int = 0) -> str:
        index = self.position + offset
        return self._tokens[index] if index < len(self._tokens) else ""

    def consume(self) -> str:
        token = self.peek()
        if not token:
            raise ValueError("unexpected end of interface inside a declaration")
        self.position += 1
        return token

    def consume_if(self, token: str) -> bool:
        is_match = self.peek() == token
        self.position += is_match
        return is_match

    def expect(self, token: str) -> None:
        if not self.consume_if(token):
            context = " ".join(self._tokens[max(0, self.position - 25) : self.position + 5])
            raise ValueError(f"expected '{token}', found '{self.peek()}' in: {context}")

    def skip_newlines(self) -> None:
        while self.peek() == "\n":
            self.position += 1

    def consume_balanced(self) -> list[str]:
        """Consumes one token, or a bracketed token sequence."""
        start = self.position
        opening = self.consume()
        depth = int(opening in _CLOSING_BRACKETS)
        while depth:
            token = self.consume()
            depth += (token == opening) - (token == _CLOSING_BRACKETS[opening])
        return self._tokens[start : self.position]

    def skip_until(self, *terminators: str) -> None:
        while self.peek() and self.peek() not in terminators:
            self.consume_balanced()

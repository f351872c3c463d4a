"""Loads the grammar of generated bodies from grammar/*.txt. The tester's README describes the format."""

import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_PRODUCTION_HEADER = re.compile(r"(\d+)([!?cr]*):(?: (.*))?")


@dataclass(frozen=True)
class Production:
    weight: int
    template: str
    is_rejected_if_active: bool  # `!`
    is_hazard: bool  # `?`: it compiles, but may give a wrong gradient or crash.
    is_compile_only: bool  # `c`: finite differences cannot check it.
    has_return: bool  # `r`: it returns a scalar from the enclosing function.


@cache
def load_grammar() -> dict[str, list[Production]]:
    """Returns the productions of each section, by its title, such as `expression Scalar`."""
    sections: dict[str, list[Production]] = defaultdict(list)
    for path in sorted(Path(__file__).with_name("grammar").glob("*.txt")):
        title = ""
        for entry in re.split(r"\n(?=\S)", re.sub(r"(?m)^#.*\n", "", path.read_text()).strip()):
            header, _, continuation = entry.rstrip().partition("\n")
            if header.startswith("== "):
                title = header.removeprefix("== ")
            elif match := _PRODUCTION_HEADER.fullmatch(header):
                template = match[3] or textwrap.dedent(continuation)
                sections[title].append(Production(int(match[1]), template, *(flag in match[2] for flag in "!?cr")))
            else:
                raise ValueError(f"{path}: expected a section title or a production, found: {header}")
    return dict(sections)

#!/usr/bin/env python3
"""Measures how many planted arithmetic errors `derivcheck gradcheck` finds.

Usage: bench/gradcheck_errors.py DERIVCHECK [--seeds N] [--mutation-seed N]

Each template is a correct derivative whose arithmetic is between « and ». A mutant differs from it
in one token there. The output lists every missed mutant and every false alarm.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

MUTANTS_PER_TEMPLATE = 3
SCALAR_TYPES = ["Double", "Float"]

# Parameters, result, body, the type of the linear map, and its closure. `S` is the scalar type.
TEMPLATES = [
    ("_ x: S", "S", "tanh(x)", "(S) -> S", "«v * (1 - tanh(x) * tanh(x))»"),
    ("_ x: S", "S", "x * log(x)", "(S) -> S", "«v * (log(x) + 1)»"),
    ("_ x: S", "S", "asin(x)", "(S) -> S", "«v / sqrt(1 - x * x)»"),
    ("_ x: S", "S", "atanh(x)", "(S) -> S", "«v / (1 - x * x)»"),
    ("_ x: S", "S", "acosh(x)", "(S) -> S", "«v / sqrt(x * x - 1)»"),
    ("_ x: S", "S", "erf(x)", "(S) -> S", "«v * 2 * exp(-x * x) / sqrt(S.pi)»"),
    ("_ x: S", "S", "tan(x)", "(S) -> S", "«v / (cos(x) * cos(x))»"),
    ("_ x: S", "S", "x / (1 + abs(x))", "(S) -> S", "«v / pow(1 + abs(x), 2)»"),
    ("_ x: S", "S", "x > 0 ? x : expm1(x)", "(S) -> S", "x > 0 ? «v» : «v * exp(x)»"),
    ("_ x: S", "S", "min(max(x, 0), 6)", "(S) -> S", "x > 0 && x < «6» ? «v» : 0"),
    ("_ x: S", "S", "log(cosh(x))", "(S) -> S", "«v * sinh(x) / cosh(x)»"),
    ("_ x: S", "S", "1 / sqrt(x)", "(S) -> S", "«-v / (2 * x * sqrt(x))»"),
    ("_ x: S", "S", "sin(x) / x", "(S) -> S", "x == 0 ? 0 : «v * (cos(x) - sin(x) / x) / x»"),
    ("_ x: S, _ n: Int", "S", "cos(S(n) * x)", "(S) -> S", "«-v * S(n) * sin(S(n) * x)»"),
    ("_ x: S, _ y: S", "S", "hypot(x, y)", "(S) -> (S, S)", "(«v * x / hypot(x, y)», «v * y / hypot(x, y)»)"),
    (
        "_ x: S, _ y: S",
        "S",
        "log(exp(x) + exp(y))",
        "(S) -> (S, S)",
        "(«v / (1 + exp(y - x))», «v / (1 + exp(x - y))»)",
    ),
    ("_ x: S, _ y: S", "S", "x / y", "(S) -> (S, S)", "(«v / y», «-v * x / (y * y)»)"),
    ("_ x: S, _ y: S", "S", "exp(y * log(x))", "(S) -> (S, S)", "(«v * y * pow(x, y) / x», «v * pow(x, y) * log(x)»)"),
    (
        "_ x: S, _ y: S",
        "S",
        "-y * log(x) - (1 - y) * log(1 - x)",
        "(S) -> (S, S)",
        "(«v * (x - y) / (x * (1 - x))», «v * log((1 - x) / x)»)",
    ),
    ("_ x: S, _ y: S", "S", "max(0, 1 - x * y)", "(S) -> (S, S)", "x * y < «1» ? («-v * y», «-v * x») : (0, 0)"),
    ("_ x: S, _ y: S, _ z: S", "S", "x + z * (y - x)", "(S) -> (S, S, S)", "(«v * (1 - z)», «v * z», «v * (y - x)»)"),
    ("_ x: S, _ y: S", "S", "x * sin(y)", "differential: (S, S) -> S", "v, w in «v * sin(y) + w * x * cos(y)»"),
    (
        "_ x: S, _ y: S",
        "S",
        "sqrt(x * y)",
        "differential: (S, S) -> S",
        "v, w in «(v * y + w * x) / (2 * sqrt(x * y))»",
    ),
    ("_ x: S", "S", "x * exp(-x)", "differential: (S) -> S", "«v * (1 - x) * exp(-x)»"),
    (
        "_ a: [S]",
        "S",
        "a.reduce(0) { $0 + $1 * $1 } / S(a.count)",
        "(S) -> [S].TangentVector",
        ".init(a.map { (x: S) -> S in «2 * v * x / S(a.count)» })",
    ),
    (
        "_ a: [S]",
        "S",
        "-a.reduce(0) { $0 + $1 * log($1) }",
        "(S) -> [S].TangentVector",
        ".init(a.map { (x: S) -> S in «-v * (log(x) + 1)» })",
    ),
    (
        "_ a: [S]",
        "[S]",
        "a.map { sin($0) }",
        "([S].TangentVector) -> [S].TangentVector",
        "t in .init(zip(a, t.base).map { (x: S, v: S) -> S in «v * cos(x)» })",
    ),
    (
        "_ a: [S], _ i: Int",
        "S",
        "a[i] * a[i] * a[i]",
        "(S) -> [S].TangentVector",
        ".init(a.indices.map { (j: Int) -> S in j == i ? «3 * v * a[i] * a[i]» : 0 })",
    ),
    (
        "_ a: [S]",
        "S",
        "a.indices.reduce(0) { $0 + S($1 + 1) * a[$1] }",
        "(S) -> [S].TangentVector",
        ".init(a.indices.map { (j: Int) -> S in «v * (S(j) + 1)» })",
    ),
    (
        "_ a: [S], _ y: S",
        "S",
        "a.reduce(0) { $0 + $1 * $1 } * y",
        "(S) -> ([S].TangentVector, S)",
        "(.init(a.map { (x: S) -> S in «2 * v * x * y» }), a.reduce(0) { (s: S, x: S) -> S in «s + v * x * x» })",
    ),
    (
        "_ x: SIMD4<S>",
        "SIMD4<S>",
        "x / (x * x + 1)",
        "(SIMD4<S>) -> SIMD4<S>",
        "let q: SIMD4<S> = «x * x + 1»; let r: SIMD4<S> = «2 - q»; return «v * r / (q * q)»",
    ),
    ("_ x: SIMD16<S>, _ y: SIMD16<S>", "S", "(x * y).sum()", "(S) -> (SIMD16<S>, SIMD16<S>)", "(«v * y», «v * x»)"),
    ("_ x: inout S, _ y: S", "Void", "x = x * x + y", "(inout S) -> S", "defer { v = «2 * v * input» }; return «v»"),
    (
        "_ x: S?, _ y: S",
        "S",
        "(x ?? 1) * y * y",
        "(S) -> (S?.TangentVector, S)",
        "(.init(x == nil ? nil : «v * y * y»), «2 * v * y» * (x ?? 1))",
    ),
    (
        "_ p: Particle<S>",
        "S",
        "p.mass * p.speed * p.speed / 2",
        "(S) -> Particle<S>",
        "Particle(mass: «v * p.speed * p.speed / 2», speed: «v * p.mass * p.speed»)",
    ),
    (
        "_ x: S, _ y: S",
        "Particle<S>",
        "Particle(mass: x * y, speed: x - y)",
        "(Particle<S>) -> (S, S)",
        "(«v.mass * y + v.speed», «v.mass * x - v.speed»)",
    ),
]

PRELUDE = """import Foundation
import _Differentiation

struct Particle<Scalar: Differentiable & AdditiveArithmetic>: Differentiable, AdditiveArithmetic
where Scalar.TangentVector == Scalar {
  var mass: Scalar
  var speed: Scalar
}
"""

REPLACEMENTS = {
    " * ": [" / ", " + "],
    " / ": [" * "],
    " + ": [" - "],
    " - ": [" + "],
    "sin": ["cos"],
    "cos": ["sin"],
    "sinh": ["tanh"],
    "sqrt": [""],
    "abs": [""],
    "mass": ["speed"],
    "speed": ["mass"],
}


@dataclass
class Case:
    declarations: str
    closure: str
    is_mutant: bool


def list_mutants(closure: str, parameters: str) -> list[str]:
    """Returns each closure that differs from `closure` in one token between « and »."""
    mutants = set()
    has_x_and_y = re.search(r"x: (\S+), _ y: \1(,|$)", parameters) is not None
    for region in re.finditer("«(.*?)»", closure):
        for token in re.finditer(r" [-+*/] |[\w.]*\d|\w+|-", region[1]):
            text = token[0]
            replacements = list(REPLACEMENTS.get(text, []))
            if text.isdigit():
                replacements += [str(int(text) + 1), str(int(text) * 1.02)]
            elif text == "-":
                replacements.append("")
            elif text == "v" and region[1][token.end() : token.end() + 1] != ".":
                replacements += ["(-v)", "(0.99 * v)"]
                if "SIMD" not in parameters:
                    replacements.append("S(1)")
            elif has_x_and_y and text in ("x", "y"):
                replacements.append("y" if text == "x" else "x")
            begin = region.start(1) + token.start()
            mutants |= {closure[:begin] + new + closure[begin + len(text) :] for new in replacements}
    return sorted(mutants)


def make_cases(mutation_seed: int) -> list[Case]:
    generator = random.Random(mutation_seed)
    cases: list[Case] = []
    for parameters, result, body, map_type, correct in TEMPLATES:
        mutants = list_mutants(correct, parameters)
        for scalar in SCALAR_TYPES:
            for closure in [correct, *generator.sample(mutants, min(MUTANTS_PER_TEMPLATE, len(mutants)))]:
                name = f"function{len(cases)}"
                arguments = ", ".join(re.findall(r"_ (\w+):", parameters))
                value = f"let value: {result} = {name}({arguments})"
                if "inout" in parameters:
                    value = f"let input = x; let value: Void = {name}(&{arguments})"
                labelled_type = map_type if map_type.startswith("diff") else f"pullback: {map_type}"
                text = re.sub("[«»]", "", closure if re.match(r"[\w, ]+ in ", closure) else f"v in {closure}")
                declarations = (
                    f"func {name}({parameters}) -> {result} {{ {body} }}; @derivative(of: {name}) "
                    f"func derive{name}({parameters}) -> (value: {result}, {labelled_type}) "
                    f"{{ {value}; return (value, {{ {text} }}) }}"
                )
                cases.append(
                    Case(re.sub(r"\bS\b", scalar, declarations), f"{scalar}: {body}: {text}", closure != correct)
                )
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("derivcheck")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--mutation-seed", type=int, default=0)
    arguments = parser.parse_args()
    cases = make_cases(arguments.mutation_seed)
    first_line = PRELUDE.count("\n") + 1
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "cases.swift")
        path.write_text(PRELUDE + "".join(f"{case.declarations}\n" for case in cases))
        for seed in range(1, arguments.seeds + 1):
            command = [arguments.derivcheck, "gradcheck", "--format", "json", "--seed", str(seed), str(path)]
            report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
            messages = {
                each["range"]["start"]["line"] - first_line: each["message"]
                for each in report["diagnostics"]
                if each["severity"] == "error"
            }
            mutant_count = sum(case.is_mutant for case in cases)
            found_count = sum(cases[index].is_mutant for index in messages)
            print(
                f"seed {seed}: found {found_count} of {mutant_count} errors; "
                f"{len(messages) - found_count} false alarms on {len(cases) - mutant_count} correct derivatives; "
                f"{report['summary']['unverified']} unverified"
            )
            for index, case in enumerate(cases):
                if case.is_mutant != (index in messages):
                    print("  missed:" if case.is_mutant else "  false alarm:", case.closure, messages.get(index, ""))


if __name__ == "__main__":
    main()

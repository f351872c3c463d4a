"""Families of inputs whose size is proportional to a scale factor."""

from collections.abc import Callable
from itertools import combinations, islice, pairwise

from bench import body_inputs, inputs
from bench.inputs import IMPORT, Sources, expand_template

_OVERLOAD = """
struct Value#: Differentiable { var x: Float }
func norm(_ value: Value#) -> Float { value.x }
@derivative(of: norm)
func vjpNorm(_ value: Value#) -> (value: Float, pullback: (Float) -> Value#.TangentVector) { fatalError() }
"""
_LABELLED_OVERLOAD = """
func norm(along# x: Float) -> Float { x }
@derivative(of: norm(along#:))
func vjpNorm(along# x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
"""
_GENERIC_OVERLOAD = """
protocol Space#: Differentiable {}
func norm<T: Space#>(_ value: T) -> Float { 0 }
@derivative(of: norm)
func vjpNorm<T: Space#>(_ value: T) -> (value: Float, pullback: (Float) -> T.TangentVector) { fatalError() }
"""
_CONFORMANCE = """
protocol Stage# { @differentiable(reverse) func step#(_ x: Float) -> Float }
extension Model: Stage# { func step#(_ x: Float) -> Float { x } }
"""
_EXTENSION = """
extension Model where Scalar: Differentiable {
  func step#(_ x: Scalar) -> Scalar { x }
  @derivative(of: step#, wrt: x)
  func vjpStep#(_ x: Scalar) -> (value: Scalar, pullback: (Scalar.TangentVector) -> Scalar.TangentVector) {
    fatalError()
  }
}
"""
_ERROR = """
func scale#(_ x: Float) -> Float { x }
@derivative(of: scale#)
func vjpScale#(_ x: Float) -> (value: Float, pullback: (Double) -> Float) { fatalError() }
@derivative(of: scales#)
func jvpScale#(_ x: Float) -> (value: Float, differential: (Float) -> Float) { fatalError() }
"""
_LIBRARY = "public func scale#(_ x: Float) -> Float { x }\n"
_CLIENT = """
@derivative(of: scale#)
public func vjpScale#(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { fatalError() }
"""
_OVERLOADED_CALLS = """
struct Value#: Differentiable { var x: Float }
func norm(_ value: Value#) -> Float { value.x }
func norm(along# x: Float) -> Float { x }
func * (a: Value#, b: Value#) -> Float { a.x * b.x }
@differentiable(reverse)
func apply#(_ value: Value#) -> Float { norm(value) + norm(along#: value * value) }
"""
_PROTOCOL_DEFAULT = "extension Stage { @differentiable(reverse, wrt: x) func step#(_ x: Float) -> Float { x } }\n"
_PRIVATE_FUNCTION = """
private func scale(_ x: Float) -> Float { x }
@derivative(of: scale)
private func vjpScale(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (x, { $0 }) }
"""

# The depth of one body is limited, so shapes that nest repeat their body this many times.
_NESTED_BODY_COUNT = 100


def _make_single_file(text: str) -> Sources:
    return {"All.swift": IMPORT + text}


def _make_requirements(scale: int) -> Sources:
    """Four requirements for each generic parameter."""
    names = [f"C{index}" for index in range(10 * scale)]
    header = f"<{', '.join(names)}>({', '.join(f'_ {name.lower()}: {name}' for name in names)}, x: Float)"
    each = "#: Collection, #: Differentiable, #.Element: Differentiable, #.Index == Int"
    clause = "where " + ", ".join(expand_template(each, [name]) for name in names)
    return _make_single_file(
        f"func zipped{header} -> Float {clause} {{ x }}\n"
        "@derivative(of: zipped, wrt: x)\n"
        f"func vjpZipped{header} -> (value: Float, pullback: (Float) -> Float) {clause} {{ fatalError() }}\n"
    )


def _make_module_chain(scale: int) -> Sources:
    """Each imports the one before it."""
    return {
        f"Module{index}/{path}": (f"import Module{index - 1}\n" if index else "") + text
        for index, (path, text) in enumerate(inputs.make_layer_files(20 * scale).items())
    }


def _make_imports(scale: int) -> Sources:
    """One module registers a derivative for a function of each of the others."""
    indices = range(50 * scale)
    client = IMPORT + expand_template("import Library#\n", indices) + expand_template(_CLIENT, indices)
    return {f"Library{index}/All.swift": expand_template(_LIBRARY, [index]) for index in indices} | {
        "App/All.swift": client
    }


def _make_missing_imports(scale: int) -> Sources:
    indices = range(500 * scale)
    function = "@differentiable(reverse) func step#(_ x: Tensor#) -> Float { x.sum() }\n"
    return _make_single_file(expand_template("import Missing#\n", indices) + expand_template(function, indices))


def _make_manifest(name: str, arguments: str) -> str:
    header = "// swift-tools-version: 6.0\nimport PackageDescription\n"
    return f'{header}let package = Package(name: "{name}", {arguments})\n'


def _make_target_chain(scale: int) -> Sources:
    """Each target imports the one before it. Only the last, `App`, is checked."""
    names = [*(f"Module{index}" for index in range(500 * scale)), "App"]
    sources = {"Sources/Module0/All.swift": expand_template(_LIBRARY, [0])}
    targets = '.target(name: "Module0")'
    for index, (previous, name) in enumerate(pairwise(names), 1):
        sources[f"Sources/{name}/All.swift"] = f"import {previous}\n" + expand_template(_LIBRARY, [index])
        targets += f',\n.target(name: "{name}", dependencies: ["{previous}"])'
    sources["Sources/App/All.swift"] += IMPORT + expand_template(_CLIENT, [len(names) - 2])
    return sources | {"Package.swift": _make_manifest("App", f"targets: [{targets}]")}


def _make_shared_dependency(scale: int) -> Sources:
    products = 'products: [.library(name: "Core", targets: ["Core"])]'
    sources = {"Core/Package.swift": _make_manifest("Core", f'{products}, targets: [.target(name: "Core")]')}
    for index in range(20):
        sources[f"Core/Sources/Core/File{index}.swift"] = expand_template(
            _LIBRARY, range(150 * index, 150 * (index + 1))
        )
    for index in range(20 * scale):
        name = f"Client{index}"
        arguments = (
            f'dependencies: [.package(path: "../Core")], targets: [.target(name: "{name}", dependencies: ["Core"])]'
        )
        sources[f"{name}/Package.swift"] = _make_manifest(name, arguments)
        sources[f"{name}/Sources/{name}/All.swift"] = f"{IMPORT}import Core\n{expand_template(_CLIENT, [index])}"
    return sources


def _make_export_chain_with_attributes(scale: int) -> Sources:
    """Each module registers a derivative for a function of the one before it, and differentiates a call of that."""
    caller = "@differentiable(reverse) func apply#(_ x: Float) -> Float { 2 * scale#(x) }\n"
    return {
        f"Module{index}/All.swift": IMPORT
        + (f"@_exported import Module{index - 1}\n{expand_template(_CLIENT + caller, [index - 1])}" if index else "")
        + expand_template(_LIBRARY, [index])
        for index in range(200 * scale)
    }


def _make_export_chain(scale: int) -> Sources:
    count = 200 * scale
    sources = {
        f"Module{index}/All.swift": (f"@_exported import Module{index - 1}\n" if index else "")
        + expand_template(_LIBRARY, [index])
        for index in range(count)
    }
    return sources | {"App/All.swift": f"{IMPORT}import Module{count - 1}\n{expand_template(_CLIENT, [0])}"}


def _make_protocol_defaults(scale: int) -> Sources:
    indices = range(500 * scale)
    requirements = expand_template("  @differentiable(reverse, wrt: x) func step#(_ x: Float) -> Float\n", indices)
    defaults = expand_template(_PROTOCOL_DEFAULT, indices)
    return _make_single_file(f"protocol Stage {{\n{requirements}}}\n{defaults}struct Model: Stage {{}}\n")


def _make_associated_types(scale: int) -> Sources:
    indices = range(200 * scale)
    requirement = (
        "  associatedtype Input#: Differentiable\n  @differentiable(reverse) func step#(_ x: Input#) -> Float\n"
    )
    witnesses = expand_template("  func step#(_ x: Float) -> Float { x }\n", indices)
    return _make_single_file(
        f"protocol Stage {{\n{expand_template(requirement, indices)}}}\nstruct Model: Stage {{\n{witnesses}}}\n"
    )


def _make_bodies(body: str, count: int = 1) -> Sources:
    function = f"@differentiable(reverse)\nfunc compute#(_ x: Double) -> Double {{\n{body}\n}}\n"
    return _make_single_file(expand_template(function, range(count)))


def _make_overloaded_calls(scale: int) -> Sources:
    return _make_single_file(expand_template(_OVERLOADED_CALLS, range(300 * scale)))


def _make_statements(scale: int) -> Sources:
    count = 2000 * scale
    statements = "".join(f"let v{index + 1} = v{index} * x + 1\n" for index in range(count))
    return _make_bodies(f"let v0 = x\n{statements}return v{count}")


def _make_assignment_chain(scale: int) -> Sources:
    """Each variable is assigned from a later one, which is the slowest order for a forward data-flow analysis."""
    count = 1000 * scale
    variables = expand_template("var v# = 0.0\n", range(count + 1))
    assignments = "".join(f"v{index} = v{index + 1}\n" for index in range(count))
    return _make_bodies(f"{variables}for _ in 0..<9 {{\n{assignments}v{count} = x\n}}\nreturn v0")


def _make_nested_loops(scale: int) -> Sources:
    depth = 10 * scale
    loops = expand_template("for _ in 0..<2 {\ntotal += x * total\n", range(depth)) + "}\n" * depth
    return _make_bodies(f"var total = x\n{loops}return total", _NESTED_BODY_COUNT)


def _make_nested_closures(scale: int) -> Sources:
    expression = "y0"
    for level in range(2 * scale):
        expression = f"[y{level + 1}, 2].differentiableMap {{ y{level} in {expression} * 2 }}[0]"
    return _make_bodies(f"let y{2 * scale} = x\nreturn {expression}", _NESTED_BODY_COUNT)


def _make_call_chain(scale: int) -> Sources:
    count = 1000 * scale
    callees = "".join(f"func f{index}(_ x: Double) -> Double {{ 2 * f{index + 1}(x) }}\n" for index in range(count))
    return _make_single_file(f"@differentiable(reverse)\n{callees}func f{count}(_ x: Double) -> Double {{ x }}\n")


def _make_wrt_sets(scale: int) -> Sources:
    """Each call has a different set of active arguments."""
    indices = range(16)
    parameters = ", ".join(f"_ p{index}: Double" for index in indices)
    callee = f"func combine({parameters}) -> Double {{ {' + '.join(f'p{index}' for index in indices)} }}\n"
    calls = "".join(
        f"total += combine({', '.join('x' if index in active else '1' for index in indices)})\n"
        for active in islice(combinations(indices, 8), 100 * scale)
    )
    return {"All.swift": _make_bodies(f"var total = 0.0\n{calls}return total")["All.swift"] + callee}


SHAPES: dict[str, Callable[[int], Sources]] = {
    "Files": lambda scale: inputs.make_layer_files(50 * scale),
    "One huge file": lambda scale: _make_single_file("".join(inputs.make_layer_files(50 * scale).values())),
    "Overloads, by type": lambda scale: _make_single_file(expand_template(_OVERLOAD, range(300 * scale))),
    "Overloads, by label": lambda scale: _make_single_file(expand_template(_LABELLED_OVERLOAD, range(300 * scale))),
    "Overloads, by requirement": lambda scale: _make_single_file(
        expand_template(_GENERIC_OVERLOAD, range(300 * scale))
    ),
    "Extensions of one type": lambda scale: _make_single_file(
        "struct Model<Scalar> {}\n" + expand_template(_EXTENSION, range(500 * scale))
    ),
    "Conformances of one type": lambda scale: _make_single_file(
        "struct Model {}\n" + expand_template(_CONFORMANCE, range(500 * scale))
    ),
    "Requirements in one signature": _make_requirements,
    "Modules": _make_module_chain,
    "Imports in one file": _make_imports,
    "Errors": lambda scale: _make_single_file(expand_template(_ERROR, range(300 * scale))),
    "Chain of exported imports": _make_export_chain,
    "Chain of exported imports, each with attributes": _make_export_chain_with_attributes,
    "Chain of targets": _make_target_chain,
    "Packages with one dependency": _make_shared_dependency,
    "Missing imports": _make_missing_imports,
    "Protocol defaults": _make_protocol_defaults,
    "Associated types": _make_associated_types,
    "Private functions with one name": lambda scale: {
        f"File{index}.swift": IMPORT + _PRIVATE_FUNCTION for index in range(200 * scale)
    },
    "Differentiated bodies": lambda scale: body_inputs.make_simulation_files(20 * scale),
    "Calls of overloads": _make_overloaded_calls,
    "Statements in one body": _make_statements,
    "Assignments in one loop": _make_assignment_chain,
    "Operands in one expression": lambda scale: _make_bodies(" + ".join(["x"] * 80 * scale), _NESTED_BODY_COUNT),
    "Operands, with mixed literals": lambda scale: _make_bodies(
        " + ".join(["2 * x - 1.5 / 3"] * 20 * scale), _NESTED_BODY_COUNT
    ),
    "Elements in one literal": lambda scale: _make_bodies(f"let a = [{'1, x, 2.5 * x, ' * 2000 * scale}]\nreturn a[0]"),
    "Nested loops": _make_nested_loops,
    "Nested closures": _make_nested_closures,
    "Depth of the call graph": _make_call_chain,
    "Wrt sets of one callee": _make_wrt_sets,
}
# With `--strict`, the check of these exits with status 1.
SHAPES_WITH_ERRORS = {"Errors", "Missing imports"}

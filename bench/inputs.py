"""Swift sources for the benchmarks, as text by path."""

from collections.abc import Iterable
from pathlib import Path

Sources = dict[str, str]

IMPORT = "import _Differentiation\n"
# Inserting the second string after the first makes one pullback type invalid.
PULLBACK_EDIT = ("pullback: (", "Never, ")
_FILES = 90
_LAYERS_PER_FILE = 5
_LINES_PER_FILE = 1000
_MANIFEST = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(name: "Benchmark", targets: [.target(name: "Benchmark")])
"""

# Five attributes: on a requirement, its witness, a generic method, an operator and a free function.
_LAYER = """
public protocol Stage#: Differentiable {
  associatedtype Input: Differentiable

  @differentiable(reverse)
  func forward(_ input: Input) -> Float
}

/// An affine map with a record of its use.
public struct Dense#: Stage# {
  public var weight: Float
  public var bias: Float
  @noDerivative public var calls: Int

  @differentiable(reverse)
  public func forward(_ input: Float) -> Float {
    let scaled: Float = weight * input
    return scaled + bias
  }
}

public struct Pair#<Scalar> {
  public var first: Scalar
  public var second: Scalar

  public func select<Key: Hashable>(_ key: Key, or fallback: Scalar) -> Scalar {
    key.hashValue.isMultiple(of: 2) ? first : fallback
  }

  public static func * (lhs: Pair#, rhs: Scalar) -> Pair# {
    Pair#(first: lhs.first, second: rhs)
  }
}

extension Pair#: Differentiable where Scalar: Differentiable {}

extension Pair# where Scalar: Differentiable {
  @derivative(of: select, wrt: fallback)
  public func vjpSelect<Key: Hashable>(_ key: Key, or fallback: Scalar) -> (
    value: Scalar, pullback: (Scalar.TangentVector) -> Scalar.TangentVector
  ) {
    (select(key, or: fallback), { $0 })
  }

  @derivative(of: *)
  public static func vjpMultiply(lhs: Pair#, rhs: Scalar) -> (
    value: Pair#, pullback: (TangentVector) -> (TangentVector, Scalar.TangentVector)
  ) {
    (lhs * rhs, { ($0, $0.second) })
  }
}

func clamp#(_ x: Float, limit: Float) -> Float {
  x < limit ? x : limit
}

@derivative(of: clamp#, wrt: x)
func vjpClamp#(_ x: Float, limit: Float) -> (value: Float, pullback: (Float) -> Float) {
  (clamp#(x, limit: limit), { x < limit ? $0 : 0 })
}
"""

# Most of a real module has nothing to do with differentiation.
_HELPER = """
/// Describes the values that exceed `limit`.
func describe#(_ values: [Int], over limit: Int) -> String {
  var text = "values { "
  for value in values {
    if value <= limit {
      continue  // Too small to mention.
    }
    text.append("\\(value) ")
  }
  text.append("}")
  return text
}
"""


def expand_template(template: str, numbers: Iterable[object]) -> str:
    return "".join(template.replace("#", str(number)) for number in numbers)


def make_small_file() -> Sources:
    return {"Layer.swift": IMPORT + expand_template(_LAYER, [0])}


def make_layer_files(count: int) -> Sources:
    """Each file has 1,000 lines and 25 valid attributes."""
    sources = {}
    for file in range(count):
        text = IMPORT + expand_template(_LAYER, (f"{file}x{layer}" for layer in range(_LAYERS_PER_FILE)))
        helpers, blank_lines = divmod(_LINES_PER_FILE - text.count("\n"), _HELPER.count("\n"))
        text += expand_template(_HELPER, (f"{file}x{helper}" for helper in range(helpers)))
        sources[f"Layers{file}.swift"] = text + "\n" * blank_lines
    return sources


def make_large_module() -> Sources:
    """90,000 lines and 2,250 valid attributes."""
    return make_layer_files(_FILES)


def make_package(sources: Sources) -> Sources:
    return {f"Sources/Benchmark/{path}": text for path, text in sources.items()} | {"Package.swift": _MANIFEST}


def inject_errors(sources: Sources) -> Sources:
    """One attribute in five gets a wrong pullback type."""
    return {path: text.replace("(Float) -> Float)", "(Double) -> Float)") for path, text in sources.items()}


def write_sources(sources: Sources, directory: Path) -> Path:
    for path, text in sources.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_text(text)
    return directory

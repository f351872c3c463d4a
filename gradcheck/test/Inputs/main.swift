// Failures at run time, and functions that cannot be checked. The top-level code must not run.

import _Differentiation

let gain = 3.0
let unused: Double = { fatalError("top-level code ran") }()
fatalError("top-level code ran")

func amplify(_ x: Double) -> Double {
  print("output of the function")
  return gain * x
}

@derivative(of: amplify)
func vjpAmplify(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (amplify(x), { gain * $0 }) }

func hang(_ x: Double) -> Double { x }

@derivative(of: hang)  // expect: derivative-trap
func vjpHang(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
  (x, { _ in while true {} })
}

func shift(_ x: Double) -> Double { x + 1 }

@derivative(of: shift)  // expect: wrong-value
func vjpShift(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { $0 }) }

struct DomainError: Error {}

func computeRoot(_ x: Double) throws -> Double {
  guard x > 0 else { throw DomainError() }
  return x.squareRoot()
}

@derivative(of: computeRoot)
func vjpComputeRoot(_ x: Double) throws -> (value: Double, pullback: (Double) -> Double) {
  let root = try computeRoot(x)
  return (root, { $0 / (2 * root) })
}

func quantize(_ x: Float) -> Float { x.rounded() }

@derivative(of: quantize)  // derivcheck:ignore wrong-gradient
func vjpQuantize(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (quantize(x), { $0 }) }

func truncate(_ x: Float) -> Float { x.rounded(.down) }

@derivative(of: truncate)  // expect: wrong-gradient
func vjpTruncate(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (truncate(x), { $0 }) }

@differentiable(reverse)  // expect: unverified
func addNoise(_ x: Double) -> Double { x + Double.random(in: 0...1) }

@differentiable(reverse)  // expect: unverified
func requireLarge(_ x: Double) -> Double {
  precondition(x > 1000)
  return x
}

@differentiable(reverse)  // expect: unverified
func dereference(_ x: Double, _ pointer: UnsafePointer<Double>) -> Double { x * pointer.pointee }

@available(*, unavailable)
@differentiable(reverse)  // expect: unverified
func obsolete(_ x: Double) -> Double { x }

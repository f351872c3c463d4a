import Testing
import _Differentiation

@differentiable(reverse)
func cube(_ x: Double) -> Double { x * x * x }

@Test func cubeOfTwo() { #expect(cube(2) == 8) }

import _Differentiation

@differentiable(reverse)
func computeResult(_ x: Double) -> Double {
  return x * x
}

// Correct gradient: 6.0. Swift 6.3.1 compiles and crashes at run time.
print(derivative(at: 3, of: computeResult))  //~ warning[forward-mode-trap]: 'derivative' traps at run time, because swiftc generates no differentials; use 'gradient' or 'pullback'  //~ note: this function has no registered differential

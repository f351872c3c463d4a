import _Differentiation

func computeBrakingDistance(_ speed: Double) -> Double { speed * speed / 10 }

// Correct derivative: 4.0
print(derivative(at: 20.0, of: computeBrakingDistance))  //~ warning[forward-mode-trap]: 'derivative' traps at run time, because swiftc generates no differentials; use 'gradient' or 'pullback'  //~ note: this function has no registered differential

// The right output is 6.0
// swiftc 6.3 -Onone: exits with -4

import _Differentiation

func slope(_ x: Double) -> Double { derivative(at: x) { $0 * $0 } }  //~ warning[forward-mode-trap]: 'derivative' traps at run time, because swiftc generates no differentials; use 'gradient' or 'pullback'  //~ note: this function has no registered differential

print(slope(3))

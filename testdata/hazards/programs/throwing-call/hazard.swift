// A call that throws cannot be differentiated.
// The right output is 6.0
// swiftc 6.0 -Onone: crashes the compiler
// swiftc 6.3 -Onone: prints 6.0
// options: --compiler-version 6.0

import _Differentiation

func check(_ x: Double) throws {}

func square(_ x: Double) throws -> Double {
  try check(x)
  return x * x
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func energy(_ x: Double) -> Double { try! square(x) }  //~ warning[throwing-call]: before Swift 6.3, differentiating a call that throws crashes swiftc in every build; register a '@derivative' for 'energy(_:)'

print(gradient(at: 3.0, of: energy))

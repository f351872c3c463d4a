// Before 5.9, a client that specializes such a function with debug information crashes the compiler.
// options: --compiler-version 5.8
import _Differentiation

public struct Ledger<Amount: Differentiable>: Differentiable {
  public var total: Amount

  @inlinable
  @differentiable(reverse)
  public mutating func post(_ amount: Amount) { total = amount }  //~ note: this is the original
}

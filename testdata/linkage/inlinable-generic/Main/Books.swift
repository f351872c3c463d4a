import Lib
import _Differentiation

@differentiable(reverse)
func close(_ ledger: Ledger<Double>, with amount: Double) -> Ledger<Double> {
  var result = ledger
  result.post(amount)  //~ warning[inlinable-generic-specialized]: by public reports, Swift 5.8 crashes under '-O -g' when it specializes the derivative of the inlinable generic 'post(_:)'; remove '@inlinable' there, or register a derivative
  return result
}

// Swift 6.3.1 was run on each shape with `-O`.
import _Differentiation

func unwrap(_ o: Double?) -> Double { o! }
func doubleFirst(_ a: [Double]) -> Double { a.map { $0 * 2 }[0] }

public func forceUnwrap(_ a: [Double]) -> Double { a.differentiableReduce(0, +) * a.last! }  //~ warning[reduce-optimizer-crash]: with '-O', swiftc crashes on a function that calls 'differentiableReduce' and can trap; move this call into a function of its own, or use a loop  //~ note: this can trap

public func knownCase(_ a: [Double]) -> Double {
  let o: Double? = a[0]
  return a.differentiableReduce(0, +) * o!
}

public func maps(_ a: [Double]) -> Double { a.differentiableReduce(0, +) * a.map { $0 * 2 }[0] }  //~ warning[reduce-optimizer-crash]: with '-O', swiftc crashes on a function that calls 'differentiableReduce' and can trap; move this call into a function of its own, or use a loop  //~ note: this can trap

public func mapsLazily(_ a: [Double]) -> Double {
  a.differentiableReduce(0, +) * a.lazy.map { $0 * 2 }.reduce(1, *)
}

public func inlinedCallee(_ a: [Double]) -> Double { a.differentiableReduce(0, +) * unwrap(a.first) }  //~ warning[reduce-optimizer-crash]: with '-O', swiftc crashes on a function that calls 'differentiableReduce' and can trap; move this call into a function of its own, or use a loop  //~ note: this can trap

public func largeCallee(_ a: [Double]) -> Double { a.differentiableReduce(0, +) * doubleFirst(a) }

public func preconditions(_ a: [Double]) -> Double {
  precondition(!a.isEmpty)
  if a.count > 3 { preconditionFailure() }
  return a.differentiableReduce(0, +)
}

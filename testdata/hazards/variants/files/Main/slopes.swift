import _Differentiation

extension Line {
  @derivative(of: height)  //~ warning[derivative-in-two-files]: two files emit the derivative of 'height(_:)', so a build without '-wmo', such as a debug build, fails with duplicate symbols; move this derivative to the other file
  func vjpHeight(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }
}

@derivative(of: plain)
func vjpPlain(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }

@derivative(of: split)  //~ warning[derivative-in-two-files]: two files emit the derivative of 'split(_:)', so a build without '-wmo', such as a debug build, fails; move this derivative to the other file
func jvpSplit(_ x: Double) -> (value: Double, differential: (Double) -> Double) { fatalError() }

import _Differentiation

public enum Tuner<Scalar: Differentiable & FloatingPoint> where Scalar.TangentVector == Scalar {
  @inlinable
  @differentiable(reverse)
  static func computeError(_ pitch: Scalar) -> Scalar { pitch }  //~ note: this is the method

  @inlinable
  public static func computeSlope(at pitch: Scalar) -> Scalar {
    gradient(at: pitch, of: computeError)  //~ warning[inlinable-method-conversion]: inlinable code converts a method or member operator to a '@differentiable' type, so a build with '-O' fails; name a global '@differentiable' function
  }
}

// Correct gradient: 1.0
print(Tuner<Double>.computeSlope(at: 440))

import _Differentiation

#if HAS_VECTOR
  public struct Vector: Differentiable {
    public var x: Float
  }
#endif

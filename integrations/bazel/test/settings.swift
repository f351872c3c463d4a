import _Differentiation
import integrations_bazel_test_geometry_lib

// The attribute is valid only if every setting has the value that rules_swift gives it.
#if HAS_VECTOR && FROM_COPTS && LOCAL && swift(>=6) && (DEBUG || NDEBUG)
  #if !DEPENDENCY_LOCAL && !PRIVATE && !FOR_CLANG
    typealias Scalar = Float
  #endif
#endif

@differentiable(reverse)
func scale(_ x: Scalar) -> Scalar { x }

@differentiable(reverse)
func length(_ v: Vector) -> Float { v.x }

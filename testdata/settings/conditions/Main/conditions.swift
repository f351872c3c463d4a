// options: --os macOS --arch arm64 --swift-version 6 -D FAST
import _Differentiation

#if os(macOS) && arch(arm64) && swift(>=6) && FAST && canImport(Darwin) && canImport(Lib)
@differentiable(reverse, wrt: absent)  //~ error[wrt-unknown-name]: 'active(_:)' has no parameter named 'absent'; did you mean 'x'?  //~ fix[safe]: Write 'x'
func active(_ x: Float) -> Float { x }
#endif

#if os(Linux) || SLOW || canImport(Glibc) || canImport(Absent)
@differentiable(reverse, wrt: absent)
func inactive(_ x: Float) -> Float { x }
#endif

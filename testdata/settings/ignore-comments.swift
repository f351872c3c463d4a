import _Differentiation

@differentiable  // derivcheck:ignore missing-reverse
func onTheLine(_ x: Float) -> Float { x }

// derivcheck:ignore unverified, missing-reverse
// Other comments may follow it.
@differentiable
func above(_ x: Float) -> Float { x }

struct Holder {
  // derivcheck:ignore missing-reverse
  @inline(never)
  @discardableResult
  @differentiable
  func aboveOtherAttributes(_ x: Float) -> Float { x }
}

// derivcheck:ignore missing-reverse
struct NotForMembers {
  @differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
  func member(_ x: Float) -> Float { x }
}

// derivcheck:ignore missing-reverse

@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func afterBlankLine(_ x: Float) -> Float { x }  // derivcheck:ignore missing-reverse
@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func afterAnotherLinesComment(_ x: Float) -> Float { x }

// derivcheck:ignore unverified
@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func anotherCode(_ x: Float) -> Float { x }

@available(*, deprecated, message: "// derivcheck:ignore missing-reverse is text here")
@differentiable  //~ warning[missing-reverse]: '@differentiable' with no kind is deprecated; write 'reverse' as its first argument  //~ fix[safe]: Add 'reverse'
func inString(_ x: Float) -> Float { x }

// derivcheck:ignore forward-mode-unsupported  //~ warning[invalid-ignore-comment]: this ignore comment has no effect: 'forward-mode-unsupported' is an error, which cannot be ignored
@differentiable(_forward)  //~ error[forward-mode-unsupported]: Swift does not support '_forward' differentiability; write 'reverse'  //~ fix[unsafe]: Write 'reverse'
func errorsStay(_ x: Float) -> Float { x }

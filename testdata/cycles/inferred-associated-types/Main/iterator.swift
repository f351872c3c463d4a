import _Differentiation

@differentiable(reverse) func first(_ e: Row.Iterator.Element) -> Float { e }
@differentiable(reverse) func second(_ e: Row.SubSequence.Element) -> Float { e }
@differentiable(reverse) func third(_ e: Column<Double>.Iterator.Element) -> Double { e }

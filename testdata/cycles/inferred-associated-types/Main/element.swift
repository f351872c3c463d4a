import _Differentiation

@differentiable(reverse) func identity(_ e: Row.Element) -> Row.Iterator.Element { e }
@differentiable(reverse, wrt: i) func byIndex(_ i: Row.Indices.Element) -> Float { 0 }  //~ error[parameter-not-differentiable]: 'i' cannot be in 'wrt:', because 'Int' does not conform to 'Differentiable'
@differentiable(reverse) func generic<T: Differentiable>(_ e: Column<T>.Element) -> T { e }

// Integer generic arguments are compared after conversion to decimal.
import _Differentiation

struct Grid<let size: Int> {}

func first(_ x: Float, _ table: [1024 of Int]) -> Float { x }
@derivative(of: first)
func vjpFirst(_ x: Float, _ table: [1_024 of Int]) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func second(_ x: Float, _ a: Grid<16>, _ b: Grid<8>, _ c: Grid<5>, _ e: Grid< -3>) -> Float { x }
@derivative(of: second)
func vjpSecond(_ x: Float, _ a: Grid<0x10>, _ b: Grid<0o10>, _ c: Grid<0b101>, _ e: Grid< -0x3>) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

func third(_ x: Float, _ grid: Grid<10>) -> Float { x }  //~ note: 'third(_:_:)' is the closest declaration
@derivative(of: third)  //~ error[original-mismatch]: 'third(_:_:)' cannot be the original of 'vjpThird': its parameter 'grid' is 'Grid<10>', not 'Grid<16>'
func vjpThird(_ x: Float, _ grid: Grid<0x10>) -> (value: Float, pullback: (Float) -> Float) { fatalError() }

import _Differentiation

struct Weights: Differentiable { var values: [Float] }
struct Minibatch { var labels: [Int] }

typealias Objective = @differentiable(reverse) (Weights) -> Float
typealias BatchObjective = @differentiable(reverse) (Weights, @noDerivative Minibatch) -> Float
typealias EpochObjective = @differentiable(reverse) (Weights, Int) -> Float  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because 'Int' does not conform to 'Differentiable'; mark it '@noDerivative'  //~ fix[display-only]: Add '@noDerivative'
typealias Classifier = @differentiable(reverse) (Weights) -> Int  //~ error[function-type-result]: a differentiable function type cannot have this result, because 'Int' does not conform to 'Differentiable'
typealias Projection = @differentiable(reverse) (inout Weights, Float) -> Void
typealias Observer = @differentiable(reverse) (Weights) -> Void  //~ error[function-type-without-result]: a differentiable function type that returns nothing needs a differentiable 'inout' parameter
typealias Endomorphism<T: Differentiable> = @differentiable(reverse) (T) -> T

func minimize<Model>(_ model: inout Model, loss: @differentiable(reverse) (Model) -> Float) {}

func anneal(schedule: @differentiable(reverse) (@noDerivative Float) -> Float) {}  //~ error[function-type-without-parameters]: a differentiable function type needs a parameter that is not '@noDerivative'

func lineSearch(along direction: @differentiable(_linear) (Float) -> Float) {}

func precondition(with map: @differentiable(_linear) (Weights) -> Float) {}  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because the tangent of 'Weights' is 'Weights.TangentVector', and '_linear' needs a type that is its own tangent

func monitor(_ callback: (Float, @noDerivative Int) -> Float) {}  //~ error[misplaced-attribute]: '@noDerivative' is not allowed here; on a type, it marks only a parameter of a '@differentiable' function type

var decayCurve: (Float) -> Float { fatalError() }

func fineTune(schedule: @differentiable(reverse) (Float) -> Float = decayCurve) {}  //~ error[plain-function-conversion]: only a closure expression or the name of a function or initializer converts to a '@differentiable' function type; declare this value with that type

struct Trainer<Model> {
  var warmup: (@differentiable(reverse) (Float) -> Float)?
  var loss: @differentiable(reverse) (Model) -> Float  //~ error[function-type-parameter]: a differentiable function type cannot take this parameter, because 'Model' does not conform to 'Differentiable'; require 'Model: Differentiable'
}

extension Trainer where Model: Differentiable {
  var regularizers: [@differentiable(reverse) (Model) -> Float] { [] }

  func compose(_ first: Endomorphism<Model>) -> @differentiable(reverse) (Model, Model) -> (Float, Float) { fatalError() }
}

// options: --class-parameters values

import _Differentiation

@inlinable
public func sum(_ values: [Double]) -> Double { values.differentiableReduce(0, +) }  //~ warning[inlinable-method-conversion]: inlinable code converts a method or member operator to a '@differentiable' type, so a build with '-O' fails; name a global '@differentiable' function  //~ note: in Swift: this is the method

// A macro may have a name that is close to a differentiation attribute's.
@attached(peer) macro Derivatives() = #externalMacro(module: "Macros", type: "Derivatives")
@Derivatives func identity(_ x: Float) -> Float { x }

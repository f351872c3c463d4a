@attached(peer, names: suffixed(2))
public macro Twice() = #externalMacro(module: "Macros", type: "Twice")
@attached(member, names: arbitrary)
public macro Members() = #externalMacro(module: "Macros", type: "Members")

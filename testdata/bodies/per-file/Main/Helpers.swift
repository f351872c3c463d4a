func penalize(_ x: Double) -> Double { abs(x) }  //~ note: 'penalize(Double) -> Double' is declared here  //~ note: 'penalize(Double) -> Double' is declared here

func scale(_ x: Double) -> Double { 2 * x }  //~ note: 'scale(Double) -> Double' is declared here

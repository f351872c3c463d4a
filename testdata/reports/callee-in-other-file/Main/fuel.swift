import _Differentiation

func computeFuelVolume(_ distance: Double) -> Double { distance / 4 }  //~ note: 'computeFuelVolume(Double) -> Double' is declared here

import _Differentiation

enum Charge {
  case flat(Double)
  case perUnit(Double)
}

struct Contract: Differentiable {
  var unitPrice: Double
  var priceCap: Double?
  @noDerivative var standingCharge: Charge
  @noDerivative var regionalRates: [String: Double]
}

@differentiable(reverse)
func computeStandingCost(_ contract: Contract, usage: Double) -> Double {
  switch contract.standingCharge {
  case .flat(let amount): return amount
  case .perUnit(let rate): return rate * usage
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeExportCredit(_ contract: Contract, exported: Double) -> Double {  //~ note: the derivative is with respect to 'contract'
  let credit = Charge.perUnit(0.4 * contract.unitPrice)  //~ error[active-enum]: the derivative passes through 'Charge.perUnit(0.4 * contract.unitPrice)' of the enum type 'Charge', and swiftc differentiates no enum but 'Optional'
  guard case .perUnit(let rate) = credit else { return 0 }
  return rate * exported
}

@differentiable(reverse)
func computeCappedPrice(_ contract: Contract) -> Double {
  if let cap = contract.priceCap, cap < contract.unitPrice {
    return cap
  }
  return contract.unitPrice
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computePriceCeiling(_ contract: Contract) -> Double {  //~ note: the derivative is with respect to 'contract'
  contract.priceCap ?? 2 * contract.unitPrice  //~ error[non-differentiable-argument]: cannot differentiate '??(T?, () throws -> T) -> T': this closure captures 'contract', and a closure has no tangent
}

@differentiable(reverse)
func computeHeadroom(_ contract: Contract) -> Double {
  (contract.priceCap ?? 0.75) - contract.unitPrice
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeCapWithTax(_ contract: Contract) -> Double {  //~ note: the derivative is with respect to 'contract'
  contract.priceCap.map { $0 * 1.05 } ?? 0  //~ error[callee-not-differentiable]: cannot differentiate 'Optional.map((Wrapped) throws(E) -> U) -> U?' with respect to 'contract.priceCap': it has no such derivative, and its body is in module 'Swift'
}

@differentiable(reverse)
func computeMaximumBill(_ contract: Contract?, usage: Double) -> Double {
  guard let cap = contract?.priceCap else { return usage }
  return cap * usage
}

@differentiable(reverse)
func computeRegionalCost(_ contract: Contract, region: String, usage: Double) -> Double {
  usage * contract.regionalRates[region, default: 0.3]
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeNetworkCost(rates: [String: Double], region: String, usage: Double, fallbackRate: Double) -> Double {  //~ note: the derivative is with respect to 'fallbackRate'
  usage * rates[region, default: fallbackRate]  //~ error[non-differentiable-argument]: cannot differentiate 'Dictionary.subscript(Key, default: () -> Value)': this closure captures 'fallbackRate', and a closure has no tangent
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeBandCost(band: String, basePrice: Double, usage: Double) -> Double {  //~ note: the derivative is with respect to 'basePrice'
  let prices = ["peak": 1.5 * basePrice, "night": 0.6 * basePrice]  //~ error[non-differentiable-argument]: cannot differentiate a dictionary literal: it contains '1.5 * basePrice' and its result is used
  return usage * prices[band]!
}

@differentiable(reverse)
func computeSeasonCost(season: String, basePrice: Double, usage: Double) -> Double {
  let multipliers = ["winter": 1.5, "summer": 0.6]
  return usage * basePrice * multipliers[season]!
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeItemizedTotal(energy: Double, levy: Double) -> Double {  //~ note: the derivative is with respect to 'energy'
  var items: [String: Double] = [:]
  items["energy"] = energy  //~ error[non-differentiable-argument]: cannot differentiate 'Dictionary.subscript(Key).set': the active argument 'items' has the non-differentiable type '[String: Double]'  //~ note: 'items' is derived from 'energy'
  return (items["energy"] ?? 0) + levy
}

@differentiable(reverse)
func computeAuditedTotal(energy: Double, levy: Double) -> Double {
  var items: [String: Double] = [:]
  items["energy"] = energy
  items["levy"] = levy
  print(items)
  return energy + levy
}

@differentiable(reverse)
func computeTieredCost(usage: Double, price: Double) -> Double {
  switch usage {
  case ..<100: return usage * price
  case let amount where amount < 500: return 100 * price + (amount - 100) * 1.2 * price
  default: return 580 * price + (usage - 500) * 1.5 * price
  }
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeQuotedCost(_ contract: Contract, usage: Double) -> Double {  //~ note: the derivative is with respect to 'contract'
  usage * contract[keyPath: \.unitPrice]  //~ error[callee-not-differentiable]: cannot differentiate a key path subscript with respect to 'contract': the standard library has no derivative for it
}

@differentiable(reverse)  //~ note: this attribute requires the derivative
func computeDisplayedCost(usage: Double, price: Double) -> Double {  //~ note: the derivative is with respect to 'usage'
  let text = "\(usage * price)"  //~ error[non-differentiable-argument]: cannot differentiate a string interpolation: it contains 'usage * price' and its result is used
  return Double(text) ?? 0
}

"""Swift sources that consist mostly of differentiated bodies."""

from bench.inputs import IMPORT, Sources, expand_template

_IMPORTS = IMPORT + "import Glibc\n"
_UNITS_PER_FILE = 4

# Inserting the second string after the first makes one body non-differentiable.
BODY_EDIT = ("let residual = ", "abs")

# 125 lines, with five differentiated bodies.
_UNIT = """
struct Particle#: Differentiable {
  var position: Double
  var velocity: Double
  var mass: Double
  @noDerivative var isFixed: Bool

  @differentiable(reverse)
  func advanced(force: Double, step: Double) -> Particle# {
    if isFixed {
      return self
    }
    var next = self
    var drag = 0.5 * 1.2 * velocity * velocity
    if velocity < 0 {
      drag = -drag
    }
    let acceleration = (force - drag) / mass
    next.velocity += acceleration * step
    next.position += velocity * step + 0.5 * acceleration * step * step
    if next.position < 0 {
      next.position = -next.position
      next.velocity *= -0.8
    } else if next.position > 10 {
      next.position = 20 - next.position
      next.velocity = -0.8 * next.velocity
    }
    return next
  }
}

@differentiable(reverse)
func computeForce#(_ left: Particle#, _ right: Particle#, stiffness: Double) -> Double {
  let offset = right.position - left.position
  let distance = sqrt(offset * offset + 1e-6)
  let stretch = distance - 1.5
  var force = stiffness * stretch * offset / distance
  let closingSpeed = right.velocity - left.velocity
  if distance < 0.2 {
    let overlap = 0.2 - distance
    force -= 40 * pow(overlap, 1.5)
  } else if distance > 4 {
    force *= exp(4 - distance)
  }
  let reducedMass = left.mass * right.mass / (left.mass + right.mass)
  let damping = 2 * 0.1 * (stiffness * reducedMass).squareRoot()
  force += damping * closingSpeed
  force -= 1e-3 * force * force * force
  let limit = 100 * reducedMass
  return limit * tanh(force / limit)
}

@differentiable(reverse)
func advanceAll#(_ particles: [Particle#], stiffness: Double, step: Double) -> [Particle#] {
  let count = withoutDerivative(at: particles.count)
  var result: [Particle#] = []
  for index in 0..<count {
    let particle = particles[index]
    var force = -9.81 * particle.mass
    if index > 0 {
      force -= computeForce#(particles[index - 1], particle, stiffness: stiffness)
    }
    if index + 1 < count {
      force += computeForce#(particle, particles[index + 1], stiffness: stiffness)
    }
    let phase = Double(index) * .pi / Double(count)
    force += 0.3 * sin(phase + particle.position)
    result.append(particle.advanced(force: force, step: step))
  }
  return result
}

@differentiable(reverse)
func computeEnergy#(_ particles: [Particle#], stiffness: Double) -> Double {
  var kinetic = 0.0
  var potential = 0.0
  var previous: Double? = nil
  for index in withoutDerivative(at: particles.indices) {
    let particle = particles[index]
    if particle.isFixed {
      continue
    }
    kinetic += 0.5 * particle.mass * particle.velocity * particle.velocity
    potential += 9.81 * particle.mass * particle.position
    if let position = previous {
      let stretch = particle.position - position - 1.5
      potential += stiffness * stretch * stretch / 2
    }
    previous = particle.position
  }
  let total = kinetic + potential
  return total > 0 ? log(1 + total) : total
}

@differentiable(reverse, wrt: (masses, stiffness))
func computeLoss#(masses: [Double], stiffness: Double, targets: [Double]) -> Double {
  var particles: [Particle#] = []
  for index in targets.indices {
    let position = 1.5 * Double(index)
    particles.append(
      Particle#(position: position, velocity: 0, mass: masses[index], isFixed: index == 0))
  }
  var loss = 0.0
  var iteration = 0
  while iteration < 50 {
    particles = advanceAll#(particles, stiffness: stiffness, step: 0.01)
    loss += 1e-3 * computeEnergy#(particles, stiffness: stiffness)
    iteration += 1
  }
  for (index, target) in targets.enumerated() {
    let residual = (particles[index].position - target)
    switch index {
    case 0:
      loss += 4 * residual * residual
    case 1...3:
      loss += residual * residual
    default:
      loss += log(cosh(residual))
    }
  }
  let totalMass = masses.differentiableReduce(0) { $0 + $1 }
  let penalty = (totalMass - 10) * (totalMass - 10)
  let meanLoss = loss / Double(targets.count)
  return meanLoss + 0.01 * penalty
}
"""


def make_simulation_files(count: int) -> Sources:
    """Each file has 500 lines and 20 differentiated bodies."""
    return {
        f"Simulation{file}.swift": _IMPORTS
        + expand_template(_UNIT, (f"{file}x{unit}" for unit in range(_UNITS_PER_FILE)))
        for file in range(count)
    }


def make_two_body_module() -> Sources:
    """The first two bodies of a simulation file."""
    text = expand_template(_UNIT, [0])
    return {"Simulation.swift": _IMPORTS + text[: text.index("@differentiable(reverse)\nfunc advanceAll")]}

# Both hooks run the derivcheck on the PATH. --report-only loads the repository as `derivcheck check`
# does, so the hook fails only if that command fails too.
- id: derivcheck
  name: derivcheck
  description: Check Swift's differentiation attributes.
  entry: derivcheck check --report-only
  language: system
  types: [swift]
  require_serial: true
- id: derivcheck-fix
  name: derivcheck --fix
  description: Check Swift's differentiation attributes, and apply safe fixes.
  entry: derivcheck check --fix --report-only
  language: system
  types: [swift]
  require_serial: true

"""Generates the types, protocols and aliases that contain functions and appear in their signatures."""

from dataclasses import replace

from tools.difftest.batch import FIRST_FILE, SECOND_FILE, make_variant_text
from tools.difftest.generator import generics, types
from tools.difftest.generator.builder import BODY, Block, Owner, ProgramBuilder
from tools.difftest.generator.generics import ADDITIVE, DIFFERENTIABLE, Protocol, Requirement, Scope
from tools.difftest.generator.types import DOUBLE, FLOAT, INT, SELF, Type, TypeKind

_INITIAL_VALUES: tuple[str, ...] = (
    "0",
    "0.5",
    "-1e3",
    "true",
    '"a"',
    "Float(1)",
    "[1.0, 2.0]",
    "[1]",
    "[Float]()",
    "(1.0, 2.0)",
)
_INITIAL_VALUES += ("1 as Float", "SIMD2<Float>(1, 2)", "Double.pi", "Float.zero")


def declare_protocol(builder: ProgramBuilder, simple: bool = False) -> tuple[Owner, Protocol]:
    """If `simple` is true, Float satisfies the requirements of every associated type."""
    name = builder.make_name("P")
    inherited = [DIFFERENTIABLE] if builder.sample_bool(0.6) else []
    if builder.protocols and not simple and builder.sample_bool(0.4):
        inherited.append(builder.pick(builder.protocols))
    bounds = [(), (DIFFERENTIABLE,), (DIFFERENTIABLE,), (DIFFERENTIABLE, ADDITIVE)]
    if not simple:
        bounds += [(generics.COLLECTION,), *((protocol,) for protocol in builder.protocols)]
    members = tuple((builder.make_name("A"), builder.pick(bounds)) for _ in range(builder.pick([0, 1, 1, 2])))
    protocol = Protocol(name, tuple(inherited), members)
    inheritance_clause = ", ".join(parent.name for parent in inherited)
    body = builder.get_file_block().add_block(
        f"{builder.public}protocol {name}{inheritance_clause and ': ' + inheritance_clause}"
    )
    for member, member_bounds in members:
        bound = builder.pick([" & ", ", "]).join(parent.name for parent in member_bounds)
        default = builder.sample_text(0.15 * simple, " = Float")
        body.add(f"associatedtype {member}{bound and ': ' + bound}{default}")
    if members and builder.sample_bool(0.2):
        body.header = body.header.replace(name, f"{name}<{members[0][0]}>", 1)
    if not simple:
        protocol = _relate_members(builder, protocol, body)
        builder.protocols.append(protocol)
    owner = Owner(
        name, "protocol", SELF, Scope().with_requirements([SELF], [Requirement(SELF, protocol)]), builder.file, body
    )
    builder.owners.append(owner)
    return owner, protocol


def _relate_members(builder: ProgramBuilder, protocol: Protocol, body: Block) -> Protocol:
    """Constrains the protocol's tangent, adds a recursive associated type, or makes one its own tangent."""
    if DIFFERENTIABLE in protocol.inherited and builder.sample_bool(0.25):
        bound = builder.pick([*(f": {other.name}" for other in builder.protocols), ": Hashable", " == Self"])
        body.header += f" where TangentVector{bound}"
        return replace(protocol, fixed_members=("TangentVector",))
    if not protocol.members or builder.sample_bool(0.6):
        return protocol
    first, bounds = protocol.members[0]
    if DIFFERENTIABLE in bounds and builder.sample_bool(0.5):
        body.header += f" where {first}.TangentVector == {first}"
        return replace(protocol, identities=((f"{first}.TangentVector", first),))
    tail = builder.make_name("Next")
    body.add(f"associatedtype {tail}: {protocol.name} where {tail}.{first} == {first}")
    return replace(protocol, fixed_members=(tail,), identities=((first, f"{tail}.{tail}.{first}"),))


def declare_alias(builder: ProgramBuilder) -> None:
    name = builder.make_name("Alias")
    if builder.sample_bool(0.25):
        parts = (DIFFERENTIABLE, builder.pick([*generics.SCALAR_PROTOCOLS[:8], generics.COLLECTION]))
        builder.get_file_block().add(f"{builder.public}typealias {name} = {parts[0].name} & {parts[1].name}")
        builder.protocols.append(Protocol(name, parts))
    elif builder.sample_bool(0.3):
        target = builder.pick([types.make_array, types.make_optional])(types.make_generic_parameter("T"))
        builder.get_file_block().add(f"{builder.public}typealias {name}<T> = {target}")
        builder.export_type(replace(target, spellings=(name + "<{0}>", *target.spellings)))
    else:
        target = builder.pick_differentiable_type(Scope())
        builder.get_file_block().add(f"{builder.public}typealias {name} = {target}")
        builder.export_type(replace(target, spellings=(name, str(target)), arguments=(), tangent_spellings=()))


def make_library_owner(builder: ProgramBuilder) -> Owner:
    element, wrapped, scalar = map(types.make_generic_parameter, ("Element", "Wrapped", "Scalar"))
    sample = builder.rng.random()
    if sample < 0.2:
        number = builder.pick([FLOAT, DOUBLE, INT])
        return Owner(str(number), "struct", number, Scope())
    if sample < 0.27:
        bound = Scope().with_requirements([element], [Requirement(element, FLOAT, same_type=True)])
        return Owner(builder.pick(["[Float]", "Array<Float>"]), "struct", types.make_array(FLOAT), bound)
    if sample < 0.45:
        return Owner("Array", "struct", types.make_array(element), Scope().with_requirements([element]))
    if sample < 0.55:
        return Owner("Optional", "enum", types.make_optional(wrapped), Scope().with_requirements([wrapped]))
    if sample < 0.62:
        binding = (Requirement(scalar, FLOAT, same_type=True),)
        scope = Scope().with_requirements([scalar], binding)
        return Owner("SIMD4", "struct", types.make_self_tangent("SIMD4<Float>", "Self"), scope, requirements=binding)
    floating = Protocol("FloatingPoint")
    protocol = builder.pick([DIFFERENTIABLE, ADDITIVE, floating, *generics.CONTAINER_PROTOCOLS])
    return Owner(protocol.name, "protocol", SELF, Scope().with_requirements([SELF], [Requirement(SELF, protocol)]))


def declare_nominal(
    builder: ProgramBuilder, keyword: str = "", differentiable: bool = False, conformance: str = ""
) -> Owner:
    """`differentiable` forces an unconditional conformance. `conformance` is another inherited protocol."""
    keyword = keyword or builder.pick(
        ["struct"] * 6 + ["class"] * (6 if builder.profile.inout_variants else 2) + ["enum"]
    )
    name = builder.make_name(keyword[0].upper())
    outers = [h for h in builder.owners if h.file == builder.file and h.keyword != "protocol" and "." not in h.name]
    outer = builder.pick(outers) if outers and builder.sample_bool(0.2) else None
    parameters = [
        types.make_generic_parameter(p) for p in ("VW" if outer else "TU")[: builder.pick([0, 0, 0, 1, 1, 2])]
    ]
    scope = (outer.scope if outer else Scope()).with_requirements(parameters)
    is_exported = not (outer and outer.scope.paths) and builder.sample_bool(0.65)
    if is_exported:
        requirements = [Requirement(p, DIFFERENTIABLE) for p in parameters if builder.sample_bool(0.4)]
    else:
        requirements = builder.pick_requirements(scope, builder.pick([1, 2, 3]), list(map(str, parameters)))
    scope = scope.with_requirements(requirements=requirements)

    brackets, clause = builder.print_generic_clauses(parameters, requirements)
    conforms = differentiable or builder.sample_bool(0.85)
    conditions = (
        builder.get_missing_requirements(scope, parameters)
        if conforms and not differentiable and builder.sample_bool(0.75)
        else []
    )
    in_header = conforms and not conditions and builder.sample_bool(0.7)
    inheritance_clause = ", ".join(filter(None, [in_header * "Differentiable", conformance]))
    is_final = keyword != "class" or builder.profile.inout_variants or builder.sample_bool(0.4)
    introducer = _print_introducer(builder, keyword, is_final)
    container = builder.add_extension(outer) if outer else builder.get_file_block()
    body = container.add_block(
        f"{introducer} {name}{brackets}{inheritance_clause and ': ' + inheritance_clause}{clause}"
    )

    qualified = f"{outer.name}.{name}" if outer else name
    arguments = f"<{', '.join(types.make_placeholders(len(parameters)))}>" if parameters else ""
    kind = TypeKind.DIFFERENTIABLE if conforms else TypeKind.NON_DIFFERENTIABLE
    used = Type((qualified + arguments,), kind, tuple(parameters), is_class=keyword == "class")
    owner = Owner(qualified, keyword, used, scope, builder.file, body, is_final)
    _add_storage(builder, owner, body, scope.with_requirements(requirements=conditions))
    if conforms:
        witnesses = body if in_header else builder.add_extension(owner, conditions, conformance="Differentiable")
        used = _add_tangent(builder, owner, witnesses, scope.with_requirements(requirements=conditions))
    spellings: tuple[str, ...] = (f"{outer.self_type}.{name}{arguments}",) if outer else (name + arguments, name)
    spellings += () if keyword == "class" else ("Self",)
    owner.self_type = replace(used, spellings=spellings)
    if conforms and not conditions:
        owner.self_type = replace(
            owner.self_type, spellings=tuple(f.format(*parameters) for f in spellings), arguments=()
        )
    if is_exported:
        builder.export_type(used)
        if not parameters and conforms:
            builder.conforming_types.append((used, DIFFERENTIABLE))
        if keyword == "class" and not parameters and not builder.profile.inout_variants:
            builder.classes.append(used)
    builder.owners.append(owner)
    return owner


def _print_introducer(builder: ProgramBuilder, keyword: str, is_final: bool) -> str:
    if keyword != "class":
        return builder.public + keyword
    if builder.profile.inout_variants:
        # A method of a class cannot be `mutating`, so in the `inout` variant the class is a struct.
        return builder.public + make_variant_text("final class", "struct")
    return builder.public + "final class" if is_final else ("open class" if builder.is_public else "class")


def declare_plain_class(builder: ProgramBuilder) -> None:
    """A class that has no members to differentiate, for parameters and superclass bounds."""
    name = builder.make_name("Ref")
    parent = builder.pick(builder.classes) if builder.classes and builder.sample_bool(0.4) else "Differentiable"
    introducer = "open class" if builder.is_public else "class"
    builder.get_file_block().add_block(f"{introducer} {name}: {parent}").add(
        f"var {builder.make_name('stored')}: Float = 0"
    )
    builder.classes.append(Type((name,), TypeKind.DIFFERENTIABLE, is_class=True))
    builder.export_type(builder.classes[-1])


def _add_storage(builder: ProgramBuilder, owner: Owner, body: Block, scope: Scope) -> None:
    if owner.keyword == "enum":
        body.add("case first, second(Float)")
        return
    if owner.keyword == "class":
        body.add(f"{builder.public}init({builder.make_name('make')}: Int) {BODY}")
    owner.has_memberwise_init = owner.keyword == "struct"
    for _ in range(0 if builder.profile.for_sil else builder.pick([0, 1, 1, 2, 3])):
        name, type_ = builder.make_name("stored"), builder.pick_type(owner.scope)
        skipped = builder.sample_text(0.08 if scope.is_differentiable(type_) else 0.6, "@noDerivative ")
        if builder.sample_bool(0.7):
            keyword = builder.pick(["var", "var", "var", "var", "let"])
            observer = builder.sample_text(0.1 * (keyword == "var"), " { didSet {} }")
            body.add(f"{skipped}{builder.sample_text(0.6, builder.public)}{keyword} {name}: {type_}{observer}")
            owner.stored.append((name, type_))
            continue
        owner.has_memberwise_init = False
        if builder.sample_bool(0.4):
            body.add(f"{skipped}@{_declare_wrapper(builder)} var {name}: {type_}")
            owner.stored.append((name, type_))
            continue
        value = builder.pick(_INITIAL_VALUES)
        declarations = [
            f"{skipped}var {name} = {value}",
            f"{skipped}let {name} = {value}",
            f"var {name} = {value}, {builder.make_name('stored')} = {builder.pick(_INITIAL_VALUES)}",
            f"{skipped}var {name}, {builder.make_name('stored')}: {type_}",
            f"lazy var {name} = {value}",
            f"private(set) var {name}: {type_}",
            f"static var {name}: {type_} {BODY}",
        ]
        body.add(builder.pick(declarations))


def _declare_wrapper(builder: ProgramBuilder) -> str:
    name = builder.make_name("Wrapper")
    keyword = builder.pick(["struct", "struct", "final class"])
    accessors = [
        f"{{ get {BODY} set {{}} }}",
        BODY,
        f"{{ get {BODY} {'nonmutating ' * (keyword == 'struct')}set {{}} }}",
    ]
    values = [
        f"var wrappedValue: Value {builder.pick(accessors)}",
        "var wrappedValue: Value",
        "let wrappedValue: Value",
    ]
    body = builder.get_file_block().add_block(f"@propertyWrapper {builder.public}{keyword} {name}<Value>")
    body.add(builder.public + builder.pick(values), f"{builder.public}init(wrappedValue: Value) {BODY}")
    return name


def _add_arithmetic(builder: ProgramBuilder, block: Block) -> None:
    block.add(f"{builder.public}static var zero: Self {BODY}")
    for operator, result in (("+", "Self"), ("-", "Self"), ("==", "Bool")):
        block.add(f"{builder.public}static func {operator} (a: Self, b: Self) -> {result} {BODY}")


def _add_tangent(builder: ProgramBuilder, owner: Owner, block: Block, scope: Scope) -> Type:
    """Declares the tangent, or leaves it to be synthesized. Returns the owner's type with its tangent recorded."""
    type_ = owner.self_type
    move = f"{builder.public}{'mutating ' * (owner.keyword != 'class')}func move(by offset: TangentVector) {{}}"
    sample = builder.rng.random()
    if sample < 0.15 and owner.keyword == "struct":
        _add_arithmetic(builder, builder.add_extension(owner, conformance="AdditiveArithmetic"))
        if builder.sample_bool(0.5):
            block.add(f"{builder.public}typealias TangentVector = Self")
            return replace(type_, is_own_tangent=True)
        return replace(
            type_, is_own_tangent=owner.has_memberwise_init and all(t.is_own_tangent for _, t in owner.stored)
        )
    if sample < 0.25:
        nested = block.add_block(f"{builder.public}struct TangentVector: Differentiable, AdditiveArithmetic")
        nested.add(
            f"var {builder.make_name('stored')}: Float",
            builder.sample_text(0.5, f"{builder.public}typealias TangentVector = Self"),
        )
    elif sample < 0.35 or owner.keyword == "enum":
        tangent = scope.get_tangent_types(builder.pick_differentiable_type(scope))[0]
        block.add(f"{builder.public}typealias TangentVector = {tangent}")
        if not owner.scope.paths:
            type_ = replace(type_, tangent_spellings=(str(tangent),))
    else:
        return type_
    block.add(make_variant_text(move, move.replace("func", "mutating func")) if type_.is_class else move)
    return type_


def declare_member_alias(builder: ProgramBuilder) -> None:
    """Gives a generic parameter or an associated type a second name."""
    owners = [owner for owner in builder.owners if owner.body and owner.scope.paths and owner.file == builder.file]
    if owners:
        owner, name = builder.pick(owners), builder.make_name("Member")
        target = builder.pick(list(owner.scope.paths.values()))
        builder.add_extension(owner).add(f"{builder.public}typealias {name} = {target}")
        owner.scope.equals.setdefault(str(target), types.make_generic_parameter(name))


def declare_subclass(builder: ProgramBuilder) -> None:
    """A subclass inherits its tangent, and is an invalid context for derivatives of inherited members."""
    parents = [h for h in builder.owners if not h.is_final and not h.scope.paths and "." not in h.name]
    if parents:
        parent, name = builder.pick(parents), builder.make_name("Child")
        body = builder.get_file_block().add_block(f"{builder.public}final class {name}: {parent.name}")
        body.add(f"var {builder.make_name('stored')} = {builder.pick(_INITIAL_VALUES)}")
        self_type = replace(parent.self_type, spellings=(name,))
        builder.owners.append(Owner(name, "class", self_type, Scope(), builder.file, body))
        builder.export_type(self_type)


def declare_tangent_with_protocol(builder: ProgramBuilder) -> None:
    """A synthesized tangent conforms to the protocols that its parent's protocols require of it."""
    marker, layer, model = builder.make_name("Marker"), builder.make_name("Layer"), builder.make_name("Model")
    builder.get_file_block().add_block(f"{builder.public}protocol {marker}")
    builder.get_file_block().add_block(
        f"{builder.public}protocol {layer}: Differentiable where TangentVector: {marker}"
    )
    body = builder.get_file_block().add_block(f"{builder.public}struct {model}: {layer}")
    body.add(f"var {builder.make_name('stored')}: {builder.pick_differentiable_type(Scope())}")
    self_type = Type((model,), TypeKind.DIFFERENTIABLE)
    builder.protocols += [Protocol(marker), Protocol(layer, (DIFFERENTIABLE,))]
    builder.owners.append(Owner(model, "struct", self_type, Scope(), builder.file, body))
    builder.conforming_types += [
        (self_type, builder.protocols[-1]),
        (self_type.get_member_type("TangentVector"), builder.protocols[-2]),
    ]
    builder.export_type(self_type)


def declare_possibly_invalid_conformance(builder: ProgramBuilder) -> None:
    """A conformance to Differentiable that may fail. Nothing else uses the type."""
    name, keyword = builder.make_name("Conforming"), builder.pick(["struct", "struct", "final class", "enum"])
    body = builder.get_file_block().add_block(f"{keyword} {name}")
    body.add(
        "case only" if keyword == "enum" else f"var {builder.make_name('stored')} = {builder.pick(_INITIAL_VALUES)}"
    )
    file = builder.pick([builder.file, builder.file, FIRST_FILE, SECOND_FILE])
    block = builder.get_file_block(file).add_block(f"extension {name}: Differentiable")
    tangent = builder.pick(["Float", "Float", "[Float].TangentVector", "[Float]", "Int", name])
    offset = builder.pick([tangent, tangent, "Double"])
    block.add(builder.sample_text(0.6, f"typealias TangentVector = {tangent}"))
    block.add(builder.sample_text(0.6, f"{'mutating ' * ('class' not in keyword)}func move(by offset: {offset}) {{}}"))

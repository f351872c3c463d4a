"""Generates groups of declarations. The output is a function of the seed."""

from collections.abc import Callable
from random import Random

from tools.difftest.batch import FIRST_FILE, LIBRARY_FILE
from tools.difftest.generator import (
    attribute_positions,
    function_types,
    inheritance,
    library_derivatives,
    nominals,
    originals,
)
from tools.difftest.generator.builder import Profile, ProgramBuilder
from tools.difftest.generator.functions import Function

Step = Callable[[ProgramBuilder], object]

_TYPES: list[Step] = [
    *[nominals.declare_nominal] * 6,
    *[nominals.declare_protocol] * 3,
    *[nominals.declare_alias, nominals.declare_member_alias, nominals.declare_subclass] * 2,
    nominals.declare_tangent_with_protocol,
    nominals.declare_plain_class,
]
_HIERARCHIES: list[Step] = [*[inheritance.add_protocol_with_witnesses] * 3, inheritance.add_class_with_overrides]
_USES: list[Step] = [
    *[originals.add_original] * 20,
    *[originals.add_linear_original] * 3,
    *[function_types.add_function_type] * 2,
    originals.add_derivative_of_storage,
    attribute_positions.add_misplaced_attribute,
    nominals.declare_possibly_invalid_conformance,
]


def _generate_group(rng: Random, profile: Profile, library_original: Function | None) -> str:
    builder = ProgramBuilder(rng, profile)
    if library_original:
        builder.is_public, builder.public = True, "public "
        library_derivatives.add_library_derivative(builder, library_original)
        return builder.get_text()
    if builder.is_public and not profile.for_sil and builder.sample_bool(0.35):
        builder.file = LIBRARY_FILE
    if profile.inout_variants:
        nominals.declare_plain_class(builder)
    for _ in range(builder.pick([0, 1, 2, 2, 3, 4])):
        builder.pick(_TYPES)(builder)
    if builder.is_in_library():
        originals.add_original(builder)
    if not profile.only_functions and builder.sample_bool(0.35):
        builder.pick(_HIERARCHIES)(builder)
    builder.file = FIRST_FILE
    for _ in range(1 if profile.for_sil else builder.pick([1, 2, 3, 4])):
        (originals.add_original if profile.only_functions else builder.pick(_USES))(builder)
        builder.file = builder.pick_main_file()
    return builder.get_text()


def generate_groups(seed: int, count: int, profile: Profile) -> dict[int, str]:
    """Returns the groups of one batch, by group number."""
    library = (
        []
        if profile.only_functions
        else Random(seed).sample(library_derivatives.make_library_originals(), min(count // 20, 40))
    )
    return {
        number: _generate_group(Random(f"{seed}/{number}"), profile, library[number] if number < len(library) else None)
        for number in range(count)
    }

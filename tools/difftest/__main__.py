"""Compares derivcheck with swiftc on generated modules and on real packages. See README.md."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from tools.difftest import oracles, packages, report
from tools.difftest.batch import Groups
from tools.difftest.bodies import generator as body_generator
from tools.difftest.bodies.mutation import compare_mutated_bodies
from tools.difftest.bodies.oracle import BodyOracle
from tools.difftest.bodies.references import compare_references
from tools.difftest.bodies.runtime import compare_predictions
from tools.difftest.bodies.shrinking import BODY_REDUCER
from tools.difftest.compiler import SKIP_BODIES
from tools.difftest.generator.builder import Profile
from tools.difftest.generator.generate import generate_groups
from tools.difftest.parity import Tools, add_tool_options, find_cases, make_tools, parse_existing_path
from tools.difftest.program import CompilationMode, Program, ToolError
from tools.difftest.shrink import DECLARATION_REDUCER, Example, Reducer, shrink

BatchResult = tuple[Counter[str], list[Example]]
BoundOracle = Callable[[Groups], dict[int, oracles.GroupResult]]
GroupGenerator = Callable[[int, int], Groups]  # From a seed and a group count.


class Mode(NamedTuple):
    help: str
    oracle: oracles.Oracle | None  # None for BodyOracle, which depends on the compilation mode.
    generate: GroupGenerator
    reducer: Reducer = DECLARATION_REDUCER
    group_count: int = 300


def _make_generator(profile: Profile) -> GroupGenerator:
    return partial(generate_groups, profile=profile)


_GENERATED_MODES = {
    "parity": Mode("the same diagnostics as the compiler", oracles.compare_diagnostics, _make_generator(Profile())),
    "class-rule": Mode(
        "by default, the compiler's diagnostics with classes passed inout",
        oracles.compare_class_rule,
        _make_generator(Profile(error_rate=0.15, one_attribute=True, only_functions=True, inout_variants=True)),
    ),
    "signatures": Mode(
        "the same derivative generic signatures as in SIL",
        oracles.compare_signatures,
        _make_generator(Profile(error_rate=0, one_attribute=True, for_sil=True, only_functions=True)),
    ),
    "fixes": Mode(
        "--fix resolves errors and adds none", oracles.verify_fixes, _make_generator(Profile(one_attribute=True))
    ),
    "stubs": Mode(
        "the compiler accepts each stub",
        oracles.verify_stubs,
        _make_generator(Profile(error_rate=0, one_attribute=True, only_functions=True, only_inferred=True)),
    ),
    "bodies": Mode(
        "the same errors as the differentiation pass", None, body_generator.generate_groups, BODY_REDUCER, 40
    ),
    "references": Mode(
        "the same declaration for each call as in -dump-ast",
        compare_references,
        body_generator.generate_groups,
        BODY_REDUCER,
        40,
    ),
    "gradients": Mode(
        "a warning on exactly the programs whose gradient is wrong",
        compare_predictions,
        partial(body_generator.generate_groups, is_executable=True),
        BODY_REDUCER,
        25,
    ),
}


def _bind_oracle(tools: Tools, args: argparse.Namespace) -> BoundOracle:
    oracle = _GENERATED_MODES[args.mode].oracle
    return partial(oracle, tools) if oracle else BodyOracle(args.compilation_mode, tools)


def _run_generated_batch(oracle: BoundOracle, generate: GroupGenerator, group_count: int, seed: int) -> BatchResult:
    groups = generate(seed, group_count)
    counts: Counter[str] = Counter()
    examples = []
    for number, result in oracle(groups).items():
        counts.update(result.counts)
        examples += [Example(groups[number], disagreement) for disagreement in result.disagreements]
    return counts, examples


def _merge_results(*results: oracles.GroupResult) -> BatchResult:
    counts: Counter[str] = Counter()
    for result in results:
        counts.update(result.counts)
    return counts, [Example("", disagreement) for result in results for disagreement in result.disagreements]


def _run_attribute_mutations(tools: Tools, package: Program, seed: int) -> BatchResult:
    return _merge_results(packages.compare_mutations(tools, package, seed))


def _run_body_mutations(tools: Tools, programs: list[Program], mode: CompilationMode, seed: int) -> BatchResult:
    return _merge_results(*(compare_mutated_bodies(tools, program, mode, seed) for program in programs))


def _run_batches(tools: Tools, args: argparse.Namespace) -> Iterator[BatchResult]:
    if args.mode in _GENERATED_MODES:
        run = partial(
            _run_generated_batch, _bind_oracle(tools, args), _GENERATED_MODES[args.mode].generate, args.groups
        )
    elif args.mode == "mutate-bodies":
        programs = [program for _, program in find_cases(args.paths)]
        run = partial(_run_body_mutations, tools, programs, args.compilation_mode)
    else:
        package = packages.load_package(args.package, args.empty_module, args.define)
        tools.compiler.diagnose(package, SKIP_BODIES)  # Fails early if an --empty-module option is missing.
        if args.mode == "package-stubs":
            yield _merge_results(packages.verify_stubs(tools, package))
            return
        run = partial(_run_attribute_mutations, tools, package)
    with ProcessPoolExecutor(args.jobs) as pool:
        yield from pool.map(run, range(args.seed, args.seed + args.batches))


def _make_argument_parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    add_tool_options(common)
    common.add_argument("--out", type=Path, help="a directory for examples of each kind of disagreement")
    common.add_argument("--examples", type=int, default=2, help="how many of each kind to save (%(default)s)")
    common.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="save only the matching kinds")
    common.add_argument("--known", type=parse_existing_path, metavar="FILE", help="kinds that do not fail the run")
    seeded = argparse.ArgumentParser(add_help=False)
    seeded.add_argument("--seed", type=int, default=1, help="of the first batch; each later batch adds 1")
    seeded.add_argument("--batches", type=int, default=1, help="each is one program (%(default)s)")
    seeded.add_argument("--jobs", type=int, default=1, help="batches at a time (%(default)s)")
    bodies = argparse.ArgumentParser(add_help=False)
    bodies.add_argument("--compilation-mode", choices=get_args(CompilationMode), default="per-file")
    package = argparse.ArgumentParser(add_help=False)
    package.add_argument("package", type=parse_existing_path, metavar="DIRECTORY", help="named after its module")
    package.add_argument("--empty-module", action="append", default=[], metavar="MODULE", help="an import to stub")
    package.add_argument("-D", dest="define", action="append", default=[], metavar="FLAG")

    parser = argparse.ArgumentParser(prog="python3 -m tools.difftest", description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    for name, mode in _GENERATED_MODES.items():
        generated = modes.add_parser(name, parents=[common, seeded] + ([] if mode.oracle else [bodies]), help=mode.help)
        generated.add_argument("--groups", type=int, default=mode.group_count, help="in each batch (%(default)s)")
        generated.add_argument("--no-shrink", action="store_true", help="save examples as they were generated")
    modes.add_parser("mutate", parents=[package, common, seeded], help="parity on a package with mutated attributes")
    modes.add_parser("package-stubs", parents=[package, common], help="stubs that replace a package's derivatives")
    mutate_bodies = modes.add_parser("mutate-bodies", parents=[common, seeded, bodies], help="bodies on mutated cases")
    mutate_bodies.add_argument("paths", nargs="+", type=parse_existing_path, metavar="PATH")
    return parser


def _save_examples(tools: Tools, args: argparse.Namespace, kinds: dict[str, list[Example]]) -> None:
    examples = [
        example
        for kind, found in kinds.items()
        if args.only.search(kind)
        for example in sorted(found, key=lambda example: len(example.group))[: args.examples]
    ]
    if args.mode in _GENERATED_MODES and not args.no_shrink:
        examples = shrink(examples, _bind_oracle(tools, args), _GENERATED_MODES[args.mode].reducer)
    print(f"{len(report.save_examples(examples, args.out))} examples are in {args.out}")


def main() -> int:
    parser = _make_argument_parser()
    args = parser.parse_args()
    tools = make_tools(parser, args)
    counts: Counter[str] = Counter()
    kinds: dict[str, list[Example]] = {}
    try:
        for batch_counts, examples in _run_batches(tools, args):
            counts.update(batch_counts)
            for example in examples:
                kinds.setdefault(example.disagreement.kind, []).append(example)
    except ToolError as error:
        parser.exit(2, f"{error}\n")
    kinds = dict(sorted(kinds.items(), key=lambda item: (-len(item[1]), item[0])))
    print(report.format_summary(counts, kinds), flush=True)
    if not any(counts[key] for key in ("attributes", "functions", "reported", "originals", "programs")) and not kinds:
        parser.exit(2, "nothing was compared\n")
    if args.out and kinds:
        _save_examples(tools, args, kinds)
    failures = report.find_unexpected_kinds(counts, kinds, args.known) if args.known else list(kinds)
    if args.known and failures:
        print(f"not allowed by {args.known}:", *failures, sep="\n  ")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

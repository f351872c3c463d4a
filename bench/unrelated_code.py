"""Compares the CPU time of a check with that of a text search, on code that does not use differentiation."""

import subprocess
import sys
from pathlib import Path

from bench.measure import Command, get_child_cpu_seconds, make_argument_parser, measure, print_header, print_row

_RATIO_LIMIT = 1.5


def main() -> int:
    parser = make_argument_parser(__doc__)
    parser.add_argument("directories", nargs="+", type=Path, metavar="DIRECTORY")
    args = parser.parse_args()
    search_arguments = ["rg", "-c", "@derivative", "."]
    ratios = []
    print_header("Directory", "derivcheck check, ms", "rg -c @derivative, ms", "Ratio")
    for directory in args.directories:
        # The status of rg is 1 without a match, and 0 with one in a comment or a string.
        has_match = subprocess.run(search_arguments, cwd=directory, capture_output=True, check=False).returncode == 0
        commands = [
            Command([args.checker, "check", "."], directory),
            Command(search_arguments, directory, int(not has_match)),
        ]
        check, search = (cost.milliseconds for cost in measure(commands, args.seconds, get_child_cpu_seconds))
        ratios.append(check / search)
        print_row(directory.name, f"{check:.1f}", f"{search:.1f}", f"{ratios[-1]:.2f}x")
    return 0 if max(ratios) <= _RATIO_LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())

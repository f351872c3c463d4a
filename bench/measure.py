"""Times whole processes, and reads their peak memory."""

import argparse
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

_MIN_RUNS = 3
_MAX_RUNS = 200


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    directory: Path
    status: int = 0  # Any other exit status means that the work to be measured was not done.
    prepare: Callable[[], object] = lambda: None  # Runs before each run, untimed.


class Cost(NamedTuple):
    milliseconds: float
    mebibytes: float


class CommandFailed(Exception):
    pass


def _measure_peak_mebibytes(command: Command) -> float:
    """Linux counts a parent's memory in its child's peak, so a small parent, GNU time, starts the command."""
    command.prepare()
    run = subprocess.run(
        ["time", "--quiet", "--format=\n%M", *command.arguments],
        cwd=command.directory,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    errors, _, kibibytes = run.stderr.rstrip().rpartition("\n")
    if run.returncode != command.status:
        message = (errors.strip() or run.stdout.strip()).partition("\n")[0]
        raise CommandFailed(f"{Path(command.arguments[0]).name} exited with {run.returncode}: {message}")
    return int(kibibytes) / 1024


def get_child_cpu_seconds() -> float:
    """A clock that counts the user and system time of finished child processes, on all their threads."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _measure_milliseconds(command: Command, clock: Callable[[], float]) -> float:
    command.prepare()
    devnull = subprocess.DEVNULL
    start = clock()
    run = subprocess.run(command.arguments, cwd=command.directory, stdin=devnull, stdout=devnull, stderr=devnull)
    elapsed = (clock() - start) * 1000
    if run.returncode != command.status:
        raise CommandFailed(f"{Path(command.arguments[0]).name} exited with {run.returncode}")
    return elapsed


def measure(commands: Sequence[Command], seconds: float, clock: Callable[[], float] = time.perf_counter) -> list[Cost]:
    """The median time of each command. The runs are interleaved, until each command has run for `seconds`."""
    peaks = [_measure_peak_mebibytes(command) for command in commands]  # This run also warms the file cache.
    samples: list[list[float]] = [[] for _ in commands]
    for run_index in range(_MAX_RUNS):
        for command, times in zip(commands, samples, strict=True):
            if run_index < _MIN_RUNS or sum(times) < seconds * 1000:
                times.append(_measure_milliseconds(command, clock))
    return [Cost(statistics.median(times), peak) for times, peak in zip(samples, peaks, strict=True)]


def parse_executable(text: str) -> str:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"no executable at {text}: run ./bazel build --config=release //:derivcheck")
    return str(Path(text).resolve())


def make_argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--checker", type=parse_executable, default="bazel-bin/derivcheck", help="default: %(default)s")
    parser.add_argument("--seconds", type=float, default=1, help="how long to repeat each command (%(default)s)")
    return parser


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")

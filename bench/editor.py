"""Times the language server and the C API, beside the compiler's check of one file."""

import ctypes
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from bench import body_inputs, inputs
from bench.lsp_client import Client, EditDriver, find_position, measure_median_milliseconds
from bench.measure import Command, CommandFailed, make_argument_parser, measure, print_header, print_row

Times = dict[str, float]

_EDIT = "Edit to diagnostics"
_BODY_EDIT = "Edit inside a body to diagnostics"
_COMPILATION_MODES = ("per-file", "whole-module")
# Long enough for the server to have checked every other file.
_PAUSE_SECONDS = 0.2
# Longer than the server waits before it returns free memory.
_TRIM_SECONDS = 1.5


def _time_server(checker: str, file: Path, seconds: float) -> Times:
    text = file.read_text()

    def start(opens_file: bool) -> None:
        with Client([checker, "lsp"], file.parent) as new_client:
            if opens_file:
                new_client.open(file)
                new_client.request_document("diagnostic", file)

    times = {
        "Start and stop the server": measure_median_milliseconds(lambda: start(False), seconds),
        "The same, with a file's first diagnostics": measure_median_milliseconds(lambda: start(True), seconds),
    }
    with Client([checker, "lsp"], file.parent) as client:

        def time_request(method: str, marker: str) -> float:
            position = find_position(text, marker)
            response = client.request_document(method, file, position=position)
            if not response or response.get("items") == []:
                raise CommandFailed(f"no response to {method} after '{marker}'")
            return measure_median_milliseconds(
                lambda: client.request_document(method, file, position=position), seconds
            )

        client.open(file)
        times["Hover"] = time_request("hover", "of: clamp")
        times["Complete `of:` at file scope"] = time_request("completion", "\n@derivative(of: ")
        times["Complete `wrt:`"] = time_request("completion", "wrt: ")
        times["Complete `pullback:`"] = time_request("completion", "pullback: ")
        marker, insertion = inputs.PULLBACK_EDIT
        edit_driver = EditDriver(client, file, find_position(text, marker), insertion)
        times[_EDIT] = measure_median_milliseconds(edit_driver.edit, seconds)
        times[f"{_EDIT}, after a pause"] = measure_median_milliseconds(edit_driver.edit, seconds, _PAUSE_SECONDS)
    return times


def _time_body_edit(checker: str, file: Path, mode: str, seconds: float) -> Times:
    marker, insertion = body_inputs.BODY_EDIT
    with Client([checker, "lsp", "--compilation-mode", mode], file.parent) as client:
        client.open(file)
        client.request_document("diagnostic", file)
        client.wait_until_idle()
        edit_driver = EditDriver(client, file, find_position(file.read_text(), marker), insertion)
        times = {
            f"{_BODY_EDIT}, {mode}": measure_median_milliseconds(edit_driver.edit, seconds),
            f"{_BODY_EDIT}, {mode}, after a pause": measure_median_milliseconds(
                edit_driver.edit, seconds, _PAUSE_SECONDS
            ),
        }
        client.wait_until_idle()
        start = client.get_cpu_milliseconds()
        edit_driver.edit()
        client.wait_until_idle()
        return times | {"CPU time of that edit and its background check": client.get_cpu_milliseconds() - start}


def _print_body_edits(checker: str, library: Path, seconds: float) -> None:
    for file_count in (200, 2000):
        title = f"{500 * file_count:,} lines of bodies"
        sources = body_inputs.make_simulation_files(file_count)
        edited = sorted(sources)[file_count // 2]
        with tempfile.TemporaryDirectory() as temporary_directory:
            file = inputs.write_sources(sources, Path(temporary_directory)) / edited
            for mode in _COMPILATION_MODES:
                _print_times(title, _time_body_edit(checker, file, mode, seconds))
        marker, insertion = body_inputs.BODY_EDIT
        edited_text = sources[edited].replace(marker, marker + insertion, 1)
        _print_times(title, _time_library(library, sources, edited, edited_text, seconds))


def _print_paste_memory(checker: str) -> None:
    """Pastes 500,000 lines into a file, and undoes that."""
    sources = body_inputs.make_simulation_files(1001)
    name, text = sources.popitem()
    print_header("Server", "Resident MiB")
    with tempfile.TemporaryDirectory() as temporary_directory:
        file = inputs.write_sources({name: text}, Path(temporary_directory)) / name
        with Client([checker, "lsp"], file.parent) as client:
            client.open(file)
            steps = {"Before a paste": text, "After it": text + "".join(sources.values()), "After undoing it": text}
            for step, current_text in steps.items():
                client.replace_text(file, current_text)
                client.request_document("diagnostic", file)
                client.wait_until_idle(_TRIM_SECONDS)
                print_row(step, f"{client.get_mebibytes('VmRSS'):.1f}")


def _print_times(title: str, times: Times, compiler: float | None = None) -> None:
    for operation, milliseconds in times.items():
        ratio = f"{compiler / milliseconds:.0f}x" if compiler and operation.startswith(_EDIT) else ""
        print_row(title, operation, f"{milliseconds:.2f}", ratio)


def _time_library(path: Path, sources: inputs.Sources, edited: str, edited_text: str, seconds: float) -> Times:
    library = ctypes.CDLL(str(path))
    library.derivcheck_create.restype = ctypes.c_void_p
    encoded = {name.encode(): text.encode() for name, text in sources.items()}

    def set_file(workspace: ctypes.c_void_p, name: bytes, text: bytes) -> None:
        library.derivcheck_set_file(workspace, b"Main", name, text, ctypes.c_size_t(len(text)))

    def check(workspace: ctypes.c_void_p, name: bytes | None) -> None:
        report = ctypes.c_char_p()
        if library.derivcheck_check(workspace, name, ctypes.byref(report)) != 0:
            raise CommandFailed("derivcheck_check failed")
        library.derivcheck_free(report)

    def load() -> ctypes.c_void_p:
        workspace = ctypes.c_void_p(library.derivcheck_create())
        for name, text in encoded.items():
            set_file(workspace, name, text)
        check(workspace, None)
        return workspace

    workspace_handle = load()
    texts = cycle([edited_text.encode(), encoded[edited.encode()]])

    def edit() -> None:
        set_file(workspace_handle, edited.encode(), next(texts))
        check(workspace_handle, edited.encode())

    times = {
        "C API: load, check all, destroy": measure_median_milliseconds(
            lambda: library.derivcheck_destroy(load()), seconds
        ),
        "C API: replace and check one file": measure_median_milliseconds(edit, seconds),
    }
    library.derivcheck_destroy(workspace_handle)
    return times


def _time_compiler(file: Path, seconds: float) -> float:
    others = sorted(path.name for path in file.parent.glob("*.swift") if path != file)
    options = ["-frontend", "-typecheck", "-experimental-skip-all-function-bodies", "-module-name", "Benchmark"]
    command = Command(["swiftc", *options, "-primary-file", file.name, *others], file.parent)
    return measure([command], seconds)[0].milliseconds


def main() -> int:
    parser = make_argument_parser(__doc__)
    parser.add_argument("--library", type=Path, default="bazel-bin/libderivcheck.so", help="default: %(default)s")
    args = parser.parse_args()
    if not args.library.is_file():
        parser.error(f"no library at {args.library}: run ./bazel build --config=release //:libderivcheck.so")
    modules = {"100,000 lines, 2,500 attributes": inputs.make_layer_files(100), "Small file": inputs.make_small_file()}
    print_header("Input", "Operation", "Median ms", "swiftc takes")
    for title, sources in modules.items():
        with tempfile.TemporaryDirectory() as temporary_directory:
            edited = sorted(sources)[len(sources) // 2]
            file = inputs.write_sources(sources, Path(temporary_directory)) / edited
            try:
                compiler = _time_compiler(file, args.seconds)
                times = _time_server(args.checker, file, args.seconds)
                invalid_text = inputs.inject_errors(sources)[edited]
                times |= _time_library(args.library.resolve(), sources, edited, invalid_text, args.seconds)
            except CommandFailed as error:
                parser.exit(1, f"{title}: {error}\n")
        print_row(title, "`swiftc -primary-file`", f"{compiler:.2f}", "")
        _print_times(title, times, compiler)
    try:
        _print_body_edits(args.checker, args.library.resolve(), args.seconds)
        _print_paste_memory(args.checker)
    except CommandFailed as error:
        parser.exit(1, f"{error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Times an edit in a package until its diagnostics arrive, from derivcheck and from sourcekit-lsp."""

import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bench import body_inputs, inputs
from bench.lsp_client import Client, EditDriver, find_position, measure_median_milliseconds
from bench.measure import CommandFailed, Cost, make_argument_parser, print_header, print_row

_PULLBACK = re.compile(r"^\s*@derivative\(.*?pullback: \(", re.DOTALL | re.MULTILINE)
_WARM_UP_SECONDS = 120
_SOURCEKIT_OPTIONS = {"backgroundIndexing": False}


def _reduce_manifest(root: Path, module: str) -> None:
    """Leaves one target and no dependencies, so that nothing is fetched or built."""
    tools_version = (root / "Package.swift").read_text().partition("\n")[0]
    for manifest in root.glob("Package*"):
        if manifest.is_file():
            manifest.unlink()
    package = f'let package = Package(name: "Benchmark", targets: [.target(name: "{module}")])'
    (root / "Package.swift").write_text(f"{tools_version}\nimport PackageDescription\n{package}\n")


def _measure(
    command: list[str], options: object, root: Path, file: Path, edit: tuple[str, str], seconds: float
) -> Cost:
    marker, insertion = edit
    with Client(command, root, options) as client:
        client.open(file)
        edit_driver = EditDriver(client, file, find_position(file.read_text(), marker), insertion)
        # sourcekit-lsp reports only syntax errors until it has loaded the package.
        deadline = time.monotonic() + _WARM_UP_SECONDS
        while True:
            try:
                edit_driver.edit()
                edit_driver.edit()
                break
            except CommandFailed:
                if time.monotonic() > deadline:
                    raise
                time.sleep(1)
        return Cost(measure_median_milliseconds(edit_driver.edit, seconds), client.get_mebibytes())


def _prepare_package(package: Path, file_name: Path | None, root: Path) -> tuple[Path, tuple[str, str]]:
    """Copies `package` to `root`. Returns the file to edit, and an edit to its first pullback type."""
    shutil.copytree(package, root)
    files = [path for path in root.glob("Sources/**/*.swift") if _PULLBACK.search(path.read_text())]
    files.sort(key=lambda path: (path.stat().st_size, path))
    if not files or (file_name and root / file_name not in files):
        raise CommandFailed(f"no @derivative with a pullback in {package / (file_name or 'Sources')}")
    file = root / file_name if file_name else files[len(files) // 2]
    _reduce_manifest(root, file.relative_to(root).parts[1])
    text = file.read_text()
    return file, (text[: next(_PULLBACK.finditer(text)).end()], inputs.PULLBACK_EDIT[1])


def _prepare_generated_package(root: Path) -> tuple[Path, tuple[str, str]]:
    """Writes 100,000 lines of bodies to `root`. Returns the file to edit, and an edit to one of its bodies."""
    inputs.write_sources(inputs.make_package(body_inputs.make_simulation_files(200)), root)
    return root / "Sources/Benchmark/Simulation100.swift", body_inputs.BODY_EDIT


def main() -> int:
    parser = make_argument_parser(__doc__)
    parser.add_argument("package", nargs="?", type=Path, metavar="DIRECTORY", help="default: a generated package")
    parser.add_argument("--file", type=Path, help="within the package (default: the median in size with a pullback)")
    args = parser.parse_args()
    if args.package and not (args.package / "Package.swift").is_file():
        parser.error(f"no Package.swift in {args.package}")
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = Path(temporary_directory, "package")
        try:
            file, edit = (
                _prepare_package(args.package, args.file, root) if args.package else _prepare_generated_package(root)
            )
            checker_cost = _measure([args.checker, "lsp"], None, root, file, edit, args.seconds)
            sourcekit_cost = _measure(["sourcekit-lsp"], _SOURCEKIT_OPTIONS, root, file, edit, args.seconds)
        except CommandFailed as error:
            parser.exit(1, f"{error}\n")
    print(f"Edited {file.relative_to(root)}. sourcekit-lsp also checks the bodies that are not differentiated.")
    print_header("Server", "Median ms", "Against derivcheck", "Peak MiB", "Against derivcheck")
    for name, (milliseconds, mebibytes) in {"derivcheck lsp": checker_cost, "sourcekit-lsp": sourcekit_cost}.items():
        speed = f"{milliseconds:.2f}", f"{milliseconds / checker_cost.milliseconds:.0f}x"
        print_row(name, *speed, f"{mebibytes:.1f}", f"{mebibytes / checker_cost.mebibytes:.0f}x")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Compares derivcheck's targets, files and flags of packages with those that SwiftPM reports.

Usage: compare_with_swiftpm.py DESCRIBE_PACKAGE DIRECTORY...
SwiftPM's output is cached in DIRECTORY.dump.json and DIRECTORY.describe.json. Requires Linux.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Fact = tuple[str, ...]


def load_swiftpm_json(root: Path, suffix: str, command: list[str]) -> Any:
    cache = Path(f"{root}.{suffix}.json")
    if not cache.exists():
        scratch = f"--scratch-path={root}.scratch"
        cache.write_bytes(subprocess.check_output(["swift", "package", scratch, *command], cwd=root))
    return json.loads(cache.read_text())


def get_module_name(target_name: str) -> str:
    return re.sub(r"\W", "_", target_name)


def get_enabled_traits(dump: Any) -> set[str]:
    implied = {trait["name"]: trait["enabledTraits"] for trait in dump.get("traits", [])}
    enabled: set[str] = set()
    worklist = list(implied.get("default", []))
    while worklist:
        trait = worklist.pop()
        if trait not in enabled:
            enabled.add(trait)
            worklist += implied.get(trait, [])
    return enabled


def get_setting_flags(setting: Any, traits: set[str]) -> list[str]:
    condition = setting.get("condition") or {}
    if (
        setting["tool"] != "swift"
        or "linux" not in (condition.get("platformNames") or ["linux"])
        or condition.get("config") == "release"
        or (condition.get("traits") and traits.isdisjoint(condition["traits"]))
    ):
        return []
    [(kind, payload)] = setting["kind"].items()
    if kind == "define":
        return [payload["_0"]]
    if kind.endswith("Feature"):
        return ["$" + payload["_0"]]
    if kind == "unsafeFlags":
        text = re.sub(r"-Xfrontend |-Xcc \S+", "", " ".join(payload["_0"]))
        features = re.findall(r"-enable-\w+-feature (\S+)", text)
        return [*re.findall(r"(?:^| )-D ?(\S+)", text), *("$" + name for name in features)]
    return []


def get_expected_facts(root: Path) -> set[Fact]:
    dump = load_swiftpm_json(root, "dump", ["dump-package"])
    traits = get_enabled_traits(dump)
    facts: set[Fact] = set()
    for target in dump["targets"]:
        module = get_module_name(target["name"])
        flags = ["SWIFT_PACKAGE", "DEBUG", *traits]
        for setting in target["settings"]:
            flags += get_setting_flags(setting, traits)
        facts.add(("target", module, ""))
        facts.update(("flag", module, flag) for flag in flags if "=" not in flag)
    for target in load_swiftpm_json(root, "describe", ["describe", "--type=json"])["targets"]:
        if target["type"] == "snippet":
            continue
        for source in target["sources"]:
            if source.endswith(".swift"):
                path = root / target["path"] / source
                facts.add(("file", get_module_name(target["name"]), str(path)))
    return facts


def main() -> int:
    mismatch_count = 0
    for argument in sys.argv[2:]:
        root = Path(argument).resolve()
        output = subprocess.check_output([sys.argv[1], root], text=True)
        actual = {tuple(line.split("\t")) for line in output.splitlines()}
        expected = get_expected_facts(root)
        counts = [sum(fact[0] == kind for fact in expected) for kind in ("target", "file", "flag")]
        print("{}: {} targets, {} files, {} flags".format(root.name, *counts))
        for fact in sorted(actual ^ expected):
            print("  extra" if fact in actual else "  missing", *fact)
        mismatch_count += actual != expected
    return 1 if mismatch_count else 0


if __name__ == "__main__":
    sys.exit(main())

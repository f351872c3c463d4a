"""The layout of the release archive."""

_BAZEL = "//integrations/bazel:"
_DOC = "share/doc/derivcheck/"
_PACKAGE = "share/derivcheck/"
_SWIFTPM = "//integrations/swiftpm:"

_LAYOUT = {
    "install": "//packaging:install",
    "bin/derivcheck": "//:derivcheck",
    "include/derivcheck.h": "//tools/capi:derivcheck.h",
    "lib/libderivcheck.so": "//:libderivcheck.so",
    "BUILD": _BAZEL + "archive.BUILD",
    "MODULE.bazel": _BAZEL + "archive.MODULE",
    "WORKSPACE": _BAZEL + "archive.WORKSPACE",
    "aspect.bzl": _BAZEL + "aspect.bzl",
    "common.bzl": _BAZEL + "common.bzl",
    "defs.bzl": _BAZEL + "defs.bzl",
    "share/bash-completion/completions/derivcheck": "//packaging:completions.bash",
    "share/fish/vendor_completions.d/derivcheck.fish": "//packaging:completions.fish",
    "share/zsh/site-functions/_derivcheck": "//packaging:completions.zsh",
    _DOC + "CHANGELOG.md": "//:CHANGELOG.md",
    _DOC + "LGPL-2.1": "//packaging:LGPL-2.1",
    _DOC + "LICENSE": "//:LICENSE",
    _DOC + "NOTICE": "//:NOTICE",
    _PACKAGE + "Package.swift": _SWIFTPM + "Package.swift",
    _PACKAGE + "Plugins/DerivcheckBuildPlugin/BuildPlugin.swift": _SWIFTPM + "BuildPlugin.swift",
    _PACKAGE + "Plugins/DerivcheckBuildPlugin/Check.swift": _SWIFTPM + "Check.swift",
    _PACKAGE + "Plugins/DerivcheckCommandPlugin/Check.swift": _SWIFTPM + "Check.swift",
    _PACKAGE + "Plugins/DerivcheckCommandPlugin/CommandPlugin.swift": _SWIFTPM + "CommandPlugin.swift",
    _PACKAGE + "derivcheck.artifactbundle/info.json": _SWIFTPM + "info.json",
    _PACKAGE + "xcode-build-phase.sh": "//integrations/xcode:build-phase.sh",
    _PACKAGE + "schemas/config.schema.json": "//schemas:config.schema.json",
    _PACKAGE + "schemas/report.schema.json": "//schemas:report.schema.json",
}

def release_archive(name, out, manual_pages, **kwargs):
    """Packs the release into `out`, under one top-level directory.

    Args:
      name: The name of the target.
      out: The name of the archive.
      manual_pages: The files of the manual, which keep their paths below the doc directory.
      **kwargs: Passed to the genrule.
    """
    layout = _LAYOUT | {_DOC + page: page for page in manual_pages}
    native.genrule(
        name = name,
        srcs = {source: None for source in layout.values()}.keys(),
        outs = [out],
        cmd = "$(location //packaging:pack.sh) $@ " +
              " ".join(["%s $(location %s)" % entry for entry in layout.items()]),
        tools = ["//packaging:pack.sh"],
        **kwargs
    )

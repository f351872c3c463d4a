load("//packaging:archive.bzl", "release_archive")

exports_files([".pre-commit-hooks.yaml"])

config_setting(
    name = "sanitize",
    define_values = {"sanitize": "1"},
)

config_setting(
    name = "release",
    values = {"compilation_mode": "opt"},
)

cc_binary(
    name = "derivcheck",
    visibility = ["//visibility:public"],
    deps = ["//tools/cli:main"] + select({
        ":release": ["@deps//:static"],
        "//conditions:default": [],
    }),
)

filegroup(
    name = "manual",
    srcs = glob([
        "*.md",
        "docs/*.md",
        "examples/*.swift",
    ]) + ["//examples/embed-swift:main.swift"],
    visibility = ["//tools/docs:__pkg__"],
)

cc_binary(
    name = "libderivcheck.so",
    linkopts = [
        "-Wl,--version-script=$(location //tools/capi:exports.lds)",
        "-Wl,-soname,libderivcheck.so",
        # Only code that is dropped calls libm, but that would be enough to make it a dependency.
        "-Wl,--as-needed",
        "-lc",
        "-l:libm.a",
        "-Wl,--gc-sections",
    ],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        "//tools/capi",
        "//tools/capi:exports.lds",
    ],
)

release_archive(
    name = "dist",
    out = "derivcheck.tar.gz",
    manual_pages = ["README.md"] + glob(["docs/*.md"]),
    visibility = ["//visibility:public"],
)

sh_binary(
    name = "install",
    srcs = ["//packaging:unpack_and_install.sh"],
    args = ["$(rootpath :dist)"],
    data = [":dist"],
)

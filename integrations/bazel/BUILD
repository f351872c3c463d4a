exports_files([
    "archive.BUILD",
    "archive.MODULE",
    "archive.WORKSPACE",
    "aspect.bzl",
    "common.bzl",
    "defs.bzl",
])

# The derivcheck.json of the aspect.
label_flag(
    name = "config",
    build_setting_default = ":no_config",
    visibility = ["//visibility:public"],
)

filegroup(
    name = "no_config",
    visibility = ["//visibility:public"],
)

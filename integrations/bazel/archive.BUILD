exports_files([
    "defs.bzl",
    "include/derivcheck.h",
    "lib/libderivcheck.so",
])

filegroup(
    name = "derivcheck",
    srcs = ["bin/derivcheck"],
    visibility = ["//visibility:public"],
)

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

load("//toolchain:unity.bzl", "unity_library")

package(default_visibility = ["//visibility:public"])

# The one file that includes CLI11, apart from the commands so that it is seldom rebuilt.
cc_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        ":console",
        "//project:settings",
        "@deps//:absl",
        "@deps//:cli11",
    ],
)

cc_library(
    name = "console",
    srcs = ["console.cc"],
    hdrs = ["console.h"],
    deps = [
        "//base",
        "//diagnostics/render",
        "//project:disk",
        "@deps//:absl",
    ],
)

cc_library(
    name = "diff",
    srcs = ["diff.cc"],
    hdrs = ["diff.h"],
    deps = [
        "//diagnostics/render",
        "@deps//:absl",
    ],
)

unity_library(
    name = "main",
    srcs = [
        "check.cc",
        "check_result.cc",
        "check_result.h",
        "commands.h",
        "completions.cc",
        "explain.cc",
        "file_argument.cc",
        "file_argument.h",
        "gradcheck.cc",
        "heap.cc",
        "heap.h",
        "lsp.cc",
        "main.cc",
        "report_outputs.cc",
        "report_outputs.h",
        "stub.cc",
    ],
    deps = [
        ":command",
        ":console",
        ":diff",
        "//diagnostics:locations",
        "//diagnostics/render",
        "//gradcheck",
        "//project",
        "//project:disk",
        "//service",
        "//service:parallel",
        "//service:queries",
        "//tools/lsp",
        "//tools/query_json",
        "//typecheck/queries",
        "@deps//:absl",
    ],
    alwayslink = True,
)

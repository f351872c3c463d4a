load("//toolchain:unity.bzl", "unity_test")

package(default_visibility = ["//visibility:public"])

unity_test(
    name = "cli_test",
    size = "small",
    timeout = "moderate",
    srcs = [
        "check_test.cc",
        "completions_test.cc",
        "diff_test.cc",
        "module_list_test.cc",
        "queries_test.cc",
        "suppression_test.cc",
        "workflow_test.cc",
    ],
    deps = [
        ":shell",
        "//tools/cli:diff",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

cc_library(
    name = "shell",
    testonly = True,
    srcs = ["shell.cc"],
    hdrs = ["shell.h"],
    data = ["//:derivcheck"],
    deps = [
        "//project/test:temporary_directory",
        "@deps//:absl",
    ],
)

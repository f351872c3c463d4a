load("//toolchain:unity.bzl", "unity_library")

package(
    default_testonly = True,
    default_visibility = ["//visibility:public"],
)

cc_library(
    name = "test_case",
    srcs = ["test_case.cc"],
    hdrs = ["test_case.h"],
    deps = [
        "//diagnostics/render",
        "//project:disk",
        "//project:settings",
        "//service",
        "@deps//:absl",
    ],
)

unity_library(
    name = "runner",
    srcs = [
        "body_rewriting_test.cc",
        "check_order_test.cc",
        "expectations_test.cc",
        "incremental_test.cc",
        "pathological_inputs_test.cc",
        "properties_test.cc",
        "registry.cc",
        "registry.h",
        "report_summary.h",
        "rewriting_test.cc",
    ],
    deps = [
        ":test_case",
        "//ast",
        "//diagnostics/render",
        "//parse",
        "//service",
        "//stdlib",
        "//testing:small_stack",
        "//tools/cli:diff",
        "//typecheck",
        "@deps//:absl",
        "@deps//:catch2",
    ],
    alwayslink = True,
)

cc_library(
    name = "update",
    srcs = ["update.cc"],
    deps = [
        ":test_case",
        "//project:disk",
    ],
    alwayslink = True,
)

exports_files(["compile_fixed.sh"])

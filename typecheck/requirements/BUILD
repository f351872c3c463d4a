load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "requirements",
    srcs = [
        "generic_environment.cc",
        "minimize.cc",
        "requirement_partition.cc",
        "term_graph.cc",
    ],
    hdrs = [
        "decl_provider.h",
        "generic_environment.h",
        "minimize.h",
        "requirement_partition.h",
        "term_graph.h",
        "tristate.h",
    ],
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//ast:types",
        "//base",
        "//typecheck/evaluator",
        "@deps//:absl",
    ],
)

cc_test(
    name = "generic_environment_test",
    size = "small",
    srcs = ["generic_environment_test.cc"],
    deps = [
        ":requirements",
        "//ast:types",
        "//typecheck/evaluator",
        "@deps//:catch2_main",
    ],
)

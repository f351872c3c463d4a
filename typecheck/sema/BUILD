load("//toolchain:unity.bzl", "unity_library")

# Lookup, type resolution and conformance call one another, so they are one target.
unity_library(
    name = "sema",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//ast",
        "//ast:types",
        "//base",
        "//parse",
        "//stdlib",
        "//typecheck:program",
        "//typecheck/evaluator",
        "//typecheck/requirements",
        "@deps//:absl",
    ],
)

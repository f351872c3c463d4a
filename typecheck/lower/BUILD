load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "lower",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//ast",
        "//ast:types",
        "//ast:walker",
        "//base",
        "//ir",
        "//typecheck/infer",
        "//typecheck/sema",
        "@deps//:absl",
    ],
)

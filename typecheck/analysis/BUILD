load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "analysis",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//ast",
        "//ast:types",
        "//base",
        "//diagnostics",
        "//ir",
        "//typecheck/autodiff",
        "//typecheck/infer",
        "//typecheck/lower",
        "//typecheck/requirements",
        "//typecheck/sema",
        "@deps//:absl",
    ],
)

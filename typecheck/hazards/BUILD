load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "hazards",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//ast",
        "//ast:types",
        "//ast:walker",
        "//base",
        "//diagnostics",
        "//ir",
        "//parse",
        "//typecheck/analysis",
        "//typecheck/autodiff",
        "//typecheck/requirements",
        "//typecheck/sema",
        "@deps//:absl",
    ],
)

load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "queries",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//ast",
        "//ast:types",
        "//base",
        "//diagnostics",
        "//ir",
        "//parse",
        "//typecheck",
        "//typecheck/analysis",
        "//typecheck/autodiff",
        "//typecheck/sema",
        "@deps//:absl",
    ],
)

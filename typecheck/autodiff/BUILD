load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "autodiff",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//ast",
        "//ast:types",
        "//base",
        "//diagnostics",
        "//parse",
        "//stdlib",
        "//typecheck/requirements",
        "//typecheck/sema",
        "@deps//:absl",
    ],
)

load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "infer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//ast",
        "//ast:types",
        "//ast:walker",
        "//base",
        "//parse",
        "//stdlib",
        "//typecheck/requirements",
        "//typecheck/sema",
        "@deps//:absl",
    ],
)

load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "ir",
    srcs = [
        "builder.cc",
        "control_flow.cc",
        "printer.cc",
        "verifier.cc",
    ],
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//ast",
        "//ast:types",
        "//base",
        "@deps//:absl",
    ],
)

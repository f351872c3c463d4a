load("//toolchain:unity.bzl", "unity_library")

unity_library(
    name = "interpreter",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//project:__subpackages__"],
    deps = [
        "//ast",
        "//base",
        "//parse",
        "@deps//:absl",
    ],
)

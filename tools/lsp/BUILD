load("//toolchain:unity.bzl", "unity_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "framing",
    srcs = ["framing.cc"],
    hdrs = ["framing.h"],
    deps = ["@deps//:absl"],
)

unity_library(
    name = "lsp",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "framing.cc",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "framing.h",
        ],
    ),
    deps = [
        ":framing",
        "//base",
        "//diagnostics",
        "//diagnostics:report",
        "//diagnostics/render",
        "//project",
        "//project:disk",
        "//project:settings",
        "//service:queries",
        "//tools/query_json",
        "//typecheck/queries",
        "@deps//:absl",
        "@deps//:json",
    ],
)

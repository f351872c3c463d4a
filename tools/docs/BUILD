load("//toolchain:unity.bzl", "unity_library")

cc_binary(
    name = "reference",
    srcs = ["reference.cc"],
    deps = [
        "//diagnostics:pages",
        "//diagnostics:report",
        "@deps//:absl",
    ],
)

unity_library(
    name = "cases",
    testonly = True,
    srcs = [
        "manual_test.cc",
        "markdown.cc",
        "markdown.h",
        "pages_test.cc",
    ],
    data = [
        ":reference",
        "//:manual",
    ],
    deps = [
        "//diagnostics:pages",
        "//tools/cli/test:shell",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
    alwayslink = True,
)

cc_test(
    name = "docs_test",
    size = "small",
    timeout = "moderate",
    deps = [":cases"],
)

cc_test(
    name = "swiftc_test",
    size = "medium",
    args = ["[swiftc]"],
    tags = ["swiftc"],
    deps = [":cases"],
)

load("//toolchain:unity.bzl", "unity_test")

unity_test(
    name = "safe_fixes_test",
    size = "medium",
    srcs = ["safe_fixes_test.cc"],
    tags = ["swiftc"],
    deps = [
        "//tools/cli/test:shell",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

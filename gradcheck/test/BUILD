load("//toolchain:unity.bzl", "unity_test")

unity_test(
    name = "gradcheck_test",
    size = "large",
    srcs = ["gradcheck_test.cc"],
    data = glob(["**/*.swift"]),
    tags = ["swiftc"],
    deps = [
        "//tools/cli/test:shell",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

cc_test(
    name = "build_cache_test",
    size = "small",
    srcs = ["build_cache_test.cc"],
    deps = [
        "//gradcheck",
        "//project/test:temporary_directory",
        "@deps//:catch2_main",
    ],
)

cc_test(
    name = "inference_test",
    size = "small",
    srcs = ["inference_test.cc"],
    data = [":cases"],
    deps = [
        "//project:disk",
        "//service",
        "//testing:small_stack",
        "//typecheck",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

sh_test(
    name = "swiftc_test",
    srcs = ["compile_cases.sh"],
    args = ["$(rootpaths :cases)"],
    data = [":cases"],
    tags = ["swiftc"],
)

filegroup(
    name = "cases",
    srcs = glob(["cases/*.swift"]),
)

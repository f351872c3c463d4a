load("//toolchain:unity.bzl", "unity_test")

cc_library(
    name = "temporary_directory",
    testonly = True,
    srcs = ["temporary_directory.cc"],
    hdrs = ["temporary_directory.h"],
    visibility = ["//visibility:public"],
)

unity_test(
    name = "project_test",
    size = "small",
    srcs = [
        "config_test.cc",
        "disk_test.cc",
        "manifest_test.cc",
        "package_test.cc",
        "project_test.cc",
    ],
    data = ["//schemas"],
    deps = [
        ":temporary_directory",
        "//project",
        "//project:disk",
        "//testing:small_stack",
        "@deps//:absl",
        "@deps//:catch2_main",
        "@deps//:json",
    ],
)

cc_binary(
    name = "describe_package",
    testonly = True,
    srcs = ["describe_package.cc"],
    deps = [
        "//project",
        "//project:disk",
    ],
)

sh_test(
    name = "workspace_state_test",
    size = "small",
    srcs = ["workspace_state_test.sh"],
    args = ["$(rootpath //:derivcheck)"],
    data = [
        "//:derivcheck",
        "//packaging:expect.sh",
    ],
    tags = ["swiftc"],
)

package(default_visibility = ["//visibility:public"])

exports_files([
    "derivcheck.h",
    "exports.lds",
    "module.modulemap",
])

# With //:libderivcheck.so, all that a C program needs.
cc_library(
    name = "header",
    hdrs = ["derivcheck.h"],
    strip_include_prefix = ".",
)

cc_library(
    name = "capi",
    srcs = ["derivcheck.cc"],
    hdrs = ["derivcheck.h"],
    deps = [
        "//base",
        "//diagnostics/render",
        "//project:settings",
        "//service:queries",
        "//tools/query_json",
        "@deps//:absl",
    ],
    alwayslink = True,
)

cc_test(
    name = "capi_test",
    size = "small",
    srcs = ["capi_test.cc"],
    deps = [
        ":capi",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

sh_test(
    name = "library_test",
    size = "small",
    srcs = ["library_test.sh"],
    args = [
        "$(NM)",
        "$(rootpath //:libderivcheck.so)",
        "$(rootpath derivcheck.h)",
    ],
    data = [
        "derivcheck.h",
        "//:libderivcheck.so",
    ],
    toolchains = ["@bazel_tools//tools/cpp:current_cc_toolchain"],
)

load("//toolchain:unity.bzl", "unity_library")

package(default_visibility = ["//visibility:public"])

unity_library(
    name = "render",
    srcs = [
        "github.cc",
        "json.cc",
        "json_report.cc",
        "junit.cc",
        "sarif.cc",
        "text.cc",
        "unicode.cc",
        "uri.cc",
    ],
    hdrs = [
        "json.h",
        "render.h",
        "unicode.h",
        "uri.h",
    ],
    deps = [
        "//base",
        "//diagnostics",
        "//diagnostics:pages",
        "//diagnostics:report",
        "@deps//:absl",
        "@deps//:json",
    ],
)

cc_test(
    name = "render_test",
    size = "small",
    srcs = ["render_test.cc"],
    data = ["//schemas"],
    deps = [
        ":render",
        "@deps//:catch2_main",
        "@deps//:json",
    ],
)

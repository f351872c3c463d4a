load("//toolchain:unity.bzl", "unity_library")

package(default_visibility = ["//visibility:public"])

exports_files(["features.def"])

unity_library(
    name = "parse",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "characters.h",
            "differentiation_use.h",
            "lexer.h",
            "operator_table.h",
            "parse.h",
            "parse_body.h",
            "reparse.h",
            "string_value.h",
            "scan.h",
            "body_skipper.h",
        ],
    ),
    hdrs = [
        "body_skipper.h",
        "characters.h",
        "differentiation_use.h",
        "lexer.h",
        "operator_table.h",
        "parse.h",
        "parse_body.h",
        "reparse.h",
        "scan.h",
        "string_value.h",
    ],
    textual_hdrs = glob(["*.def"]),
    deps = [
        "//ast",
        "//base",
        "//diagnostics",
        "@deps//:absl",
    ],
)

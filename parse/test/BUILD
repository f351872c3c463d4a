load("//toolchain:unity.bzl", "unity_test")

cc_library(
    name = "outline",
    testonly = True,
    srcs = ["outline.cc"],
    hdrs = ["outline.h"],
    deps = [
        "//ast",
        "@deps//:absl",
    ],
)

unity_test(
    name = "parse_test",
    size = "small",
    srcs = [
        "bad_input_test.cc",
        "body_parser_test.cc",
        "parsed.h",
        "syntax_test.cc",
    ],
    data = glob(["bodies/*"]),
    deps = [
        ":all_bodies",
        ":outline",
        "//ast:ast_printer",
        "//base",
        "//parse",
        "//testing:small_stack",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

cc_binary(
    name = "read_files",
    testonly = True,
    srcs = ["read_files.cc"],
    deps = ["//parse"],
)

sh_test(
    name = "swiftc_test",
    srcs = ["swiftc_test.sh"],
    data = [
        "attribute_syntax.txt",
        "swiftc_test.py",
        "unusual.swift",
        ":read_files",
        "//parse:features.def",
    ],
    tags = ["swiftc"],
)

cc_library(
    name = "all_bodies",
    testonly = True,
    srcs = ["all_bodies.cc"],
    hdrs = ["all_bodies.h"],
    visibility = ["//fuzz:__pkg__"],
    deps = ["//parse"],
)

cc_binary(
    name = "read_bodies",
    testonly = True,
    srcs = ["read_bodies.cc"],
    deps = [
        ":all_bodies",
        "//ast:ast_printer",
        "//parse",
    ],
)

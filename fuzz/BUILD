# Bazel compiles the fuzzers so that they stay current. `run` links them, with Clang.

cc_library(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    hdrs = ["fuzzer.h"],
    deps = ["//diagnostics"],
)

cc_library(
    name = "parser",
    srcs = ["parser.cc"],
    deps = [
        ":fuzzer",
        "//base",
        "//parse",
    ],
)

cc_library(
    name = "manifest",
    srcs = ["manifest.cc"],
    deps = [
        ":fuzzer",
        ":swift_mutator",
        "//project",
    ],
)

cc_library(
    name = "swift_mutator",
    srcs = ["swift_mutator.cc"],
    deps = [
        "//parse",
        "@deps//:absl",
    ],
)

cc_library(
    name = "checker",
    srcs = ["checker.cc"],
    deps = [
        ":fuzzer",
        ":swift_mutator",
        "//diagnostics/render",
        "//service",
    ],
)

cc_library(
    name = "queries",
    srcs = ["queries.cc"],
    deps = [
        ":fuzzer",
        ":swift_mutator",
        "//service:queries",
        "//tools/query_json",
        "//typecheck/queries",
    ],
)

cc_library(
    name = "framing",
    srcs = ["framing.cc"],
    deps = [
        ":fuzzer",
        "//tools/lsp:framing",
    ],
)

cc_library(
    name = "lsp",
    srcs = ["lsp.cc"],
    deps = [
        ":fuzzer",
        "//tools/lsp",
        "@deps//:absl",
    ],
)

cc_library(
    name = "body_parser",
    testonly = True,
    srcs = ["body_parser.cc"],
    deps = [
        ":fuzzer",
        ":swift_mutator",
        "//ast:ast_printer",
        "//base",
        "//parse",
        "//parse/test:all_bodies",
    ],
)

cc_library(
    name = "bodies",
    srcs = ["bodies.cc"],
    deps = [
        ":fuzzer",
        ":swift_mutator",
        "//service",
        "@deps//:absl",
    ],
)

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "ast",
    hdrs = [
        "attribute.h",
        "body.h",
        "conditions.h",
        "decl.h",
        "decl_range.h",
        "expr.h",
        "operator_decl.h",
        "parsed_file.h",
        "pattern.h",
        "stmt.h",
        "type_repr.h",
    ],
    deps = [
        "//base",
        "//diagnostics",
    ],
)

cc_library(
    name = "types",
    srcs = ["type_table.cc"],
    hdrs = [
        "checked_attribute.h",
        "function.h",
        "generic_signature.h",
        "type.h",
        "type_matching.h",
        "type_table.h",
    ],
    deps = [
        ":ast",
        "//base",
        "@deps//:absl",
    ],
)

cc_library(
    name = "ast_printer",
    srcs = ["ast_printer.cc"],
    hdrs = ["ast_printer.h"],
    deps = [
        ":ast",
        "@deps//:absl",
    ],
)

cc_test(
    name = "type_table_test",
    size = "small",
    srcs = ["type_table_test.cc"],
    deps = [
        ":types",
        "//base",
        "@deps//:catch2_main",
    ],
)

cc_library(
    name = "walker",
    srcs = ["walker.cc"],
    hdrs = ["walker.h"],
    deps = [
        ":ast",
        "@deps//:absl",
    ],
)

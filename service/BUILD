load("//toolchain:unity.bzl", "unity_library", "unity_test")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "parallel",
    srcs = ["parallel.cc"],
    hdrs = ["parallel.h"],
    linkopts = ["-pthread"],
    deps = ["@deps//:absl"],
)

unity_library(
    name = "service",
    srcs = [
        "checker_pool.cc",
        "edits.cc",
        "fix.cc",
        "ignore_comment.cc",
        "platform.cc",
        "result_cache.cc",
        "source_history.cc",
        "unverified_aggregator.cc",
        "workspace.cc",
    ],
    hdrs = [
        "checker_pool.h",
        "edits.h",
        "fix.h",
        "ignore_comment.h",
        "options.h",
        "platform.h",
        "result_cache.h",
        "source_history.h",
        "unverified_aggregator.h",
        "workspace.h",
    ],
    deps = [
        ":parallel",
        "//ast",
        "//base",
        "//diagnostics",
        "//diagnostics:locations",
        "//diagnostics:report",
        "//parse",
        "//stdlib",
        "//typecheck",
        "//typecheck/queries",
        "@deps//:absl",
    ],
)

unity_test(
    name = "service_test",
    size = "small",
    srcs = [
        "fix_test.cc",
        "parallel_test.cc",
        "result_cache_test.cc",
        "unverified_aggregator_test.cc",
        "workspace_test.cc",
    ],
    deps = [
        ":parallel",
        ":service",
        "@deps//:catch2_main",
    ],
)

cc_library(
    name = "queries",
    srcs = ["queries.cc"],
    hdrs = ["queries.h"],
    deps = [
        ":service",
        "//typecheck/queries",
        "@deps//:absl",
    ],
)

cc_test(
    name = "queries_test",
    size = "small",
    srcs = ["queries_test.cc"],
    deps = [
        ":queries",
        "@deps//:absl",
        "@deps//:catch2_main",
    ],
)

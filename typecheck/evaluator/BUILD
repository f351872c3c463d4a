cc_library(
    name = "evaluator",
    srcs = ["evaluator.cc"],
    hdrs = [
        "evaluator.h",
        "request_cache.h",
    ],
    visibility = ["//typecheck:__subpackages__"],
    deps = [
        "//base",
        "@deps//:absl",
    ],
)

cc_test(
    name = "evaluator_test",
    size = "small",
    srcs = ["evaluator_test.cc"],
    deps = [
        ":evaluator",
        "//base",
        "@deps//:catch2_main",
    ],
)

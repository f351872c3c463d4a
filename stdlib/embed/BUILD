cc_library(
    name = "grouping",
    srcs = ["grouping.cc"],
    hdrs = ["grouping.h"],
)

cc_binary(
    name = "embed",
    srcs = ["main.cc"],
    visibility = ["//stdlib:__pkg__"],
    deps = [":grouping"],
)

cc_test(
    name = "grouping_test",
    size = "small",
    srcs = ["grouping_test.cc"],
    deps = [
        ":grouping",
        "@deps//:catch2_main",
    ],
)

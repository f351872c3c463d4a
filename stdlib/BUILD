filegroup(
    name = "generated",
    srcs = glob(["generated/*.interface"]),
    visibility = ["//tools/stdlib:__pkg__"],
)

genrule(
    name = "tables",
    srcs = [
        "modules.interface",
        ":generated",
    ],
    outs = ["tables.cc"],
    cmd = "$(location //stdlib/embed) $(SRCS) > $@",
    tools = ["//stdlib/embed"],
)

cc_library(
    name = "stdlib",
    srcs = [
        "library.cc",
        "tables.h",
        ":tables",
    ],
    hdrs = ["library.h"],
    visibility = ["//visibility:public"],
)

cc_test(
    name = "library_test",
    size = "small",
    srcs = ["library_test.cc"],
    deps = [
        ":stdlib",
        "//parse",
        "@deps//:catch2_main",
    ],
)

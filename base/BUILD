package(default_visibility = ["//visibility:public"])

cc_library(
    name = "base",
    srcs = [
        "arena.cc",
        "edit_distance.cc",
        "source_file.cc",
        "utf8.cc",
    ],
    hdrs = [
        "arena.h",
        "check.h",
        "edit_distance.h",
        "enum_set.h",
        "hash.h",
        "language_options.h",
        "limits.h",
        "name.h",
        "remove_duplicates.h",
        "source_file.h",
        "utf8.h",
    ],
    deps = ["@deps//:absl"],
)

cc_test(
    name = "edit_distance_test",
    size = "small",
    srcs = ["edit_distance_test.cc"],
    deps = [
        ":base",
        "@deps//:catch2_main",
    ],
)

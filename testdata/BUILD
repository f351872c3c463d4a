filegroup(
    name = "files",
    srcs = glob(
        [
            "**/*.swift",
            "**/*.fixed",
        ],
        allow_empty = True,
    ),
    visibility = ["//visibility:public"],
)

cc_test(
    name = "file_test",
    size = "medium",
    timeout = "long",
    # The properties recheck each test in many forms, which takes too long under a sanitizer.
    args = select({
        "//:sanitize": ["[expectations],[pathological]"],
        "//conditions:default": [],
    }),
    data = [
        "pathological_inputs.txt",
        ":files",
    ],
    shard_count = 4,
    deps = ["//tools/file_test:runner"],
)

cc_binary(
    name = "update",
    testonly = True,
    deps = ["//tools/file_test:update"],
)

sh_test(
    name = "fixes_compile_test",
    size = "small",
    srcs = ["//tools/file_test:compile_fixed.sh"],
    args = ["testdata/fixes"],
    data = [":files"],
    tags = ["swiftc"],
)

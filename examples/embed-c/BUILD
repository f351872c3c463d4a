cc_binary(
    name = "embed-c",
    srcs = [
        "main.c",
        "//:libderivcheck.so",
    ],
    copts = [
        "-std=c99",
        "-pedantic",
    ],
    deps = ["//tools/capi:header"],
)

sh_test(
    name = "test",
    size = "small",
    srcs = ["test.sh"],
    args = ["$(rootpath :embed-c)"],
    data = [":embed-c"],
)

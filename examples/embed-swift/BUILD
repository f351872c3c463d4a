sh_test(
    name = "test",
    srcs = ["test.sh"],
    data = [
        "main.swift",
        "//:libderivcheck.so",
        "//tools/capi:derivcheck.h",
        "//tools/capi:module.modulemap",
    ],
    tags = ["swiftc"],
)

exports_files(["main.swift"])

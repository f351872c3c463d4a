exports_files(glob([
    "*.json",
    "*.swift",
]))

sh_test(
    name = "plugins_test",
    size = "medium",
    srcs = ["plugins_test.sh"],
    args = ["$(rootpath //:dist)"],
    data = [
        "//:dist",
        "//packaging:expect.sh",
    ],
    tags = ["swiftc"],
)

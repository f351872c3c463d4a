sh_test(
    name = "hooks_test",
    size = "small",
    srcs = ["hooks_test.sh"],
    data = [
        "//:.pre-commit-hooks.yaml",
        "//:derivcheck",
        "//packaging:expect.sh",
    ],
    tags = [
        "local",
        "swiftc",
    ],
)

SOURCES = glob(["*.py"])

sh_test(
    name = "staleness_test",
    size = "medium",
    srcs = ["generate.sh"],
    data = SOURCES + ["//stdlib:generated"],
    tags = ["swiftc"],
)

sh_binary(
    name = "update",
    srcs = ["generate.sh"],
    args = ["--update"],
    data = SOURCES,
)

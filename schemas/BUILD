exports_files(glob(["*.json"]))

filegroup(
    name = "schemas",
    srcs = glob(["*.json"]),
    visibility = ["//visibility:public"],
)

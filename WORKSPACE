workspace(name = "derivcheck")

load("//toolchain:deps.bzl", "conda_deps")

conda_deps(name = "deps")

register_toolchains("@deps//:toolchain")

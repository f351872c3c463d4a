load("@bazel_tools//tools/cpp:unix_cc_toolchain_config.bzl", "cc_toolchain_config")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "absl",
    srcs = ["libabsl.a"],
    hdrs = glob(["absl/include/**"]),
    includes = ["absl/include"],
)

cc_library(
    name = "json",
    hdrs = glob(["nlohmann/include/**"]),
    includes = ["nlohmann/include"],
)

cc_library(
    name = "cli11",
    hdrs = glob(["CLI/include/**"]),
    includes = ["CLI/include"],
)

cc_library(
    name = "catch2",
    testonly = True,
    srcs = ["libCatch2.a"],
    hdrs = glob(["catch2/include/**"]),
    includes = ["catch2/include"],
)

# Its own target, because link order matters and buildifier sorts srcs.
cc_library(
    name = "catch2_main",
    testonly = True,
    srcs = ["libCatch2Main.a"],
    deps = [":catch2"],
)

# Depend on this for a fully static executable.
cc_library(
    name = "static",
    linkopts = [
        "-static",
        "-Wl,%{weak}",
        # Unwind through the linker's index. Without the wraps, every start reads all the frame tables.
        "-Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info",
    ],
)

cc_toolchain_config(
    name = "config",
    abi_libc_version = "2.34",
    abi_version = "gcc",
    compile_flags = ["-fno-omit-frame-pointer"],
    compiler = "gcc",
    coverage_compile_flags = ["--coverage"],
    coverage_link_flags = ["--coverage"],
    cpu = "k8",
    cxx_builtin_include_directories = [
        "%{env}/lib/gcc",
        "%{env}/x86_64-conda-linux-gnu",
    ],
    cxx_flags = ["-std=c++20"],
    dbg_compile_flags = ["-g"],
    host_system_name = "local",
    link_flags = [
        "-static-libgcc",
        "-Wl,-z,relro,-z,now",
    ],
    link_libs = [
        "-l:libstdc++.a",
        "-lm",
    ],
    opt_compile_flags = [
        "-O2",
        "-DNDEBUG",
        "-ffunction-sections",
        "-fdata-sections",
    ],
    opt_link_flags = ["-Wl,--gc-sections"],
    target_libc = "glibc",
    target_system_name = "local",
    tool_paths = {
        "ar": "%{tool}gcc-ar",  # Indexes LTO objects too.
        "cpp": "%{tool}cpp",
        "gcc": "%{tool}gcc",
        "gcov": "%{tool}gcov",
        "ld": "%{tool}ld",
        "llvm-cov": "/bin/false",  # Required key; unused with GCC.
        "nm": "%{tool}nm",
        "objcopy": "%{tool}objcopy",
        "objdump": "%{tool}objdump",
        "strip": "%{tool}strip",
    },
    toolchain_identifier = "conda-gcc",
    unfiltered_compile_flags = ["-fno-canonical-system-headers"],
)

filegroup(
    name = "files",
    srcs = [
        "lock",
        "no_rpath.specs",
    ],
)

cc_toolchain(
    name = "cc",
    all_files = ":files",
    compiler_files = ":files",
    dwp_files = ":files",
    linker_files = ":files",
    objcopy_files = ":files",
    strip_files = ":files",
    toolchain_config = ":config",
)

toolchain(
    name = "toolchain",
    toolchain = ":cc",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)

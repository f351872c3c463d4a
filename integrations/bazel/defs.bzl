"""The public Bazel interface of derivcheck."""

load(":aspect.bzl", _derivcheck_aspect = "derivcheck_aspect", _derivcheck_swift_test = "derivcheck_swift_test")
load(":common.bzl", "quote_for_shell", "write_module_list")

derivcheck_aspect = _derivcheck_aspect
derivcheck_swift_test = _derivcheck_swift_test

DerivcheckInfo = provider(
    doc = "A module, and all that it may import.",
    fields = {
        "modules": "A depset of entries for derivcheck's module list, each as JSON.",
        "sources": "A depset of their files.",
    },
)

# Paths are relative to the main repository's runfiles, where Bazel starts a test.
_SCRIPT = """#!/bin/sh
unset BUILD_WORKING_DIRECTORY
exec {command} \\
  --output "json=$TEST_UNDECLARED_OUTPUTS_DIR/report.json" --output "junit=$XML_OUTPUT_FILE" "$@"
"""

def _make_entry(ctx, is_dependency):
    return json.encode({
        "define": ctx.attr.defines,
        "dependency": is_dependency,
        "name": ctx.attr.module_name or ctx.label.name,
        "package": ctx.attr.package_name,
        "sources": [source.short_path for source in ctx.files.srcs],
        "swift-version": ctx.attr.swift_version,
    })

def _derivcheck_test_impl(ctx):
    deps = [dep[DerivcheckInfo] for dep in ctx.attr.deps]
    imported = depset(transitive = [dep.modules for dep in deps])
    sources = depset(ctx.files.srcs, transitive = [dep.sources for dep in deps])

    module_list = write_module_list(ctx, ctx.label.name + ".modules.json", _make_entry(ctx, is_dependency = False), imported)

    tool = ctx.file._derivcheck
    command = ["./" + tool.short_path, "check", "--module-list", module_list.short_path]
    if ctx.file.config:
        command += ["--config", ctx.file.config.short_path]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(
        script,
        _SCRIPT.format(command = " ".join([quote_for_shell(word) for word in command])),
        is_executable = True,
    )
    return [
        DefaultInfo(
            executable = script,
            runfiles = ctx.runfiles([tool, module_list] + ctx.files.config, transitive_files = sources),
        ),
        DerivcheckInfo(
            modules = depset([_make_entry(ctx, is_dependency = True)], transitive = [imported]),
            sources = sources,
        ),
    ]

derivcheck_test = rule(
    doc = "Fails if `srcs` have errors. Writes report.json and JUnit XML as test outputs.",
    implementation = _derivcheck_test_impl,
    test = True,
    attrs = {
        "srcs": attr.label_list(
            doc = "The module's files.",
            allow_files = [".swift", ".swiftinterface"],
            allow_empty = False,
            mandatory = True,
        ),
        "module_name": attr.string(doc = "The name that others import. By default, `name`."),
        "deps": attr.label_list(
            doc = "The tests of the modules that it imports. They are read, but not reported on.",
            providers = [DerivcheckInfo],
        ),
        "defines": attr.string_list(doc = "Flags for `#if`, in this module only."),
        "swift_version": attr.string(doc = "The language mode.", values = ["", "5", "6"]),
        "package_name": attr.string(doc = "Modules with the same one share `package` access."),
        "config": attr.label(doc = "A derivcheck.json.", allow_single_file = [".json"]),
        "_derivcheck": attr.label(default = "//:derivcheck", allow_single_file = True),
    },
)

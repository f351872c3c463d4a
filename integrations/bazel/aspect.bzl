"""An aspect and a test rule that check existing rules_swift targets.

They read the targets' attributes, so derivcheck does not depend on a version of rules_swift.
"""

load(":common.bzl", "quote_for_shell", "write_module_list")

_SwiftGraphInfo = provider(
    doc = "The Swift modules at and below a target.",
    fields = {
        "defines": "A depset of the flags that propagate to dependents.",
        "entries": "A depset of module list entries, each as JSON.",
        "results": "A depset of structs with the output files of each module's check.",
        "sources": "A depset of the files of `entries`.",
        "validations": "A depset of files whose actions fail if a check found errors.",
    },
)

_SOURCE_RULES = ["swift_binary", "swift_library", "swift_test"]

# `swift_target` is the Swift half of a mixed_language_library.
_PUBLIC_DEPENDENCY_ATTRIBUTES = ["deps", "swift_target"]

# The action succeeds if the check finds errors, so that its report is cached.
_CHECK_COMMAND = """report=$1 status=$2
shift 2
exit_status=0
"$@" >"$report" || exit_status=$?
echo "$exit_status" >"$status"
[ "$exit_status" -le 1 ]
"""

_VALIDATE_COMMAND = """[ "$(cat "$2")" = 0 ] || { cat "$1" >&2; exit 1; }
: >"$3"
"""

def _replace_separators(text):
    """Joins the runs of identifier characters in `text` with underscores."""
    spaced = "".join([c if c.isalnum() or c == "_" else " " for c in text.elems()])
    return "_".join([word for word in spaced.split(" ") if word])

def _get_module_name(ctx):
    """Returns `module_name`, or the name that rules_swift derives from the label."""
    if ctx.rule.attr.module_name:
        return ctx.rule.attr.module_name
    name = _replace_separators(ctx.label.name)
    package = _replace_separators(ctx.label.package)
    if package:
        name = package + "_" + name
    return "_" + name if name[0].isdigit() else name

def _get_option_values(copts, option):
    """Returns the values that `copts` passes to swiftc's `option`, joined or as the next element."""
    values = []
    for previous, argument in zip([""] + copts, copts):
        if previous == option:
            values.append(argument)
        elif argument.startswith(option) and argument != option:
            values.append(argument.removeprefix(option))
    return values

def _get_swiftc_options(ctx):
    """Returns the target's `copts`, without those that `-Xcc` forwards to Clang."""
    copts = getattr(ctx.rule.attr, "copts", [])
    return [copt for previous, copt in zip([""] + copts, copts) if "-Xcc" not in (previous, copt)]

def _get_dependency_infos(ctx, attribute_names):
    infos = []
    for attribute_name in attribute_names:
        value = getattr(ctx.rule.attr, attribute_name, None) or []
        for target in value if type(value) == "list" else [value]:
            if type(target) == "Target" and _SwiftGraphInfo in target:
                infos.append(target[_SwiftGraphInfo])
    return infos

def _make_entry(ctx, sources, inherited_defines):
    """Returns the module list entry of the current target, as a dict."""
    attributes = ctx.rule.attr
    copts = _get_swiftc_options(ctx)
    defines = inherited_defines.to_list() + getattr(attributes, "local_defines", [])
    defines += _get_option_values(copts, "-D")
    defines.append("NDEBUG" if ctx.var["COMPILATION_MODE"] == "opt" else "DEBUG")
    language_modes = ["6" if "swift.enable_v6" in ctx.features else "5"]
    language_modes += _get_option_values(copts, "-swift-version") + _get_option_values(copts, "-language-mode")
    return {
        # `#if` cannot test a flag that has a value.
        "define": [define for define in defines if "=" not in define],
        "incomplete": "-import-underlying-module" in copts or "-import-objc-header" in copts,
        "name": _get_module_name(ctx),
        "package": getattr(attributes, "package_name", ""),
        "sources": [source.path for source in sources],
        "swift-version": "6" if language_modes[-1] == "6" else "5",
    }

def _uses_whole_module_optimization(ctx):
    copts = _get_swiftc_options(ctx)
    is_optimized = ctx.var["COMPILATION_MODE"] == "opt"
    return ("-wmo" in copts or "-whole-module-optimization" in copts or
            (is_optimized and "swift.opt_uses_wmo" not in ctx.disabled_features))

def _register_check(ctx, entry, dependency_entries, inputs):
    """Registers the action that checks one module, and returns its outputs."""
    prefix = ctx.label.name + ".derivcheck."
    module_list = write_module_list(ctx, prefix + "modules.json", json.encode(entry), dependency_entries)
    result = struct(
        json = ctx.actions.declare_file(prefix + "json"),
        label = str(ctx.label),
        module_name = entry["name"],
        status = ctx.actions.declare_file(prefix + "status"),
        text = ctx.actions.declare_file(prefix + "txt"),
    )
    arguments = ctx.actions.args()
    arguments.add_all([result.text, result.status, ctx.file._derivcheck, "check"])
    arguments.add("--module-list", module_list)
    arguments.add("--output", result.json, format = "json=%s")
    arguments.add_all(ctx.files._config, before_each = "--config")
    if _uses_whole_module_optimization(ctx):
        arguments.add("--compilation-mode=whole-module")
    ctx.actions.run_shell(
        arguments = [arguments],
        command = _CHECK_COMMAND,
        inputs = depset([module_list, ctx.file._derivcheck] + ctx.files._config, transitive = [inputs]),
        mnemonic = "Derivcheck",
        outputs = [result.json, result.status, result.text],
        progress_message = "Checking the derivatives of %{label}",
    )
    return result

def _register_validation(ctx, result):
    stamp = ctx.actions.declare_file(ctx.label.name + ".derivcheck.passed")
    ctx.actions.run_shell(
        arguments = [result.text.path, result.status.path, stamp.path],
        command = _VALIDATE_COMMAND,
        inputs = [result.text, result.status],
        mnemonic = "DerivcheckValidation",
        outputs = [stamp],
    )
    return stamp

def _derivcheck_aspect_impl(_target, ctx):
    public_infos = _get_dependency_infos(ctx, _PUBLIC_DEPENDENCY_ATTRIBUTES)
    private_infos = _get_dependency_infos(ctx, ["private_deps"])
    infos = public_infos + private_infos
    dependency_entries = depset(transitive = [info.entries for info in infos])
    has_sources = ctx.rule.kind in _SOURCE_RULES
    defines = depset(
        ctx.rule.attr.defines if has_sources else [],
        transitive = [info.defines for info in public_infos],
    )
    own_sources = []
    if has_sources:
        own_sources = [file for file in ctx.rule.files.srcs if file.extension == "swift" or file.is_directory]
    elif ctx.rule.kind == "swift_import":
        own_sources = getattr(ctx.rule.files, "swiftinterface", [])
    sources = depset(own_sources, transitive = [info.sources for info in infos])

    entries, results, validations = [], [], []
    if own_sources or ctx.rule.kind == "swift_import":
        # The flags of `private_deps` apply to this module, but not to its dependents.
        entry = _make_entry(ctx, own_sources, depset(transitive = [defines] + [info.defines for info in private_infos]))
        entries.append(json.encode(dict(entry, dependency = True)))
        if has_sources and not ctx.label.workspace_name and "no-derivcheck" not in ctx.rule.attr.tags:
            results.append(_register_check(ctx, entry, dependency_entries, sources))
            validations.append(_register_validation(ctx, results[0]))

    graph = _SwiftGraphInfo(
        defines = defines,
        entries = depset(entries, transitive = [dependency_entries]),
        results = depset(results, transitive = [info.results for info in infos]),
        sources = sources,
        validations = depset(validations, transitive = [info.validations for info in infos]),
    )
    return [graph, OutputGroupInfo(derivcheck = graph.validations)]

derivcheck_aspect = aspect(
    doc = "Checks each Swift module in one action. The output group `derivcheck` fails on errors.",
    implementation = _derivcheck_aspect_impl,
    attr_aspects = _PUBLIC_DEPENDENCY_ATTRIBUTES + ["private_deps"],
    attrs = {
        "_config": attr.label(default = Label(":config"), allow_files = True),
        "_derivcheck": attr.label(default = Label("//:derivcheck"), allow_single_file = True),
    },
)

_TEST_HEADER = """#!/bin/sh
exit_status=0
print_report() {
  printf '%s\\n' "$1"
  cat "$2"
  cp -f "$3" "$TEST_UNDECLARED_OUTPUTS_DIR/$4.json"
  [ "$(cat "$5")" = 0 ] || exit_status=1
}
"""

def _derivcheck_swift_test_impl(ctx):
    results = depset(transitive = [target[_SwiftGraphInfo].results for target in ctx.attr.targets]).to_list()
    if not results:
        fail("`targets` contains no Swift module of the main repository")
    lines = [_TEST_HEADER]
    files = []
    for result in results:
        words = [result.label, result.text.short_path, result.json.short_path, result.module_name, result.status.short_path]
        lines.append("print_report %s\n" % " ".join([quote_for_shell(word) for word in words]))
        files += [result.text, result.json, result.status]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "".join(lines) + "exit $exit_status\n", is_executable = True)
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(files))]

derivcheck_swift_test = rule(
    doc = "Fails if `targets`, or their dependencies in the main repository, have errors.",
    implementation = _derivcheck_swift_test_impl,
    test = True,
    attrs = {
        "targets": attr.label_list(
            doc = "rules_swift targets, or targets that depend on them.",
            aspects = [derivcheck_aspect],
            mandatory = True,
        ),
    },
)

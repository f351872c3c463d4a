"""Helpers that the rules and the aspect share."""

def quote_for_shell(word):
    """Returns `word` as one argument of a POSIX shell command."""
    return "'%s'" % word.replace("'", "'\\''")

def write_module_list(ctx, file_name, checked_entry, dependency_entries):
    """Writes a module list for `derivcheck check --module-list`.

    Args:
      ctx: The rule or aspect context.
      file_name: The name of the file to declare.
      checked_entry: The JSON entry of the module to check.
      dependency_entries: A depset of the JSON entries of the modules that it may import.

    Returns:
      The new file.
    """

    # Args flattens the depset only when the file is written.
    text = ctx.actions.args().set_param_file_format("multiline")
    text.add('{"version": 1, "modules": [')
    text.add(checked_entry)
    text.add_all(dependency_entries, format_each = ",%s")
    text.add("]}")
    module_list = ctx.actions.declare_file(file_name)
    ctx.actions.write(module_list, text)
    return module_list

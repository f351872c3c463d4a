#include "tools/cli/command.h"

#include <sstream>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace derivcheck {
namespace {

// CLI11 takes the arguments in reverse order, and parses "[a,b]" as a list unless each character is
// doubled.
std::vector<std::string> EscapeArguments(int argc, const char* const* argv) {
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    const std::string_view value_text = argv[i];
    const size_t copies = value_text.starts_with('[') && value_text.ends_with(']') ? 2 : 1;
    std::string& argument = arguments.emplace_back();
    for (const char c : value_text) argument.append(copies, c);
  }
  return arguments;
}

}  // namespace

void Arguments::AddOption(const char* name, std::string& value, const char* placeholder,
                          const char* help) {
  app_.add_option(name, value, help)->type_name(placeholder)->required(name[0] != '-');
}

void Arguments::AddPositionals(const char* name, std::vector<std::string>& values,
                               const char* help) {
  app_.add_option(name, values, help)->type_name("");
}

void Arguments::AddRepeatedOption(const char* name, std::vector<std::string>& values,
                                  const char* placeholder, const char* help) {
  const auto assign = [&values](const CLI::results_t& value_text) {
    values = value_text;
    return true;
  };
  app_.add_option(name, assign, help)->type_name(placeholder)->take_all();
}

void Arguments::AddChoice(const char* name, std::string& value,
                          const std::vector<std::string>& choices, const char* help) {
  value = choices.front();
  app_.add_option(name, value, help)
      ->type_name(absl::StrJoin(choices, "|"))
      ->check(CLI::IsMember(choices).description(""))
      ->required(name[0] != '-');
}

void Arguments::AddFlag(const char* name, bool& value, const char* help) {
  app_.add_flag(name, value, help);
}

void Arguments::AddProjectSettings(std::vector<Assignment>& assignments) {
  for (const Setting& setting : GetAllSettings()) {
    const std::string names =
        absl::StrCat(setting.short_flag, setting.short_flag.empty() ? "--" : ",--", setting.key);
    const auto assign = [&assignments, &setting](const CLI::results_t& values) {
      for (const std::string& value : values)
        assignments.push_back({std::string(setting.key), value});
      return true;
    };
    app_.add_option(names, assign, std::string(setting.help))
        ->group("Settings, also read from derivcheck.json")
        ->type_name(std::string(setting.placeholder))
        ->expected(setting.kind == Setting::Kind::kSwitch ? 0 : 1)
        ->take_all();
  }
}

std::vector<CommandSyntax> GetCommandSyntax(std::span<const Subcommand> subcommands) {
  std::vector<CommandSyntax> commands;
  for (const Subcommand& subcommand : subcommands) {
    CLI::App parser;
    Arguments arguments(parser);
    subcommand.command->DeclareArguments(arguments);
    commands.push_back({subcommand.name, subcommand.summary});
    for (const CLI::Option* option : parser.get_options()) {
      ArgumentSyntax& syntax = commands.back().arguments.emplace_back();
      for (const std::string& name : option->get_snames()) syntax.flags.push_back("-" + name);
      for (const std::string& name : option->get_lnames()) syntax.flags.push_back("--" + name);
      if (option->get_expected_max() > 0) syntax.placeholder = option->get_type_name();
      syntax.help = option->get_description();
    }
  }
  return commands;
}

ExitCode Dispatch(std::span<const Subcommand> subcommands, int argc, const char* const* argv) {
  CLI::App app("Checks Swift's @differentiable, @derivative and @transpose attributes.",
               "derivcheck");
  app.set_version_flag("--version", absl::StrCat("derivcheck ", kVersion));
  app.footer("Start with 'derivcheck check' in a package. Each command has its own --help.");
  app.get_formatter()->enable_footer_formatting(false);
  app.get_formatter()->long_option_alignment_ratio(0.2F);
  app.option_defaults()->take_last();
  app.require_subcommand(0, 1);
  Command* selected_command = nullptr;
  for (const Subcommand& subcommand : subcommands) {
    CLI::App* parser = app.add_subcommand(subcommand.name, subcommand.summary);
    // Declaring arguments is slow, so it is deferred until the subcommand is known.
    parser->preparse_callback([&selected_command, &subcommand, parser](size_t) {
      parser->footer(subcommand.footer);
      Arguments arguments(*parser);
      selected_command = subcommand.command.get();
      selected_command->DeclareArguments(arguments);
    });
  }
  const auto usage_error = [&](std::string_view cause) {
    const std::string name =
        selected_command ? app.get_subcommands().front()->get_name() + " " : "";
    return PrintError(absl::StrCat(cause, "; see 'derivcheck ", name, "--help'"));
  };
  try {
    app.parse(EscapeArguments(argc, argv));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    return Print(text.str());
  } catch (const CLI::ParseError& error) {
    return usage_error(error.what());
  }
  return selected_command ? selected_command->Run()
                          : usage_error("expected a command, such as 'check'");
}

}  // namespace derivcheck

#include "project/manifest.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/limits.h"
#include "parse/parse.h"
#include "project/manifest/interpreter.h"
#include "project/manifest/package_description.h"
#include "project/settings.h"
#include "service/platform.h"

namespace derivcheck {
namespace {

using manifest::Value;

// The assumption that replaces each kind of unknown value.
constexpr std::string_view kAssumeLayout =
    "each other directory in Sources and Tests is treated as a target";
constexpr std::string_view kAssumeDirectory = "the target's conventional directory is used";
constexpr std::string_view kAssumeAllFiles = "all Swift files in the target's directory are read";
constexpr std::string_view kAssumeNotExcluded = "only the other entries are excluded";
constexpr std::string_view kAssumeDefaultMode = "the tools version selects the language mode";

// The elements of an array that may be only partly known.
struct PartialList {
  List<Value> elements;
  std::optional<Span> unknown_span;
};

std::optional<ManifestTarget::Kind> GetTargetKind(const Value& target) {
  using Kind = ManifestTarget::Kind;
  const Name type = target.Is(Value::Kind::kRecord) ? manifest::GetTargetType(target.text) : Name();
  if (type.empty()) return std::nullopt;
  if (type == "regular") return Kind::kLibrary;
  if (type == "test") return Kind::kTest;
  if (type == "plugin") return Kind::kPlugin;
  return type == "system" || type == "binary" ? Kind::kPrebuilt : Kind::kExecutable;
}

std::optional<std::string> ToString(const Value& value) {
  return value.Is(Value::Kind::kString) ? std::optional(std::string(value.text)) : std::nullopt;
}

// The name of a trait, a dependency or a plugin, each of which a string literal may denote.
std::optional<std::string> GetDeclaredName(const Value& value) {
  const Value* name = FindField(value, "name");
  return ToString(name != nullptr ? *name : value);
}

// Returns 5 or 6 for `.v5` or `.version("6")`, and 0 if it is unknown. Mode 4 is treated as 5.
int GetLanguageMode(const Value& mode) {
  const Value* argument = FindField(mode, "");
  const Value& version = argument != nullptr ? *argument : mode;
  const std::string_view text = absl::StripPrefix(version.text, "v");
  if (version.Is(Value::Kind::kUnknown) || text.empty() || !absl::ascii_isdigit(text[0])) return 0;
  return std::max(text[0] - '0', 5);
}

std::string GetPackageIdentity(std::string_view location) {
  location = absl::StripSuffix(absl::StripSuffix(location, "/"), ".git");
  return absl::AsciiStrToLower(location.substr(location.find_last_of("/:") + 1));
}

// Converts the interpreter's value of `package` to a Manifest.
class ManifestReader {
 public:
  ManifestReader(const ParsedFile& file, const Conditions& build, const ManifestHost& host)
      : source_(*file.source), build_(build), interpreter_(file, host) {
    manifest_.language_mode = file.conditions.language_mode;
  }

  Manifest Read() && {
    const Value package = interpreter_.EvaluatePackage();
    if (package.Is(Value::Kind::kRecord) && !interpreter_.exceeded_limit()) {
      ReadPackage(package);
    } else {
      manifest_.has_unknown_dependencies = true;
      manifest_.unknown_trait_span = package.origin;
      AddUnknownTarget(package.origin);
    }
    return std::move(manifest_);
  }

 private:
  // Returns `nil` for an argument that was omitted.
  Value GetField(const Value& record, Name label) {
    if (record.Is(Value::Kind::kRecord) && record.object->is_reference) {
      if (const std::optional<Span> write = interpreter_.FindUnknownWrite(label)) {
        return manifest::MakeUnknown(*write);
      }
    }
    const Value* field = FindField(record, label);
    return field != nullptr ? *field : manifest::MakeNil();
  }

  // Values share arrays, so a small manifest can describe a huge package; reading counts as steps.
  PartialList ToList(const Value& array) {
    if (array.Is(Value::Kind::kNil)) return {};
    const List<Value> elements = GetElements(array);
    step_count_ += elements.size();
    if (!array.IsCollection() || step_count_ > kMaxManifestSteps) return {{}, array.origin};
    const auto unknown = std::ranges::find(elements, Value::Kind::kUnknown, &Value::kind);
    return {elements, unknown == elements.end() ? std::nullopt : std::optional(unknown->origin)};
  }

  // Appends the strings that are certainly in `array`. Returns the location of any other element.
  std::optional<Span> AppendStrings(const Value& array, std::vector<std::string>& strings) {
    PartialList list = ToList(array);
    for (const Value& element : list.elements) {
      step_count_ += element.text.size() / 32;
      if (element.Is(Value::Kind::kString) && !element.is_conditional &&
          step_count_ <= kMaxManifestSteps) {
        strings.emplace_back(element.text);
      } else if (!list.unknown_span) {
        list.unknown_span = element.origin;
      }
    }
    return list.unknown_span;
  }

  void ReadPackage(const Value& package) {
    ReadTraits(GetField(package, "traits"));
    ReadLanguageModes(GetField(package, "swiftLanguageModes"));
    for (const Value& product : ToList(GetField(package, "products")).elements) {
      const std::optional<std::string> name = GetDeclaredName(product);
      std::vector<std::string> targets;
      if (name && !AppendStrings(GetField(product, "targets"), targets)) {
        manifest_.products.emplace(*name, std::move(targets));
      }
    }
    const PartialList dependencies = ToList(GetField(package, "dependencies"));
    manifest_.has_unknown_dependencies = dependencies.unknown_span.has_value();
    for (const Value& dependency : dependencies.elements) ReadPackageDependency(dependency);

    const PartialList targets = ToList(GetField(package, "targets"));
    if (targets.unknown_span) AddUnknownTarget(*targets.unknown_span);
    for (const Value& target : targets.elements) ReadTarget(target);
  }

  void ReadTraits(const Value& array) {
    const PartialList traits = ToList(array);
    std::optional<Span>& unknown_span = manifest_.unknown_trait_span = traits.unknown_span;
    for (const Value& trait : traits.elements) {
      const bool is_default = trait.Is(Value::Kind::kRecord) && trait.text == kDefaultTraits;
      const std::optional<std::string> name =
          is_default ? std::string(kDefaultTraits) : GetDeclaredName(trait);
      const std::optional<Span> unknown =
          name && !trait.is_conditional
              ? AppendStrings(GetField(trait, "enabledTraits"), manifest_.traits[*name])
              : trait.origin;
      if (!unknown_span) unknown_span = unknown;
    }
  }

  void ReadLanguageModes(const Value& array) {
    const PartialList modes = ToList(array);
    if (modes.unknown_span) return DiagnoseUnknown(*modes.unknown_span, kAssumeDefaultMode);
    int newest = 0;
    for (const Value& mode : modes.elements) {
      const int number = GetLanguageMode(mode);
      if (number <= build_.compiler.major) newest = std::max(newest, number);
    }
    if (newest > 0) manifest_.language_mode = newest;
  }

  void ReadPackageDependency(const Value& value) {
    PackageDependency dependency{.name = ToString(GetField(value, "name")).value_or(""),
                                 .path = ToString(GetField(value, "path"))};
    for (const Name label : {"path", "url", "id"}) {
      if (const std::optional<std::string> location = ToString(GetField(value, label))) {
        dependency.identity = GetPackageIdentity(*location);
      }
    }
    if (dependency.identity.empty() && !dependency.path) {
      manifest_.has_unknown_dependencies = true;
      return;
    }
    const Value requested = GetField(value, "traits");
    if (requested.Is(Value::Kind::kNil)) dependency.traits.push_back({std::string(kDefaultTraits)});
    const PartialList traits = ToList(requested);
    dependency.unknown_trait_span = traits.unknown_span;
    for (const Value& trait : traits.elements) {
      const bool is_default = trait.Is(Value::Kind::kRecord) && trait.text == "defaults";
      const std::optional<std::string> name =
          is_default ? std::string(kDefaultTraits) : GetDeclaredName(trait);
      const BuildCondition condition = ReadCondition(trait, GetField(trait, "condition"));
      if (name && !condition.unknown_span) {
        dependency.traits.push_back({*name, condition});
      } else {
        dependency.unknown_trait_span = condition.unknown_span.value_or(trait.origin);
      }
    }
    manifest_.dependencies.push_back(std::move(dependency));
  }

  void ReadTarget(const Value& value) {
    const std::optional<ManifestTarget::Kind> kind = GetTargetKind(value);
    const Value name = GetField(value, "name");
    if (!kind || !name.Is(Value::Kind::kString) || name.text.empty()) {
      return AddUnknownTarget(kind ? name.origin : value.origin);
    }
    // Either branch of an unknown condition may declare it.
    if (!target_names_.insert(name.text).second) {
      if (!value.is_conditional) return;
      auto& first = *std::ranges::find(manifest_.targets, name.text, &ManifestTarget::name);
      first.unknown_setting_span = value.origin;
      first.flags.clear();
      return;
    }
    ManifestTarget target{.kind = *kind, .name = std::string(name.text), .name_span = name.origin};
    ReadTargetFiles(value, target);
    target.has_unknown_path = target.has_unknown_path || value.is_conditional;

    const PartialList settings = ToList(GetField(value, "swiftSettings"));
    target.unknown_setting_span = settings.unknown_span;
    for (const Value& setting : settings.elements) ReadSetting(setting, target);

    const PartialList dependencies = ToList(GetField(value, "dependencies"));
    target.has_unknown_dependencies = dependencies.unknown_span.has_value();
    for (const Value& dependency : dependencies.elements) ReadTargetDependency(dependency, target);

    const PartialList plugins = ToList(GetField(value, "plugins"));
    target.uses_plugins =
        plugins.unknown_span || std::ranges::any_of(plugins.elements, [](const Value& plugin) {
          return GetDeclaredName(plugin) != "DerivcheckBuildPlugin";
        });
    manifest_.targets.push_back(std::move(target));
  }

  void ReadTargetFiles(const Value& value, ManifestTarget& target) {
    const Value path = GetField(value, "path");
    target.path = ToString(path);
    target.has_unknown_path = !target.path && !path.Is(Value::Kind::kNil);
    if (target.kind == ManifestTarget::Kind::kPrebuilt) return;
    if (target.has_unknown_path) DiagnoseUnknown(path.origin, kAssumeDirectory);

    if (const Value sources = GetField(value, "sources"); !sources.Is(Value::Kind::kNil)) {
      if (const std::optional<Span> unknown = AppendStrings(sources, target.sources.emplace())) {
        DiagnoseUnknown(*unknown, kAssumeAllFiles);
        target.sources.reset();
      }
    }
    if (const std::optional<Span> unknown =
            AppendStrings(GetField(value, "exclude"), target.excluded)) {
      DiagnoseUnknown(*unknown, kAssumeNotExcluded);
    }
    for (const Value& resource : ToList(GetField(value, "resources")).elements) {
      if (std::optional<std::string> resource_path = ToString(GetField(resource, ""))) {
        target.excluded.push_back(*std::move(resource_path));
      }
    }
  }

  void ReadTargetDependency(const Value& value, ManifestTarget& target) {
    using Kind = TargetDependency::Kind;
    const std::optional<std::string> name = GetDeclaredName(value);
    if (!name) {
      target.has_unknown_dependencies = true;
      return;
    }
    TargetDependency dependency{.name = *name,
                                .package = ToString(GetField(value, "package")).value_or("")};
    if (value.Is(Value::Kind::kRecord) && value.text.starts_with("target"))
      dependency.kind = Kind::kTarget;
    if (value.Is(Value::Kind::kRecord) && value.text.starts_with("product"))
      dependency.kind = Kind::kProduct;
    for (const Value& alias : ToList(GetField(value, "moduleAliases")).elements) {
      const std::optional<std::string> original = ToString(GetField(alias, "key"));
      const std::optional<std::string> renamed = ToString(GetField(alias, "value"));
      if (original && renamed) dependency.module_aliases.emplace(*original, *renamed);
    }
    target.dependencies.push_back(
        {std::move(dependency), ReadCondition(value, GetField(value, "condition"))});
  }

  void ReadSetting(const Value& setting, ManifestTarget& target) {
    if (!setting.Is(Value::Kind::kRecord)) {
      target.unknown_setting_span = setting.origin;
      return;
    }
    const std::vector<Value>& arguments = setting.object->elements;
    if (arguments.empty()) return;
    const Name factory = setting.text;
    const Value& argument = arguments[0];
    const BuildCondition condition =
        ReadCondition(setting, arguments.size() > 1 ? arguments.back() : manifest::MakeNil());
    if (factory == "define") {
      AddFlag("", argument, condition, target);
    } else if (factory == "enableUpcomingFeature" || factory == "enableExperimentalFeature") {
      AddFlag("$", argument, condition, target);
    } else if (factory == "unsafeFlags") {
      ReadCompilerFlags(argument, condition, target);
    } else if (factory == "swiftLanguageMode" || factory == "swiftLanguageVersion") {
      const int mode = GetLanguageMode(argument);
      if (mode == 0) return DiagnoseUnknown(argument.origin, kAssumeDefaultMode);
      target.language_modes.push_back({mode, condition});
    }
  }

  // `text` is the known prefix of an unknown string.
  static void AddFlag(std::string_view prefix, const Value& name, BuildCondition condition,
                      ManifestTarget& target) {
    constexpr size_t kMaxFlagBytes = 256;
    // `AvailabilityMacro=...` is no flag that `#if` can test.
    if (name.text.size() > kMaxFlagBytes || absl::StrContains(name.text, '=')) return;
    if (!name.Is(Value::Kind::kString)) {
      if (!condition.is_excluded) target.unknown_setting_span = name.origin;
      return;
    }
    if (name.is_conditional) condition.unknown_span = name.origin;
    target.flags.push_back({absl::StrCat(prefix, name.text), std::move(condition)});
  }

  void ReadCompilerFlags(const Value& array, const BuildCondition& condition,
                         ManifestTarget& target) {
    const PartialList flags = ToList(array);
    if (flags.elements.empty() && flags.unknown_span) return AddFlag("", array, condition, target);
    std::string_view option;
    for (Value flag : flags.elements) {
      if (flag.text == "-Xfrontend") continue;
      const std::string_view previous =
          std::exchange(option, flag.Is(Value::Kind::kString) ? flag.text : "");
      if (previous == "-D") {
        AddFlag("", flag, condition, target);
      } else if (previous == "-enable-upcoming-feature" ||
                 previous == "-enable-experimental-feature") {
        AddFlag("$", flag, condition, target);
      } else if (previous == "-swift-version" && GetLanguageMode(flag) != 0) {
        target.language_modes.push_back({GetLanguageMode(flag), condition});
      } else if (previous.starts_with("-X") || previous == "-I" || previous == "-L" ||
                 previous == "-F") {
        option = {};
      } else if (flag.Is(Value::Kind::kString) ? flag.text.size() > 2 && flag.text.starts_with("-D")
                                               : absl::StartsWith("-D", flag.text.substr(0, 2))) {
        flag.text = absl::StripPrefix(flag.text, "-D");
        AddFlag("", flag, condition, target);
      }
    }
  }

  // Evaluates `.when(platforms:configuration:traits:)` for `item`.
  BuildCondition ReadCondition(const Value& item, const Value& when) {
    BuildCondition condition;
    if (item.is_conditional) condition.unknown_span = item.origin;
    if (when.Is(Value::Kind::kUnknown)) condition.unknown_span = when.origin;
    if (const auto unknown = AppendStrings(GetField(when, "traits"), condition.traits)) {
      condition.unknown_span = unknown;
      condition.traits.clear();
    }
    const Value configuration = GetField(when, "configuration");
    if (configuration.Is(Value::Kind::kUnknown)) condition.unknown_span = configuration.origin;
    if (configuration.Is(Value::Kind::kRecord)) {
      condition.is_excluded = (configuration.text == "release") != build_.is_release;
    }
    const Value platform_array = GetField(when, "platforms");
    if (platform_array.Is(Value::Kind::kNil)) return condition;
    const PartialList platforms = ToList(platform_array);
    const auto match = std::ranges::find_if(platforms.elements, [this](const Value& platform) {
      const Value* custom_name = FindField(platform, "");
      return absl::EqualsIgnoreCase((custom_name != nullptr ? *custom_name : platform).text,
                                    build_.os);
    });
    if (match != platforms.elements.end()) {
      if (match->is_conditional) condition.unknown_span = match->origin;
    } else if (platforms.unknown_span) {
      condition.unknown_span = platforms.unknown_span;
    } else {
      condition.is_excluded = true;
    }
    return condition;
  }

  void AddUnknownTarget(Span span) {
    if (manifest_.unknown_target_span) return;
    manifest_.unknown_target_span = span;
    const std::string cause = interpreter_.exceeded_limit()
                                  ? absl::StrCat("it exceeds the limit of ", kMaxManifestSteps,
                                                 " steps or ", kMaxManifestDepth, " levels")
                                  : std::string(interpreter_.parse_failure());
    DiagnoseUnknown(span, absl::StrCat(cause, cause.empty() ? "" : ", so ", kAssumeLayout));
  }

  void DiagnoseUnknown(Span span, std::string_view assumption) {
    constexpr size_t kMaxDiagnostics = 20;
    if (diagnosed_offsets_.size() < kMaxDiagnostics &&
        diagnosed_offsets_.insert(span.begin).second) {
      manifest_.diagnostics.push_back(
          Diagnose<Code::kManifestComputed>({&source_, span}, assumption));
    }
  }

  const SourceFile& source_;
  const Conditions& build_;
  manifest::Interpreter interpreter_;
  Manifest manifest_;
  std::set<Name> target_names_;
  std::set<uint32_t> diagnosed_offsets_;
  size_t step_count_ = 0;
};

}  // namespace

std::optional<Version> ParseToolsVersion(std::string_view text) {
  constexpr std::string_view kLabel = "swift-tools-version";
  const auto label = std::ranges::search(text, kLabel, {}, absl::ascii_tolower);
  if (label.empty()) return std::nullopt;
  text = {label.end(), text.end()};
  text.remove_prefix(std::min(text.find_first_not_of(": \t"), text.size()));
  return ParseVersion(text.substr(0, text.find_first_not_of("0123456789.")));
}

Manifest ReadManifest(const SourceFile& source, const Conditions& conditions,
                      const ManifestHost& host) {
  const Conditions host_conditions{
      .compiler = conditions.compiler,
      .language_mode = ParseToolsVersion(source.text()) >= Version{6} ? 6 : 5,
      .os = std::string(kHostOs),
      .arch = std::string(kHostArch),
      .can_import = [](Name module) {
        return module == "PackageDescription" || module == "CompilerPluginSupport" ||
               IsPlatformModule(kHostOs, module).value_or(false);
      }};
  const std::unique_ptr<ParsedFile> file = Parse(source, host_conditions);
  return ManifestReader(*file, conditions, host).Read();
}

}  // namespace derivcheck

#include "project/manifest/package_description.h"

#include <algorithm>
#include <span>
#include <utility>

namespace derivcheck::manifest {
namespace {

using NamePair = std::pair<Name, Name>;

constexpr NamePair kTargetTypes[] = {
    {"target", "regular"}, {"executableTarget", "executable"}, {"testTarget", "test"},
    {"macro", "macro"},    {"systemLibrary", "system"},        {"binaryTarget", "binary"},
    {"plugin", "plugin"},
};

constexpr NamePair kFieldTypes[] = {
    {"targets", "Target"},
    {"dependencies", "Dependency"},
    {"products", "Product"},
    {"traits", "Trait"},
    {"resources", "Resource"},
    {"plugins", "PluginUsage"},
    {"swiftSettings", "SwiftSetting"},
    {"cSettings", "CSetting"},
    {"cxxSettings", "CXXSetting"},
    {"linkerSettings", "LinkerSetting"},
    {"swiftLanguageModes", "SwiftLanguageMode"},
    {"condition", "TargetDependencyCondition"},
    {"configuration", "BuildConfiguration"},
};

constexpr Name kOtherTypes[] = {
    "Package",      "Platform",   "SupportedPlatform", "BuildSettingCondition", "Version",
    "SwiftVersion", "TargetType", "LibraryType",       "SystemPackageProvider"};

constexpr NamePair kOtherFactories[] = {
    {"package", "url"},
    {"package", "path"},
    {"package", "name"},
    {"package", "id"},
    {"product", "name"},
    {"byName", "name"},
    {"library", "name"},
    {"executable", "name"},
    {"trait", "name"},
    {"define", ""},
    {"unsafeFlags", ""},
    {"enableUpcomingFeature", ""},
    {"enableExperimentalFeature", ""},
    {"when", "platforms"},
    {"when", "configuration"},
    {"when", "traits"},
};

Name FindMappedName(std::span<const NamePair> pairs, Name key) {
  const auto found = std::ranges::find(pairs, key, &NamePair::first);
  return found == pairs.end() ? Name() : found->second;
}

}  // namespace

bool IsPackageDescriptionType(Name name) {
  return std::ranges::count(kFieldTypes, name, &NamePair::second) > 0 ||
         std::ranges::count(kOtherTypes, name) > 0;
}

bool IsPackageDescriptionFactory(Name name, Name first_label) {
  return (!GetTargetType(name).empty() && first_label == "name") ||
         std::ranges::count(kOtherFactories, NamePair(name, first_label)) > 0;
}

Name GetTargetType(Name factory) { return FindMappedName(kTargetTypes, factory); }

Name GetFieldTypeHint(Name type_name, Name label) {
  if (label == "platforms") return type_name == "Package" ? "SupportedPlatform" : "Platform";
  if (label.empty() && type_name.ends_with("Setting")) return "BuildSettingCondition";
  return FindMappedName(kFieldTypes, GetCanonicalLabel(label));
}

Name GetCanonicalLabel(Name label) {
  return label == "swiftLanguageVersions" ? "swiftLanguageModes" : label;
}

}  // namespace derivcheck::manifest

#include "stdlib/library.h"

#include <algorithm>

#include "stdlib/tables.h"

namespace derivcheck::stdlib {
namespace {

std::string_view GetSliceText(Slice slice) { return {kText + slice.start, slice.size}; }

std::span<const Slice> GetNames(Slice slice) { return {kNames + slice.start, slice.size}; }

const Group* FindByName(std::span<const Group> groups, std::string_view name) {
  const auto found =
      std::ranges::lower_bound(groups, name, {}, [](const Group& group) { return GetName(group); });
  return found != groups.end() && GetName(*found) == name ? &*found : nullptr;
}

}  // namespace

const Module* FindModule(std::string_view name) {
  for (const Module& module : std::span(kModules, kModuleCount)) {
    if (GetName(module) == name) return &module;
  }
  return nullptr;
}

std::string_view GetName(const Module& module) { return GetSliceText(module.name); }

std::string_view GetName(const Group& group) { return GetSliceText(group.name); }

std::vector<const Module*> GetReexportedModules(const Module& module) {
  std::vector<const Module*> modules;
  for (const Slice name : GetNames(module.reexports)) {
    modules.push_back(FindModule(GetSliceText(name)));
  }
  return modules;
}

std::span<const Group> GetGroups(const Module& module) {
  return {kGroups + module.groups.start, module.groups.size};
}

std::span<const Group> GetMemberGroups(const Group& type) {
  return {kGroups + type.members.start, type.members.size};
}

const Group* FindGroup(const Module& module, std::string_view name) {
  return FindByName(GetGroups(module), name);
}

const Group* FindMemberGroup(const Group& type, std::string_view name) {
  return FindByName(GetMemberGroups(type), name);
}

std::string_view GetText(const Group& group) { return GetSliceText(group.text); }

bool IsUnmodelled(const Module& module, std::string_view name) {
  return std::ranges::binary_search(GetNames(module.unmodelled_names), name, {}, GetSliceText);
}

std::vector<std::string_view> FindUnmodelledNames(const Module& module, std::string_view prefix) {
  const auto names = GetNames(module.unmodelled_names);
  std::vector<std::string_view> found;
  for (auto name = std::ranges::lower_bound(names, prefix, {}, GetSliceText);
       name != names.end() && GetSliceText(*name).starts_with(prefix); ++name) {
    found.push_back(GetSliceText(*name));
  }
  return found;
}

bool HasCompleteNames(const Module& module) { return module.has_complete_names; }

}  // namespace derivcheck::stdlib

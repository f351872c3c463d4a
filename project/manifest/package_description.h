#ifndef DERIVCHECK_PROJECT_MANIFEST_PACKAGE_DESCRIPTION_H_
#define DERIVCHECK_PROJECT_MANIFEST_PACKAGE_DESCRIPTION_H_

#include "base/name.h"

// Facts about the PackageDescription module. Its values are records of a factory's arguments.
namespace derivcheck::manifest {

bool IsPackageDescriptionType(Name name);
// Whether PackageDescription has a factory `name` whose first parameter has `first_label`.
bool IsPackageDescriptionFactory(Name name, Name first_label);

// The `Target.TargetType` case of the targets that `factory` creates; empty for any other factory.
Name GetTargetType(Name factory);

// The type hint for the argument or the property `label` of the type `type_name`.
Name GetFieldTypeHint(Name type_name, Name label);
// The current label of a parameter or a property that has been renamed.
Name GetCanonicalLabel(Name label);

}  // namespace derivcheck::manifest

#endif  // DERIVCHECK_PROJECT_MANIFEST_PACKAGE_DESCRIPTION_H_

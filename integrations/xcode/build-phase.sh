#!/bin/sh
# Usage, in an Xcode Run Script phase: build-phase.sh PATH... [-- DERIVCHECK_FLAG...]
# Checks the files and directories PATH as the current target's module, with its build settings.
set -eu
: "${PRODUCT_MODULE_NAME:?run this script from an Xcode build phase}"
if [ $# = 0 ] || [ "$1" = -- ]; then
  echo "error: pass the source files or directories of $PRODUCT_MODULE_NAME" >&2
  exit 2
fi
executable=$(dirname "$0")/../../bin/derivcheck

is_flag=false
for argument; do
  shift
  if $is_flag; then
    set -- "$@" "$argument"
  elif [ "$argument" = -- ]; then
    is_flag=true
  else
    # As a module, the sources import other modules. As a path, they are all that is checked.
    set -- "$@" --module "$PRODUCT_MODULE_NAME=$argument" "$argument"
  fi
done

for condition in ${SWIFT_ACTIVE_COMPILATION_CONDITIONS-}; do
  case $condition in *=*) ;; *) set -- -D "$condition" "$@" ;; esac
done
case ${SWIFT_VERSION-} in 6*) set -- --swift-version 6 "$@" ;; esac
case ${SWIFT_COMPILATION_MODE-} in wholemodule) set -- --compilation-mode whole-module "$@" ;; esac
case ${PLATFORM_NAME-} in
  iphone*) os=iOS ;;
  appletv*) os=tvOS ;;
  watch*) os=watchOS ;;
  xr*) os=visionOS ;;
  *) os=macOS ;;
esac
exec "$executable" check --os "$os" "$@"

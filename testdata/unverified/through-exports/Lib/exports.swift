// This module is left out on purpose.
@_exported import Tensors  //~ warning[missing-module]: cannot load module 'Tensors', which leaves 1 attribute unverified; supply its sources with --module Tensors=PATH or its interface with -I DIR

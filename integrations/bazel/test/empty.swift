// This module only propagates flags.

"""The window. The only package that imports Qt."""

import builtins

import PySide6  # noqa: F401

# PySide hooks every import, and reads each module's source in search of features that are not used here.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

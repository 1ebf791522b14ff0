"""Fato Desk. Every module is internal, except the names that docs/command-line.md lists."""

__version__ = "0.1.0"
APP_ID = "fato-desk"
APP_NAME = "Fato Desk"

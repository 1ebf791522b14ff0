"""Fato Desk. Every module is internal, except the names that docs/command-line.md lists."""

__version__ = "0.3.0"
APP_ID = "fato-desk"
REVERSE_DNS_ID = "app.fatodesk.FatoDesk"  # the form that desktops and installers ask for
APP_NAME = "Fato Desk"

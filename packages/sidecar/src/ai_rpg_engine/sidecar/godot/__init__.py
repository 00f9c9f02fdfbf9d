"""The Godot 4 kit: an addon and an example host, and how they get into a project."""

from .install import ADDON, Installed, KitError, install_kit

__all__ = ["ADDON", "Installed", "KitError", "install_kit"]

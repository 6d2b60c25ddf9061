"""The presets, icons and help, wherever the package was installed."""

from pathlib import Path

PRESETS = ("classic", "classic-47", "empty", "fastest", "slowest", "norris", "good-day")


def resource(name: str) -> Path:
    package = Path(__file__).parent.parent
    installed = package / "resources"  # in a checkout, the folder stands beside the package
    return (installed if installed.is_dir() else package.parent / "resources") / name

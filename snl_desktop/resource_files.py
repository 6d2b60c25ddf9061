"""Where the presets, the help and the translations are."""

import re
from pathlib import Path


def resource(name: str) -> Path:
    package = Path(__file__).parent
    installed = package / "resources"  # in a checkout, the folder stands beside the package
    return (installed if installed.is_dir() else package.parent / "resources") / name


def help_paragraphs(name: str) -> list[str]:
    """Each is a message for the translators, on one line unless it is a list."""
    text = resource(f"help/{name}.md").read_text(encoding="utf-8")
    return [re.sub(r"\n(?!- )", " ", paragraph) for paragraph in text.strip().split("\n\n")]

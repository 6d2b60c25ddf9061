"""Brings the translations up to date with the source. Give a language's code to start a new one."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from snl_desktop import __version__
from snl_desktop.resource_files import help_paragraphs, resource

PACKAGE = Path(__file__).resolve().parent.parent / "snl_desktop"
# The functions that take a message, and its place among their arguments.
MESSAGE_AT = {
    **dict.fromkeys(("N_", "tr", "trn", "InputError", "WriteError", "OpenChoiceError"), 0),
    **dict.fromkeys(("LineError", "at_line", "remark"), 1),
}


def calls() -> Iterator[tuple[str, ast.Call, list[ast.expr]]]:
    """Yield each file, call and message's forms, but for `snl`'s, which stay in English.

    Babel's own extractor passes over calls within f-strings and within other messages' fields.
    """
    for path in sorted(
        set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("cli/*.py")), key=Path.as_posix
    ):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            if (at := MESSAGE_AT.get(name)) is not None:
                forms = call.args[at : at + 1 + (name == "trn")]
                yield path.relative_to(PACKAGE).as_posix(), call, forms


def template() -> Catalog:
    messages = Catalog()
    for file, _, forms in calls():
        if texts := [str(form.value) for form in forms if isinstance(form, ast.Constant)]:
            messages.add(texts[0] if len(texts) == 1 else tuple(texts), locations=[(file, 0)])
    for path in sorted(resource("presets").glob("*.snl")):
        record = json.loads(path.read_bytes())
        for text in (record["name"], *record.get("labels", {}).values()):
            messages.add(text, locations=[(f"presets/{path.name}", 0)])
    for name in ("guide", "about"):
        for paragraph in help_paragraphs(name):
            messages.add(paragraph, locations=[(f"help/{name}.md", 0)])
    return messages


def update(path: Path, messages: Catalog) -> None:
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        name = Locale.parse(path.stem).get_display_name()
        catalogue = Catalog(path.stem, header_comment="", language_team=name, fuzzy=False)
    catalogue.project, catalogue.version = "snl-desktop", __version__
    catalogue.msgid_bugs_address = ""
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    print(f"{path.name}: {sum(not all(_forms(each.string)) for each in catalogue)} to translate")


def _forms(string: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [string or ""] if isinstance(string, str | None) else list(string)


if __name__ == "__main__":
    folder, source = resource("locale"), template()
    for each in sorted({*folder.glob("*.po"), *(folder / f"{code}.po" for code in sys.argv[1:])}):
        update(each, source)

"""From bytes to text, or a clear refusal."""

import codecs
import re
import unicodedata

from snl_desktop.game.checks import InputError

MAX_BYTES = 2**20
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OTHER_SIGNATURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"{\\rtf")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("This is over 1 MB, which is far too large to be a board.")


def decode(content: bytes) -> str:
    if content.startswith(WORKBOOK_SIGNATURES):
        raise InputError(
            "This looks like a workbook or another packed document. Copy its cells and use "
            "Edit > Paste board, or save it as CSV and open that."
        )
    require_small(len(content))
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if not _CONTROL.search(text) and not content.startswith(OTHER_SIGNATURES):
            return text
    raise InputError("This is not plain text, so it cannot be read as a board.")


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    even, odd = content[::2].count(0), content[1::2].count(0)
    if max(even, odd) > len(content) / 4:  # UTF-16 without its mark: every other byte is zero
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8-sig", "cp1252")


def tidy(text: str) -> str:
    """One kind of line end, dash, quote, space and digit."""
    text = re.sub(r"\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\ufeff\u200b-\u200f\ufe0f\x1a]", "", text)
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", text)
    text = re.sub(r"[‘’]", "'", text)
    text = re.sub(r"[“”„«»]", '"', text)
    # Only wide forms and spaces: in general, normalising would turn 3² into 32.
    return re.sub(
        r"[\uff01-\uff5e\u00a0\u2000-\u200a\u202f\u3000]",
        lambda match: unicodedata.normalize("NFKC", match[0]),
        text,
    )

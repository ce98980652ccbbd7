"""Text from before UTF-8: Windows-1252 or Mac Roman, whichever spells the likelier words.

Detection libraries need far more text than the one accented name that a roster may hold.
"""

import re

from ledger.errors import quoted

PAGES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
# Enough to judge by, however long the file.
SAMPLE_BYTES = 100_000

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"
_SIGN = "[ƒ†‡ˆ‰‹›˜¤¦¨¬¯¸∞±≤≥∂∑∏π∫Ω√≈∆◊⁄ﬁﬂ˙˚˝˛ˇ˘ı¢¥§¶‚€÷≠\uf8ff]"
_UNLIKELY = re.compile(
    rf"\ufffd|(?<={_LETTER}){_SIGN}|{_SIGN}(?={_LETTER})"
    rf"|(?<=[a-z])[À-ÖØ-ÞŠŽŸŒ]|(?<=[A-Z])[À-ÖØ-ÞŠŽŸŒ](?=[a-z])|(?<![^\s,;])[À-ÖØ-Þß-öø-ÿ](?=[A-Z][a-z])"
    rf"|(?<={_LETTER})[‘“„¿¡«]|(?<={_LETTER})[”•™·¾»](?={_LETTER})|(?<![^\s,;])[…”»®¯](?={_LETTER})"
)


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and how it was read if a person should check that."""
    # Line by line, since a file edited in two programs can hold UTF-8 as well.
    lines = [(line, _as_utf_8(line)) for line in data.splitlines(keepends=True)]
    sample = b"".join(line for line, text in lines if text is None)[:SAMPLE_BYTES]
    windows, mac = (len(_UNLIKELY.findall(sample.decode(page, "replace"))) for page in PAGES)
    has_mac_line_ends = b"\r" in data and b"\n" not in data
    page = "mac_roman" if mac < windows or (mac == windows and has_mac_line_ends) else "cp1252"
    decoded = "".join(line.decode(page) if text is None else text for line, text in lines)
    word = re.search(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}", sample)
    if windows < mac or not word:
        return decoded, None
    return decoded, f"read as {PAGES[page]}, which gives {quoted(word[0].decode(page))}"


def _as_utf_8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None

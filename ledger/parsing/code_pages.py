"""Text from before UTF-8: Windows-1252, Mac Roman or DOS, whichever spells the likelier words.

Detection libraries need far more text than the one accented name that a roster may hold.
"""

import re
import sys

from ledger.errors import quoted

WINDOWS, MAC, DOS = "cp1252", "mac_roman", "cp850"
# DOS is what cmd's `echo` writes. Its small accented letters are the same in America's code page, 437.
NAMES = {WINDOWS: "Windows-1252", MAC: "Mac Roman", DOS: "DOS text"}
# Enough to judge by, however long the file.
SAMPLE_BYTES = 100_000

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"
_SIGN = "[ƒ†‡ˆ‰‹›˜¤¦¨¬¯¸∞±≤≥∂∑∏π∫Ω√≈∆◊⁄ﬁﬂ˙˚˝˛ˇ˘ı¢¥§¶‚€÷≠\uf8ff]"
_UNLIKELY = re.compile(
    rf"[\ufffd\u2500-\u25ff]|(?<={_LETTER}){_SIGN}|{_SIGN}(?={_LETTER})"
    rf"|(?<=[a-z])[À-ÖØ-ÞŠŽŸŒ]|(?<=[A-Z])[À-ÖØ-ÞŠŽŸŒ](?=[a-z])|(?<![^\s,;])[À-ÖØ-Þß-öø-ÿ](?=[A-Z][a-z])"
    rf"|(?<={_LETTER})[‘“„¿¡«]|(?<={_LETTER})[”•™·¾»](?={_LETTER})|(?<![^\s,;])[…”»®¯](?={_LETTER})"
)


def decode(data: bytes, platform: str = sys.platform) -> tuple[str, str | None]:
    """The text, and how it was read if a person should check that."""
    # Line by line, since a file edited in two programs can hold UTF-8 as well.
    lines = [(line, _as_utf_8(line)) for line in data.splitlines(keepends=True)]
    sample = b"".join(line for line, text in lines if text is None)[:SAMPLE_BYTES]
    oddities = {page: len(_UNLIKELY.findall(sample.decode(page, "replace"))) for page in NAMES}
    page = min(_likeliest_first(data, platform), key=oddities.__getitem__)
    decoded = "".join(line.decode(page) if text is None else text for line, text in lines)
    word = re.search(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}", sample)
    if (page == WINDOWS and oddities[WINDOWS] < oddities[MAC]) or not word:
        return decoded, None
    return decoded, f"read as {NAMES[page]}, which gives {quoted(word[0].decode(page))}"


def _likeliest_first(data: bytes, platform: str) -> tuple[str, ...]:
    if b"\r" in data and b"\n" not in data:
        return MAC, WINDOWS
    if b"\r\n" not in data:
        return WINDOWS, MAC
    return (WINDOWS, DOS, MAC) if platform == "win32" else (WINDOWS, MAC, DOS)


def _as_utf_8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None

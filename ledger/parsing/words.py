"""Splitting a line into words, and writing words so that they split the same way again."""

import re
from collections.abc import Iterable, Sequence

from ledger import limits
from ledger.errors import Refusal, excerpt

CLOSERS = {'"': '"”', "'": "'", "“": '”"“', "”": '”"', "„": '“”"', "‘": "’'", "«": "»"}
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "e": "\x1b"}

_NEEDS_CARE = re.compile(r"""["'“”„‘«#\\–—]""")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_BARE = re.compile(r"""[^\s"'“”„‘«#\\–—$|&;<>()`]+""")
_SPACE = re.compile(r"\s*")
_KEY = re.compile(r"[-\w]{1,40}=")
_UNQUOTED = re.compile(r"""(?:\\[\s"'#\\]|\S)+""")
_AFTER_QUOTE = re.compile(r"""(?:\\[\s"'#\\]|[^\s"'])+""")
_DOLLAR_QUOTED = re.compile(r"\$'((?:[^'\\]|\\.)*+)'", re.DOTALL)
_DOLLAR_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)", re.DOTALL)
_NUMBER_OF_ATTACKS = re.compile(r"(?i)# ?(?:of )?at(?:t|k|tk|tack)?s?[:.=]? ?[0-9]")
# As in \\nas\games. `quote` never leaves a backslash that escapes nothing, so no stored line has this.
_SERVER = re.compile(r"""(?<![^\s=(])\\\\(?=[\w.?@-]+\\[^\s"'“”#\\$`])""")
# Word processors turn the two hyphens of an option into a dash.
_DASHED_OPTION = re.compile(r"^[–—]-?(?=[A-Za-z][-A-Za-z]+(?:=|$))")


def split(line: str) -> list[str]:
    """As a shell would, but a quote or a # counts only at the start of a word."""
    if len(line) > limits.LINE_CHARACTERS:
        raise Refusal(f"the line is longer than {limits.LINE_CHARACTERS:,} characters", "Split it up.")
    most = limits.LINE_WORDS
    words = _carefully(line, most) if _NEEDS_CARE.search(line) else line.split(maxsplit=most)
    if len(words) > most:
        raise Refusal(f"the line has more than {most:,} words", "Split it up.")
    return words


def split_any(line: str) -> list[str]:
    """With no limit, for a line that the ledger wrote."""
    return _carefully(line, len(line))


def _carefully(line: str, most: int) -> list[str]:
    words: list[str] = []
    at = 0
    while (at := _end_of(_SPACE, line, at)) < len(line) and not _is_a_remark(line, at, words):
        word, at = _word(line, at, in_note=[each.lower() for each in words[:1]] == ["note"])
        words.append(word)
        if len(words) > most:
            break
    return words


def _is_a_remark(line: str, at: int, before: Sequence[str]) -> bool:
    """The `#AT 1` of a module's stat line is none: the HP may come after it."""
    if line[at] != "#":
        return False
    is_stat_line = len(before) > 2 and before[0].lower() == "add" and not any(w[:2] == "--" for w in before)
    return not (is_stat_line and _NUMBER_OF_ATTACKS.match(line, at))


def _end_of(pattern: re.Pattern[str], line: str, at: int) -> int:
    found = pattern.match(line, at)
    return found.end() if found else at


def _keeping_servers(text: str) -> str:
    """Escapes the two backslashes that open a network path."""
    return _SERVER.sub(r"\g<0>\g<0>", text)


def _unescape(text: str) -> str:
    # Other backslashes stay, so that a Windows path needs no quotes.
    return re.sub(r"""\\([\s"'#\\])""", r"\1", text)


def _word(line: str, at: int, in_note: bool) -> tuple[str, int]:
    if dollar := _DOLLAR_QUOTED.match(line, at):
        return _DOLLAR_ESCAPE.sub(_escaped_character, dollar[1]), dollar.end()
    opens = _end_of(_KEY, line, at)
    if line[opens : opens + 1] in CLOSERS:
        if found := _shell_quoted(line, opens) or _loosely_quoted(line, opens):
            return _DASHED_OPTION.sub("--", line[at:opens]) + found[0], found[1]
        raise Refusal(
            f"the quote at {excerpt(line[opens:], 30)} is never closed", "Close it, or take it out."
        )
    end = _end_of(_UNQUOTED, line, at)
    word = _unescape(_keeping_servers(line[at:end]))
    return word if in_note else _DASHED_OPTION.sub("--", word), end


def _escaped_character(found: re.Match[str]) -> str:
    code = found[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else ESCAPES.get(code, code)


def _shell_quoted(line: str, at: int) -> tuple[str, int] | None:
    """Quoted and bare pieces that touch make one word, as in 'Bran'"'"'s'."""
    pieces: list[str] = []
    while at < len(line) and not line[at].isspace():
        mark = line[at]
        if mark in "\"'" or not pieces:
            closers = CLOSERS[mark]
            body = f"[^{closers}]*" if "'" in closers else rf"(?:[^{closers}\\]|\\.)*+"
            found = re.compile(f"({body})[{closers}]", re.DOTALL).match(line, at + 1)
            if not found or (not pieces and _is_apostrophe(line, found.end() - 1)):
                return None
            inside = _keeping_servers(found[1])
            pieces.append(found[1] if "'" in closers else re.sub(r"""\\(["“”\\$`])""", r"\1", inside))
            at = found.end()
        else:
            end = _end_of(_AFTER_QUOTE, line, at)
            pieces.append(_unescape(line[at:end]))
            at = end
    return "".join(pieces), at


def _is_apostrophe(line: str, at: int) -> bool:
    """As in 'Bran's end', where a later quote can do the closing."""
    inside_a_word = line[at] in "'’" and line[at + 1 : at + 2].isalpha()
    return inside_a_word and re.search(r"['’](?=\s|$)", line[at + 1 :]) is not None


def _loosely_quoted(line: str, at: int) -> tuple[str, int] | None:
    """For 'Bran's sword', which a shell would choke on: the quote that ends a word closes it."""
    found = re.compile(rf"[{CLOSERS[line[at]]}](?=\s|$)").search(line, at + 1)
    return (line[at + 1 : found.start()], found.end()) if found else None


def quote(word: str) -> str:
    if _UNPRINTABLE.search(word):
        escaped = re.sub(r"['\\]", r"\\\g<0>", word).replace("\n", r"\n").replace("\t", r"\t")
        return "$'" + _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", escaped) + "'"
    if _BARE.fullmatch(word):
        return word
    if re.search(r'["”$`\\]', word) and "'" not in word:
        return f"'{word}'"
    return '"' + re.sub(r'["”$`\\]', r"\\\g<0>", word) + '"'


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))

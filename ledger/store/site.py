"""A folder of published files, in which only those that the ledger made are ever replaced or removed."""

import os
import re
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import DecodeError, Struct, json

from ledger.errors import Refusal
from ledger.store import files, kept
from ledger.store.files import MANIFEST
from ledger.store.output import writing

MOST_LISTED = 10
_OWN_NAME = re.compile(r"seal\.txt|index\.html|(character|evening|fight)-[0-9][a-z0-9-]*\.html")
# Gives each name and its text. It may ask whether a name holds a SHA-256, and then give None for it.
Contents = Callable[[Callable[[str, str], bool]], Iterable[tuple[str, str | None]]]


class _Manifest(Struct, forbid_unknown_fields=True):
    """Each file's SHA-256. It has the old one too while files are being replaced."""

    published: dict[str, list[str]]


@dataclass(frozen=True)
class Changes:
    """`edited` were the ledger's and are no longer wanted, but hold someone's changes."""

    written: list[str]
    unchanged: list[str]
    removed: list[str]
    edited: list[str]
    left_alone: list[str]


def publish(folder: Path, contents: Contents) -> Changes:
    """The folder is not touched until every file is made, and none is found to be in the way."""
    with files.explained(folder), TemporaryDirectory() as spool:
        before = _read_manifest(folder)
        _require_no_campaign_in(folder)
        held: dict[str, str] = {}

        def holds(name: str, digest: str) -> bool:
            if _digest(folder / name) == digest:
                held[name] = digest
            return name in held

        wanted = {
            name: held[name] if text is None else _spooled(Path(spool, name), text)
            for name, text in contents(holds)
        }
        present = sorted(each.name for each in folder.iterdir()) if folder.is_dir() else []
        found = held | {
            name: _digest(folder / name)
            for name in {*wanted, *before} - held.keys()
            if os.path.lexists(folder / name)
        }
        ours = {name for name, digest in found.items() if digest in (*before.get(name, ()), wanted.get(name))}
        _refuse_for(folder, sorted(wanted.keys() & found.keys() - ours), before)
        changes = Changes(
            written=[name for name in wanted if found.get(name) != wanted[name]],
            unchanged=[name for name in wanted if found.get(name) == wanted[name]],
            removed=sorted(ours - wanted.keys()),
            edited=sorted(found.keys() - wanted.keys() - ours),
            left_alone=[name for name in present if name not in found and name != MANIFEST],
        )
        after = {name: [digest] for name, digest in wanted.items()} | {
            name: before[name] for name in changes.edited
        }
        kept.forget_within(folder)
        folder.mkdir(parents=True, exist_ok=True)
        if changes.written:
            # Noted first, so that a run which is cut short leaves files that the next one knows.
            _write_manifest(folder, after | {name: [found[name], *after.get(name, ())] for name in ours})
        for name in changes.written:
            with writing(
                folder / name, lambda old, _: _digest(old) == found.get(old.name), public=True
            ) as draft:
                shutil.copyfile(Path(spool, name), draft)
        for name in changes.removed:
            (folder / name).unlink()
        if changes.written or after != before:
            _write_manifest(folder, after)
        return changes


def _require_no_campaign_in(folder: Path) -> None:
    """At any depth and through links, as a web host would find it. A backup is a campaign too."""
    seen = {folder.resolve()}
    for parent, folders, names in os.walk(folder, followlinks=True):
        for path in (Path(parent, name) for name in sorted(names)):
            if files.is_campaign(path):
                raise Refusal(
                    f"{path} is a campaign, and publishing its folder would give away every secret",
                    "Nothing was written. Move it out, or publish to a folder of its own: `publish site`.",
                )
        unseen = {real: name for name in folders if (real := Path(parent, name).resolve()) not in seen}
        folders[:] = unseen.values()
        seen.update(unseen)


def _spooled(path: Path, text: str) -> str:
    assert _OWN_NAME.fullmatch(path.name), path.name
    path.write_bytes(content := text.encode())
    return sha256(content).hexdigest()


def _digest(path: Path) -> str:
    """Empty for a link or a folder, which the ledger never makes."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _refuse_for(folder: Path, in_the_way: list[str], before: dict[str, list[str]]) -> None:
    if in_the_way:
        lines = [
            f"  {name} "
            f"{'has been changed since it was published' if name in before else 'was not made by publish'}"
            for name in in_the_way[:MOST_LISTED]
        ]
        lines += [f"  and {len(in_the_way) - MOST_LISTED:,} more"] * (len(in_the_way) > MOST_LISTED)
        raise Refusal(
            f"publishing would replace files of yours in {folder}:",
            "Move or delete them, or choose another folder. Nothing was written.",
            lines,
        )


def _read_manifest(folder: Path) -> dict[str, list[str]]:
    if os.path.lexists(folder) and not folder.is_dir():
        raise Refusal(f"{folder} is not a folder", "Name a folder, or one that does not exist yet.")
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return {}
    try:
        published = json.decode(path.read_bytes() if _digest(path) else b"", type=_Manifest).published
        if all(_OWN_NAME.fullmatch(name) and all(digests) for name, digests in published.items()):
            return published
    except (DecodeError, UnicodeDecodeError):
        pass
    raise Refusal(
        f"{path} is damaged, so there is no telling which files were published",
        "Delete it and the old pages, or choose another folder. Nothing was written.",
    )


def _write_manifest(folder: Path, published: dict[str, list[str]]) -> None:
    with writing(folder / MANIFEST, lambda old, new: True, public=True) as draft:
        draft.write_bytes(json.format(json.encode(_Manifest(published), order="sorted")) + b"\n")

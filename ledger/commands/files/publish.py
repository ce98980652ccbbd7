"""`publish`."""

from functools import partial
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal
from ledger.parsing import shells
from ledger.views.answer import Answer
from ledger.views.receipts import Published, draw_published


def _folder(text: str) -> Path:
    if not text.strip():
        raise Refusal("the folder has no name", "Name one, as in `publish site`.")
    return shells.expanded(text)


@command("tool", "publish", "publish site")
@click.argument("folder", metavar="DIR", type=params.Value("DIR", _folder))
def publish(workspace: Workspace, folder: Path) -> Answer[Published]:
    """Write the players' side as a web site, into a folder.

    It replaces and removes only files that it made, and that nobody has changed since.
    """
    from ledger.queries.site import site
    from ledger.store import site as store
    from ledger.views.html.site import files

    found = site(workspace.book)
    changes = store.publish(folder, partial(files, found))
    return Answer(Published(found.history.head, folder, found.seal, **vars(changes)), draw_published)

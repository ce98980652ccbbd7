"""The Links page: a QR code for each link, the address that they lead to, and renewing one."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ledger.commands.core.workspace import Workspace
from ledger.web import forms, listening
from ledger.web.links import REFEREE, TABLE, characters
from ledger.web.pages import go, page
from ledger.web.served import Served


async def links(request: Request) -> Response:
    served: Served = request.state.served

    def draw(workspace: Workspace) -> Response:
        today = workspace.current().today()
        # The players gather round this page to scan it.
        holders = {who: today.known_as.get(who, name) for who, name in characters(today).items()}
        holders |= {TABLE: "The table", REFEREE: "The referee"}
        return page(
            request,
            "links.html",
            "Links",
            links=[(who, name, url := served.url_of(who), _qr_code(url)) for who, name in holders.items()],
            shared=served.shared,
            address=served.address,
            moved_from=served.moved_from,
            lost=served.shared and served.address not in listening.network_addresses(),
        )

    return await served.referee.run(draw)


def _qr_code(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff"))


async def choose_address(request: Request) -> Response:
    served: Served = request.state.served
    served.choose(listening.address_named((await forms.sent_with(request)).get("address", ""), served.shared))
    return go(request, "links")


async def renew(request: Request) -> Response:
    served: Served = request.state.served
    served.links.renew((await forms.sent_with(request)).get("holder", ""))
    served.announce()
    return RedirectResponse(f"/{served.links.secret_of(REFEREE)}/links", 303)

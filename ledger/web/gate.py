"""Who gets in. Every request passes here first."""

from collections import OrderedDict
from time import monotonic

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger import limits
from ledger.web.links import REFEREE
from ledger.web.served import Served

MOST_BODY_BYTES = 32_768
# A form may take three bytes for each one that is pasted.
MOST_PASTED_BYTES = 3 * limits.PAGE_BYTES + MOST_BODY_BYTES
MOST_QUERY_BYTES = 4_096
# Requests at once, and then each second.
WITH_A_LINK, WITHOUT = (120, 20), (20, 1)
MOST_CALLERS = 2_000
HEADERS = {
    # The replay's page carries its own script and styles, under a stricter policy of its own.
    "content-security-policy": (
        "default-src 'none'; script-src 'self' 'unsafe-inline'; "
        "style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Allowances:
    """A bucket for each caller that empties as they ask and fills with time."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def admits(self, caller: object, burst: int, each_second: int) -> bool:
        now = monotonic()
        left, then = self._buckets.pop(caller, (burst, now))
        left = min(burst, left + (now - then) * each_second)
        self._buckets[caller] = (left - (left >= 1), now)
        if len(self._buckets) > MOST_CALLERS:
            self._buckets.popitem(last=False)
        return left >= 1


class Gate:
    """Takes the secret off the path, and hands the request to the pages of that link's kind."""

    def __init__(self, served: Served, referee: ASGIApp, players: ASGIApp) -> None:
        self._served, self._referee, self._players = served, referee, players
        self._allowances = Allowances()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        secret = scope["path"].lstrip("/").partition("/")[0]
        holder = self._served.links.holder_of(secret)
        if refusal := self._refusal(scope, holder):
            await PlainTextResponse(refusal[1], refusal[0])(scope, receive, send_with_headers)
            return
        inner = {
            **scope,
            "root_path": f"/{secret}",
            "state": {"served": self._served, "holder": holder, "secret": secret},
        }
        await (self._referee if holder == REFEREE else self._players)(inner, receive, send_with_headers)

    def _refusal(self, scope: Scope, holder: str | None) -> tuple[int, str] | None:
        headers, address = Headers(scope=scope), (scope.get("client") or ("",))[0]
        # Each link has its own allowance, so that nobody can use up the referee's.
        if not self._allowances.admits((address, holder), *(WITH_A_LINK if holder else WITHOUT)):
            return 429, "Too many requests. Wait a moment."
        if holder is None:
            return 404, "Nothing is here. Ask the referee for your link."
        # Another site's page can point its own name at this address, but cannot change the name that it
        # sends.
        if (host := headers.get("host", "").lower()) not in self._served.hosts():
            return 421, "Use the address that the ledger printed."
        if len(scope["query_string"]) > MOST_QUERY_BYTES:
            return 414, "That is too long."
        if scope["method"] in ("GET", "HEAD"):
            return None
        if holder != REFEREE:
            return 403, "This link can only read."
        if headers.get("origin", "").lower() != f"http://{host}":
            return 403, "That did not come from the referee's screen."
        length = headers.get("content-length", "")
        if not length.isdecimal() or "transfer-encoding" in headers:
            return 411, "Say how long it is."
        if scope["path"].endswith("/writeup"):
            too_long = f"That page is too large: the limit is {limits.PAGE_BYTES // 10**6} MB."
            return (413, too_long) if int(length) > MOST_PASTED_BYTES else None
        return (413, "That is too long.") if int(length) > MOST_BODY_BYTES else None

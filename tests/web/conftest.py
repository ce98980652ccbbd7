import pytest

from tests.served import LAPTOP, origin_of


@pytest.fixture
def visit(new_page, troubles):
    """No page may raise an error, or ask anything of another address."""

    def open_page(link, size=LAPTOP, **options):
        page = new_page(viewport=size, **options)
        page.set_default_timeout(20_000)
        page.on("dialog", lambda dialog: troubles.append(dialog.message))
        page.on(
            "request", lambda request: request.url.startswith(origin_of(link)) or troubles.append(request.url)
        )
        page.goto(link)
        return page

    return open_page

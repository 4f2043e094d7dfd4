from app.engine import limits
from app.engine.seats import Side
from app.game.board.entities import Colour
from app.render.picture.palette import PALETTE


def test_a_browser_with_very_many_seats_connects_and_loses_none(server, visit):
    first, latest = server.table(), server.table()
    screen = visit(first.link)
    address, context = screen.page.url, screen.page.context
    old = [{"name": f"cw_seat_{n:012}-{n:012}", "value": "k" * 32, "url": server.url} for n in range(130)]
    context.add_cookies(old)
    screen.page.goto(latest.link)
    screen.wait_until_live()
    everywhere = [cookie["value"] for cookie in context.cookies(server.url)]
    assert len(everywhere) == limits.BROWSER_SEATS
    assert first.key not in everywhere
    screen.page.goto(address)
    screen.wait_until_live()
    assert first.key in [cookie["value"] for cookie in context.cookies(server.url)]


def test_pictures_and_pages_use_the_same_colours(server, visit):
    shown = visit(server.url, live=False).page.evaluate(
        """names => Object.fromEntries(names.map(name => {
            const style = getComputedStyle(Object.assign(document.body, {className: name}));
            return [name, style.getPropertyValue("--colour") || style.getPropertyValue("--side")];
        }))""",
        [each.value for each in (*Colour, *Side)],
    )
    assert shown == PALETTE

"""A person at a browser."""

import mimetypes
import shutil

from playwright.sync_api import expect

from app.grid.cells import parse_cell

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# No imitated graphics card, and fewer pixels painted. Pages and screenshots keep their device's own scale.
CHEAP_PAINTING = ["--disable-gpu", "--disable-software-rasterizer", "--force-device-scale-factor=0.5"]
NO_HINTS = """try {
    localStorage.setItem("hints-done", "invite start-fight gm-attack overrule move sheet attack end-turn");
} catch {}"""
"""A script for a browser context, which makes it that of someone who has played before."""

expect.set_options(timeout=15_000)


def launch(playwright, program="chromium", options=()):
    return playwright.chromium.launch(executable_path=shutil.which(program), args=[*_QUIET, *options])


class Screen:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_error)
        page.on("dialog", lambda dialog: dialog.accept())

    def _note_error(self, message):
        # The browser itself logs every lost connection.
        is_network = any(sign in message.text for sign in ("net::ERR_", "WebSocket", "htmx:ws:error"))
        if message.type == "error" and not is_network:
            self.errors.append(f"{message.text} {message.location['url']}")

    def open(self, link):
        self.page.goto(link)
        return self.wait_until_live()

    def wait_until_live(self):
        expect(self.page.locator("body")).to_have_attribute("data-connection", "live")
        return self

    def __call__(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    def at(self, place):
        """Where a cell's centre, or a point in cells, is on the screen, once the map has come to rest."""
        x, y = (value + 0.5 for value in parse_cell(place)) if isinstance(place, str) else place
        script = """async ([x, y]) => {
            while (board.hasAttribute("data-gliding")) await new Promise(requestAnimationFrame);
            const m = camera.getScreenCTM();
            return [m.e + x * 256 * m.a, m.f + y * 256 * m.d];
        }"""
        return tuple(self.page.evaluate(script, [x, y]))

    def click(self, place):
        self.page.mouse.click(*self.at(place))

    def point(self, place):
        self.page.mouse.move(*self.at(place), steps=3)

    def drag(self, start, *through, drop=True):
        self.page.mouse.move(*self.at(start))
        self.page.mouse.down()
        for place in through:
            self.point(place)
        if drop:
            self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def drop_file(self, name, content):
        self.drop_files({name: content})

    def drop_files(self, contents):
        script = """(dropped) => {
            const files = new DataTransfer();
            for (const [name, bytes, type] of dropped)
                files.items.add(new File([new Uint8Array(bytes)], name, { type }));
            return files;
        }"""
        dropped = [[name, list(content), mimetypes.guess_type(name)[0] or ""] for name, content in contents.items()]
        files = self.page.evaluate_handle(script, dropped)
        self("body").dispatch_event("drop", {"dataTransfer": files})

    def tap(self, place):
        self.page.touchscreen.tap(*self.at(place))

    def swipe(self, *fingers):
        """Each finger is a pair of screen points, from and to."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(9):
            points = [
                {"id": finger, "x": x1 + (x2 - x1) * step / 8, "y": y1 + (y2 - y1) * step / 8}
                for finger, ((x1, y1), (x2, y2)) in enumerate(fingers)
            ]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        # A finger that lifts while moving fast starts a fling, and the next tap would only stop that.
        self.page.wait_for_timeout(120)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def button(self, name, within="body"):
        return self(within).get_by_role("button", name=name, exact=True).first

    def tool(self, name, *choices):
        if not (button := self(f"#rail [data-tool={name}]")).is_visible():
            self("#open-more-tools").click()
        button.click()
        for choice in choices:
            self(f"[data-options={name}]").get_by_text(choice, exact=True).first.click()

    def tab(self, name):
        self(f"#open-{name}").click()

    def token(self, name):
        return self("#tokens > g").filter(has=self.page.get_by_text(name, exact=True))

    def sees(self, name, cell):
        expect(self.token(name)).to_have_attribute("data-cell", cell)

    def does_not_see(self, name):
        expect(self.token(name)).to_have_count(0)

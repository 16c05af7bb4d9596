"""A browser tab as narrow as a phone, and the faults that it can find in a page."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT

WIDTH, HEIGHT = 360, 740
PATIENCE_MS = 60_000

# A link in an SVG has no `href` text of its own.
_LINKS = """[...document.querySelectorAll("a[href]")].map(
  each => new URL(each.getAttribute("href"), document.baseURI).href
)"""
_STYLES = """[...new Set([...document.querySelectorAll("body *")].flatMap(
  each => [each.localName, ...[...each.classList].map(name => "." + name)]
))]"""
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_AXE = """async options =>
  (await axe.run({...options, preload: false, resultTypes: ["violations"]})).violations
  .filter(each => ["serious", "critical"].includes(each.impact))
  .map(({id, nodes}) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`)"""


class Phone:
    """`faults` collects console errors, requests to other hosts and what the checks find."""

    def __init__(self, page):
        self.page, self.faults, self._host = page, [], None
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self._note(f"script error: {error}"))
        page.on("request", self._on_request)

    @classmethod
    async def open(cls, browser):
        return cls(await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}))

    async def visit(self, url):
        self._host = urlsplit(url).netloc
        reply = await self.page.goto(url)
        if reply.status != 200:
            self._note(f"status {reply.status}")

    async def links(self):
        return await self.page.evaluate(_LINKS)

    async def styles(self):
        """The kinds of element and the classes that the page uses."""
        return set(await self.page.evaluate(_STYLES))

    async def check_width(self):
        width = await self.page.evaluate("document.documentElement.scrollWidth")
        if width > WIDTH:
            self._note(f"scrolls sideways: it is {width} px wide")

    async def check_accessibility(self):
        """Only colours differ in the dark, so the other rules run once."""
        await self.page.evaluate(AXE_SCRIPT)
        for scheme, options in ("dark", {"runOnly": _COLOUR_RULES}), ("light", {}):
            await self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            for finding in await self.page.evaluate(_AXE, options):
                self._note(f"{scheme}: {finding}")

    def _on_console(self, message):
        if message.type == "error":
            self._note(f"console: {message.text}")

    def _on_request(self, request):
        if urlsplit(request.url).netloc != self._host:
            self._note(f"asks another host: {request.url}")

    def _note(self, fault):
        self.faults.append(f"{self.page.url} {fault}")

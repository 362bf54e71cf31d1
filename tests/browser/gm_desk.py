"""The GM's page as a person uses it, with every click, tap and key counted."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.servers import wait_for


class Desk:
    def __init__(self, open_page, table, device="laptop", language="en", **options):
        self.table, self.touch, self.inputs = table, device != "laptop", 0
        self.page = open_page(table.links["gm"], device, language, **options)
        self.dialog = self.page.locator("dialog[open]")
        self.panel = self.page.locator("#panel")
        self.amount = self.page.get_by_label("Amount", exact=True)
        expect(self.page.locator("html")).to_have_attribute("data-live", "yes")

    @contextmanager
    def within(self, budget):
        self.inputs = 0
        yield
        assert 0 < self.inputs <= budget

    @contextmanager
    def requests(self):
        names = []

        def note(request):
            names.append(request.url.partition("/gm/")[2])

        self.page.on("request", note)
        yield names
        self.page.remove_listener("request", note)

    def cell(self, creature):
        return self.page.locator(f'[data-creature="{creature}"]')

    def touch_or_click(self, locator, *held):
        self.inputs += 1
        if self.touch:
            assert not held, "a tablet has no modifier keys"
            locator.tap()
        else:
            locator.click(modifiers=held)

    def pick(self, creature, *held):
        self.touch_or_click(self.cell(creature).locator(".name"), *held)

    def ring(self, creature):
        self.touch_or_click(self.cell(creature).locator(".ring"))

    def button(self, name, within=None):
        self.touch_or_click((within or self.page).get_by_role("button", name=name, exact=True))

    def keys(self, *keys):
        for key in keys:
            self.inputs += 1
            self.page.keyboard.press(key)

    def keypad(self, digits):
        for digit in digits:
            self.button(digit, self.page.get_by_role("group", name="Keypad"))

    def manage(self, creature, item):
        self.pick(creature)
        self.button("Manage", self.page.locator(f"#p-{creature}"))
        self.button(item, self.page.locator("#p-menu"))

    def next_turn(self):
        """Waits for the change to come back, as a person would see it come before pressing again."""
        before = self.page.locator("#moves").get_attribute("data-undo") or ""
        self.keys("n")
        expect(self.page.locator("#moves")).not_to_have_attribute("data-undo", before)

    def shows(self, creature, hp):
        expect(self.cell(creature).locator(".meter b")).to_have_text(str(hp))

    def comes_to(self, creature, **figures):
        """Waits until the server holds these figures."""
        wait_for(lambda: figures.items() <= self.table.creature(creature).items(), figures, seconds=10)

    def order(self):
        return self.page.locator("[data-creature]").evaluate_all("cells => cells.map(cell => cell.dataset.creature)")


def copies(table, name, count, **sheet):
    return table.do("add_creature", name=name, kind="monster", count=count, **sheet)["created"]

"""A player's phone as a thumb uses it, and the dialogs that it shares with the GM's page."""

from playwright.sync_api import expect

from tests.servers import wait_for


def comes_to(table, creature, **figures):
    """Waits until the server holds these figures."""
    wait_for(lambda: figures.items() <= table.creature(creature).items(), figures, seconds=10)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


class Phone:
    def __init__(self, open_page, table, character, device="phone", **options):
        self.page = page = open_page(table.join(character)["link"], device, **options)
        self.dialog = page.locator("dialog[open]")
        self.character = page.locator(".character:visible")
        self.turn, self.last, self.pad = page.locator("#turn"), page.locator("#last"), page.locator("#pad")
        self.amount = self.pad.get_by_label("Amount or dice")
        expect(page.locator("html")).to_have_attribute("data-live", "yes")

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).tap()

    def answer(self, *names):
        """Taps in the open dialog."""
        for name in names:
            press(self.dialog, name)

    def offer_to(self, name):
        self.tap("Party")
        self.page.locator("#party").get_by_role("button", name=name).tap()

    def shows(self, hp):
        expect(self.character.locator(".hp b, .distance b")).to_have_text(str(hp))

    def says(self, words):
        expect(self.character).to_contain_text(words)

"""Setting a table up the way that people do: in the browser."""

from playwright.sync_api import expect


def start_campaign(gm, server, name, game):
    gm.goto(server.link)
    gm.get_by_label("Its name").fill(name)
    gm.get_by_role("radio", name=game).check()
    gm.get_by_role("button", name="Start the campaign").click()
    expect(gm.locator("#connection")).to_have_text("Live")
    return gm.url.rpartition("/")[2]


def ask_to_join(phone, campaign, name):
    phone.goto(f"/join/{campaign}")
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Ask to join").click()
    expect(phone.get_by_text("has been asked to let you in")).to_be_visible()


def seat(gm, phone, campaign, name):
    ask_to_join(phone, campaign, name)
    gm.get_by_role("button", name="Admit").click()
    expect(phone.locator("#connection")).to_have_text("Live")
    return phone


def open_tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()
    expect(page.locator("#connection")).to_have_text("Live")


def entries(page):
    return page.locator("#entries > li")


def jot(page, text):
    page.get_by_label("A note for everyone").fill(text)
    page.get_by_label("A note for everyone").press("Enter")

"""The demo table, with its people at their screens."""

from playwright.sync_api import expect


def open_demo(visit, server):
    gm = visit(server.host_link, live=False)
    gm.button("Open the demo").click()
    return gm.wait_until_live()


def link_for(gm, name):
    gm.tab("table")
    gm.button(f"Link for {name}").click()
    expect(gm("#dialog[open] h2")).to_have_text(f"Link for {name}")
    link = gm("#link").input_value()
    gm.press("Escape")
    return link


def start_fight(gm):
    """Without cards, so that the archer always goes first and nobody gets a Joker."""
    gm.tab("fight")
    gm("#house-rules > summary").click()
    gm("#house-rules").get_by_text("Turns and actions").click()
    cards = gm.button("Action cards set the order")
    cards.click()
    expect(cards).to_have_attribute("aria-pressed", "false")
    gm("#house-rules > summary").click()
    gm.button("Start a fight").click()
    expect(gm("#strip .current")).to_contain_text("Archer")


def enter_dice(gm, totals):
    gm.tab("fight")
    expect(gm("#hand-dice .callout")).to_have_count(0)
    if not gm("#hand-dice").is_visible():
        gm("#by-hand > summary").click()
    gm("#hand-dice [name=totals]").fill(totals)
    gm.button("Use next").click()
    expect(gm("#hand-dice .callout")).to_contain_text(totals)


def act(screen, name):
    screen("#turn summary", "Actions").click()
    screen.button(name, "#turn").click()


def declare(screen, *actions):
    screen("#turn summary", "Declare").click()
    for place, action in enumerate(actions):
        screen("#turn select").nth(place).select_option(label=action)
        expect(screen("#turn .slots li").nth(place)).to_have_text(action)
    screen("#turn summary", "Declare").click()


def aim_at(screen, name):
    screen("#turn summary", "Attack").click()
    screen("#turn [data-foe]", name).click()
    expect(screen(".target header")).to_contain_text(name)


def answer(screen, choice):
    prompt = screen("#prompts .prompt").first.get_attribute("id")
    screen.button(choice, "#prompts").click()
    expect(screen(f"#{prompt}")).to_have_count(0)


def move_to(screen, name, cell):
    screen("#move-to").fill(cell)
    screen("#move-to").press("Enter")
    screen.sees(name, cell)


def end_turn(screen):
    screen.button("End turn").click()
    expect(screen("#turn .mine")).to_have_count(0)

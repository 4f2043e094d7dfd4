"""The expedition in Chromium, through its pages alone. The GM enters the dice by hand."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def member(gm, name):
    return gm(f".member:has(h3:text-is('{name}'))")


def link_of(gm, name):
    member(gm, name).get_by_role("button", name="The player's link").click()
    expect(gm("#dialog h2")).to_contain_text(name)
    link = gm("#dialog input").input_value()
    gm.press("Escape")
    return link


def spectators_link(gm):
    gm.button("Link for Spectators").click()
    expect(gm("#dialog h2")).to_contain_text("Spectators")
    link = gm("#dialog input").input_value()
    gm.press("Escape")
    return link


def next_dice(gm, totals):
    gm("#hand-dice input[name=totals]").fill(totals)
    gm.button("Use next").click()
    expect(gm("#hand")).to_contain_text(f"The next dice: {totals}")


def answer(screen, choice="Accept"):
    prompt = screen(f"#{screen('.prompt.mine').first.get_attribute('id')}")
    prompt.get_by_role("button", name=choice).click()
    expect(prompt).to_have_count(0)


def task(screen, label):
    screen(".task", label).click()


def is_at(screen, area, hour):
    expect(screen("#here .whereabouts h2")).to_have_text(area)
    expect(screen("#here .whereabouts")).to_contain_text(f"Hour {hour}")


def reads(screen, text):
    expect(screen("#log")).to_contain_text(text)


def test_two_players_apart_go_through_thirst_a_night_attack_a_flight_a_meeting_and_an_anomaly(server, visit):
    gm = visit(server.host_link, live=False)
    gm.button("Open the demo expedition").click()
    gm.wait_until_live()
    medic, scavenger = visit(link_of(gm, "Field medic")), visit(link_of(gm, "Scavenger"), PHONE)
    # The first look was rolled with the demo, and the best of rolls asks nothing.
    for screen in (medic, scavenger):
        if screen(".prompt.mine").count():
            answer(screen)

    scavenger("#rest-hours").fill("20")
    scavenger.button("Rest").click()
    reads(scavenger, "Hour 12. Scavenger is Fatigued: Thirst.")
    is_at(scavenger, "Cold store", 12)
    expect(member(gm, "Scavenger").locator("[data-meter=thirst]")).to_contain_text("Fatigued")
    scavenger("#here li", "Bottled water").get_by_role("button", name="Take").click()
    task(scavenger, "Eat or drink")
    scavenger.button("Drink 1200 ml").click()
    expect(scavenger("[data-meter=thirst] b")).to_have_text("0")
    expect(scavenger("#vitals")).not_to_contain_text("Fatigued")
    scavenger.button("Here").click()

    is_at(medic, "Pump room", 0)
    next_dice(gm, "1 3 5 2 1")
    medic("#rest-hours").fill("8")
    medic.button("Sleep").click()
    answer(medic)
    reads(medic, "Hour 1. Field medic wakes just as the enemy strikes.")
    reads(medic, "Scuttling thing attacks Field medic")
    expect(medic(".lanes .friend")).to_contain_text("Prone")
    reads(gm, "The night die for Field medic")

    next_dice(gm, "1 5 2 3 5 3")
    medic.button("Flee: Service ladder").click()
    expect(medic(".chase")).to_contain_text("Keeping up")
    next_dice(gm, "2 2 5 1 3 2")
    answer(medic, "Run on")
    answer(medic)
    is_at(medic, "Canteen", 2)
    expect(medic("#vitals")).to_contain_text("Winded −1")
    answer(medic)
    for secret in ("night die", "Tunnel rat", "Cold store", "Storm drain"):
        assert secret not in medic.page.content()
    for secret in ("Scuttling", "Pump room", "Canteen"):
        assert secret not in scavenger.page.content()

    for way, area, hour in (("Steel door", "Long corridor", 13), ("Swing doors", "Canteen", 14)):
        next_dice(gm, "2 3")
        task(scavenger, way)
        is_at(scavenger, area, hour)
        answer(scavenger)
    expect(scavenger("#here")).to_contain_text("Field medic: here at hour 2")
    task(medic, "Join: Scavenger")
    reads(medic, "Hour 13. Field medic is Fatigued: Thirst.")
    medic.button("Drink 800 ml").click()
    expect(medic("[data-meter=thirst] b")).to_have_text("4")
    task(medic, "Join: Scavenger")
    reads(scavenger, "Hour 14. Field medic joins Scavenger.")
    expect(gm("#parties .whereabouts")).to_have_count(1)

    for way in ("Fire exit", "Stairs down", "Archway"):
        next_dice(gm, "2 2 3 2")
        task(medic, way)
        answer(medic)
        answer(scavenger)
    reads(scavenger, "Scavenger completes floor 1.")
    is_at(scavenger, "Cable gallery", 17)
    expect(medic(".task", "Crawlway")).to_be_disabled()
    next_dice(gm, "9 2 5 2")
    task(scavenger, "Study it")
    expect(scavenger(".task", "Cross: Notice")).to_contain_text("d6+2")
    task(scavenger, "Cross: Notice")
    expect(scavenger("#here")).to_contain_text("You are across already.")
    next_dice(gm, "3 2 7 4 5 2")
    task(medic, "Cross: Notice")
    answer(medic)
    # A phone shows what hit beside the question, and keeps the dice off both.
    medic.page.set_viewport_size(PHONE["viewport"])
    expect(medic("#log > li").last).to_be_in_viewport()
    medic.page.wait_for_function(
        "innerHeight - parseFloat(effects.style.getPropertyValue('--dock-height')) <= journal.offsetTop + 1"
    )
    answer(medic, "Soak for a Benny")
    reads(scavenger, "Field medic Soaks the whole blow.")
    expect(medic(".task", "Crawlway")).to_be_disabled()
    next_dice(gm, "7 2")
    task(medic, "Cross: Agility")
    expect(scavenger(".task", "Crawlway")).to_be_enabled()
    assert scavenger.page.evaluate("panes.scrollWidth <= panes.clientWidth")


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(screen, start, end):
    screen.page.mouse.move(*start)
    screen.page.mouse.down()
    screen.page.mouse.move(*end, steps=4)
    screen.page.mouse.up()


def test_the_gm_draws_a_floor_fills_it_and_sends_an_explorer_in(server, visit):
    table = server.table()
    player = table.player("Ann")
    gm = visit(table.link)
    gm.tab("table")
    gm.page.get_by_role("link", name="Expedition").click()
    gm.wait_until_live().button("Start an expedition").click()
    for count, x in enumerate((80, 430), 1):
        gm("#plan .paper").dblclick(position={"x": x, "y": 60})
        expect(gm("#plan .node")).to_have_count(count)
    first, second = gm("#plan .node", "Area 1"), gm("#plan .node", "Area 2")
    x, y = centre_of(second)
    drag(gm, (x, y), (x, y + 120))
    expect(second).to_have_attribute("data-row", "1")
    second.press("ArrowLeft")
    expect(second).to_have_attribute("data-column", "1")
    drag(gm, centre_of(first.locator(".handle")), centre_of(second))
    expect(gm("#plan .link")).to_have_count(1)

    first.click()
    expect(gm("#inspector")).to_contain_text("To Area 2, called")
    gm.page.get_by_label("To Area 2, called").fill("<b>Hatch</b>")
    gm("#add-anomaly [name=name]").fill("Hum")
    gm.button("Add", "#add-anomaly").click()
    expect(gm("#dialog")).to_contain_text("the first floor has no anomalies")
    gm.button("Do it anyway").click()
    expect(first).to_contain_text("Anomaly")
    gm("#add-foe summary").click()
    gm("#add-foe [name=name]").fill("Grey lump")
    gm.button("Add", "#add-foe").click()
    gm("#inspector summary", "Grey lump").first.click()
    gm.button("Sheet", "#inspector").click()
    expect(gm("#sheet h3")).to_have_text("Grey lump")
    gm.press("Escape")

    gm.button("Parties").click()
    gm("#add-explorer [name=name]").fill("Scout")
    next_dice(gm, "2 2")
    gm.button("Add", "#add-explorer").click()
    ann = visit(player.link, PHONE)
    expect(ann("#here .ways")).to_contain_text("<b>Hatch</b>")
    expect(ann("#here .peril")).to_contain_text("Grey lump")
    gm.button("Undo").click()
    expect(ann("#notice")).to_contain_text("You have no explorer yet.")

    gm.button("Redo").click()
    answer(ann)
    task(ann, "Attack openly")
    expect(ann.button("End turn")).to_be_in_viewport()
    ann(".acting summary").tap()
    next_dice(gm, "5 2 3")
    task(ann, "Trick: Smarts")
    answer(ann)
    expect(ann(".lanes .foe")).to_contain_text("Off balance")
    expect(ann.page.get_by_text("No action is left.")).to_be_visible()

"""An explorer's everyday choices, and their pack."""

from collections.abc import Iterator

from app.render import expedition_labels
from app.render.environment import percent
from app.render.messenger.questions import question
from app.render.messenger.replies import (
    Button,
    Reply,
    Translator,
    buttons,
    dotted,
    heading,
    hint,
    listed,
    paragraphs,
    plain,
)
from app.render.messenger.strip import strip_fight, way_name
from app.rules.sheet import Health
from app.rules.survival.supplies import ItemKind
from app.views.expedition.bodies import BodyView, ThingView
from app.views.expedition.explorer import Exit, ExplorerView
from app.views.expedition.whole import ExpeditionView

SLEEP_HOURS = 8
_MOST_THINGS = 8


def explorer_situation(_: Translator, view: ExpeditionView, explorer: ExplorerView) -> Reply:
    if view.paused:
        return plain(_("The GM has paused the game."))
    if asked := question(_, view.prompts):
        return asked
    others = buttons(
        Button(_("Play as {name}", name=one.name), {"type": "follow_explorer", "explorer": one.id})
        for one in view.cast
        if one.id != explorer.me.id
    )
    if view.awaited:
        return plain(*(_("Waiting for {name}", name=name or _("GM")) for name in view.awaited)) + others
    if explorer.strip:
        return strip_fight(_, explorer.strip) + others
    return paragraphs(_place(_, explorer), _body(_, explorer.me), _choices(_, explorer)) + others


def _hours(_: Translator, count: int) -> str:
    return _("{count} h", count=count) if count else ""


def _place(_: Translator, explorer: ExplorerView) -> Reply:
    place, around = explorer.place, explorer.around
    threats = [one.name for one in around.enemies if one.is_threat]
    return heading(dotted(place.name, _("Hour {number}", number=place.clock), place.fire and _("Fire"))) + plain(
        *place.description.splitlines(),
        _("Enemies. They have not seen you.") * bool(threats),
        *(f"⚔ {name}" for name in threats),
        *(_("An anomaly: {name}", name=one.name) for one in around.anomalies),
        listed(_("Lying here"), [_thing(_, thing) for thing in around.things]),
        listed(_("Company"), [one.name for one in explorer.companions]),
        *(dotted(way_name(_, way), _way_note(_, way, explorer)) for way in around.exits if way.locked or way.barred),
    )


def _body(_: Translator, body: BodyView) -> Reply:
    causes, levels = expedition_labels.CAUSES, expedition_labels.LEVELS
    gauges = (
        f"{_.term(causes[gauge.meter])} {gauge.value}" + f"/{gauge.value + gauge.to_next}" * bool(gauge.to_next)
        for gauge in body.gauges
    )
    troubles = dotted(
        body.health is not Health.FIT and _(expedition_labels.HEALTHS[body.health]),
        body.wounds and f"{_('Wounds')} {body.wounds}",
        body.fatigue and _.term(levels[body.fatigue]),
        body.irradiated and _("Radiation sickness, level {number}", number=body.irradiated),
        *(_.term(causes[ailment.illness]) for ailment in body.ailments),
    )
    return plain(f"{body.name}: {dotted(*gauges)}", troubles)


def _thing(_: Translator, thing: ThingView) -> str:
    if thing.name is None:
        return _("Something locked")
    amount = {
        ItemKind.FOOD: _("{count} g", count=thing.amount),
        ItemKind.WATER: _("{count} ml", count=thing.amount),
        ItemKind.MONEY: f"× {thing.amount / 100:.2f}".removesuffix(".00"),
    }.get(thing.kind, f"× {thing.amount}" * (thing.amount > 1))
    return " ".join(filter(None, (_.term(thing.name), amount, f"({_rawness(_, thing)})" * thing.is_raw)))


def _rawness(_: Translator, thing: ThingView) -> str:
    return (_("raw") if thing.kind is ItemKind.FOOD else _("not boiled")) if thing.is_raw else ""


def _way_note(_: Translator, way: Exit, explorer: ExplorerView) -> str:
    if way.locked or way.barred:
        return _("locked") if way.locked else _("beyond the anomaly")
    return _("sneak past") if explorer.around.threatened and not way.is_safe else way.leads_to or _("unexplored")


def _choices(_: Translator, explorer: ExplorerView) -> Reply:
    me, around = explorer.me, explorer.around
    if me.collapsed:
        sleep = {"type": "rest", "explorer": me.id, "asleep": True, "hours": me.collapsed}
        asleep = plain(_("Asleep for {count} h more", count=me.collapsed))
        return asleep + buttons([Button(_("Sleep on"), sleep)] * explorer.may_sleep_on)
    if me.health is Health.DEAD:
        return plain(_("{name} is dead.", name=me.name))
    if not explorer.is_able:
        return plain(_("{name} is in no state to do anything. A companion or the GM can help.", name=me.name))
    is_calm = not (around.threatened or around.may_join_fight)
    tasks = [
        *_dangers(_, explorer),
        *_ways(_, explorer),
        *_finds(_, explorer),
        *(_camp(_, explorer) if is_calm else ()),
    ]
    choices = [task._replace(command={**(task.command or {}), "explorer": me.id}) for task in tasks]
    return (
        plain(_("Wait for the others to catch up with your clock.") * explorer.is_ahead)
        + (hint(_("For other hours, type /rest 3 or /sleep 5.")) if is_calm else Reply())
        + buttons([*choices, Button(_("Eat or drink"), typed="/pack")])
    )


def _dangers(_: Translator, explorer: ExplorerView) -> Iterator[Button]:
    around = explorer.around
    if around.threatened:
        yield Button(_("Attack openly"), {"type": "open_fight"})
        yield Button(_("Distract them"), {"type": "distract"})
    for enemy in [one for one in around.enemies if one.is_threat][:1]:
        yield Button(dotted(_("Creep up"), enemy.name), {"type": "open_fight", "creep_up_on": enemy.id, "metres": 0})
    if around.may_join_fight:
        yield Button(_("Join the fight"), {"type": "open_fight"})
    for anomaly in (one for one in around.anomalies if not one.across):
        if anomaly.may_study:
            yield Button(dotted(_("Study it"), anomaly.name), {"type": "study_anomaly", "anomaly": anomaly.id})
        for way, chance in anomaly.ways:
            label = dotted(_("Cross: {name}", name=_.term(way.trait)), percent(chance.success))
            yield Button(label, {"type": "cross_anomaly", "anomaly": anomaly.id, "by": way})


def _pick(_: Translator, explorer: ExplorerView, name: str, lock: str) -> Button:
    label = dotted(_("Pick the lock"), name, percent(explorer.around.lock.success))
    return Button(label, {"type": "pick_lock", "lock": lock})


def _ways(_: Translator, explorer: ExplorerView) -> Iterator[Button]:
    for way in explorer.around.exits:
        name = way_name(_, way)
        if way.locked:
            yield _pick(_, explorer, name, way.id)
        elif not way.barred:
            going = _("Go back: {name}", name=name) if way.is_back else _("Go: {name}", name=name)
            label = dotted(going, _way_note(_, way, explorer), _hours(_, explorer.rulings.travel_hours))
            yield Button(label, {"type": "travel", "passage": way.id})
    for other in explorer.around.neighbours:
        if other.may_join and not other.is_busy:
            yield Button(_("Join: {name}", name=", ".join(other.names)), {"type": "join_party", "party": other.party})


def _finds(_: Translator, explorer: ExplorerView) -> Iterator[Button]:
    around = explorer.around
    for thing in around.things[:_MOST_THINGS]:
        if thing.name is None:
            yield _pick(_, explorer, "", thing.id)
        else:
            taking = _("Sneak and take") if around.threatened else _("Take")
            yield Button(f"{taking}: {_.term(thing.name)}", {"type": "take_thing", "thing": thing.id})
    for enemy in around.enemies:
        if enemy.may_butcher and not around.threatened:
            yield Button(f"{_('Butcher')}: {enemy.name}", {"type": "butcher", "foe": enemy.id})


def _camp(_: Translator, explorer: ExplorerView) -> Iterator[Button]:
    camp, rulings = explorer.camp, explorer.rulings
    yield Button(dotted(_("Search the area"), _hours(_, rulings.search_hours)), {"type": "search_area"})
    if not explorer.place.fire:
        label = dotted(_("Light a fire"), percent(camp.fire.success), _hours(_, rulings.fire_hours))
        yield Button(label, {"type": "light_fire"})
    elif camp.cooks or camp.boils:
        yield Button(dotted(_("Cook and boil"), _hours(_, rulings.cooking_hours)), {"type": "cook"})
    for one in camp.patients:
        label = dotted(_("Treat: {name}", name=one.name), percent(one.chance.success), _hours(_, rulings.healing_hours))
        yield Button(label, {"type": "treat_wounds", "patient": one.id})
    yield Button(dotted(_("Rest"), _hours(_, 1)), {"type": "rest", "hours": 1})
    yield Button(dotted(_("Sleep"), _hours(_, SLEEP_HOURS)), {"type": "rest", "hours": SLEEP_HOURS, "asleep": True})


def pack(_: Translator, explorer: ExplorerView) -> Reply:
    things = [f"• {_thing(_, thing)}" for thing in explorer.pack.things] or [_("Nothing is carried.")]
    meals = list(_meals(_, explorer)) if explorer.is_able and explorer.is_idle else []
    nothing = plain("" if meals else _("There is nothing to eat or drink just now, or no need to."))
    back = Button(_("Look around"), typed="/look")
    return paragraphs(heading(_("Pack")) + plain(*things), _body(_, explorer.me), nothing) + buttons([*meals, back])


def _meals(_: Translator, explorer: ExplorerView) -> Iterator[Button]:
    (hunger, thirst, *_others), rulings = explorer.me.gauges, explorer.rulings
    own = {"type": "consume", "explorer": explorer.me.id}
    for thing in (one for one in explorer.pack.things if one.kind.is_consumed):
        is_food = thing.kind is ItemKind.FOOD
        portion, need = (rulings.food_portion, hunger) if is_food else (rulings.water_portion, thirst)
        if portions := min(thing.amount // portion, need.value):
            count = portions * portion
            meal = _("Eat {count} g", count=count) if is_food else _("Drink {count} ml", count=count)
            label = dotted(meal, _.term(thing.name or ""), _rawness(_, thing))
            yield Button(label, {**own, "thing": thing.id, "portions": portions})
    for one in explorer.pack.helpings:
        is_food = one.thing.kind is ItemKind.FOOD
        feeding = _("Feed: {name}", name=one.name) if is_food else _("Give water: {name}", name=one.name)
        label = dotted(feeding, _.term(one.thing.name or ""), _rawness(_, one.thing))
        yield Button(label, {**own, "thing": one.thing.id, "portions": one.portions, "patient": one.patient})

"""What a bot would like to do, going by its own view and cards. Each wish is a command and a name for the tally."""

from contextlib import suppress
from typing import NamedTuple

from app.game.commands import parse_command
from app.grid.cells import Square, distance
from app.rules.powers.casting import use_name
from app.rules.words import Refusal
from app.views.characters.sheets import sheet_view
from app.views.combat.all_attack import all_attack_view
from app.views.combat.casting_card import POWER_KEY, casting_card
from app.views.combat.targets import target_card
from tests.game.combat.bots import CELLS, COLUMNS, ROWS


class Wish(NamedTuple):
    name: str
    command: object
    is_promised: bool = False
    """A card or the map offered it, so it must not be refused."""


def wish(kind, /, **fields):
    return Wish(kind, parse_command({"type": kind, **fields}))


class Bot:
    """Whoever has the turn."""

    def __init__(self, person, view, chance):
        self.state, self.seat, self.view, self.chance = person.game.state, person.seat, view, chance
        self.turn, self.me = view.turn, view.turn.face.id
        self.tokens = {token.id: token for token in view.tokens}
        self.foes = [foe.id for foe in self.turn.foes if not self.tokens[foe.id].hiding]

    def wishes(self):
        """Best first."""
        chance, turn = self.chance, self.turn
        if turn.extras > 1 and chance.random() < 0.4:
            yield self.all_attack()
        if not turn.slots:
            yield from self.openings()
        if turn.locked and all(is_done for _, is_done in turn.slots) and chance.random() < 0.9:
            return
        if turn.caster and turn.caster.powers and chance.random() < 0.9:
            yield from self.casting()
        if self.foes and chance.random() < 0.3:
            yield from self.manoeuvre()
        if self.foes:
            yield from self.attack()
        if turn.may_reload:
            yield wish("reload", character=self.me)
        if not turn.slots:
            yield from self.closing_in()

    def openings(self):
        yield from self.from_the_bar()
        if self.chance.random() < 0.1:
            yield wish("hide", token=self.me)
        if self.chance.random() < 0.2:
            yield self.chance.choice(list(self.whims()))

    def move_to(self, cell):
        """The reach of a bigger token also holds the cells that its far side would cover."""
        return wish("move_token", token=self.me, to=cell.name)._replace(is_promised=self.tokens[self.me].size == 1)

    def place(self):
        if self.foes and self.chance.random() < 0.5:
            cell = self.tokens[self.chance.choice(self.foes)].cell
            return f"{cell.column + 0.5},{cell.row + 0.5}"
        return f"{self.chance.randint(1, COLUMNS - 1)},{self.chance.randint(1, ROWS - 1)}"

    def all_attack(self):
        chance = self.chance
        rows = all_attack_view(self.state, self.seat, wish("all_attack").command, frozenset())
        rows = [row for row in rows if chance.random() < 0.9]
        return wish(
            "all_attack",
            tokens=[row.face.id for row in rows],
            targets=[chance.choice(row.foes).id if row.foes and chance.random() < 0.2 else row.target for row in rows],
            cells=[chance.choice(CELLS).name if chance.random() < 0.1 else row.cell.name for row in rows],
        )

    def from_the_bar(self):
        """The buttons that come and go."""
        turn, me, bar, caster = self.turn, self.me, self.turn.predicament, self.turn.caster
        offered = [
            *[wish("unshake", character=me)] * (turn.shaken and turn.bennies > 0),
            *[wish("escape", token=me)] * bar.may_escape,
            *(wish("stabilise", token=me, target=one.id) for one in turn.patients),
            *(wish(self.chance.choice(["crush", "crush", "let_go"]), token=me, target=one.id) for one in bar.held),
            *[wish("set_posture", token=me, posture="standing")] * (turn.posture != "standing"),
            *[wish("search", token=me)] * (turn.may_search and not self.foes),
        ]
        yield from (one for one in offered if self.chance.random() < 0.7)
        offered = [
            *[wish("drink", token=me)] * bar.may_drink,
            *[wish("swim", token=me, in_water=not bar.is_in_water)] * bar.may_swim,
            *[wish("burrow", token=me)] * bar.may_burrow,
        ]
        if caster:
            offered += [
                *[wish("regain_points", character=me)] * caster.may_spend_benny,
                *[wish("drain_soul", character=me, points=2)] * caster.may_drain_soul,
                *[wish("repel_evil", character=me)] * caster.may_repel_evil,
                *[wish("harden_fists", character=me)] * caster.may_harden_fists,
                *(wish("keep_up_power", character=me, power=one.id) for one in caster.active if one.upkeep),
                *(wish("drop_power", character=me, power=one.id) for one in caster.active[1:]),
            ]
        yield from (one for one in offered if self.chance.random() < 0.3)

    def whims(self):
        chance, me = self.chance, self.me
        yield from (wish(kind, token=me) for kind in ("hold", "run"))
        yield wish("declare", token=me, actions=chance.choice([["attack", "attack"], ["attack", "cast"]]))
        yield wish("act", token=me, action=chance.choice(["aim", "defend", "full_defense"]))
        yield wish("move_token", token=me, to=chance.choice(sorted(self.view.reach) or CELLS).name)
        for ally in self.turn.predicament.allies[:1]:
            yield from self.offered({"target": ally.id, "how": "support", "helps": "Fighting"})
        if chance.random() < 0.4 and (sheet := sheet_view(self.state, self.seat, me)) and (controls := sheet.controls):
            yield from (wish("share_benny", character=me, to=one.id) for one in controls.benny_takers)
            yield from (wish("give_card", character=me, to=one.id) for one in controls.card_takers)
            yield from [wish("inspire", character=me, trait="Fighting")] * controls.may_inspire
            yield from [wish("pick_up_skill", character=me, trait="Healing")] * controls.may_pick_up

    def card(self, fields):
        with suppress(Refusal):
            return target_card(self.state, self.seat, {"token": self.me, **fields})

    def offered(self, fields):
        """What the card's button would send."""
        if (card := self.card(fields)) is None or card.obstacle:
            return
        command = card.command
        if card.approach:
            yield self.move_to(card.approach.path[-1].cell)
        elif command.type != "attack":
            yield Wish(command.type, command, is_promised=True)
        else:
            name = "breath" if "breath" in card.chosen.lower() else command.mode.value
            yield Wish("attack" if name == "plain" else name, command, is_promised=True)

    def manoeuvre(self):
        chance, target = self.chance, {"target": self.foes[0]}
        if card := self.card(target):
            how = chance.choice([*card.manoeuvres * 2, *card.wills, *card.tricks])
            choices = {
                "trait": chance.choice(["Taunt", "Fighting", "Athletics"]),
                "condition": chance.choice(["distracted", "vulnerable"]),
                "prone": chance.choice(["true", "false"]),
            }
            yield from self.offered({**target, "how": how, **choices})

    def attack(self):
        chance = self.chance
        fields = {"target": self.foes[0] if chance.random() < 0.8 else chance.choice(self.foes)}
        if (card := self.card(fields)) and card.options:
            breaths = [one.key for one in card.weapons if "breath" in one.key.lower()]
            if breaths or chance.random() < 0.2:
                fields["how"] = chance.choice([*breaths, chance.choice(card.weapons).key])
            if card.options.modes and chance.random() < 0.8:
                fields["mode"] = chance.choice(card.options.modes[1:]).mode.value
                fields["also"] = ",".join(chance.choices(self.foes, k=chance.randint(0, 2)))
            if card.options.spots and chance.random() < 0.1:
                fields["spot"] = chance.choice(card.options.spots)[0].value
            if card.options.may_be_desperate and chance.random() < 0.1:
                fields["desperate"] = "2"
            elif chance.random() < 0.3:
                fields["wild"] = "true"
        yield from self.offered({**fields, "end_turn": str(len(self.turn.slots) < 2 and chance.random() < 0.8)})

    def casting(self):
        chance, power = self.chance, self.chance.choice(self.turn.caster.powers)
        use = chance.choice(power.uses)
        fields = {
            "token": self.me,
            "how": POWER_KEY + use_name(power, use),
            "buy": ",".join(one.name for one in use.modifiers if chance.random() < 0.3),
            "trait": chance.choice(["Fighting", "Vigor", "Spirit", "Healing"]),
            "short": chance.choice("0001"),
        }
        if chance.random() < 0.6:
            fields["at"] = self.place()
        elif chance.random() < 0.5:
            fields["target"] = chance.choice(list(self.tokens))
        card = casting_card(self.state, self.seat, fields)
        if card.figures and not card.obstacle:
            yield Wish("cast at a template" if card.figures.aim else "cast", card.command, is_promised=True)

    def closing_in(self):
        chance, here = self.chance, self.tokens[self.me].cell
        if reach := sorted(self.view.reach - {here}):
            goal = Square(self.tokens[self.foes[0]].cell if self.foes else chance.choice(CELLS))
            best = min(chance.sample(reach, len(reach)), key=lambda cell: distance(Square(cell), goal))
            if distance(Square(best), goal) < distance(Square(here), goal):
                yield self.move_to(best)

"""A seeded fight under one of the editions, with casters, groups and monsters."""

from collections import Counter
from dataclasses import replace
from random import Random

from app.engine.state import Edit
from app.game.board.entities import Token
from app.game.characters.entities import Character, sheet_of
from app.game.combat.powers.entities import ActivePower
from app.rules.figures.powers import PLAYED_BY_THE_GM
from app.rules.house import Edition
from app.rules.words import Objection, Refusal
from tests.game.combat.book_bots.checks import SECRET, check_deed
from tests.game.combat.book_bots.muster import Muster
from tests.game.combat.book_bots.wishes import Bot, wish
from tests.game.combat.bots import CELLS, random_arena
from tests.playing import Game

MOST_COMMANDS_IN_A_ROUND = 250
BRAVED = ("provokes", "loses_hiding", "not_your_step")
HOUSE_RULES = ("jokers_wild", "damage_rerolls", "card_redraws", "action_cards", "split_moves", "bleeding_opens_rounds")
FELT = {
    *("poison", "paralysis", "stun", "infection", "energy_drain", "breath_weapon", "fiery_breath"),
    *("command", "fervor", "hold_the_line", "inspire", "leader_of_men"),
}
"""Rightly named, as they act on others: in a victim's roll, or in that of a follower whose sheet is open."""
ORDERS = ("soak", "reroll", "recover", "react", "damage", "card")


class Battle(Game):
    def __init__(self, edition, seed):
        self.chance = chance = Random(f"{edition} {seed}")
        self.rock = frozenset(chance.sample([cell for cell in CELLS if cell.column == 6], 2))
        super().__init__(replace(random_arena(chance), rock=self.rock))
        self.dependencies = replace(self.dependencies, chance=Random(f"dice {edition} {seed}"))
        self.done, self.rounds = Counter(), 5 if seed % 5 == 0 else 2
        self.gm.do("choose_rules", rules=edition)
        if chance.random() < 0.2:
            self.gm.do("set_rule", rule=chance.choice(HOUSE_RULES), value=chance.random() < 0.5)
        self._muster(Muster(self, chance, Edition(edition)))
        self._name_secrets()
        self.gm.do("set_pool", bennies=2, offered_to=chance.choice(["wild_cards", "everyone"]))
        self.gm.do("edit_scene", lighting=chance.choice(["bright"] * 5 + ["dim", "dark", "pitch"]))
        self.gm.do("start_fight", manual_fog=chance.random() < 0.4)
        for hider in self.gm.view.gm.hiders:
            self.gm.do("set_fighting", token=hider.id, fighting=True)
        self.opening = len(self.history)

    def _name_secrets(self):
        """No rule goes by a feature's name, so those on the GM's closed sheets can bear one that is easily spotted."""
        for one in [one for one in self.state.every(Character) if not one.open and not one.owner]:
            features = tuple(
                each if each.id in FELT else replace(each, name=f"{SECRET} {each.name}") for each in one.sheet.features
            )
            self.state = self.state.edited([Edit(one, replace(one, sheet=replace(one.sheet, features=features)))])

    def _free_cell(self):
        taken = {cell for token in self.state.every(Token) for cell in token.square.cells}
        return self.chance.choice(
            [cell for cell in CELLS if cell not in taken and cell.column < 6 and cell.row < 5]
        ).name

    def _muster(self, muster):
        chance, self.players = self.chance, []
        for place in range(2):
            side = "team2" if place and chance.random() < 0.15 else "party"
            self.players.append(player := self.player(f"Player {place}", self._free_cell(), side=side))
            muster.hero(player.token, casts=place == 0)
            if place == 0 and chance.random() < 0.4:
                self._cast_beforehand(player)
            if chance.random() < 0.3:
                self.gm.do("set_orders", character=player.token, **dict.fromkeys(chance.sample(ORDERS, 3), "spend"))
        if chance.random() < 0.7:
            muster.monster(self.token("Villain", self._free_cell()), wild_card=True)
        self.group = [self.token("Minion", self._free_cell())]
        muster.monster(self.group[0], wild_card=False)
        for _ in range(chance.randint(1, 2)):
            self.group += self.gm.do("duplicate_tokens", tokens=self.group[:1])["tokens"]
        if chance.random() < 0.4:
            followers = [self.token("Follower", self._free_cell(), seat=self.players[1].id, fighter="Spear guard")]
            self.gm.do("duplicate_tokens", tokens=followers)

    def _cast_beforehand(self, caster):
        """So that its upkeep falls due in a short fight."""
        self.gm.do("set_power", character=caster.token, name="Deflection")
        self.attempt(caster, wish("cast", token=caster.token, power="Deflection")._replace(name="cast beforehand"))
        self._answer_all()
        for power in list(self.state.every(ActivePower)):
            self.gm.do("pass_time", count=power.rounds - 1, unit="rounds")

    def _answer_all(self):
        while prompts := self.gm.view.prompts:
            self.gm.do("answer", prompt=prompts[0].id, choice=self.chance.choice(prompts[0].choices)[0])

    def attempt(self, person, wished, *, overruling=False):
        """Whether it went through. Players brave every warning, and the GM mostly keeps to the rules."""
        before = self.state
        try:
            try:
                person.run(wished.command)
            except Objection as warning:
                if warning.reason.code not in BRAVED and not overruling:
                    raise
                person.run(wished.command.model_copy(update={"confirmed": True}))
        except Refusal as refusal:
            if wished.is_promised:
                raise AssertionError(f"the page offered {wished.command!r}, which is refused") from refusal
            return False
        self.done[wished.name] += 1
        if not overruling:
            check_deed(self, wished.command, before)
        return True

    def play(self, after_each):
        """Until one side is left or the rounds run out. Someone must always be able to move the fight on."""
        began = {}
        while True:
            view = self.gm.view
            length = len(self.history) - began.setdefault(view.fight.round, len(self.history))
            assert length < MOST_COMMANDS_IN_A_ROUND, "the round never ends"
            standing = {row.face.side for row in view.fight.rows if not row.down}
            if view.prompts:
                self._answer(self.chance.choice(view.prompts))
            elif len(standing) < 2 or view.fight.round > self.rounds:
                break
            elif self.chance.random() < 0.1:
                self._meddle(view)
            else:
                self._take_part(view)
            after_each()
        self.gm.do("end_fight", restore=False)
        self._tend_wounds(after_each)

    def player_of(self, token):
        owner = None if sheet_of(self.state, token).figure(PLAYED_BY_THE_GM) else self.state.get(Token, token).owner
        return next((player for player in self.players if player.id == owner), self.gm)

    def _answer(self, asked):
        chance = self.chance
        person = next((player for player in self.players if player.seat.name == asked.for_player), self.gm)
        if chance.random() < 0.08:
            self._meddle(self.gm.view)
        elif asked.may_amend and chance.random() < 0.05:
            self.gm.do("amend_prompt", prompt=asked.id, by=chance.choice([-1, 1]))
        else:
            prompt = next(prompt for prompt in person.view.prompts if prompt.id == asked.id)
            choice = chance.choice(prompt.choices)[0]
            assert self.attempt(person, wish("answer", prompt=prompt.id, choice=choice)._replace(name=choice))

    def _meddle(self, view):
        chance, everyone = self.chance, [token.id for token in view.tokens]
        if chance.random() < 0.3:
            self._overrule(view)
            return
        token, extras = (
            chance.choice(everyone),
            [one for one in self.group if one in everyone and chance.random() < 0.7],
        )
        undo = wish("undo" if (self.state.cursor.undo or 0) > self.opening else "redo")
        whims = [
            *[undo] * 5,
            wish("redo"),
            wish("give_turn", token=token),
            wish("move_token", token=token, to=chance.choice(CELLS).name, place=True),
            wish("edit_sheet", character=token, shaken=True),
            *[wish("set_status", tokens=[token], status=chance.choice(["stunned", "entangled", "bound", "prone"]))] * 3,
            wish("enter_dice", totals=[1, 1]),
            wish("fear_check", tokens=[token], penalty=2, gore=chance.random() < 0.3),
            wish("fall", tokens=[token], cells=4),
            wish("award_benny", character=token, from_pool=True),
            *[wish("form_group", tokens=extras)] * 3,
            wish("roll_for_group", tokens=extras, trait="Notice"),
            wish("edit_tokens", tokens=extras, owner=chance.choice(self.players).id),
            wish("edit_tokens", tokens=extras[:1], hidden=chance.random() < 0.5),
            wish("remove_tokens", tokens=[chance.choice([one for one in everyone if self._is_spare(one)] or ["none"])]),
        ]
        self.attempt(self.gm, chance.choice(whims))

    def _overrule(self, view):
        """The GM plays anyone, whatever the referee says, or changes what a question or a power rests on."""
        chance, everyone = self.chance, [token.id for token in view.tokens]
        token, target = chance.choice(everyone), chance.choice(everyone)
        sheet = sheet_of(self.state, token)
        deeds = ("attack", "grapple", "crush", "push", "test", "support", "stabilise", "heal", "escape", "burrow")
        whims = [
            *(wish(kind, token=token, target=target) for kind in chance.sample(deeds, 4)),
            *(wish("cast", token=token, target=target, power=one.name, trait="Vigor") for one in sheet.powers),
            *(wish("remove_power", character=token, name=one.name) for one in sheet.powers[:1]),
            *(wish("remove_from_sheet", character=token, part="effects", name=one.name) for one in sheet.effects),
            wish("edit_sheet", character=token, health=chance.choice(["fit", "bleeding_out", "dead"])),
            wish("set_fighting", token=token, fighting=not self._is_spare(token) or chance.random() < 0.3),
            wish("duplicate_tokens", tokens=[token]),
            wish("new_game_night"),
        ]
        self.attempt(self.gm, chance.choice(whims), overruling=True)

    def _is_spare(self, token):
        return all(player.token != token for player in self.players)

    def _take_part(self, overview):
        chance, rows = self.chance, overview.fight.rows
        for token in (row.face.id for row in rows if row.may_redraw and chance.random() < 0.15):
            if self.attempt(self.player_of(token), wish("redraw_card", token=token)):
                return
        holders = [row.face.id for row in rows if row.holding]
        if holders and (overview.turn is None or chance.random() < 0.4):
            assert self.attempt(self.player_of(holders[0]), wish("step_in", token=holders[0]))
            return
        assert overview.turn, "nobody has the turn, and nobody is asked anything"
        person = self.player_of(overview.turn.face.id)
        bot = Bot(person, overview if person is self.gm else person.view, chance)
        if not any(self.attempt(person, wished) for wished in bot.wishes()):
            person.do("end_turn", token=bot.me)

    def _tend_wounds(self, after_each):
        """The first on their feet goes round the others."""
        tokens = self.gm.view.tokens
        healer = next((token.id for token in tokens if "down" not in token.statuses), None)
        for patient in (player.token for player in self.players if healer):
            beside = self.state.get(Token, patient).cell
            beside = beside._replace(column=beside.column + (-1 if beside.column else 1))
            self.attempt(self.gm, wish("move_token", token=healer, to=beside.name, place=True))
            for kind in ("stabilise", "heal"):
                self.attempt(self.player_of(healer), wish(kind, token=healer, target=patient))
                self._answer_all()
            after_each()

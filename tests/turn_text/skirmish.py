"""A small fight with a fixed order of turns: Anna, then the GM's tokens by name."""

from dataclasses import replace
from functools import partial
from random import Random

from app.game.board.blueprint import Blueprint
from app.game.characters.entities import sheet_of
from app.game.combat.entities import turn_of
from app.render.language import wordings
from app.turn_text.line import understand
from tests.playing import Game


class Skirmish(Game):
    def __init__(self, foes=(("Orc", "H3"),), *, fighter="Archer", ground=None, fighting=True, hero=("Anna", "B3")):
        super().__init__(ground or Blueprint(20, 10))
        self.dependencies = replace(self.dependencies, chance=Random(1))
        self.anna = self.player(*hero)
        self.gm.do("give_sheet", tokens=[self.anna.token], fighter=fighter)
        self.foes = [self.token(name, cell) for name, cell in foes]
        self.gm.do("set_rule", rule="action_cards", value=False)
        if fighting:
            self.gm.do("start_fight")

    def read(self, text, person=None, language="en", selected=""):
        return understand(self.state, (person or self.anna).seat, text, partial(wordings, language), selected)

    def type(self, text, person=None):
        line = self.read(text, person)
        assert line.problem is None, line.problem.reason
        return (person or self.anna).run(line.command)

    def dice(self, *totals):
        self.gm.do("enter_dice", totals=list(totals))

    def answer(self, choice, person=None):
        person = person or self.anna
        person.do("answer", prompt=person.view.prompts[0].id, choice=choice)

    @property
    def sheet(self):
        return sheet_of(self.state, self.anna.token)

    @property
    def turn(self):
        return turn_of(self.state, self.anna.token)

    def logged_codes(self, person=None):
        return [line.report.deed_code for line in (person or self.anna).view.log if line.report]

"""Everything that a seat's chat is told of the game, made from that seat's views."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.entities import house_of
from app.game.table.dice import roll_in
from app.live.history import History
from app.render.language import wordings
from app.render.messenger.board import board_situation, reading
from app.render.messenger.expedition import explorer_situation, pack
from app.render.messenger.questions import requested_rolls
from app.render.messenger.replies import Button, Reply, TextLine, Translator, buttons, hint, paragraphs, plain
from app.render.messenger.sheet import short_sheet
from app.render.messenger.strip import manoeuvres
from app.render.prose import line_text
from app.turn_text.line import understand
from app.views.characters.sheets import sheet_view
from app.views.expedition.explorer import ExplorerView
from app.views.expedition.whole import ExpeditionView, expedition_view
from app.views.table.notices import CallKind, calls_of
from app.views.table.panels import LineView
from app.views.table.posts import Moment, Move, told_privately
from app.views.whole import View, view_of
from app.vision.knowledge import scene_of

MOST_MISSED = 60
_MOST_SHEETS = 5


@dataclass
class SeatReplies:
    """It computes, and reads the history: use it from a worker thread."""

    history: History
    state: State
    seat: Seat
    language: str

    @property
    def words(self) -> Translator:
        return Translator(self.language)

    @cached_property
    def _view(self) -> View:
        return view_of(self.state, self.seat)

    @cached_property
    def _expedition(self) -> ExpeditionView:
        return expedition_view(self.state, self.seat)

    @property
    def explorer(self) -> ExplorerView | None:
        """A GM runs an expedition from its dashboard."""
        is_exploring = self._view.header.has_expedition and self.seat.role is Role.PLAYER
        return self._expedition.explorer_view if is_exploring else None

    @property
    def is_on_board(self) -> bool:
        return self.explorer is None or bool(self.explorer.strip and self.explorer.strip.on_grid)

    def _missed(self, since: int) -> list[LineView | Move]:
        """Oldest first, and one more than is shown if there are too many."""
        board, now = partial(self.history.board_at, self.state), self.state
        moments = (
            Moment(board(number - 1), self.history.change_at(now, number), board(number), self.seat)
            for number, _ in self.history.moments(now, self.seat, after=since)
        )
        lines = (line for moment in moments for line in reversed(told_privately(moment)))
        return list(islice(lines, MOST_MISSED + 1))[::-1]

    def news(self, since: int) -> Reply:
        """`since` is the last change of which the chat was told."""
        _, missed = self.words, self._missed(since)
        cut = plain(_("Earlier events are on the site.") * (len(missed) > MOST_MISSED))
        return cut + plain(*(f"• {line_text(self.language, line)}" for line in missed[-MOST_MISSED:]))

    def briefing(self, since: int) -> Reply:
        news, situation = self.news(since), self.situation()
        # A question repeats the roll that it is about.
        is_repeated = news.lines and TextLine(news.lines[-1].text.removeprefix("• ")) in situation.lines
        return paragraphs(Reply(news.lines[:-1]) if is_repeated else news, situation)

    def needs_picture(self, since: int) -> bool:
        """On a new scene, when a turn comes or goes on after a question, and after a move if the seat may move too."""
        then = self.history.board_at(self.state, since)
        if scene_of(then, self.seat).id != self._view.frame.scene:
            return True
        has_moves = any(isinstance(line, Move) for line in self._missed(since))
        if not (turns := {call for call in calls_of(self.state, self.seat) if call.kind is CallKind.TURN}):
            return has_moves and self._view.fight is None
        return has_moves or not turns <= set(calls_of(then, self.seat))

    def situation(self) -> Reply:
        if self.is_on_board or not self.explorer:
            return board_situation(self.words, self._view, house_of(self.state))
        rolls = requested_rolls(self.words, self._view.requests)
        return paragraphs(explorer_situation(self.words, self._expedition, self.explorer), rolls)

    def reading(self, text: str) -> Reply:
        """What is no turn may have been meant as talk."""
        _, say = self.words, {"type": "say", "text": text}
        if roll_in(text, None):
            return plain(f"🎲 {text}") + buttons([Button(_("Roll the dice"), say)])
        talk = buttons([Button(_("Say it to the table"), say)])
        if not self.is_on_board:
            advice = hint(_("Away from a battle map, you act with buttons."))
            return advice + talk + buttons([Button(_("Look around"), typed="/look")])
        line = understand(self.state, self.seat, text, partial(wordings, self.language))
        return reading(_, line) + (Reply() if line.command or line.steps else talk)

    def sheets(self) -> Reply:
        _, view = self.words, self._view
        own = [token.id for token in view.tokens if token.owned] + [one.id for one in view.party if one.face.mine]
        if self.explorer:
            own = [self.explorer.me.id]
        elif view.gm:
            own = [view.turn.face.id] if view.turn else []
        sheets = (sheet_view(self.state, self.seat, one) for one in list(dict.fromkeys(own))[:_MOST_SHEETS])
        return paragraphs(*(short_sheet(_, one) for one in sheets if one)) or plain(
            _("You have no character here yet.")
        )

    def manoeuvres(self) -> Reply:
        turns = self.explorer.strip.options if self.explorer and self.explorer.strip else ()
        return manoeuvres(self.words, turns[0]) if turns else self.situation()

    def pack(self) -> Reply:
        return pack(self.words, self.explorer) if self.explorer else self.sheets()

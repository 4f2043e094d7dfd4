"""One seat's part in a private chat: doing what was typed or pressed, and saying what came of it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from app.engine.commands import Command
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.game.commands import parse_command
from app.game.occasions import Late, occasion_of
from app.live.live_table import LiveTable
from app.live.notices.delivery import drawn_board
from app.live.notices.telegram.chats import BotChat
from app.live.notices.telegram.records import Keyboard
from app.live.notices.telegram.seat_replies import SeatReplies
from app.live.notices.telegram.service import shown_digest
from app.live.posts import board_of
from app.live.presses import Press, RepeatRefusal, current_press
from app.render.environment import explain
from app.render.messenger.replies import Button, Reply, Translator, buttons, paragraphs, plain
from app.rules.words import Objection, Refusal
from app.store.notices.channels import Channel
from app.views.table.notices import calls_of

_TALK = ("say", "roll")
_LATE = (Late.MOVED_ON, RepeatRefusal.ID_REUSED, Reason.NOT_FOUND)


@dataclass
class SeatChat:
    chat: BotChat
    channel: Channel
    live_table: LiveTable

    @property
    def words(self) -> Translator:
        return Translator(self.channel.language)

    @property
    def replies(self) -> SeatReplies:
        state = self.live_table.state
        return SeatReplies(self.live_table.history, state, state.get(Seat, self.channel.seat), self.channel.language)

    async def show(self, make: Callable[[SeatReplies], Reply], typed: str = "") -> None:
        replies = self.replies
        await self._send(replies, await asyncio.to_thread(make, replies), typed=typed)

    async def read_turn(self, text: str) -> None:
        await self.show(lambda replies: replies.reading(text), text)

    async def _send(self, replies: SeatReplies, reply: Reply, picture: bytes | None = None, typed: str = "") -> bool:
        chat = self.chat
        messages = await asyncio.to_thread(
            chat.telegram.for_seat, self.channel, replies.state, reply, picture, command_id=chat.command_id, typed=typed
        )
        return await chat.send(messages)

    async def catch_up(
        self, opening: Reply | None = None, *, with_picture: bool = False, is_brief: bool = False
    ) -> None:
        """What has happened since the chat was last told and, unless it is to be brief, what can be done now."""
        if not is_brief:
            await asyncio.to_thread(self.chat.notifier.expect_reply, self.channel)
        replies, since = self.replies, self.channel.position

        def make() -> tuple[Reply, bytes | None, set[str]]:
            if is_brief:
                return paragraphs(opening or Reply(), replies.news(since)), None, set()
            picture = None
            if replies.is_on_board and (with_picture or replies.needs_picture(since)):
                picture = drawn_board(self.chat.hub.pictures, self.channel, board_of(replies.state, replies.seat))
            calls = calls_of(replies.state, replies.seat)
            return paragraphs(opening or Reply(), replies.briefing(since)), picture, {call.key for call in calls}

        reply, picture, told = await asyncio.to_thread(make)
        if await self._send(replies, reply, picture):
            await asyncio.to_thread(self.chat.notifier.note_told, self.channel, replies.state.number, told)

    async def do(self, command: Command, command_id: str, occasion: str = "") -> None:
        _, before = self.words, self.live_table.state.number
        press = current_press.set(Press(command_id, occasion))
        try:
            change = await self.live_table.change_for(self.channel.seat, command)
        except Objection as warning:
            anyway = Button(_("Do it anyway"), command.model_dump(mode="json", exclude_none=True) | {"confirmed": True})
            choices = buttons([anyway, Button(_("Cancel"), typed="/look")])
            await self._send(self.replies, plain(f"⚠ {explain(_.language, warning)}") + choices)
        except Refusal as refusal:
            if refusal.reason in _LATE:
                return await self.refuse_old_button()
            await self.catch_up(plain(f"✋ {explain(_.language, refusal)}"), is_brief=command.type in _TALK)
        else:
            if change.number > before:
                await self.catch_up(is_brief=command.type in _TALK)
        finally:
            current_press.reset(press)
        return None

    async def refuse_old_button(self) -> None:
        _ = self.words
        await self.catch_up(plain(_("That button is out of date, so nothing was done.")))

    async def was_used(self, keyboard: Keyboard) -> bool:
        look_up = self.chat.hub.tables.change_by_command
        return bool(await asyncio.to_thread(look_up, self.live_table.id, self.channel.seat, keyboard.command_id))

    async def press(self, keyboard: Keyboard, button: Button) -> None:
        _, command, replies = self.words, parse_command(button.command), self.replies
        occasion = keyboard.occasions.get(command.acting_character(), "")
        if command.type in _TALK:
            return await self.do(command, keyboard.command_id)
        if await asyncio.to_thread(_is_old, replies, keyboard, occasion):
            return await self.refuse_old_button()
        if keyboard.typed and shown_digest(await asyncio.to_thread(replies.reading, keyboard.typed)) != keyboard.shown:
            await self.show(lambda _now: plain(_("Things have changed since you typed that. Look again:")))
            return await self.read_turn(keyboard.typed)
        return await self.do(command, keyboard.command_id, occasion)


def _is_old(replies: SeatReplies, keyboard: Keyboard, occasion: str) -> bool:
    """Made for another turn or hour, or before the seat's own last action."""
    history, state, seat = replies.history, replies.state, replies.seat
    if occasion and occasion != occasion_of(state, occasion.partition(":")[0]):
        return True
    own = (number for number, doer in history.moments(state, seat, after=keyboard.number) if doer == seat.id)
    return any(history.change_at(state, number).command not in _TALK for number in own)

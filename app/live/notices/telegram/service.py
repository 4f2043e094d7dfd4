"""What the outbox sends through the bot: a seat's notices, and a group's posts."""

import secrets
from typing import TYPE_CHECKING

from app.engine.commands import RefereedCommand
from app.engine.seats import Seat
from app.engine.state import State
from app.game.commands import parse_command
from app.game.occasions import occasion_of
from app.live.notices.service import Content, Greeting, GroupPost, Outgoing, SeatNotice
from app.live.notices.telegram.api import TELEGRAM, BotApi, result_of
from app.live.notices.telegram.messages import messages_for
from app.live.notices.telegram.records import BotRecords, Keyboard, digest_of
from app.live.notices.telegram.seat_replies import SeatReplies
from app.render.messenger.replies import Reply, Translator, dotted, heading, paragraphs, plain
from app.render.notices import greeting_text
from app.render.posts import turn_sentences
from app.store.notes import ServerNotes
from app.store.notices.channels import Channel, Channels
from app.views.table.notices import CallKind

if TYPE_CHECKING:
    from httpx import Response


def shown_digest(reply: Reply) -> str:
    return digest_of(repr(reply))


class Telegram:
    def __init__(self, token: str, notes: ServerNotes, channels: Channels) -> None:
        self.api = BotApi(token)
        self.records = BotRecords(notes, self.api.bot_id)
        self._channels = channels

    def requests(self, channel: Channel, content: Content) -> list[Outgoing]:
        _ = Translator(channel.language)
        match content:
            case SeatNotice():
                replies = SeatReplies(content.live_table.history, content.state, content.seat, channel.language)
                reminder = plain(_("A reminder: the game is waiting for you.") * content.is_reminder)
                reply = paragraphs(reminder, replies.briefing(channel.position))
                has_picture = replies.is_on_board and any(call.kind is CallKind.TURN for call in content.calls)
                return self.for_seat(channel, content.state, reply, content.picture() if has_picture else None)
            case GroupPost():
                turns = (
                    (heading(title) if title else Reply()) + plain(*(f"• {sentence}" for sentence in sentences))
                    for title, sentences in turn_sentences(channel.language, content.post)
                )
                return messages_for(self.api, channel.address, paragraphs(*turns), picture=content.picture())
            case Greeting():
                return messages_for(self.api, channel.address, plain(greeting_text(channel.language, content.table)))
        return []

    def check(self, response: "Response") -> None:
        result_of(response)

    def for_seat(
        self,
        channel: Channel,
        state: State,
        reply: Reply,
        picture: bytes | None = None,
        *,
        command_id: str = "",
        typed: str = "",
    ) -> list[Outgoing]:
        """Keeps the reply's buttons. Blocks: call it from a worker thread."""
        name = ""
        if reply.rows:
            commands = [parse_command(button.command) for row in reply.rows for button in row if button.command]
            actors = {one.acting_character() for one in commands if isinstance(one, RefereedCommand)} - {""}
            keyboard = Keyboard(
                chat=channel.address,
                channel=channel.id,
                rows=[list(row) for row in reply.rows],
                command_id=command_id or secrets.token_hex(12),
                number=state.number,
                occasions={who: occasion_of(state, who) for who in actors},
                typed=typed,
                shown=shown_digest(reply),
            )
            name = self.records.new_keyboard(keyboard)
        if len(self._channels.at_address(TELEGRAM, channel.address)) > 1:
            seat = state.get(Seat, channel.seat)
            reply = heading(f"[{dotted(state.settings.name, seat.name)}]") + reply
        return messages_for(self.api, channel.address, reply, name, picture)

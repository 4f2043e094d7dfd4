"""What an update asks for: a link, a /command, a typed turn or a press; and of which of the chat's seats."""

import asyncio
import re
from contextlib import suppress

from pydantic import ValidationError

from app.engine import limits
from app.engine.invalid_fields import refusal_for
from app.engine.seats import Seat
from app.game.commands import parse_command
from app.live.notices.telegram.api import ButtonPress, ChatUpdate, IncomingMessage
from app.live.notices.telegram.chats import BotChat
from app.live.notices.telegram.linking import link_chat
from app.live.notices.telegram.seat_chat import SeatChat
from app.live.notices.telegram.seat_replies import SeatReplies
from app.render.environment import explain
from app.render.language import DEFAULT_LANGUAGE, LANGUAGES
from app.render.messenger.expedition import SLEEP_HOURS
from app.render.messenger.help import help_text, how_to_link
from app.render.messenger.replies import Button, Translator, buttons, dotted, heading, hint, plain
from app.rules.words import Refusal
from app.store.notices.channels import Reach
from app.views.table.notices import calls_of

_COMMAND = re.compile(r"/(?P<name>[^\W\d]+)(?:@(?P<bot>\w+))?\s*(?P<rest>.*)", re.DOTALL)
_PRESS = re.compile(r"([0-9a-f]{24}):([0-9]{1,3}):([0-9]{1,3})")


async def handle(chat: BotChat, update: ChatUpdate, message: IncomingMessage) -> None:
    if message.chat.type != "private":
        return await _in_group(chat, message)
    seats = await _seats_of(chat)
    _ = seats[0].words if seats else Translator(chat.language or DEFAULT_LANGUAGE)
    try:
        if update.callback_query:
            return await _pressed(_, chat, seats, update.callback_query)
        return await _typed(_, chat, seats, message.text.strip())
    except (Refusal, ValidationError) as error:
        refusal = error if isinstance(error, Refusal) else refusal_for(error.errors()[0])
        return await chat.say(plain(f"✋ {explain(_.language, refusal)}"))


async def _in_group(chat: BotChat, message: IncomingMessage) -> None:
    """A group is only written to. Nobody acts from it, as nothing says whose seat a member has."""
    if message.migrate_to_chat_id:
        for channel in await chat.channels():
            await asyncio.to_thread(chat.notifier.channels.edit, channel, address=str(message.migrate_to_chat_id))
    if not (asked := _COMMAND.fullmatch(message.text.strip())):
        return
    _, status = Translator(chat.language or DEFAULT_LANGUAGE), await asyncio.to_thread(chat.telegram.records.status)
    if (asked["bot"] or "").lower() not in ("", status.username.lower()):
        return
    if asked["name"] == "start" and asked["rest"]:
        try:
            await link_chat(chat, asked["rest"], is_group=True)
        except Refusal as refusal:
            await chat.say(plain(explain(_.language, refusal)))
    elif asked["bot"]:
        await chat.say(
            plain(_("In a group I only post the game, once a GM has linked it. To play, write to me privately."))
        )


async def _seats_of(chat: BotChat) -> list[SeatChat]:
    """The one that was used last comes first."""
    chosen, seats = await asyncio.to_thread(chat.telegram.records.chosen_channel, chat.address), []
    for channel in await chat.channels():
        with suppress(Refusal):
            live_table = await chat.hub.live_table(channel.table_id)
            if channel.reach is Reach.SEAT and channel.seat in live_table.links:
                seats.append(SeatChat(chat, channel, live_table))
    return sorted(seats, key=lambda seat: seat.channel.id != chosen)


async def _choose(seat: SeatChat) -> None:
    await asyncio.to_thread(seat.chat.telegram.records.choose_channel, seat.chat.address, seat.channel.id)


def _is_awaited(seat: SeatChat) -> bool:
    replies = seat.replies
    return bool(calls_of(replies.state, replies.seat))


async def _typed(_: Translator, chat: BotChat, seats: list[SeatChat], text: str) -> None:
    asked = _COMMAND.fullmatch(text)
    name, rest = (asked["name"].lower(), asked["rest"]) if asked else ("", text)
    if name == "start" and rest:
        return await _start(chat, rest)
    if not seats:
        return await chat.say(how_to_link(_))
    if not text:
        return await chat.say(hint(_("I can read only text. See /help.")))
    if asked:
        return await _command(seats, name, rest)
    # A turn is for whichever board is waiting. It is shown under that table's name before anything is done.
    boards = (one for one in seats if _is_awaited(one) and one.replies.is_on_board)
    seat = await asyncio.to_thread(next, boards, seats[0])
    return await seat.read_turn(text)


async def _start(chat: BotChat, secret: str) -> None:
    channel = await link_chat(chat, secret, is_group=False)
    seat = SeatChat(chat, channel, await chat.hub.live_table(channel.table_id))
    _, state = seat.words, seat.live_table.state
    await _choose(seat)
    name = state.get(Seat, channel.seat).name or _("GM")
    welcome = heading(_("You play here as {name}, at “{table}”.", name=name, table=state.settings.name))
    await seat.catch_up(
        welcome + hint(_("I will write whenever the game needs you. /help tells how to play.")), with_picture=True
    )


async def _command(seats: list[SeatChat], name: str, rest: str) -> None:
    seat = seats[0]
    _, chat = seat.words, seat.chat
    match name:
        case "look" | "start":
            await seat.catch_up(with_picture=True)
        case "sheet":
            await seat.show(SeatReplies.sheets)
        case "pack" | "eat" | "drink":
            await seat.show(SeatReplies.pack)
        case "more":
            await seat.show(SeatReplies.manoeuvres)
        case "say" | "gm" | "roll" | "r" | "gr" | "gmroll" | "р" | "б" | "тб":
            await _talk(seat, name, rest)
        case "rest" | "sleep":
            await _rest(seat, rest, asleep=name == "sleep")
        case "tables":
            await _list_tables(seats)
        case "language":
            await _change_language(seats)
        case "unlink":
            await _unlink(seat, is_sure=rest == seat.channel.id)
        case _:
            await chat.say(help_text(_))


async def _talk(seat: SeatChat, name: str, text: str) -> None:
    """The table's chat reads the ways to ask for a roll."""
    _ = seat.words
    if not text:
        advice = _("Write it in the same message, such as /say Hello, /gm I hide the key, or /roll 2d6.")
        return await seat.chat.say(hint(advice))
    fields = {"text": text if name in ("say", "gm") else f"/{name} {text}", "to": "gm" if name == "gm" else None}
    return await seat.do(parse_command({"type": "say", **fields}), seat.chat.command_id)


async def _rest(seat: SeatChat, hours: str, *, asleep: bool) -> None:
    """It asks first, as the message may have waited for a server that was switched off."""
    _, explorer = seat.words, await asyncio.to_thread(lambda: seat.replies.explorer)
    number = re.fullmatch(r"([0-9]{1,3})\s*[^\W\d]*\.?", hours or str(SLEEP_HOURS if asleep else 1))
    if explorer is None:
        return await seat.chat.say(plain(_("That is for an explorer on an expedition.")))
    if not (number and 1 <= int(number[1]) <= limits.HOURS):
        return await seat.chat.say(hint(_("Give the hours, from 1 to {limit}, such as /rest 3.", limit=limits.HOURS)))
    label = dotted(_("Sleep") if asleep else _("Rest"), _("{count} h", count=int(number[1])))
    rest = Button(label, {"type": "rest", "explorer": explorer.me.id, "hours": int(number[1]), "asleep": asleep})
    where = dotted(explorer.me.name, explorer.place.name, _("Hour {number}", number=explorer.place.clock))
    return await seat.show(lambda _replies: plain(where) + buttons([rest]))


async def _list_tables(seats: list[SeatChat]) -> None:
    _ = seats[0].words

    def button(seat: SeatChat) -> Button:
        replies = seat.replies
        label = dotted(replies.state.settings.name, replies.seat.name or _("GM"), _is_awaited(seat) and _("awaits you"))
        return Button(label, typed="/look", channel=seat.channel.id)

    advice = hint(_("Choose a table. Talk, dice and /sheet go to the one that you used last."))
    await seats[0].show(lambda _replies: advice + buttons(map(button, seats)))


async def _change_language(seats: list[SeatChat]) -> None:
    chat, codes = seats[0].chat, list(LANGUAGES)
    language = codes[(codes.index(seats[0].channel.language) + 1) % len(codes)]
    for seat in seats:
        await asyncio.to_thread(chat.notifier.channels.edit, seat.channel, language=language)
    await chat.say(help_text(Translator(language)))


async def _unlink(seat: SeatChat, *, is_sure: bool) -> None:
    _, table = seat.words, seat.live_table.state.settings.name
    if is_sure:
        await asyncio.to_thread(seat.chat.notifier.channels.remove, seat.channel)
        return await seat.chat.say(plain(_("This chat no longer plays at “{table}”.", table=table)))
    warning = plain(_("Stop playing at “{table}” from this chat? To come back you will need a new link.", table=table))
    return await seat.show(
        lambda _replies: warning + buttons([Button(_("Unlink"), typed=f"/unlink {seat.channel.id}")])
    )


async def _pressed(_: Translator, chat: BotChat, seats: list[SeatChat], press: ButtonPress) -> None:
    named = _PRESS.fullmatch(press.data)
    keyboard = await asyncio.to_thread(chat.telegram.records.keyboard, named[1]) if named else None
    button = seat = None
    if named and keyboard and keyboard.chat == chat.address:
        with suppress(IndexError):
            button = keyboard.rows[int(named[2])][int(named[3])]
            seat = next((one for one in seats if one.channel.id == (button.channel or keyboard.channel)), None)
    notice = ""
    if not (keyboard and button and seat):
        notice = _("That button no longer works. Send /look.")
    elif button.command and await seat.was_used(keyboard):
        notice = _("You have already answered that.")
    await chat.try_call("answerCallbackQuery", callback_query_id=press.id, text=notice)
    if notice or (button and button.command):
        await chat.try_call("editMessageReplyMarkup", chat_id=chat.address, message_id=press.message.message_id)
    if keyboard and button and seat and not notice:
        await _choose(seat)
        if button.command:
            await seat.press(keyboard, button)
        elif button.typed.startswith("/"):
            await _typed(seat.words, chat, sorted(seats, key=lambda one: one is not seat), button.typed)
        else:
            await seat.read_turn(button.typed)

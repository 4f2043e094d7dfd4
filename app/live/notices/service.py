"""What a messenger or a push service has to provide. Claims, retries, staleness and secrecy are not its concern."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from app.engine.seats import Seat
from app.engine.state import State
from app.live.live_table import LiveTable
from app.rules.words import N_, Wording
from app.store.notices.channels import Channel
from app.views.table.notices import Call
from app.views.table.posts import Post

if TYPE_CHECKING:
    from httpx import Response

_LONGEST_PAUSE_SECONDS = 6 * 3600


class Greeting(NamedTuple):
    """For a channel that has just been linked."""

    table: str


class SeatNotice(NamedTuple):
    """For a seat's private channel. Build anything more from this seat's views of `state`."""

    live_table: LiveTable
    state: State
    seat: Seat
    calls: tuple[Call, ...]
    is_reminder: bool
    picture: Callable[[], bytes | None]
    """Draws the seat's own board, if it has one."""


class MentionNotice(NamedTuple):
    """For a seat's name in a group. A call's name is empty unless everyone knows it."""

    group: Channel
    calls: tuple[Call, ...]
    is_reminder: bool


class GroupPost(NamedTuple):
    """A turn or a round, as the spectators and all the players know it."""

    post: Post
    picture: Callable[[], bytes | None]


Content = Greeting | SeatNotice | MentionNotice | GroupPost


@dataclass(frozen=True)
class Outgoing:
    """One POST."""

    url: str = field(repr=False)
    options: Mapping[str, Any] = field(repr=False)
    """For `httpx.AsyncClient.post`."""
    spacing: Mapping[str, float] = field(default_factory=dict, repr=False)
    """By the name of each rate limit that it counts towards, the least seconds between two requests."""


class Problem(Wording):
    UNREACHABLE = N_("The service could not be reached. It will be tried again.")
    BUSY = N_("The service asked to wait. It will be tried again.")
    REFUSED = N_("The service refused the message.")
    GIVEN_UP = N_("The service could not be reached for a day.")
    GONE = N_("That address no longer works. Link it again.")
    NEEDS_THREAD = N_("That is a forum channel. Add ?thread_id= and a post’s id to the webhook’s address.")
    MOVED = N_("The group has a new address. It will be tried again.")
    BAD_TOKEN = N_("Telegram does not accept the bot’s token. The host has to give a new one.")
    BOT_IN_USE = N_("Another program reads this bot’s messages, or the bot has a webhook. The host has to stop that.")


class DeliveryError(Exception):
    """It never holds the service's own words, which may repeat an address."""

    def __init__(self, problem: Problem, wait: float = 0, new_address: str = "") -> None:
        super().__init__(problem.code)
        self.problem, self.wait, self.new_address = problem, wait, new_address

    @property
    def is_passing(self) -> bool:
        return self.problem in (Problem.UNREACHABLE, Problem.BUSY, Problem.MOVED, Problem.BAD_TOKEN)


class Service(Protocol):
    def requests(self, channel: Channel, content: Content) -> list[Outgoing]:
        """The messages, in order. It runs in a worker thread, and may read the database."""

    def check(self, response: "Response") -> None:
        """Raises `DeliveryError` unless the message was taken. `Problem.GONE` unlinks the channel."""


def seconds_asked(given: object) -> float:
    """A service's `Retry-After`. Anything but a sensible number leaves the pause to the sender."""
    try:
        seconds = float(str(given))
    except ValueError:
        return 0
    return min(seconds, _LONGEST_PAUSE_SECONDS) if seconds > 0 else 0


def check_status(response: "Response") -> None:
    """What a status means at any service. A redirect is never followed, and counts as a refusal."""
    if response.status_code == 429:
        raise DeliveryError(Problem.BUSY, seconds_asked(response.headers.get("retry-after")))
    if response.is_server_error or response.status_code == 408:
        raise DeliveryError(Problem.UNREACHABLE, seconds_asked(response.headers.get("retry-after")))
    if not response.is_success:
        raise DeliveryError(Problem.GONE if response.status_code in (404, 410) else Problem.REFUSED)

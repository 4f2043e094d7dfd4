"""The referee's questions and the GM's requested rolls, with a button for each answer."""

from collections.abc import Iterator, Sequence

from app.render.environment import signed
from app.render.messenger.replies import Button, Reply, Translator, buttons, dotted, heading, paragraphs, plain
from app.render.prose import report_text
from app.views.combat.questions import PromptView
from app.views.requests.cards import ParticipantView, RequestView


def question(_: Translator, prompts: Sequence[PromptView]) -> Reply:
    """One at a time, or nobody could tell which buttons are whose."""
    prompt = next((one for one in prompts if one.for_player is None), None)
    if prompt is None:
        return Reply()
    costs = ", ".join(map(_.term, prompt.at_stake))
    choices = (
        Button(_(label), {"type": "answer", "prompt": prompt.id, "choice": code}) for code, label in prompt.choices
    )
    return (
        heading(_("Your answer is needed"))
        + plain(report_text(_.language, prompt.report))
        + plain(costs and _("Spending the Benny ends the turn, and you lose: {names}", names=costs))
        + plain(f"{_('Bennies')}: {prompt.bennies}")
        + buttons(choices)
    )


def requested_rolls(_: Translator, requests: Sequence[RequestView]) -> Reply:
    owed = [(request, one) for request in requests for one in request.participants if one.is_mine]
    owed = [(request, one) for request, one in owed if one.ways or one.drawn]
    return paragraphs(*(_roll(_, request, one) for request, one in owed[:1]))


def _roll(_: Translator, request: RequestView, one: ParticipantView) -> Reply:
    kind = {
        "trait": "",
        "fear": _("Fear check"),
        "opposed": _("Opposed roll"),
        "task": _("Dramatic task"),
        "chase": _("Chase"),
    }[request.kind]
    trait = f"{_.term(one.trait)} {signed(request.modifier) if request.modifier else ''}".strip()
    progress = dotted(
        request.round and _("Round {number}", number=request.round),
        request.needed * (request.kind == "task")
        and _("{number} of {needed:# success|# successes}", number=request.successes, needed=request.needed),
        one.card,
        one.cells is not None and _("Range {number}″", number=one.cells),
        one.range and _.term(one.range),
    )
    return (
        heading(f"{_('Your roll is needed')}: {_.name(one.name)}")
        + plain(dotted(request.title, kind, trait), progress)
        + buttons(_ways(_, request, one))
    )


def _ways(_: Translator, request: RequestView, one: ParticipantView) -> Iterator[Button]:
    fields = {"request": request.id, "round": request.round, "character": one.id}
    roll = _("Change position") if request.track else _("Roll {trait}", trait=_.term(one.trait))
    labels = {
        "roll": _("Roll against the complication") if one.due == "complication" else roll,
        "action": _("As an action, +2"),
        "flee": _("Get away"),
        "redraw": _("Another card for a Benny"),
        "pass": _("Skip the roll"),
    }
    for card in one.drawn:
        yield Button(_("Keep {card}", card=card), {"type": "keep_card", "card": card, **fields})
    for how in one.ways:
        yield Button(labels[how], {"type": "roll_request", "how": how, **fields})

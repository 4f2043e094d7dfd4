"""What is wrong with a value that was typed or sent. No message needs its field's name, which is for programs."""

from collections.abc import Mapping
from typing import Any

from app.engine.refusals import Reason
from app.rules.words import N_, Refusal, Wording


class Invalid(Wording):
    MISSING = N_("Something is missing. Fill it in or choose it, and try again.")
    TEXT_TOO_LONG = N_("Too long. The limit is {limit} characters.")
    TOO_MANY_ITEMS = N_("That is too many at once: the limit is {limit}.")
    TOO_FEW_ITEMS = N_("That is too few: choose at least {limit}.")
    TOO_HIGH = N_("{typed} is too much. The most is {limit}.")
    TOO_LOW = N_("{typed} is too little. The least is {limit}.")
    NOT_ABOVE = N_("{typed} is too little. It must be more than {limit}.")
    NOT_WHOLE = N_("“{typed}” is not a whole number. Type one in digits, such as 3.")
    NOT_A_NUMBER = N_("“{typed}” is not a number. Type one in digits, such as 2.5.")
    NOT_A_CHOICE = N_("“{typed}” is not one of the choices.")
    UNKNOWN_COMMAND = N_("There is no such command.")
    ANOTHERS_STEP = N_("Every step of a turn must be the same character's.")
    UNUSABLE = N_("That value can't be used here.")
    UNREADABLE = N_("The request could not be read. Reload the page and try again.")

    @property
    def code(self) -> str:
        return _CODES.get(self, "bad_field")


_CODES = {
    Invalid.MISSING: "empty_field",
    Invalid.TEXT_TOO_LONG: "too_long",
    Invalid.TOO_MANY_ITEMS: "too_long",
    Invalid.TOO_HIGH: "out_of_range",
    Invalid.TOO_LOW: "out_of_range",
    Invalid.NOT_ABOVE: "out_of_range",
    Invalid.UNREADABLE: "bad_request",
}
_BY_BOUND = {
    "le": Invalid.TOO_HIGH,
    "ge": Invalid.TOO_LOW,
    "gt": Invalid.NOT_ABOVE,
    "max_length": Invalid.TOO_MANY_ITEMS,
    "min_length": Invalid.TOO_FEW_ITEMS,
}
_BY_KIND = {
    "int_parsing": Invalid.NOT_WHOLE,
    "int_from_float": Invalid.NOT_WHOLE,
    "float_parsing": Invalid.NOT_A_NUMBER,
    "finite_number": Invalid.NOT_A_NUMBER,
    "bool_parsing": Invalid.NOT_A_CHOICE,
    "enum": Invalid.NOT_A_CHOICE,
    "literal_error": Invalid.NOT_A_CHOICE,
}
# An error's path also holds the part of the request, and the member of a union that was tried.
_NOT_FIELDS = {"body", "query", "bool", "int", "float", "str"}


def refusal_for(error: Mapping[str, Any]) -> Refusal:
    """One of pydantic's errors, in words that can be translated."""
    kind, context, sent = error["type"], error.get("ctx", {}), error.get("input")
    names = [part for part in error["loc"] if str(part).isidentifier() and part not in _NOT_FIELDS]
    field = "type" if kind.startswith("union_tag") else "".join(names[-1:])
    typed = str(sent)[:20] if isinstance(sent, str | int | float) else None
    if kind == "bad_cell":
        return Refusal(Reason.BAD_CELL, typed=context["typed"], field=field)
    if kind == "missing" or sent == "":
        return Refusal(Invalid.MISSING, field=field)
    if kind.startswith("union_tag"):
        return Refusal(Invalid.UNKNOWN_COMMAND, field=field)
    if kind == "string_too_long":
        return Refusal(Invalid.TEXT_TOO_LONG, field=field, limit=context["max_length"])
    for bound, reason in _BY_BOUND.items():
        if bound in context:
            return Refusal(reason, field=field, typed=typed or "", limit=f"{context[bound]:.15g}")
    if typed and kind in _BY_KIND:
        return Refusal(_BY_KIND[kind], field=field, typed=typed)
    return Refusal(Invalid.UNUSABLE, field=field)

"""What stat blocks call things: the built-in names, and words that only stat blocks use."""

from app.formats.statblock.phrases import pattern
from app.rules import traits
from app.rules.names import TRAITS, Names

_SHORT = {
    traits.AGILITY: "a(?:g|gi|gl|gil|gility)?|ло?в(?:к|кость)?",
    traits.SMARTS: "sm(?:a|r|t|rt|rts|art|arts)?|см(?:е|ек|к|екалка)?",
    traits.SPIRIT: "sp(?:i|r|t|ir|irit)?|ха?р(?:актер)?",
    traits.STRENGTH: "st(?:r|ren|rength)?|си?ла?",
    traits.VIGOR: "v(?:i|g|ig|gr|igou?r)?|вы?н(?:ос|осливость)?",
}
_ATTRIBUTES = {attribute: pattern(source) for attribute, source in _SHORT.items()}
ANY_ATTRIBUTE = f"(?:{'|'.join(_SHORT.values())})"

_SHORT_SKILLS = Names(f"""
    {traits.FIGHTING}: Fight
    {traits.SHOOTING}: Shoot
    {traits.THROWING}: Throw
    {traits.ATHLETICS}: Ath, Athl
    {traits.INTIMIDATION}: Intim
    {traits.PERSUASION}: Persuade
    {traits.TRACKING}: Track
    {traits.COMMON_KNOWLEDGE}: Com Knowledge, Common Know, CK
""")

LINKED = Names(f"{traits.SPIRIT}: Guts, Храбрость")
"""Skills that are not built in, and do not follow Smarts."""

WILD_CARD = pattern(r"[(\[]?\b(?:wild ?card|дикая карта|wc|дк)\b[)\]]?|[★☆♠🃏]")
NATURAL_WEAPON = pattern(
    r"\b(?:(?:bite|claw|slam|horn|tail|sting|stinger|kick|tentacle|fang|talon|tusk|beak|fist|jaw|gore|touch|pincer"
    r"|mandible|antler|hoof|hoove|bash)s?\b"
    r"|(?:укус|когт|клык|рог|хвост|жало|удар|щупальц|клюв|кулак|челюст|копыт|бивн|клешн)\w{0,3}\b)"
)
_DEFENCE = r"immun(?:e|ity)|resistan(?:t|ce)|weakness|vulnerability|иммунитет|уязвимость|сопротивление|устойчивость"
DEFENCES = (
    pattern(rf"(?P<name>{_DEFENCE}) (?:to |against |vs\.? |к )?(?P<source>.+)"),
    pattern(rf"(?P<source>\w+) (?P<name>{_DEFENCE})"),
)
"""As in Immune to Fire and Cold Resistance."""


def attribute_called(name: str) -> str | None:
    """
    >>> attribute_called("Sp."), attribute_called("ВЫН"), attribute_called("Spear")
    ('Spirit', 'Vigor', None)
    """
    return next((one for one, short in _ATTRIBUTES.items() if short.fullmatch(name.strip(". "))), None)


def trait_called(name: str) -> str | None:
    return TRAITS.of(name) or attribute_called(name) or _SHORT_SKILLS.of(name)

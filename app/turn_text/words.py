"""The words of a typed turn, in both languages. A star stands for any ending."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Generic, TypeVar

from app.rules.words import N_, Wording
from app.turn_text.names import Word, skeleton

Meaning = TypeVar("Meaning")


class Verb(Wording):
    """The messages are what completion offers, so each must be among the verb's phrases in its language."""

    MOVE = N_("move to")
    SHOOT = N_("shoot")
    STRIKE = N_("strike")
    ATTACK = N_("attack")
    THROW = N_("throw at")
    CAST = N_("cast")
    RUN = N_("run")
    HIDE = N_("hide")
    END_TURN = N_("end turn")
    TAUNT = N_("taunt")
    INTIMIDATE = N_("intimidate")
    TRICK = N_("trick")
    STABILISE = N_("stabilise")
    GRAPPLE = N_("grapple")
    CRUSH = N_("crush")
    ESCAPE = N_("break free")
    LET_GO = N_("let go of")
    PUSH = N_("push")
    SUPPORT = N_("support")
    DRINK = N_("drink")
    SWIM = N_("swim")
    BURROW = N_("burrow")
    FLY = N_("fly")
    LAND = N_("land")
    STAIRS = N_("take the stairs")
    STAND = N_("stand up")
    CROUCH = N_("crouch")
    PRONE = N_("drop prone")
    DRAW = N_("draw")
    STOW = N_("put away")
    DROP = N_("drop")
    PICK_UP = N_("pick up")
    RELOAD = N_("reload")
    UNHIDE = N_("end hiding")
    SEARCH = N_("search")
    AIM = N_("aim")
    DEFEND = N_("defend")
    FULL_DEFENSE = N_("full defense")
    OTHER = N_("other action")
    OPEN = N_("open the door")
    SHUT = N_("shut the door")
    UNSHAKE = N_("recover")
    HOLD = N_("hold")
    STEP_IN = N_("act now")
    ACCEPT = N_("accept")
    REROLL = N_("reroll")
    SOAK = N_("soak")


class Detail(Wording):
    VIA = N_("via")
    WILD = N_("wildly")
    HEAD = N_("in the head")
    LIMB = N_("in a limb")
    DESPERATE = N_("desperately")
    FRENZY = N_("with Frenzy")
    SWEEP = N_("with a Sweep")
    CHI = N_("with Chi")
    AUTOFIRE = N_("on full auto")
    RAPID_FIRE = N_("with Rapid Fire")
    DOUBLE_TAP = N_("with a Double Tap")
    BURST = N_("with a short burst")
    BOTH_BARRELS = N_("with both barrels")
    SLUG = N_("with a slug")
    OFF_HAND = N_("with the off hand")
    BARE = N_("unarmed")
    SELF = N_("on myself")
    VULNERABLE = N_("to make Vulnerable")
    AGILITY = N_("with Agility")
    SMARTS = N_("with Smarts")


class Phrases(Generic[Meaning]):
    def __init__(self, phrases: Mapping[Meaning, str]) -> None:
        listed = [
            (skeleton(phrase).split(), meaning) for meaning, all_ in phrases.items() for phrase in all_.split(",")
        ]
        self._longest_first = sorted(listed, key=lambda entry: -len(entry[0]))

    def at(self, words: Sequence[Word]) -> tuple[Meaning, int] | None:
        """What the first words mean, and how many they are."""
        keys = [word.key for word in words[: len(self._longest_first[0][0])]]
        for parts, meaning in self._longest_first:
            if len(parts) <= len(keys) and all(map(_fits, keys, parts)):
                return meaning, len(parts)
        return None


def _fits(key: str, part: str) -> bool:
    return key.startswith(part[:-1]) if part.endswith("*") else key == part


def _every_phrase(*choices: str) -> str:
    """
    >>> _every_phrase("go|walk", "up|", "stairs")
    'go up stairs,go stairs,walk up stairs,walk stairs'
    """
    return ",".join(" ".join(filter(None, words)) for words in product(*(one.split("|") for one in choices)))


_RUSSIAN_GOING = "подн*|спус*|спущ*|иду|идет|ухожу|лезу|лезет|взбира*|слез*"
_STAIRS = ",".join(
    (
        _every_phrase("take*|use*", "the|", "stair*|ladder", "up|down|"),
        _every_phrase("go*|climb*|walk*", "up|down|", "the|", "stair*|ladder"),
        _every_phrase("ascend*|descend*", "the stair*|the ladder"),
        _every_phrase("go*|", "upstairs|downstairs"),
        _every_phrase(_RUSSIAN_GOING, "по лестниц*", "вверх|вниз|наверх|"),
        _every_phrase(_RUSSIAN_GOING, "вверх|вниз|наверх", "по лестниц*"),
        "по лестниц*, поднимаюсь наверх, спускаюсь вниз",
    )
)
VERBS = Phrases(
    {
        Verb.MOVE: """move*, moving, go, goes, walk*, step, steps, crawl*, approach*, climb, climbs, лезу, лезет, иду,
            идти, идет, пойду, хожу,
            шаг*, двига*, движ*, перемещ*, перемест*, полз*, подхо*, подойд*, подойти, отхо*, отойд*, отойти,
            перехо*, перейд*, перейти, отступ*, захо*, вхо*, выхо*""",
        Verb.RUN: """run, runs, running, sprint*, бег, бегу, бегом, бежать, бежит, побег*, подбег*, отбег*, убег*,
            перебег*""",
        Verb.SHOOT: "shoot*, fire, fires, стреля*, стрельба, выстрел*",
        # Before the strike, whose "stab*" would take it.
        Verb.STABILISE: """stabili*, bandag*, first aid, stop* bleeding, stop* the bleeding, перевяз*, перевяж*,
            стабилиз*, остан* кров*""",
        Verb.STRIKE: "strike*, hit, hits, stab*, slash*, swing*, бью, бить, бьет, удар*, рублю, рубит*, колю, колет",
        Verb.ATTACK: "attack*, атак*, напад*",
        Verb.THROW: "throw*, hurl*, мета*, метн*, мечу, броса*, брошу, броси*, кида*, кину*, швыр*",
        Verb.CAST: "cast, casts, casting, колду*, колдов*, наколд*, каст, касту*, скаст*, сотвор*, творю, накладыва*",
        Verb.TAUNT: "taunt*, провоцир*, провокац*, дразн*, насмеха*",
        Verb.INTIMIDATE: "intimidat*, scare*, запуг*, пуга*",
        Verb.TRICK: "trick*, уловк*, обман*, финт*",
        Verb.GRAPPLE: "grappl*, grab*, wrestl*, хвата*, схват*, захват*",
        Verb.CRUSH: "crush*, squeez*, сдавл*, сдав*, душу, душит, душить",
        Verb.ESCAPE: "break* free, escape*, вырыва*, вырв*, освобожда*, освободи*",
        Verb.LET_GO: "let* go, let* go of, release*, отпуска*, отпусти*",
        Verb.PUSH: "push*, shove, shoves, толка*, толкн*, отталк*",
        Verb.SUPPORT: "support*, help*, помога*, помочь, поддерж*",
        Verb.DRINK: "drink*, пью, пьет, выпива*, выпить",
        Verb.SWIM: "swim, swims, плыву, плывет, плыть, ныряю, ныряет",
        Verb.BURROW: "burrow, burrows, зарываюсь, зарывается, зарыться",
        Verb.FLY: "fly, flies, flying, take* off, лечу, летит, лететь, полечу, взлет*, взлеч*, подлет*, перелет*",
        Verb.LAND: "land, lands, landing, приземл*",
        Verb.STAIRS: _STAIRS,
        Verb.STAND: "stand, stands, stand up, stands up, get up, gets up, rise*, вста*, поднимаюсь, подняться",
        Verb.CROUCH: "crouch*, duck*, присе*, прися*, пригиба*, пригну*, сажусь",
        Verb.PRONE: """prone, drop* prone, go* prone, fall* prone, lie* down, ложусь, ложится, лечь, пада*, залег*,
            залечь""",
        Verb.DRAW: "draw*, ready, take, takes, wield*, equip*, доста*, беру, берет, взять, выхват*",
        Verb.STOW: "put* away, stow*, sheathe*, holster*, убира*, убрать",
        Verb.DROP: "drop, drops, роня*, уронить, выбрас*, выброс*",
        Verb.PICK_UP: "pick* up, подбира*, подобрать, поднимаю, поднимает, поднять",
        Verb.RELOAD: "reload*, load*, перезаря*, заряж*, зарядить",
        Verb.HIDE: "hide, hides, прячусь, прячется, прятаться, спрят*, спряч*, скрыва*, скрыться, маскир*",
        Verb.UNHIDE: "end hiding, stop* hiding, unhide, come* out, раскрыва*, показываюсь, сн* скрытность",
        Verb.SEARCH: "search*, look* around, ищу, ищет, искать, поиск, осматрива*, осмотреться",
        Verb.AIM: "aim*, take* aim, целюсь, целит*, прицел*",
        Verb.DEFEND: "defend*, защища*, защита, оборон*",
        Verb.FULL_DEFENSE: "full defen*, глух* оборон*, ухо* в глух* оборон*, полн* защит*",
        Verb.OTHER: "other action, другое действие",
        Verb.OPEN: "open*, откры*, откро*",
        Verb.SHUT: "shut*, close*, закры*, закро*",
        Verb.UNSHAKE: "recover*, unshake, вы* из шока, при* в себя, сн* шок",
        Verb.HOLD: "hold, holds, wait*, go* on hold, жду, ждет, ждать, выжида*, наготове, оста* наготове",
        Verb.STEP_IN: "act now, step* in, interrupt*, действую, действовать, вмеш*, прерыва*",
        Verb.END_TURN: """end, end* turn, end* my turn, end* the turn, end of turn, done, pass, конец, конец хода,
            зак* ход, заверш* ход, переда* ход, пропус* ход, все, пас""",
        Verb.ACCEPT: "accept*, take* the wound*, stay* shaken, оставля*, оставить, принима*, принять",
        Verb.REROLL: "reroll*, переброс*, перебрас*",
        Verb.SOAK: "soak*, поглощ*, поглот*",
    }
)
DETAILS = Phrases(
    {
        Detail.VIA: "via, through, через",
        Detail.WILD: "wild, wildly, wild attack, яростн*, яростн* атак*",
        Detail.HEAD: "head, голов*",
        Detail.LIMB: "limb, arm, leg, руку, руке, ногу, ноге, конечност*",
        Detail.DESPERATE: "desperate*, desperate attack, отчаянн*, отчаянн* атак*",
        Detail.FRENZY: "frenz*, боев* ярост*",
        Detail.SWEEP: "sweep*, кругов*, кругов* удар*",
        Detail.CHI: "chi, ци",
        Detail.AUTOFIRE: "auto, full auto, autofire, automatic fire, очеред*, длинн* очеред*, автоматическ* ог*",
        Detail.RAPID_FIRE: "rapid fire, бегл* ог*",
        Detail.DOUBLE_TAP: "double tap, двойн* выстрел*",
        Detail.BURST: "burst, short burst, three round burst, коротк* очеред*",
        Detail.BOTH_BARRELS: "both barrels, дуплет*",
        Detail.SLUG: "slug, пулей",
        Detail.OFF_HAND: "off hand, offhand, left hand, втор* рук*, лев* рук*",
        Detail.BARE: "unarmed, bare hand*, fist*, гол* рук*, кулак*",
        Detail.SELF: "myself, self, me, себя, себе",
        Detail.VULNERABLE: "vulnerable, to make vulnerable, уязвим*, чтобы сделать уязвим*",
        Detail.AGILITY: "agility, ловкост*",
        Detail.SMARTS: "smarts, смекалк*",
    }
)
FILLERS = Phrases(
    {
        True: """i, and, then, to, at, on, in, into, for, with, using, the, a, an, my, his, her, it, its, s, towards,
            toward, next to, up to, again, cell, door, doors, for a benny, я, и, а, потом, затем, после, после чего,
            на, в, во, к, ко, до, по, с, со, из, у, над, за, снова, еще раз, опять, свой, свою, своим, своей,
            своего, клетк*, двер*, за фишку, раны, урон, в руки"""
    }
)

"""The words of a typed turn, in both languages. A star stands for any ending."""

from app.rules.words import N_, Wording
from app.turn_text.phrases import Phrases, every_phrase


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


_RUSSIAN_GOING = "подн*|спус*|спущ*|иду|идет|ухожу|лезу|лезет|взбира*|слез*"
_STAIRS = ",".join(
    (
        every_phrase("take*|use*", "the|", "stair*|ladder", "up|down|"),
        every_phrase("go*|climb*|walk*", "up|down|", "the|", "stair*|ladder"),
        every_phrase("ascend*|descend*", "the stair*|the ladder"),
        every_phrase("go*|", "upstairs|downstairs"),
        every_phrase(_RUSSIAN_GOING, "по лестниц*", "вверх|вниз|наверх|"),
        every_phrase(_RUSSIAN_GOING, "вверх|вниз|наверх", "по лестниц*"),
        "по лестниц*, поднимаюсь наверх, спускаюсь вниз",
    )
)


def _russian_walking(prefixes: str) -> str:
    """Every tense and person of подходить, отходить and their like, from the prefix as it is in подойти."""
    forms = [f"{prefix}{stem}" for prefix in prefixes.split() for stem in ("йд*", "йти", "шел", "шла", "шли")]
    short = [prefix[:-1] if prefix in ("подо", "ото", "обо", "во") else prefix for prefix in prefixes.split()]
    return ",".join([*forms, *(f"{prefix}хо{letter}*" for prefix in short for letter in "дж")])


RETREATING = f"""retreat*, withdr*, disengag*, back* off, back* away, back* up, backs, backpedal*, fall* back,
    fell back, pull* back, get* away, got away, {_russian_walking("ото")}, отступ*, пячусь, пятит*, попят*,
    отпрыг*, отск*, отполз*, отодви*, отдаля*, разрыва* дистанц*, разорв* дистанц*,
    вы* из ближнего боя, вы* из боя"""
FLEEING = "flee*, fled, отбег*, отбеж*, убег*, убеж*, удира*"
APPROACHING = f"""approach*, advanc*, close* in, closing in, close* the distance, close* the gap, charge*, charging,
    move* in, {_russian_walking("подо")}, прибли*, сближ*, сблиз*, сокра* дистанц*, подбираюсь, подбирается,
    подкрад*, подскак*, подскоч*, бросаюсь, бросается, бросился, бросилась,
    кидаюсь, кидается, кинулся, кинулась"""
RUNNING_UP = "подбег*, подбеж*"
PUNCHING = "punch*, kick*, пина*, пну*"
VERBS = Phrases(
    {
        Verb.MOVE: f"""{RETREATING}, {APPROACHING}, move*, moving, go, goes, going, went, walk*, step, steps, stepped,
            stepping, sidestep*, crawl*, climb, climbs, circle*, circling, shift*, strid*, strode, reposition*,
            hurry, hurries, hurried, jog*, stroll*, march*, wander*, dart*, slide*, спешу, спешит, топаю, топает,
            {_russian_walking("по пере за во вы у про обо до")}, иду, идти, идет, идем, шел, шла, хожу, ходит, лезу,
            лезет, шаг*, двига*, двин*, движ*, передви*, продви*, выдви*, сдви*, перемещ*, перемест*, смещ*, смест*,
            полз*, пополз*, подполз*, переполз*, направля*, направл*, отправля*, возвраща*, верну*""",
        Verb.RUN: f"""{FLEEING}, {RUNNING_UP}, run, runs, running, ran, sprint*, dash*, rush*, бег, бегу, бегом, бежа*,
            бежит, побег*, побеж*, перебег*, перебеж*, добег*, добеж*, забег*, забеж*, пробег*, пробеж*, мчусь, мчится,
            несусь, несется, рывок""",
        Verb.SHOOT: """shoot*, fire, fires,
            snipe*, put* an arrow, send* an arrow, sent an arrow, всажива* стрелу, всад* стрелу, посыла* стрелу,
            стреля*, стрельба, выстрел*, shot, fired, firing, loose, looses,
            loosed, let* fly, open* fire, стрельн*, пальн*, палю, откр* огонь, пуска*, пущу, пусти*, выпуска*,
            выпущу, выпусти*""",
        # Before the strike, whose "stab*" would take it.
        Verb.STABILISE: """stabili*, bandag*, first aid, stop* bleeding, stop* the bleeding, перевяз*, перевяж*,
            стабилиз*, остан* кров*""",
        Verb.STRIKE: f"""strike*, hit, hits, stab*, slash*, swing*, бью, бить, бьет, удар*, рублю, рубит*, колю,
            колет, {PUNCHING}, striking, struck, hitting, swung, slice*, slicing, hack*, chop*, smash*, bash*,
            whack*, lunge*, thrust*, бил, била, рубил*, рубан*, кольн*, укол*, режу, режет, полосн*, вреж*, вреза*,
            тычу, ткну*""",
        Verb.ATTACK: """attack*, called shot, lash* out,
             атак*, напад*, напал*, попасть, добива*, добить, добью""",
        Verb.THROW: """throw*, hurl*, мета*, метн*, мечу, броса*, брошу, броси*, кида*, кину*, швыр*, threw, toss*,
            fling*, flung""",
        Verb.CAST: """cast, casts, casting, колду*, колдов*, наколд*, каст, касту*, скаст*, сотвор*, творю,
            накладыва*, колдан*, твори*, налож*, наклад*, чита* заклинани*, прочит* заклинани*""",
        Verb.TAUNT: "taunt*, провоцир*, провокац*, дразн*, насмеха*, mock*, insult*, спровоцир*, оскорб*",
        Verb.INTIMIDATE: "intimidat*, scare*, запуг*, пуга*, threaten*, напуг*, припуг*, угрожа*",
        Verb.TRICK: "trick*, уловк*, обман*, финт*",
        Verb.GRAPPLE: "grappl*, grab*, wrestl*, хвата*, схват*, захват*",
        Verb.CRUSH: "crush*, squeez*, сдавл*, сдав*, душу, душит, душить",
        Verb.ESCAPE: "break* free, escape*, вырыва*, вырв*, освобожда*, освободи*",
        Verb.LET_GO: "let* go, let* go of, release*, отпуска*, отпусти*",
        Verb.PUSH: "push*, shove, shoves, толка*, толкн*, отталк*",
        Verb.SUPPORT: "support*, help*, помога*, помочь, поддерж*, assist*, помог*, поможет",
        Verb.DRINK: "drink*, пью, пьет, выпива*, выпить, drank, выпью, выпьет, выпил*",
        Verb.SWIM: "swim, swims, плыву, плывет, плыть, ныряю, ныряет",
        Verb.BURROW: "burrow, burrows, зарываюсь, зарывается, зарыться",
        Verb.FLY: "fly, flies, flying, take* off, лечу, летит, лететь, полечу, взлет*, взлеч*, подлет*, перелет*",
        Verb.LAND: "land, lands, landing, приземл*",
        Verb.STAIRS: _STAIRS,
        Verb.STAND: """stand, stands, stand up, stands up, get up, gets up, rise*, вста*, поднимаюсь, подняться,
            standing, stood, stood up,
            stand* back up, get* back up, got up, get* to my feet, get* to his feet, get* to her feet, вста* на ноги,
            поднимается, поднялся, поднялась, поднимусь, становлюсь, становится""",
        Verb.CROUCH: """crouch*, duck*, присе*, прися*, пригиба*, пригну*, сажусь, crouch* down, duck* down,
            kneel*, knelt, kneel* down, take* a knee, вста* на колен*, опус* на колен*, прис* на колен*, садится""",
        Verb.PRONE: """prone, drop* prone, go* prone, fall* prone, lie* down, ложусь, ложится, лечь, пада*, залег*,
            залечь, fell prone, went prone, lay* down, hit* the dirt, hit* the deck, drop* to the ground,
            drop* to the floor, лег, легла, лягу, заляг*, упал*, упад*""",
        Verb.DRAW: """draw*, ready, take, takes, wield*, equip*, доста*, беру, берет, взять, выхват*, drew, took,
            readies, unsheath*, pull* out, take* out, took out, switch* to, возьм*, взял*, вынима*, выну*, вытаск*,
            вытащ*, выхвач*, обнаж*""",
        Verb.STOW: "put* away, stow*, sheathe*, holster*, убира*, убрать, put, puts, убер*, убрал*",
        Verb.DROP: "drop, drops, роня*, уронить, выбрас*, выброс*, dropped, dropping, уроню, уронил*",
        Verb.PICK_UP: """pick* up, подбира*, подобрать, поднимаю, поднимает, поднять, подберу, подберет, подобрал*,
            подниму, поднял, подняла""",
        Verb.RELOAD: "reload*, load*, перезаря*, заряж*, зарядить",
        Verb.HIDE: """hide, hides, прячусь, прячется, прятаться, спрят*, спряч*, скрыва*, скрыться, маскир*, hid,
            hiding, скроюсь, скрылся, скрылась, затаи*""",
        Verb.UNHIDE: "end hiding, stop* hiding, unhide, come* out, раскрыва*, показываюсь, сн* скрытность",
        Verb.SEARCH: """search*, look* around, look* for, ищу, ищет, искать, поиск, осматрива*, осмотреться, осмотр*,
            огляд*, высматрива*""",
        Verb.AIM: "aim*, take* aim, целюсь, целит*, прицел*, took aim",
        Verb.DEFEND: """defend*, защища*, защита, оборон*, go* on the defensive, ухо* в оборону, ухо* в защиту,
            вста* в оборону, вста* в защиту""",
        Verb.FULL_DEFENSE: """full defen*, глух* оборон*, ухо* в глух* оборон*, полн* защит*, go* on full defen*,
            go* into full defen*, go* full defen*, вста* в глух* оборон*, ухо* в глух* защит*, глух* защит*""",
        Verb.OTHER: "other action, другое действие",
        Verb.OPEN: "open*, откры*, откро*",
        Verb.SHUT: "shut*, close*, закры*, закро*",
        Verb.UNSHAKE: "recover*, unshake, вы* из шока, при* в себя, сн* шок",
        Verb.HOLD: """hold, holds, wait*, go* on hold, жду, ждет, ждать, выжида*, наготове, оста* наготове,
            holding, hold* action, hold* my action, hold* his action, hold* her action, подожд*, выжд*,
            откладыва* ход, отлож* ход""",
        Verb.STEP_IN: "act now, step* in, interrupt*, действую, действовать, вмеш*, прерыва*",
        Verb.END_TURN: """end, end* turn, end* my turn, end* the turn, end of turn, done, pass, конец, конец хода,
            зак* ход, заверш* ход, переда* ход, пропус* ход, все, пас, end* his turn, end* her turn, that s it,
            that s all, that s my turn, turn over, turn ends, pass* turn, pass* my turn, pass* the turn, passes,
            skip* turn, skip* my turn, зак* свой ход, заверш* свой ход, пропущу ход, ход окончен, ход закончен,
            ход завершен, готово, на этом все""",
        Verb.ACCEPT: "accept*, take* the wound*, stay* shaken, оставля*, оставить, принима*, принять",
        Verb.REROLL: "reroll*, переброс*, перебрас*",
        Verb.SOAK: "soak*, поглощ*, поглот*",
    }
)
DETAILS = Phrases(
    {
        Detail.VIA: "via, through, через",
        Detail.WILD: "wild, wildly, wild attack, яростн*, яростн* атак*",
        Detail.HEAD: "head, голов*, face, лицо",
        Detail.LIMB: "limb, arm, leg, руку, руке, ногу, ноге, конечност*, arms, legs, ногам, рукам, ноги",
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
        Detail.SELF: "myself, self, me, себя, себе, himself, herself",
        Detail.VULNERABLE: "vulnerable, to make vulnerable, уязвим*, чтобы сделать уязвим*",
        Detail.AGILITY: "agility, ловкост*",
        Detail.SMARTS: "smarts, смекалк*",
    }
)

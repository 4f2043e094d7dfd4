"""What the vocabulary is called and how it is pictured. The words are translated where they are used."""

from datetime import timedelta

from babel.dates import format_timedelta

from app.grid.areas import Shape
from app.grid.walls import WallKind
from app.rules.powers.parts import PowerAction, PowerCondition, PowerRange
from app.rules.sheet import Health, Posture
from app.views.table.notices import CallKind
from app.views.vocabulary import N_, Action, Colour, Event, Fog, Lighting, Side, Status

SIDES = {
    Side.PARTY: N_("Party"),
    Side.HOSTILE: N_("Hostile"),
    Side.NEUTRAL: N_("Neutral"),
    Side.TEAM_1: N_("Team 1"),
    Side.TEAM_2: N_("Team 2"),
    Side.TEAM_3: N_("Team 3"),
    Side.TEAM_4: N_("Team 4"),
    Side.TEAM_5: N_("Team 5"),
    Side.TEAM_6: N_("Team 6"),
}
FOGS = {Fog.SIGHT: N_("By sight"), Fog.MANUAL: N_("Manual")}
LIGHTINGS = {
    Lighting.BRIGHT: N_("Bright"),
    Lighting.DIM: N_("Dim"),
    Lighting.DARK: N_("Dark"),
    Lighting.PITCH: N_("Pitch black"),
}
COLOURS = {
    Colour.SLATE: N_("Slate"),
    Colour.RED: N_("Red"),
    Colour.ORANGE: N_("Orange"),
    Colour.GREEN: N_("Green"),
    Colour.TEAL: N_("Teal"),
    Colour.BLUE: N_("Blue"),
    Colour.VIOLET: N_("Violet"),
    Colour.PINK: N_("Pink"),
}
STATUSES = {
    Status.SHAKEN: (N_("Shaken"), "zap"),
    Status.WOUNDED: (N_("Wounded"), "droplet"),
    Status.PRONE: (N_("Prone"), "arrow-down-to-line"),
    Status.CROUCHED: (N_("Crouched"), "chevrons-down"),
    Status.DISTRACTED: (N_("Distracted"), "brain"),
    Status.VULNERABLE: (N_("Vulnerable"), "shield-off"),
    Status.STUNNED: (N_("Stunned"), "sparkles"),
    Status.ENTANGLED: (N_("Entangled"), "lasso"),
    Status.BOUND: (N_("Bound"), "link"),
    Status.GRAPPLED: (N_("Grappled"), "hand-grab"),
    Status.POISONED: (N_("Poisoned"), "flask-conical"),
    Status.BURNING: (N_("Burning"), "flame"),
    Status.ASLEEP: (N_("Asleep"), "moon"),
    Status.MARKED: (N_("Marked"), "target"),
    Status.DOWN: (N_("Out of the fight"), "skull"),
}
WALL_KINDS = {
    WallKind.WALL: N_("Wall"),
    WallKind.DOOR: N_("Door"),
    WallKind.SECRET: N_("Secret door"),
    WallKind.WINDOW: N_("Window"),
    WallKind.CURTAIN: N_("Curtain"),
    WallKind.LOW: N_("Low wall"),
}
SHAPES = {
    Shape.SMALL: N_("Small burst"),
    Shape.MEDIUM: N_("Medium burst"),
    Shape.LARGE: N_("Large burst"),
    Shape.BURST: N_("Any radius"),
    Shape.CONE: N_("Cone"),
    Shape.LINE: N_("Line"),
}
EVENTS = {
    Event.DOOR_OPENED: N_("{who} opens a door."),
    Event.DOOR_SHUT: N_("{who} shuts a door."),
    Event.REVEALED: N_("The GM reveals a part of the map."),
    Event.HANDOUT: N_("The GM shows a handout: {text}"),
    Event.PAUSED: N_("The GM has paused the board."),
    Event.RESUMED: N_("Play goes on."),
    Event.UNDONE: N_("The GM undoes a step."),
}
ACTIONS = {
    Action.ATTACK: N_("Attack"),
    Action.CAST: N_("Cast a power"),
    Action.RUN: N_("Run"),
    Action.HIDE: N_("Hide"),
    Action.DRAW: N_("Draw a weapon"),
    Action.RELOAD: N_("Reload"),
    Action.STAND: N_("Stand up"),
    Action.TAUNT: N_("Taunt"),
    Action.INTIMIDATE: N_("Intimidation"),
    Action.TRICK: N_("Trick"),
    Action.STABILISE: N_("Stop bleeding"),
    Action.TEST: N_("Test"),
    Action.SUPPORT: N_("Support"),
    Action.GRAPPLE: N_("Grapple"),
    Action.CRUSH: N_("Crush"),
    Action.ESCAPE: N_("Break free"),
    Action.PUSH: N_("Push"),
    Action.SEARCH: N_("Search"),
    Action.AIM: N_("Aim"),
    Action.DEFEND: N_("Defend"),
    Action.FULL_DEFENSE: N_("Full Defense"),
    Action.OTHER: N_("Other action"),
    Action.ANY: N_("Any action"),
}
POSTURE_CHANGES = {
    Posture.STANDING: (N_("Stand up"), "footprints"),
    Posture.CROUCHED: (N_("Crouch"), "chevrons-down"),
    Posture.PRONE: (N_("Drop prone"), "arrow-down-to-line"),
}
HEALTH = {
    Health.FIT: N_("Able"),
    Health.INCAPACITATED: N_("Incapacitated"),
    Health.BLEEDING_OUT: N_("Bleeding Out"),
    Health.DEAD: N_("Dead"),
}
COVERS = (N_("No cover"), N_("Light cover"), N_("Medium cover"), N_("Heavy cover"), N_("Out of sight"))
ARROWS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↓", (0, -1): "↑"}
FIELDS = {
    "name": N_("Name"),
    "text": N_("Text"),
    "title": N_("Title"),
    "radius": N_("Radius"),
    "columns": N_("Columns"),
    "rows": N_("Rows"),
    "light": N_("Carried light"),
    "night_vision": N_("Night vision"),
    "file": N_("File"),
}
"""For refusals that name a form's field."""
POWER_RANGES = {
    PowerRange.SELF: N_("The caster alone"),
    PowerRange.TOUCH: N_("By touch"),
    PowerRange.SMARTS: N_("Smarts in cells"),
    PowerRange.DOUBLE_SMARTS: N_("Twice Smarts in cells"),
    PowerRange.BANDS: N_("In bands, like a bow"),
}
POWER_CONDITIONS = {condition: STATUSES[Status(condition.value)][0] for condition in PowerCondition}
POWER_ACTIONS = {
    PowerAction.NONE: N_("Nothing more"),
    PowerAction.HEAL: N_("Heals this many wounds"),
    PowerAction.TRAIT_STEPS: N_("Changes a die by this many steps"),
    PowerAction.FEAR: N_("Forces a Fear check with this modifier"),
    PowerAction.THROW: N_("Hurls the target this many d6 of cells"),
    PowerAction.INVISIBILITY: N_("Makes the target invisible"),
    PowerAction.CONTROL: N_("Controls the target"),
    PowerAction.DISPEL: N_("Dispels powers"),
    PowerAction.LIGHT: N_("Lights the template"),
    PowerAction.DARKNESS: N_("Darkens the template by this much"),
    PowerAction.BARRIER: N_("Raises a wall of this many cells"),
    PowerAction.TELEPORT: N_("Teleports this many cells"),
}


CALLS = {
    CallKind.QUESTION: N_("Your answer is needed"),
    CallKind.ROLL: N_("Your roll is needed"),
    CallKind.TURN: N_("Your turn"),
    CallKind.CHOICE: N_("Your party awaits a choice"),
}


def duration(language: str, seconds: float) -> str:
    """Such as “5 hours”. Up to two days it is in hours, which is what a deadline is set in."""
    span = timedelta(seconds=seconds)
    return format_timedelta(span, threshold=1 if span == timedelta(hours=1) else 2, locale=language)


def time_ago(language: str, seconds: float) -> str:
    return format_timedelta(timedelta(seconds=-max(seconds, 1)), threshold=2, add_direction=True, locale=language)

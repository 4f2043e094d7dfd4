"""What the log says of monstrous abilities."""

from app.engine.reports import LogMessage
from app.rules.words import N_


class MonsterMessage(LogMessage):
    IMMUNE = "monster.immune", N_("{actor} is unaffected: {term}.")
    NO_WOUND = "monster.no_wound", N_("{actor} takes no Wound: {term}.")
    DAMAGE_CHANGES = "monster.damage_changes", N_("{actor} · {term}: the damage counts as {number}.")
    RESISTS = "monster.resists", N_("{actor} rolls Vigor · {term}")
    HELPLESS = "monster.helpless", N_("{actor} is paralysed for {number:# round|# rounds}.")
    DAZED = "monster.dazed", N_("{actor} can't roll to recover for {number:# round|# rounds}.")
    INFECTED = "monster.infected", N_("{actor} is infected.")
    BREATHES = "monster.breathes", N_("{actor} breathes · {term}")
    SWARMS = "monster.swarms", N_("{actor} swarms over {other}.")
    CONSTRICTS = "monster.constricts", N_("{actor} constricts {other}.")
    TUNNELS = "monster.tunnels", N_("{actor} burrows into the ground.")
    SURFACES = "monster.surfaces", N_("{actor} bursts from the ground.")
    AMBUSHES = "monster.ambushes", N_("{actor} tries to strike from below · {term}")
    SURPRISES = "monster.surprises", N_("{actor} catches {other} off guard.")
    SWIMS = "monster.swims", N_("{actor} takes to the water.")
    LANDS = "monster.lands", N_("{actor} leaves the water.")

"""What has changed between stored formats, in the order in which it is applied."""

import app.game.commands  # noqa: F401 (importing the commands registers every stored tag)
from app.engine.upgrades import Upgrade, renaming
from app.game.upgrades.belongings import ONE_KIND_OF_BELONGING
from app.game.upgrades.features import FEATURES_GET_ENTRIES
from app.game.upgrades.fights import ONE_KIND_OF_FIGHT
from app.game.upgrades.house_rules import KEEP_HOUSE_RULES, NAME_SURVIVAL_RULES
from app.game.upgrades.money import GEAR_BECOMES_MONEY
from app.game.upgrades.roster import CHARACTERS_BELONG_TO_THE_TABLE

UPGRADES: tuple[Upgrade, ...] = (
    renaming(3, "Memory", mind="viewpoint", heirs="shared_with"),
    ONE_KIND_OF_BELONGING,
    FEATURES_GET_ENTRIES,
    *ONE_KIND_OF_FIGHT,
    KEEP_HOUSE_RULES,
    NAME_SURVIVAL_RULES,
    *CHARACTERS_BELONG_TO_THE_TABLE,
    GEAR_BECOMES_MONEY,
)

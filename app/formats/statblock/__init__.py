"""Savage Worlds stat blocks, in English or Russian, as people paste them."""

from app.formats.statblock.character import StatBlock, character_of
from app.formats.statblock.layout import blocks_in
from app.formats.statblock.refusals import BadStatBlock
from app.rules.house import House
from app.rules.words import Refusal

__all__ = ["BadStatBlock", "StatBlock", "read_stat_block", "read_stat_blocks"]

_ARENA = House()


def read_stat_blocks(text: str, house: House = _ARENA) -> tuple[StatBlock, ...]:
    """One or more. `house` gives the edition to read them for."""
    return tuple(character_of(block, house) for block in blocks_in(text))


def read_stat_block(text: str, house: House = _ARENA) -> StatBlock:
    blocks = blocks_in(text)
    if len(blocks) > 1:
        raise Refusal(BadStatBlock.SEVERAL_STAT_BLOCKS, count=len(blocks))
    return character_of(blocks[0], house)

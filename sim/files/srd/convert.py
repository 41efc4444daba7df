"""One 5e-bits monster as a bestiary entry."""

from sim.files.data import Table
from sim.files.errors import shorten
from sim.files.srd.actions import add_action
from sim.files.srd.block import Block, title_of
from sim.files.srd.legendary import add_legendary
from sim.files.srd.multiattack import add_multiattack
from sim.files.srd.prose import find
from sim.files.srd.spec import Monster
from sim.files.srd.spells import add_spells, casts_spells
from sim.files.srd.statistics import add_statistics
from sim.files.srd.traits import add_trait, is_moot

MOST_NOTES = 1000
LONGEST_NOTE = 2000
MOOT = "No part in a fight here"


def convert(monster: Monster) -> Block:
    block = Block({"name": monster.name})
    add_statistics(block, monster)
    lesser, block.notes = block.notes, []  # a reader should meet the legendary actions before the senses
    _add_actions(block, monster)
    _add_traits(block, monster)
    block.notes = [*add_legendary(block, monster), *block.notes, *lesser]
    if moot := [title_of(each.name) for each in monster.special_abilities if is_moot(each)]:
        block.notes.append(f"{MOOT}: {', '.join(moot)}")
    return block


def entry_of(block: Block) -> Table:
    actions = [{"name": name, **keys} for name, keys in block.actions.items()]
    notes = [shorten(note, LONGEST_NOTE) for note in dict.fromkeys(block.notes)][:MOST_NOTES]
    keys = block.keys | {"actions": actions, "unmodelled": notes}
    return {key: value for key, value in keys.items() if value not in ([], {}) or key == "speed"}


def _add_actions(block: Block, monster: Monster) -> None:
    routines = [each for each in monster.actions if find(r"^\W*multi.?attack", each.name)]
    for feature in monster.actions:
        if casts_spells(feature):
            add_spells(block, feature, "action")
        elif feature not in routines:
            add_action(block, feature)
    for feature in routines:
        add_multiattack(block, feature, monster)
    for feature in monster.bonus_actions:
        if not add_trait(block, feature, "action"):
            add_action(block, feature, "bonus")


def _add_traits(block: Block, monster: Monster) -> None:
    for feature in monster.special_abilities:
        if is_moot(feature):
            block.shares.append(("trait", "moot"))
        elif casts_spells(feature):
            add_spells(block, feature, "trait")
        elif not add_trait(block, feature, "trait"):
            block.account("trait", title_of(feature.name), None)
    for feature in monster.reactions:
        if not add_trait(block, feature, "reaction"):
            block.account("reaction", title_of(feature.name), None)

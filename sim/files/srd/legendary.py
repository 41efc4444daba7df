"""Legendary, mythic and lair actions. Nobody acts between turns here, so a legendary attack is made on its own."""

from sim.files.srd.block import Block, title_of
from sim.files.srd.prose import SOMEONE, find, tidy
from sim.files.srd.spec import Feature, Monster

_A_ROUND = 3  # legendary actions


def add_legendary(block: Block, monster: Monster) -> list[str]:
    """Gives the notes on them, which a reader should meet first."""
    notes = []
    for section, features in (
        ("Legendary", monster.legendary_actions),
        ("Mythic", monster.mythic_actions),
        ("Lair", monster.lair_actions),
    ):
        missing, made = [], ""
        for feature in features:
            if section == "Legendary" and not made and (made := _add_attack(block, feature)):
                block.shares.append(("legendary", "part"))
            else:
                block.shares.append(("legendary", "none"))
                missing.append(title_of(feature.name))
        if made:
            notes.append(f"{section} actions, in part: {made}" + f"; lacks {', '.join(missing)}" * bool(missing))
        elif missing:
            notes.append(f"{section} actions: {', '.join(missing)}")
    return notes


def _add_attack(block: Block, feature: Feature) -> str:
    """In words, what an option that is one of its plain attacks became. Empty for any other."""
    found = find(
        rf"^the {SOMEONE} makes (?:an?|one) (?:attack with its )?([\w' ]+?)(?: attack)?(?: or [^.]*)?\.?$",
        tidy(feature.desc),
    )
    attack = block.named_attack(found[1]) if found else None
    cost = find(r"costs ([123]) actions", feature.name)
    times, title = _A_ROUND // (int(cost[1]) if cost else 1), title_of(feature.name)
    if attack and block.add(title, attack | {"cost": "bonus", "repeats": times}, f"legendary {title.lower()}"):
        return f"are always {title} × {times}, as one bonus action on its own turn"
    return ""

"""E2: what a condition can do to its bearer, one bit each."""

from typing import Final

INCAPACITATED: Final = 1 << 0
IMMOBILE: Final = 1 << 1
HALF_SPEED: Final = 1 << 2
PRONE: Final = 1 << 3
GRAPPLED: Final = 1 << 4
NO_REACTIONS: Final = 1 << 5
BLIND: Final = 1 << 6
INVISIBLE: Final = 1 << 7
ATTACK_ADVANTAGE: Final = 1 << 8
ATTACK_DISADVANTAGE: Final = 1 << 9
ATTACKED_ADVANTAGE: Final = 1 << 10
ATTACKED_DISADVANTAGE: Final = 1 << 11
CHECK_ADVANTAGE: Final = 1 << 12
CHECK_DISADVANTAGE: Final = 1 << 13
SAVE_ADVANTAGE: Final = 1 << 14
SAVE_DISADVANTAGE: Final = 1 << 15
DEX_SAVE_ADVANTAGE: Final = 1 << 16
DEX_SAVE_DISADVANTAGE: Final = 1 << 17
FAILS_STR_AND_DEX: Final = 1 << 18
CRITICAL_WHEN_NEAR: Final = 1 << 19
RESISTS_ALL: Final = 1 << 20
HALF_HEALTH: Final = 1 << 21
FEARS_SOURCE: Final = 1 << 22
SPARES_SOURCE: Final = 1 << 23
DODGING: Final = 1 << 24
DISENGAGED: Final = 1 << 25
PACK_TACTICS: Final = 1 << 26
EVASION: Final = 1 << 27
MAGIC_RESISTANCE: Final = 1 << 28
ENDS_WHEN_ATTACKED: Final = 1 << 29
ENDS_WHEN_ATTACKING: Final = 1 << 30
ENDS_WHEN_HURT: Final = 1 << 31

# As files spell them, in the order of the bits.
MARKS: Final = (
    "incapacitated",
    "immobile",
    "half_speed",
    "prone",
    "grappled",
    "no_reactions",
    "blind",
    "invisible",
    "attack_advantage",
    "attack_disadvantage",
    "attacked_advantage",
    "attacked_disadvantage",
    "check_advantage",
    "check_disadvantage",
    "save_advantage",
    "save_disadvantage",
    "dex_save_advantage",
    "dex_save_disadvantage",
    "fails_str_and_dex",
    "critical_when_near",
    "resists_all",
    "half_health",
    "fears_source",
    "spares_source",
    "dodging",
    "disengaged",
    "pack_tactics",
    "evasion",
    "magic_resistance",
    "ends_when_attacked",
    "ends_when_attacking",
    "ends_when_hurt",
)

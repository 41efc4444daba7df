"""The engine's keywords. Each is a plain int that indexes its tuple of names, since enums are slow when compiled."""

from typing import Final

NOBODY: Final = -1  # in place of a token's, team's or platform's index

ABILITIES: Final = ("str", "dex", "con", "int", "wis", "cha")
STR: Final = 0
DEX: Final = 1
CON: Final = 2
WIS: Final = 4
NO_SAVE: Final = -1

SKILLS: Final = ("athletics", "acrobatics", "medicine")
ATHLETICS: Final = 0
ACROBATICS: Final = 1
MEDICINE: Final = 2
EITHER_SKILL: Final = 3  # the better of Athletics and Acrobatics

KINDS: Final = ("creature", "hero", "risen", "object")
CREATURE: Final = 0
HERO: Final = 1
RISEN: Final = 2
OBJECT: Final = 3

MEDIUM: Final = 2  # sizes index sim.grid.model.SIZES
DEFAULT_HEIGHTS: Final = (2, 3, 6, 10, 15, 20)
DEFAULT_WEIGHTS: Final = (8, 40, 180, 1_000, 5_000, 20_000)

STANDARD: Final = 0  # Power Zones index sim.grid.model.POWERS
ABUNDANT: Final = 1
HINDERED: Final = 2
STIFLED: Final = 3

DIAGONALS: Final = ("equal", "alternating", "exact")
EQUAL: Final = 0
ALTERNATING: Final = 1
EXACT: Final = 2

MODES: Final = ("walk", "fly", "swim", "climb", "jump")
WALK: Final = 0
FLY: Final = 1
SWIM: Final = 2
CLIMB: Final = 3
JUMP: Final = 4
NO_MODE: Final = -1

COSTS: Final = ("action", "bonus", "reaction", "free")
ACTION: Final = 0
BONUS: Final = 1
REACTION: Final = 2
FREE: Final = 3

RESTS: Final = ("brief", "short", "long")
BRIEF: Final = 0
SHORT: Final = 1
LONG: Final = 2
NO_REST: Final = 3

AIMS: Final = ("enemy", "ally", "self")
ENEMY: Final = 0
ALLY: Final = 1
SELF: Final = 2

SHAPES: Final = ("sphere", "cube", "cone", "line")
SPHERE: Final = 0
CUBE: Final = 1
CONE: Final = 2
LINE: Final = 3
NO_AREA: Final = -1

GRANTS: Final = ("dash", "disengage", "dodge", "action")
GRANTS_DASH: Final = 0
GRANTS_DISENGAGE: Final = 1
GRANTS_DODGE: Final = 2
GRANTS_ACTION: Final = 3
GRANTS_NOTHING: Final = -1

REACTS_TO: Final = ("hit", "hurt")
WHEN_HIT: Final = 0  # before an attack's damage
WHEN_HURT: Final = 1  # after it

RIDER_NEEDS: Final = ("nothing", "advantage", "ally", "advantage or ally")
NEEDS_ADVANTAGE: Final = 1
NEEDS_ALLY: Final = 2

COVERS: Final = ("none", "half", "three-quarters", "total")
NO_COVER: Final = 0
HALF_COVER: Final = 1
THREE_QUARTERS_COVER: Final = 2
TOTAL_COVER: Final = 3

LIVES: Final = ("up", "down", "dead")
UP: Final = 0
DOWN: Final = 1
DEAD: Final = 2

PLACES: Final = ("map", "reserve", "gone", "carried")
ON_MAP: Final = 0
RESERVE: Final = 1
GONE: Final = 2
CARRIED: Final = 3

STATES: Final = ("grounded", "airborne", "prone", "swimming", "gone")
GROUNDED: Final = 0
AIRBORNE: Final = 1
LYING: Final = 2
SWIMMING: Final = 3
ABSENT: Final = 4

GOALS: Final = ("bring", "hold", "defeat", "survive")
BRING: Final = 0
HOLD: Final = 1
DEFEAT: Final = 2
SURVIVE: Final = 3

CUES: Final = ("round", "death", "entry", "switch")
ON_ROUND: Final = 0
ON_DEATH: Final = 1
ON_ENTRY: Final = 2
ON_SWITCH: Final = 3

TACTICS: Final = ("tactician", "rush", "hold")
TARGET_CHOICES: Final = ("best", "nearest", "weakest", "dangerous", "spread")
BEST: Final = 0
NEAREST: Final = 1
WEAKEST: Final = 2
DANGEROUS: Final = 3
SPREAD: Final = 4

NEUTRAL_TEAM: Final = "neutral"
TICKS_PER_ROUND: Final = 60
ROUNDS_PER_MINUTE: Final = 10
TOP_SPEED: Final = 100_000  # Z3, in feet a round
LONGEST_WAIT: Final = 100_000  # minutes
MOST_ACTIONS: Final = 60  # of one creature
MOST_ATTACKS: Final = 10  # in one routine

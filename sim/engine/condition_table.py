"""E2: the conditions that every game has. A scenario's files may add more."""

from typing import Final

from sim.engine import marks as m
from sim.engine.spec import Condition

_HELPLESS: Final = m.INCAPACITATED | m.IMMOBILE | m.FAILS_STR_AND_DEX | m.ATTACKED_ADVANTAGE
_WORN_OUT: Final = m.CHECK_DISADVANTAGE | m.HALF_SPEED | m.ATTACK_DISADVANTAGE | m.SAVE_DISADVANTAGE

CONDITIONS: Final = {
    condition.name: condition
    for condition in [
        Condition("prone", m.PRONE | m.ATTACK_DISADVANTAGE),
        Condition("grappled", m.GRAPPLED | m.IMMOBILE),
        Condition("unconscious", _HELPLESS | m.CRITICAL_WHEN_NEAR | m.BLIND),
        Condition("blinded", m.BLIND),
        Condition("charmed", m.SPARES_SOURCE),
        Condition("deafened"),
        Condition("frightened", m.FEARS_SOURCE),
        Condition("incapacitated", m.INCAPACITATED),
        Condition("invisible", m.INVISIBLE),
        Condition("paralyzed", _HELPLESS | m.CRITICAL_WHEN_NEAR),
        Condition("petrified", _HELPLESS | m.RESISTS_ALL),
        Condition("poisoned", m.ATTACK_DISADVANTAGE | m.CHECK_DISADVANTAGE),
        Condition("restrained", m.IMMOBILE | m.ATTACK_DISADVANTAGE | m.ATTACKED_ADVANTAGE | m.DEX_SAVE_DISADVANTAGE),
        Condition("stunned", _HELPLESS),
        Condition("exhaustion 1", m.CHECK_DISADVANTAGE),
        Condition("exhaustion 2", m.CHECK_DISADVANTAGE | m.HALF_SPEED),
        Condition("exhaustion 3", _WORN_OUT),
        Condition("exhaustion 4", _WORN_OUT | m.HALF_HEALTH),
        Condition("exhaustion 5", _WORN_OUT | m.HALF_HEALTH | m.IMMOBILE),
        Condition("dodging", m.DODGING),
        Condition("disengaged", m.DISENGAGED),
        Condition("distracted", m.ATTACKED_ADVANTAGE | m.ENDS_WHEN_ATTACKED),
        Condition("surprised", m.INCAPACITATED),
        Condition("pack tactics", m.PACK_TACTICS),
        Condition("evasion", m.EVASION),
        Condition("magic resistance", m.MAGIC_RESISTANCE),
    ]
}

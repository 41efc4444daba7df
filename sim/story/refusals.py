"""The words for each reason that the rules have to refuse a command."""

from collections.abc import Mapping

from sim.engine.command import Refusal
from sim.grid.model import SIZES

# {actor} gave the command. {who} is the token that the refusal names, and {thing} the same name when it is no token's.
REASONS = {
    # Names and numbers
    "no_actor": "it is nobody's turn",
    "unknown_name": 'there is nothing called "{thing}" for {actor} to use',
    "not_on_map": "{who} is not on the map",
    "on_map_already": "{who} is on the map already",
    "bad_number": "{thing} should be from 0 to {allowed}",
    "bad_wait": "time can pass only forwards, by {allowed} minutes at most",
    # What a creature can still do
    "dead": "{who} is dead",
    "incapacitated": "{who} is incapacitated",
    "no_action": "{who} has no action left this turn",
    "no_bonus_action": "{who} has no bonus action left this turn",
    "no_reaction": "{who} has no reaction left",
    "no_shots": "{actor}'s {thing} is empty, and must be reloaded",
    "loaded": "{who} has nothing to reload",
    "no_uses": "{actor} has no use of {thing} left",
    "pool_empty": "it takes {needed} from {thing}, and {actor} has {allowed} left",
    "only_a_reaction": "{thing} is a reaction, and waits for its cue",
    # Moving
    "already_there": "{who} is there already",
    "off_map": "that place is off the map",
    "solid": "{who} does not fit there: something solid is in the way",
    "occupied": "{who} is in that place",
    "no_route": "{who} has no way there this turn",
    "no_movement": "it takes {needed} ft of movement, and {who} has {allowed} left",
    "mode_too_slow": "the way is {needed} ft, and {who} is too slow in a mode that part of it needs",
    "no_speed": "{who}'s speed is 0",
    "mounted": "{who} is mounted in place",
    "drifting": "{who} is drifting, and can steer only by thrust or by catching a hold",
    "falling": "{who} is in mid-fall",
    "frightened": "{actor} is frightened of {who}, and will go no nearer",
    "already_prone": "{who} is prone already",
    "not_prone": "{who} is not prone",
    "door_locked": "the door {thing} is locked",
    "not_at_door": "{actor} is not beside the door {thing}",
    "doorway_blocked": "{who} is in the doorway",
    # Jumping
    "no_jump_in_zero_g": "{who} cannot jump in zero-g, but may push off",
    "jump_while_prone": "{who} cannot jump while prone",
    "no_footing": "{who} has nothing to jump from",
    "not_level": "a jump is either level, or up to an adjacent ledge",
    "jump_blocked": "{who} is in the way of the jump",
    "gap_too_wide_standing": "the gap is {needed} ft, and {who}'s standing jump clears {allowed}",
    "gap_too_wide_running": "the gap is {needed} ft, and {who}'s running jump clears {allowed}",
    "gap_too_wide": "the gap is {needed} ft, and {who} can jump {allowed} more this turn",
    "too_high": "it is {needed} ft up, and {who}'s jump reaches {allowed}",
    "no_extending": "the Architect allows no check for a higher jump here",
    # Zero gravity
    "in_gravity": "{who} is not in zero-g",
    "no_direction": "that gives {who} no direction",
    "no_surface": "{who} touches no surface to push off",
    "into_surface": "{who} cannot push off into the surface",
    "too_fast": "{who} is passing the surface at {needed} ft a round, and can push off at only {allowed}",
    "pushed_already": "{who} has pushed off already this turn",
    "too_much_thrust": "the change takes {needed} ft of thrust, and {who} has {allowed} left this turn",
    "not_drifting": "{who} is not drifting",
    "past_top_speed": "nothing moves faster than {allowed} ft a round",
    # Teleport and transmat
    "no_teleport": "{who} cannot teleport",
    "moved_already": "this teleport takes all of the turn's movement, and {who} has spent {needed} ft",
    "unseen": "{who} cannot see that place",
    "no_way_through": "there is no way there within {allowed} ft that {who} could squeeze along",
    "past_bandwidth": "{who} is {needed_size}, and the bandwidth is {allowed_size}",
    "no_sender": "there is no working node to send {who}",
    "off_pad": "the nearest node would take {who} only on one of its pads",
    "sender_too_far": "{who} is {needed} ft from the nearest working node, whose range is {allowed}",
    "no_receiver": "there is no working node to receive {who}",
    "receiver_too_far": "that place is {needed} ft from the node that could receive {who}, whose range is {allowed}",
    "no_boost": "{thing} is a multi-node network, and cannot be boosted",
    "past_capacity": "that is {needed} bodies, and {thing} carries {allowed} at once",
    # Aiming
    "no_target": "{thing} needs a target",
    "own_target": "{who} cannot be its own target",
    "too_many_targets": "that is {needed} targets, and {thing} takes {allowed}",
    "out_of_range": "{place} is {needed} ft away, and the range is {allowed}",
    "out_of_reach": "{place} is {needed} ft away, and {actor} reaches {allowed}",
    "total_cover": "{place} is behind total cover",
    "charmed": "{actor} is charmed by {who}, and cannot do it harm",
    "not_hostile": "{who} is no enemy of {actor}",
    "not_dying": "{who} is not dying",
    # Grappling and carrying
    "too_large": "{who} is {needed_size}, and {actor} can wrestle nothing above {allowed_size}",
    "holds_nobody": "{who} is holding nobody",
    "not_held": "{who} has nothing to escape from",
    "too_heavy": "{who} weighs {needed} lb, and {actor} can carry {allowed}",
    "hands_full": "{who} is carrying something already",
    "not_an_object": "{who} is not an object",
    "carries_nothing": "{who} is carrying nothing",
    # Rests
    "rest_too_short": "a {thing} rest takes {needed} minutes, and only {allowed} count",
    "rest_spoiled": "the rest is spoiled by {needed} min of {thing}",
    "watch_too_long": "{needed} minutes on watch is more than the {allowed} allowed",
    "rest_too_soon": "long rests must end {needed} minutes apart, and {who}'s would be {allowed}",
    "no_hit_dice": "that is {needed} Hit Dice, and {who} can spend {allowed} in this rest",
    # Ghosts
    "not_risen": "{who} is not Risen",
    "not_dead": "{who} is not dead",
    "no_restoration": "{who}'s Ghost has no use of Restoration left",
    "ghost_acted": "{who}'s Ghost has acted already this turn",
    "ghost_locked": "{who}'s Ghost is locked, until a long rest where Power is Standard or Abundant",
    "needs_revive": "in this zone {who} must be captured by its Ghost, then revived by another Risen",
    "no_capture_needed": "in this zone {who}'s Ghost can resurrect it without a capture",
    "captured_already": "{who} has been captured already",
    "not_captured": "{who}'s Ghost has not captured it yet",
}

# Why there is no route, by the rule that is cited.
NO_ROUTE = {
    "M1": "{actor} has no way there: its {thing} speed is 0",
    "M3": "{actor} has no way there past {who}",
    "M5": "{who} has no way there without swimming",
    "M6": "{who} has no way there with the {allowed} ft of movement that it has left",
    "S5": "{who} has no way there: it is at least {needed} ft away, and {allowed} ft of movement are left",
    "G2": "{who} has no way there: nothing in that place would hold it up",
    "G3": "{who} has no way there: a walk ends in the first cell of zero-g",
    "Z1": "{who} has no way there: in zero-g it can only climb along holds, fly or push off",
}


def _size(index: int) -> str:
    return SIZES[index].title() if 0 <= index < len(SIZES) else ""


def word_refusal(refusal: Refusal, actor: str, names: Mapping[str, str]) -> str:
    """`actor` is what the creature that gave the command is called, and `names` what each token is."""
    named = names.get(refusal.name, refusal.name)
    explained = refusal.reason == "no_route" and (refusal.rule != "M6" or refusal.allowed)
    words = NO_ROUTE.get(refusal.rule) if explained else REASONS.get(refusal.reason)
    return (words or "the rules do not allow it").format(  # a recording may be from another release
        actor=actor,
        who=named or "something",
        place=named or "that place",
        thing=refusal.name,
        needed=f"{refusal.needed:,}",
        allowed=f"{refusal.allowed:,}",
        needed_size=_size(refusal.needed),
        allowed_size=_size(refusal.allowed),
    )

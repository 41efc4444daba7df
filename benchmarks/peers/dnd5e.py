"""Times dnd5e-engine, under Python 3.12 or later. It reads a fight as JSON, and prints {fights, seconds, won}.

The engine plays the monsters. The party walks towards the nearest of them until it can attack, and does.
"""

import asyncio
import json
import sys
import time

import dnd5e_engine as dnd
from dnd5e_engine.spatial import GridTopology

WEAPONS = {"sword": "longsword", "mace": "mace", "bow": "shortbow", "bolt": "light-crossbow"}  # the nearest it has
MOST_ROUNDS = 100


class Skirmish:
    def __init__(self, given: dict) -> None:
        self.tokens = {token["id"]: token for token in given["tokens"]}
        self.scene = dnd.GridScene(
            width=given["size"][0],
            height=given["size"][1],
            blocked_cells=[dnd.cell_id(*at) for at in given["blocked"]],
            difficult_terrain_cells=[dnd.cell_id(*at) for at in given["difficult"]],
        )
        self.grid = GridTopology(self.scene)
        self.party, self.foes = [], []
        self.tried = None
        for token in self.tokens.values():
            shared = {
                "entity_id": token["id"],
                "name": token["id"],
                "initiative": None,  # rolled
                "hp_current": token["hp"],
                "hp_max": token["hp"],
                "ac": token["ac"],
                "attack_bonus": token["to_hit"],
                "dexterity": token["dex"],
                "zone_id": dnd.cell_id(*token["at"]),
            }
            if token["team"] == "party":
                self.party.append(dnd.PartyMemberSpec(**shared, strength=token["str"]))
            else:
                damage = "{count}d{sides}+{bonus}".format(**token)
                self.foes.append(dnd.EncounterMemberSpec(**shared, entity_type="Monster", damage_dice=damage))

    async def fight(self, seed: int) -> bool:
        """Whether the party wins."""
        self.tried = None
        start = await dnd.start_combat(
            session_id=str(seed), party=self.party, encounter=self.foes, grid_scene=self.scene, rng_seed=seed
        )
        while True:
            view = dnd.get_live(start.handle)
            foes = sorted(view.encounter_ids - view.dead_ids)
            standing = any(view.tracked_hp[member] > 0 for member in view.party_ids)
            if view.ended or not foes or not standing or view.round_number > MOST_ROUNDS:
                await dnd.end_combat(start.handle)
                return not foes
            actor = view.initiative[view.current_turn_index]
            if actor.entity_id in view.encounter_ids:
                await dnd.advance_monster_turn(start.handle)
            else:
                await dnd.submit_player_intent(start.handle, actor.entity_id, self.intent(view, actor, foes))

    def intent(self, view: dnd.LiveCombatView, actor, foes: list[str]) -> dnd.PlayerIntent:
        grid, places, token = self.grid, view.actor_zone, self.tokens[actor.entity_id]
        here = places[actor.entity_id]
        if view.tracked_hp[actor.entity_id] <= 0 or not actor.action_available:
            return dnd.PlayerIntent(intent_type="pass")
        foe = min(foes, key=lambda each: grid.distance_ft(here, places[each]))

        def can_attack(cell: str) -> bool:
            return grid.within_range(cell, places[foe], token["range"]) and grid.has_line_of_sight(cell, places[foe])

        if can_attack(here):
            return dnd.PlayerIntent(intent_type="attack", target_id=foe, weapon_id=WEAPONS[token["action"]])
        taken = {cell for who, cell in places.items() if who not in view.dead_ids} - {here, places[foe]}
        stop, left = here, actor.movement_remaining
        for cell in grid.shortest_path(here, places[foe], avoid=taken)[1:-1]:
            left -= grid.edge_distance(stop, cell)
            if left < 0 or can_attack(stop):
                break
            stop = cell
        if stop == here or self.tried == (view.round_number, actor.entity_id):
            return dnd.PlayerIntent(intent_type="pass")
        self.tried = (view.round_number, actor.entity_id)  # the engine picks its own route, and may refuse
        return dnd.PlayerIntent(intent_type="move", target_zone_id=stop)


async def main() -> None:
    given = json.load(sys.stdin)
    skirmish = Skirmish(given)
    await skirmish.fight(0)  # it loads its data when first asked
    began, fights, won = time.process_time(), 0, 0
    while time.process_time() - began < given["seconds"]:
        fights += 1
        won += await skirmish.fight(fights)
    print(json.dumps({"fights": fights, "seconds": time.process_time() - began, "won": won}))


if __name__ == "__main__":
    asyncio.run(main())

// Times dnd-combat-simulator. It reads { tokens, seconds } as JSON, and prints { fights, seconds, won }.
const dnd = require("dnd-combat-simulator");

const { tokens, seconds } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const combat = new dnd.Combat();
for (const each of tokens) {
  if (!combat.parties[each.team]) combat.addParty(new dnd.Party(), each.team);
  combat.parties[each.team].addMember(
    new dnd.Combatant(each.id, each.hp, each.ac, each.initiative, each.to_hit, each.sides, each.count, each.bonus),
  );
}

function clock() {
  const used = process.cpuUsage();
  return (used.user + used.system) / 1e6;
}

function fightFor(budget) {
  const began = clock();
  let fights = 0;
  let won = 0;
  while (clock() - began < budget) {
    for (let n = 0; n < 500; n++, fights++) {
      if (combat.runFight()[0].party_id === tokens[0].team) won++;
      combat.reset();
    }
  }
  return { fights, seconds: clock() - began, won };
}

fightFor(0.5); // so that the JIT compiler has done its work
console.log(JSON.stringify(fightFor(seconds)));

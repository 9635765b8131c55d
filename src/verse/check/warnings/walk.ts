// The rules that need a whole file's meanings, so they run after its check. Most warn of code that compiles and is wrong.
import type { Declared } from '../../model/declared';
import { childrenOf, headName, type Node } from '../../syntax/tree';
import type { Env } from '../env';
import type { Notes } from '../notes';
import { checkUseOfModuleVar } from '../saved/rules';
import { warnOfLastBranch } from './branches';
import { warnOfPartialCopy } from './copies';
import { warnOfUnlinkedDevice } from './devices';
import { warnOfExperimental } from './experimental';
import { warnOfEndlessLoop } from './loops';
import { warnOfRolledBackWrite } from './rollbacks';
import { MAX_DEPTH, meaningOf, type Site } from './site';
import { warnOfMissedPlayers, warnOfRepeatedSubscription } from './subscriptions';
import { warnOfButtonsWithoutInput } from './widgets';

export function warnOfMistakes(items: Node[], env: Env, notes: Notes): void {
  const around: Node[] = [];
  const site: Site = { env, notes, around };
  const warned = new Set<Declared>();
  const visit = (node: Node | undefined): void => {
    if (!node || around.length > MAX_DEPTH) return;
    applyRules(node, site, warned);
    around.push(node);
    for (const child of childrenOf(node)) visit(child);
    around.pop();
  };
  for (const item of items) visit(item);
}

function applyRules(node: Node, site: Site, warned: Set<Declared>): void {
  if (node.kind === 'name' || node.kind === 'member') {
    const named = meaningOf(node, site)?.declared;
    if (named?.origin === 'built-in') warnOfExperimental(node, named, site, warned);
    else checkUseOfModuleVar(site.env, node, named, site.around);
  } else if (node.kind === 'call') {
    warnOfRepeatedSubscription(node, site);
    warnOfMissedPlayers(node, site);
    warnOfButtonsWithoutInput(node, site);
  } else if (node.kind === 'definition') warnOfUnlinkedDevice(node, site);
  else if (node.kind === 'if') warnOfRolledBackWrite(node, site);
  else if (node.kind === 'macro') {
    if (headName(node) === 'loop') warnOfEndlessLoop(node, site);
    else if (headName(node) === 'branch') warnOfLastBranch(node, site);
    else warnOfPartialCopy(node, site);
  }
}

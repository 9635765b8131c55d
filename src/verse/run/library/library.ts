import { remember } from '../../../base/maps';
import type { Declared } from '../../model/declared';
import { childrenOf, type Node } from '../../syntax/tree';
import type { Callable, Natives } from '../values/machine';
import { arrays } from './arrays';
import type { Bindings, Module, Surroundings } from './bindings';
import { colors, namedColors } from './colors';
import { concurrency, events } from './concurrency';
import { containers } from './containers';
import { easing } from './easing';
import { diagnostics, printing } from './logging';
import { math } from './math';
import { messages } from './messages';
import { random } from './random';
import { calendar, simulation } from './simulation';
import { sorting } from './sorting';
import { spatialMath } from './spatial-math';
import { strings } from './strings';
import { temporarySpatialMath } from './temporary-spatial-math';

/** The modules that need no game, by their Verse paths. */
export const MODULES: ReadonlyMap<string, readonly Module[]> = new Map([
  ['/Verse.org/Verse', [arrays, calendar, containers, events, math, messages, printing, strings]],
  ['/Verse.org/Verse/Easing', [easing]],
  ['/Verse.org/Colors', [colors]],
  ['/Verse.org/Colors/NamedColors', [namedColors]],
  ['/Verse.org/Concurrency', [concurrency]],
  ['/Verse.org/Random', [random]],
  ['/Verse.org/Simulation', [simulation]],
  ['/Verse.org/SpatialMath', [spatialMath]],
  ['/UnrealEngine.com/Temporary', [sorting]],
  ['/UnrealEngine.com/Temporary/Diagnostics', [diagnostics]],
  ['/UnrealEngine.com/Temporary/SpatialMath', [temporarySpatialMath]],
]);

/** The natives for one run. */
export function library(surroundings: Surroundings): Natives {
  const bound = new Map<string, Bindings[]>();
  return (declared, machine) => {
    const { path } = declared.module;
    const parts = declared.origin === 'built-in' && MODULES.get(path);
    if (!parts) return undefined;
    const sets = remember(bound, path, () => parts.map((part) => part(machine, surroundings)));
    return bindingOf(declared, sets);
  };
}

/** The keys of `Bindings` that may stand for a declaration, the most exact first. */
const [KEYS, KEYS_WITHOUT_OWNER] = [new WeakMap<Declared, string[]>(), new WeakMap<Declared, string[]>()];

/** Of two sets with the same key, the last counts. */
export function bindingOf(declared: Declared, sets: readonly Bindings[], withOwner = true): Callable | undefined {
  const keys = remember(withOwner ? KEYS : KEYS_WITHOUT_OWNER, declared, () => keysOf(declared, withOwner));
  for (const key of keys) {
    const bindings = sets.findLast((each) => Object.hasOwn(each, key));
    if (bindings) return bindings[key];
  }
  return undefined;
}

/** A bare name binds no overloaded function, so an overload that a later digest adds stops the run by name. */
function keysOf(declared: Declared, withOwner: boolean): string[] {
  const { owner, definition } = declared;
  const member = definition?.receiver ? `.${declared.name}` : declared.name;
  const name = owner!.kind === 'module' || !withOwner ? member : `${owner!.name}.${member}`;
  const isAlone = owner!.members.get(member)?.length === 1;
  return [`${name}(${positionalTypesOf(declared)})`, `${name}(*)`, ...(isAlone ? [name] : [])];
}

/** As a key of `Bindings` has them: `agent,int`. */
export function positionalTypesOf({ definition, source }: Declared): string {
  return [...(definition?.receiver ?? []), ...(definition?.parameters ?? [])]
    .flatMap(typesOf)
    .map((type) => source!.slice(type).replaceAll(/\(\/[^)]*:\)|\s/g, ''))
    .join();
}

/** The types of the positional parameters in a node, without what a `where` adds. */
function typesOf(node?: Node): Node[] {
  if (!node) return [];
  if (node.kind === 'definition') return node.type && !node.named ? [node.type] : [];
  return node.kind === 'where' ? typesOf(node.subject) : childrenOf(node).flatMap(typesOf);
}

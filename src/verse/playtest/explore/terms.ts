import { remember } from '../../../base/maps';
import type { Type } from '../../check/types/type';
import type { Island } from '../../island/island';
import { Poses } from '../../island/placed/pose';
import type { Declared } from '../../model/declared';
import type { Random } from '../../run/tasks/random';
import { fromText } from '../../run/values/lists';
import { Some, type Value } from '../../run/values/value';
import { type Address, Labels } from './labels';
import type { Term } from './steps';

const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
const SPATIAL = { name: 'vector3', module: { path: '/UnrealEngine.com/Temporary/SpatialMath' } };

/** A Verse string literal. Labels and the texts of buttons are the user's, and must stay text. */
export function quoted(text: string): string {
  const escaped = text.replaceAll(/["\\{}<>#&~\n\r\t]/g, (each) => `\\${ESCAPES[each] ?? each}`);
  return `"${escaped.replaceAll(/[\p{Cc}\u2028\u2029]/gu, (each) => `{0u${each.codePointAt(0)!.toString(16)}}`)}"`;
}

const literal = (text: string, value: Value): Term => ({ text: () => text, value: () => value });
export const int = (value: number): Term => literal(`${value}`, value);
export const float = (value: number): Term => literal(value.toFixed(1), value);
export const logic = (value: boolean): Term => literal(`${value}`, value);
export const string = (value: string): Term => literal(quoted(value), fromText(value));

export const named = (name: string, term: Term): Term => ({
  ...term,
  text: (words) => `?${name} := ${term.text(words)}`,
});

const playerAt = (index: number): Term => ({
  text: ({ players }) => players[index]!,
  value: (_, players) => players[index]!.instance,
});
/** The player who acts, and the one who is the other party. */
export const [ACTOR, OTHER] = [playerAt(0), playerAt(1)];
export const CHARACTER: Term = { text: (words) => words.character(), value: (_, [one]) => one!.character.instance };

export const tuple = (items: Term[]): Term => ({
  text: (words) => `(${items.map((item) => item.text(words)).join(', ')})`,
  value: (island, players) => items.map((item) => item.value(island, players)),
});

export const location = (parts: number[]): Term => ({
  text: (words) =>
    `${words.type(SPATIAL)}{${parts.map((part, at) => `${'XYZ'[at]} := ${part.toFixed(1)}`).join(', ')}}`,
  value: (island) => island.part(Poses).temporary.vector(parts as [number, number, number]),
});

export const device = (address: Address): Term => ({
  text: (words) => `Device(${words.type(address.type)}, ${quoted(address.label)})`,
  value: (island) => island.part(Labels).find(address)!.instance,
});

export const archetype = (type: Declared): Term => ({
  text: (words) => `${words.type(type)}{}`,
  value: ({ machine }) => machine.make(type),
});

/** `call` is `()` for an event that a method gives. */
export const eventOf = (owner: Term, name: string, call = ''): Term => ({
  text: (words) => `${owner.text(words)}.${name}${call}`,
  value: (island, players) => island.events.of(owner.value(island, players) as never, name).instance,
});

const option = (inner: Term): Term => ({
  text: (words) => `option{${inner.text(words)}}`,
  value: (island, players) => new Some(inner.value(island, players)),
});

const FIELDS = new WeakMap<Declared, Declared[]>();

/**
 * Something that an event of this type could send, or undefined if there is no telling, as for a vehicle. `parties` are
 * the agents to send, in order, and none of them is left out. By default they are the two players.
 */
export function payloadFor(wanted: Type, random: Random, { machine }: Island, parties?: Term[]): Term | undefined {
  let agents = 0;
  const make = (type: Type): Term | undefined => {
    switch (type.kind) {
      case 'int':
        return int(random.below(4));
      case 'float':
        return float([0, 0.5, 1, 10, 100][random.below(5)]!);
      case 'logic':
        return logic(!random.below(2));
      case 'option': {
        const inner = make(type.of);
        return inner && (parties || random.below(8)) ? option(inner) : logic(false);
      }
      case 'array':
        return literal('array{}', []);
      case 'tuple': {
        const items = type.items.map(make);
        return items.every((item) => !!item) ? tuple(items) : undefined;
      }
      case 'nominal':
        return instanceOf(type.declared);
      default:
        return undefined;
    }
  };
  const instanceOf = (declared: Declared): Term | undefined => {
    if (declared.name === 'agent' || declared.name === 'player') return (parties ?? [ACTOR, OTHER])[agents++ ? 1 : 0];
    if (declared.name === 'fort_character') return CHARACTER;
    if (declared.kind === 'enum') {
      const { name } = declared.all[random.below(declared.all.length)]!;
      return {
        text: (words) => `${words.type(declared)}.${name}`,
        value: (on) => on.machine.enumerator(declared, name),
      };
    }
    if (declared.kind !== 'struct') return undefined;
    const fields = remember(FIELDS, declared, () => declared.all.filter(({ kind }) => kind === 'data'));
    const terms = fields.map((field) => make(machine.results.declarations.typeOf(field)));
    if (!terms.every((term) => !!term)) return undefined;
    return {
      text: (words) =>
        `${words.type(declared)}{${fields.map(({ name }, at) => `${name} := ${terms[at]!.text(words)}`).join(', ')}}`,
      value: (on, players) =>
        on.machine.make(
          declared,
          Object.fromEntries(fields.map(({ name }, at) => [name, terms[at]!.value(on, players)])),
        ),
    };
  };
  return make(wanted);
}

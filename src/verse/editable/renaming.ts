// The names that a type and its members have had since a build, so that placed values can follow them.
import { hashOf } from '../../base/hash';
import type { Declared } from '../model/declared';
import type { Program } from '../model/loader';
import { editableMembers } from './shape';

/** One name for each state of the source: the first is the built one, and each rename adds another. */
type Trail = string[];

export interface Trails {
  /** A digest of the source's names before each rename. It tells when files were restored, even after a swap. */
  outlines: string[];
  /** A type's trail holds its paths. Its members are its `@editable` fields, or its enumerators. */
  types: { paths: Trail; members: Trail[] }[];
}

/** A type before a rename and after it. */
export type Pair = [before: Declared, after: Declared];

export const NO_TRAILS: Trails = { outlines: [], types: [] };

export function membersOf(type: Declared): string[] {
  return [...(type.kind === 'enum' ? type.members : editableMembers(type)).keys()];
}

/** A rename changes no structure, so types pair up by their order. `moves` has the new path of each file that moved. */
export function pairsOf(before: Program, after: Program, moves: ReadonlyMap<string, string>): Pair[] {
  const later = inOrder(after, (file) => file);
  return inOrder(before, (file) => moves.get(file) ?? file).map((type, index) => [type, later[index]!]);
}

/** Whether a level may hold a name that changes. Bases are costly to resolve, so a type's own names are compared first. */
export function renamesAny(pairs: Pair[]): boolean {
  const namesOf = (type: Declared): string => [type.path, ...type.members.keys()].join();
  return pairs.some((pair) => namesOf(pair[0]) !== namesOf(pair[1]) && isRenamed(pair));
}

function isRenamed([before, after]: Pair): boolean {
  return before.path !== after.path || membersOf(before).join() !== membersOf(after).join();
}

function inOrder({ symbols }: Program, place: (file: string) => string): Declared[] {
  const fileOf = ({ source }: Declared): string => place(source!.path);
  return symbols
    .ownTypes()
    .toSorted((a, b) => fileOf(a).localeCompare(fileOf(b)) || a.definition!.start - b.definition!.start);
}

function outlineOf(program: Program): string {
  const names = inOrder(program, (file) => file).map((type) => [type.path, membersOf(type)]);
  return hashOf(JSON.stringify(names)).slice(0, 16);
}

/** From built names to those of a source. A rename counts only while the source has its new name. */
export class Renaming {
  private readonly types = new Map<string, { path: string; members: Map<string, string> }>();
  private readonly outline: string;

  constructor(
    private readonly trails: Trails,
    readonly source: Program,
  ) {
    this.outline = outlineOf(source);
    const restored = trails.outlines.lastIndexOf(this.outline);
    const latest = (trail: Trail, exists: (name: string) => unknown): string =>
      trail[restored] ?? trail.findLast(exists) ?? trail.at(-1)!;
    for (const { paths, members } of trails.types) {
      const path = latest(paths, (each) => source.symbols.at(each));
      const type = source.symbols.at(path);
      const present = new Set(type && membersOf(type));
      const now = members.map((names): [string, string] => [names[0]!, latest(names, (name) => present.has(name))]);
      this.types.set(paths[0]!, { path, members: new Map(now) });
    }
  }

  get isEmpty(): boolean {
    return [...this.types].every(
      ([from, { path, members }]) => from === path && [...members].every(([a, b]) => a === b),
    );
  }

  type(path: string): string {
    return this.types.get(path)?.path ?? path;
  }

  member(type: string, name: string): string {
    return this.types.get(type)?.members.get(name) ?? name;
  }

  /** The type, or its module, has a new name. */
  moves(type: Declared | undefined): boolean {
    return !!type && this.type(type.path) !== type.path;
  }

  /** The trails after one more rename of the source. */
  extended(pairs: Pair[]): Trails {
    const steps = this.trails.outlines.length;
    const from = (name: string): Trail => Array<string>(steps + 1).fill(name);
    const step = (trail: Trail, now: string, next = now): Trail => [...trail.slice(0, steps), now, next];
    const byPath = new Map(pairs.map((pair) => [pair[0].path, pair]));
    const followed = new Set([...this.types].flatMap(([built, { path }]) => [built, path]));
    const added = pairs
      .filter(isRenamed)
      .flatMap(([{ path }]) => (followed.has(path) ? [] : { paths: from(path), members: [] }));
    const types = [...this.trails.types, ...added].map(({ paths, members }) => {
      const built = paths[0]!;
      const pair = byPath.get(this.type(built));
      const [were, are] = pair ? pair.map(membersOf) : [];
      const next = new Map(were?.map((name, index) => [name, are![index]!]));
      const known = new Set(members.flatMap(([name]) => [name!, this.member(built, name!)]));
      const more = [...next].flatMap(([was, is]) => (was === is || known.has(was) ? [] : [from(was)]));
      return {
        paths: step(paths, this.type(built), pair?.[1].path),
        members: [...members, ...more].map((names) => {
          const now = this.member(built, names[0]!);
          return step(names, now, next.get(now));
        }),
      };
    });
    return { outlines: [...this.trails.outlines, this.outline], types };
  }
}

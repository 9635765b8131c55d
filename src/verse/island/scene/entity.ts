import type { Declared } from '../../model/declared';
import * as Q from '../../run/library/quaternions';
import { zip } from '../../run/library/vectors';
import type { Instance } from '../../run/values/value';
import { ORIGIN, type Pose } from '../placed/pose';

const times = (a: number, b: number): number => a * b;
const over = (a: number, b: number): number => (b ? a / b : 0);

function compose(base: Pose, local: Pose): Pose {
  if (base === ORIGIN) return local;
  const offset = Q.rotate(zip(local.location, base.scale, times), base.rotation);
  return {
    location: zip(base.location, offset, (a, b) => a + b),
    rotation: Q.chain(local.rotation, base.rotation),
    scale: zip(local.scale, base.scale, times),
  };
}

function relative(base: Pose, global: Pose): Pose {
  const back = Q.invert(base.rotation);
  const offset = zip(global.location, base.location, (a, b) => a - b);
  return {
    location: zip(Q.rotate(offset, back), base.scale, over),
    rotation: Q.chain(global.rotation, back),
    scale: zip(global.scale, base.scale, over),
  };
}

/** What a round knows of an `entity`. Write to it with `island.set`. */
export class Entity {
  parent: Entity | undefined;
  children: readonly Entity[] = [];
  components: readonly Instance[] = [];
  tags: readonly { type: Declared; key?: Instance }[] = [];
  rest: Pose = ORIGIN;
  /** Gives its local pose while it moves over time. */
  track: (() => Pose) | undefined;
  /** What `SetOrigin` gave, in place of the parent. */
  origin: { instance: Instance; entity: Entity } | undefined;
  /** Whether it has components of Epic's that are not listed: none, any that is asked for, or some that are not known. */
  unlisted: 'none' | 'any' | 'unknown' = 'none';

  /** For replies, such as `Lamp/Bulb`. It stays when the entity is taken out, since the history is worded later. */
  name: string;

  constructor(
    readonly instance: Instance,
    readonly label: string,
  ) {
    this.name = label;
  }

  get local(): Pose {
    return this.track?.() ?? this.rest;
  }

  get global(): Pose {
    return compose(this.base?.global ?? ORIGIN, this.local);
  }

  /** What its local pose is measured from. */
  get base(): Entity | undefined {
    return this.origin?.entity ?? this.parent;
  }

  localFor(global: Pose): Pose {
    return relative(this.base?.global ?? ORIGIN, global);
  }

  /** Whether its place in the tree or its pose comes from `other`, or it is `other`. */
  dependsOn(other: Entity): boolean {
    return this === other || !!this.parent?.dependsOn(other) || !!this.origin?.entity.dependsOn(other);
  }

  /** The nearest first. */
  ancestors(): Entity[] {
    const all: Entity[] = [];
    for (let each = this.parent; each; each = each.parent) all.push(each);
    return all;
  }

  /** Itself and all below it, each parent before its children. */
  family(): Entity[] {
    const all: Entity[] = [this];
    for (const each of all) all.push(...each.children);
    return all;
  }
}

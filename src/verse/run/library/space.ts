import type { Machine } from '../values/machine';
import { FAIL, fieldKey, type Instance } from '../values/value';
import type { Bindings } from './bindings';
import * as Q from './quaternions';
import { type Parts, Vectors } from './vectors';

export const VERSE = '/Verse.org/SpatialMath';
export const TEMPORARY = '/UnrealEngine.com/Temporary/SpatialMath';

export const [SCALE, ROTATION, TRANSLATION] = [fieldKey('Scale'), fieldKey('Rotation'), fieldKey('Translation')];

/** A `rotation` has no fields, and keeps a quaternion in `native`. */
export function quaternionOf(rotation: Instance): Q.Quaternion {
  return (rotation.native as Q.Quaternion | undefined) ?? Q.IDENTITY;
}

/** The structs of one SpatialMath module, to and from Unreal's X, Y and Z. Verse's Left is Unreal's -Y. */
export class Space {
  readonly vectors: Vectors;
  private readonly signOfY: number;
  private readonly types: { rotation: string; transform: string };

  constructor(
    private readonly machine: Machine,
    readonly path: typeof VERSE | typeof TEMPORARY,
  ) {
    this.vectors = new Vectors(
      machine,
      `${path}/vector3`,
      path === VERSE ? ['Forward', 'Left', 'Up'] : ['X', 'Y', 'Z'],
    );
    this.signOfY = path === VERSE ? -1 : 1;
    this.types = { rotation: `${path}/rotation`, transform: `${path}/transform` };
  }

  vector([x, y, z]: Parts): Instance {
    return this.vectors.make([x!, this.signOfY * y!, z!]);
  }

  xyz(vector: Instance): Parts {
    const [x, y, z] = this.vectors.parts(vector);
    return [x!, this.signOfY * y!, z!];
  }

  rotation(quaternion: Q.Quaternion): Instance {
    const rotation = this.machine.make(this.types.rotation);
    rotation.native = quaternion;
    return rotation;
  }

  transform(Translation: Instance, Rotation: Instance, Scale: Instance): Instance {
    return this.machine.make(this.types.transform, { Translation, Rotation, Scale });
  }

  rotate(vector: Parts, rotation: Instance): Instance {
    return this.vector(Q.rotate(vector, quaternionOf(rotation)));
  }

  /** Scales, rotates and then moves. */
  apply(transform: Instance, vector: Instance, scales = true): Instance {
    const scaled = scales ? this.vectors.zip(vector, transform[SCALE] as Instance, (a, b) => a * b) : vector;
    const turned = this.rotate(this.xyz(scaled), transform[ROTATION] as Instance);
    return this.vectors.zip(turned, transform[TRANSLATION] as Instance, (a, b) => a + b);
  }

  /** What the two modules declare alike. */
  shared(): Bindings {
    return {
      'transform.Translation': () => this.vectors.make([0, 0, 0]),
      'transform.Rotation': () => this.rotation(Q.IDENTITY),
      'transform.Scale': () => this.vectors.make([1, 1, 1]),
      DegreesToRadians: Q.toRadians,
      RadiansToDegrees: Q.toDegrees,
      IdentityRotation: () => this.rotation(Q.IDENTITY),
      MakeRotationFromYawPitchRollDegrees: (yaw: number, pitch: number, roll: number) =>
        this.rotation(Q.fromYawPitchRoll(Q.toRadians(yaw), Q.toRadians(pitch), Q.toRadians(roll))),
      'MakeShortestRotationBetween(vector3,vector3)': (from: Instance, to: Instance) =>
        this.rotation(Q.betweenDirections(this.xyz(from), this.xyz(to))),
      '.GetYawPitchRollDegrees': (rotation: Instance) => Q.yawPitchRoll(quaternionOf(rotation)).map(Q.toDegrees),
      '.Invert': (rotation: Instance) => this.rotation(Q.invert(quaternionOf(rotation))),
      '.IsFinite(rotation)': (rotation: Instance) => (quaternionOf(rotation).every(Number.isFinite) ? rotation : FAIL),
    };
  }
}

export function angleOf(rotation: Instance): number {
  return Q.angleOf(quaternionOf(rotation));
}

export function angleBetween(a: Instance, b: Instance): number {
  return Q.angleOf(Q.between(quaternionOf(a), quaternionOf(b)));
}

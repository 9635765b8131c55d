import type { Bindings } from '../../run/library/bindings';
import { bezier, CURVES } from '../../run/library/easing';
import { holds } from '../../run/library/math';
import * as Q from '../../run/library/quaternions';
import { quaternionOf } from '../../run/library/space';
import { zip } from '../../run/library/vectors';
import { itemsOf } from '../../run/values/lists';
import { type Enumerator, FAIL, fieldKey, type Instance, type List, type Suspending } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import { type Pose, Poses } from '../placed/pose';
import type { Subject } from '../subjects';
import { ANIMATION, type Mover, Movers } from './mover';
import { type Leg, legsFrom, type Mode } from './playback';

const ANY_PROP = assumed('Props', 'every prop can be animated');
const CLOSED = assumed('Props', 'SetAnimation refuses a Loop that ends over 1 cm or 1 degree from its start');
documented('Props', "keyframes add up in the world's axes, and an X0 or X1 outside 0 to 1 clears the animation");

export const CONTROL_POINTS = ['X0', 'Y0', 'X1', 'Y1'];

const field = (holder: Instance, name: string): Instance => holder[fieldKey(name)] as Instance;

const pointsOf = (curve: Instance): [number, number, number, number] =>
  CONTROL_POINTS.map((name) => curve[fieldKey(name)]) as [number, number, number, number];

export function easeOf(curve: Instance): Leg['ease'] {
  const [x0, y0, x1, y1] = pointsOf(curve);
  return x0 === y0 && x1 === y1 ? (part): number => part : bezier(x0, y0, x1, y1);
}

function curveNamed(name: string, { machine }: Island): Instance {
  const points = CONTROL_POINTS.map((point, index) => [point, CURVES[name]![index]] as const);
  return machine.make(`${ANIMATION}/cubic_bezier_parameters`, Object.fromEntries(points));
}

function legOf(from: Pose, keyframe: Instance, poses: Poses): Leg {
  const to = {
    location: zip(from.location, poses.location(field(keyframe, 'DeltaLocation')), (a, b) => a + b),
    rotation: Q.chain(from.rotation, quaternionOf(field(keyframe, 'DeltaRotation'))),
    scale: zip(from.scale, poses.location(field(keyframe, 'DeltaScale')), (a, b) => a * b),
  };
  return { from, to, seconds: keyframe[fieldKey('Time')] as number, ease: easeOf(field(keyframe, 'Interpolation')) };
}

function faultOf(keyframes: readonly Instance[], legs: Leg[], mode: Mode, island: Island): string | undefined {
  if (!legs.length) return 'it has no keyframes';
  const xs = keyframes.flatMap((each) => pointsOf(field(each, 'Interpolation')).filter((_, index) => index % 2 === 0));
  if (!xs.every((x) => x >= 0 && x <= 1)) return 'an X0 or X1 is outside 0 to 1';
  const [{ from }, { to }] = [legs[0]!, legs.at(-1)!];
  const gap = Math.hypot(...zip(from.location, to.location, (a, b) => a - b));
  if (mode !== 'Loop' || (gap <= 1 && Q.angleOf(Q.between(from.rotation, to.rotation)) <= Q.toRadians(1)))
    return undefined;
  island.rely(CLOSED);
  return 'a Loop must end where it began';
}

const moverOf = ({ native }: Instance): Mover => native as Mover;

function controller(island: Island): Bindings {
  const [{ machine }, poses] = [island, island.part(Poses)];
  return {
    '.GetAnimationController': (prop: Instance) => {
      const mover = island.part(Movers).of(prop);
      if (mover.object.isUnset) return FAIL;
      island.rely(ANY_PROP);
      return mover.controller;
    },
    'animation_controller.SetAnimation': (self: Instance, given: List<Instance>, { declared }: Enumerator) => {
      const [mover, keyframes, mode] = [moverOf(self), itemsOf(given), declared.name as Mode];
      if (mover.object.isUnset) return;
      const legs = legsFrom(mover.object.pose, keyframes, (from, keyframe) => legOf(from, keyframe, poses));
      const fault = faultOf(keyframes, legs, mode, island);
      if (!fault) return mover.setAnimation(legs, mode);
      island.notes.add(`SetAnimation refused an animation: ${fault}`);
      mover.clear();
    },
    'animation_controller.Play': (self: Instance) => moverOf(self).play(),
    'animation_controller.Pause': (self: Instance) => moverOf(self).pause(),
    'animation_controller.Stop': (self: Instance) => moverOf(self).stop(),
    'animation_controller.IsValid': (self: Instance) => holds(!moverOf(self).object.isUnset),
    'animation_controller.GetState': (self: Instance) => {
      const { object, state } = moverOf(self);
      return machine.enumerator(`${ANIMATION}/animation_controller_state`, object.isUnset ? 'InvalidObject' : state);
    },
    *'animation_controller.AwaitNextKeyframe'(self: Instance): Suspending {
      const { state, arrival } = moverOf(self);
      const result =
        state === 'Playing' ? ((yield* arrival.await()) ? 'KeyframeReached' : 'AnimationAborted') : 'NotPlaying';
      return machine.enumerator(`${ANIMATION}/await_next_keyframe_result`, result);
    },
  };
}

export default {
  modules: {
    [ANIMATION]: (island) => ({
      ...controller(island),
      ...Object.fromEntries(CONTROL_POINTS.map((name) => [`cubic_bezier_parameters.${name}`, (): number => 0])),
      'keyframe_delta.DeltaScale': () => island.part(Poses).temporary.vector([1, 1, 1]),
      'keyframe_delta.Interpolation': () => curveNamed('Linear', island),
    }),
    [`${ANIMATION}/InterpolationTypes`]: (island) =>
      Object.fromEntries(Object.keys(CURVES).map((name) => [name, (): Instance => curveNamed(name, island)])),
  },
} satisfies Subject;

import { remember } from '../../../base/maps';
import type { Bindings } from '../../run/library/bindings';
import { CURVES } from '../../run/library/easing';
import { holds } from '../../run/library/math';
import * as Q from '../../run/library/quaternions';
import { zip } from '../../run/library/vectors';
import { itemsOf } from '../../run/values/lists';
import { fieldKey, type Instance, type List } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import { ORIGIN, type Pose, Poses } from '../placed/pose';
import { CONTROL_POINTS, easeOf } from '../props/animation.natives';
import { type Leg, legsFrom, type Mode, Playback } from '../props/playback';
import type { Subject } from '../subjects';
import { type Component, Scene, SCENE_GRAPH } from './scene';

const NO_KEYFRAMES = assumed('Entities', 'a keyframed movement has no keyframes until SetKeyframes');
const DEFAULTS = assumed(
  'Entities',
  'a keyframe that does not say otherwise is linear, takes a tick and moves nothing',
);
documented('Entities', "a keyframe's translation and scale are added, and Stop goes back to the start");

const KEYFRAMES = `${SCENE_GRAPH}/KeyframedMovement`;
const MODES: Record<string, Mode> = { oneshot: 'OneShot', loop: 'Loop', pingpong: 'PingPong' };
const CURVE_CLASSES = {
  cubic_bezier: 'Linear',
  linear: 'Linear',
  ease_cubic_bezier: 'Ease',
  ease_in_cubic_bezier: 'EaseIn',
  ease_out_cubic_bezier: 'EaseOut',
  ease_in_out_cubic_bezier: 'EaseInOut',
};

interface Movement {
  animation?: { legs: Leg[]; mode: Mode };
  playback?: Playback;
}

function legOf(from: Pose, keyframe: Instance, poses: Poses): Leg {
  const [delta, add] = [
    poses.pose(keyframe[fieldKey('Transform')] as Instance),
    (a: number, b: number): number => a + b,
  ];
  const to = {
    location: zip(from.location, delta.location, add),
    rotation: Q.chain(from.rotation, delta.rotation),
    scale: zip(from.scale, delta.scale, add),
  };
  const ease = easeOf(keyframe[fieldKey('Easing')] as Instance);
  return { from, to, seconds: keyframe[fieldKey('Duration')] as number, ease };
}

function movement(island: Island): Bindings {
  const [scene, all] = [island.part(Scene), new WeakMap<Component, Movement>()];
  const of = (self: Instance): Movement => remember(all, scene.component(self), () => ({}));
  const raise = (self: Instance, event: string): void => island.events.offer(self, event, () => []);
  const halt = (self: Instance, pose: Pose): void => {
    of(self).playback?.pause();
    island.set(of(self), 'playback', undefined);
    island.set(scene.ownerOf(self), 'track', undefined);
    island.set(scene.ownerOf(self), 'rest', pose);
  };
  const start = (self: Instance, { legs, mode }: Required<Movement>['animation']): Playback => {
    const playback = new Playback(island, legs, mode, (keyframe, isReversed, isLast) => {
      const entity = scene.ownerOf(self);
      if (isLast || !scene.holds(entity)) halt(self, entity.local);
      island.events.offer(self, 'KeyframeReachedEvent', () => [keyframe, isReversed]);
      if (isLast) raise(self, 'FinishedEvent');
    });
    island.set(of(self), 'playback', playback);
    island.set(scene.ownerOf(self), 'track', () => playback.pose);
    return playback;
  };
  const methods: Bindings = {
    SetKeyframes(self: Instance, keyframes: List<Instance>, { type }: Instance) {
      const [{ local }, poses] = [scene.ownerOf(self), island.part(Poses)];
      const legs = legsFrom(local, itemsOf(keyframes), (from, keyframe) => legOf(from, keyframe, poses));
      halt(self, local);
      island.set(of(self), 'animation', legs.length ? { legs, mode: MODES[type.name.split('_')[0]!]! } : undefined);
    },
    Play(self: Instance) {
      const { animation, playback } = of(self);
      if (!animation) return island.rely(NO_KEYFRAMES);
      if (playback?.isPlaying) return;
      (playback ?? start(self, animation)).play();
      raise(self, 'PlayedEvent');
    },
    Pause(self: Instance) {
      if (!of(self).playback?.isPlaying) return;
      of(self).playback!.pause();
      raise(self, 'PausedEvent');
    },
    'Stop(*)'(self: Instance) {
      const { animation } = of(self);
      if (!animation) return;
      halt(self, animation.legs[0]!.from);
      raise(self, 'StoppedEvent');
    },
    IsPlaying: (self: Instance) => holds(!!of(self).playback?.isPlaying),
    IsPaused: (self: Instance) => holds(of(self).playback?.isPlaying === false),
    HasValidAnimation: (self: Instance) => holds(!!of(self).animation),
  };
  return Object.fromEntries(
    Object.entries(methods).map(([name, code]) => [`keyframed_movement_component.${name}`, code]),
  );
}

export default {
  modules: {
    [KEYFRAMES]: (island) => {
      const poses = island.part(Poses);
      const guess = <T>(value: T): T => (island.rely(DEFAULTS), value);
      const points = Object.entries(CURVE_CLASSES).flatMap(([type, curve]) =>
        CONTROL_POINTS.map((name, at) => [`${type}_easing_function.${name}`, () => CURVES[curve]![at]] as const),
      );
      return {
        ...movement(island),
        ...Object.fromEntries(points),
        'cubic_bezier_easing_function.Evaluate': (self: Instance, input: number) => easeOf(self)(input),
        'keyframed_movement_delta.Transform': () =>
          guess(poses.transform({ ...ORIGIN, scale: [0, 0, 0] }, poses.verse)),
        'keyframed_movement_delta.Duration': () => guess(0),
        'keyframed_movement_delta.Easing': () => guess(island.machine.make(`${KEYFRAMES}/linear_easing_function`)),
      };
    },
  },
} satisfies Subject;

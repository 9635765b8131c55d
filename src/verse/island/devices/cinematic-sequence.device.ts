import { clamp } from '../../run/library/math';
import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';

const SECONDS = 5;
documented('cinematic_sequence_device', 'StoppedEvent comes when the sequence is stopped');
const LENGTH = assumed(
  'cinematic_sequence_device',
  'a sequence lasts 5 s, plays once for all players, and raises StoppedEvent at its end unless it loops',
);

export default {
  classes: ['cinematic_sequence_device'],
  create(device, island) {
    const [{ option }, { clock }] = [device, island.scheduler];
    const loops = option.flag('LoopPlayback', false);
    let [rate, position, since, direction] = [option.number('PlayRate', 1), 0, 0, 1];
    let state: 'stopped' | 'playing' | 'paused' = 'stopped';
    let cancel: (() => void) | undefined;
    const now = (): number => {
      const time = position + (state === 'playing' ? (clock.seconds - since) * rate * direction : 0);
      return loops ? ((time % SECONDS) + SECONDS) % SECONDS : clamp(time, 0, SECONDS);
    };
    const become = (next: typeof state, at = now()): void => {
      const stops = next === 'stopped' && state !== 'stopped';
      cancel?.();
      [state, position, since] = [next, at, clock.seconds];
      if (stops) device.raise('StoppedEvent');
      if (next !== 'playing' || loops || rate <= 0) return;
      cancel = island.after((direction > 0 ? SECONDS - at : at) / rate, () => {
        if (device.isHeard('StoppedEvent')) island.rely(LENGTH);
        become('stopped', 0);
      });
    };
    const play = (way: number): void => {
      const at = state === 'stopped' && way < 0 ? SECONDS : now();
      direction = way;
      become('playing', at);
    };
    if (option.flag('AutoPlay', false)) island.hooks.thisRound('starting', () => play(1));
    return {
      'Play(*)': () => play(1),
      'PlayReverse(*)': () => play(-1),
      'Stop(*)': () => become('stopped', 0),
      'GoToEndAndStop(*)': () => become('stopped', 0),
      'Pause(*)': () => {
        if (state === 'playing') become('paused');
      },
      'TogglePause(*)': () => become(state === 'playing' ? 'paused' : 'playing'),
      GetPlaybackTime: () => (island.rely(LENGTH), now()),
      SetPlaybackTime: (time: number) => become(state, time),
      GetPlayRate: () => rate,
      SetPlayRate(given: number) {
        const at = now();
        rate = given;
        become(state, at);
      },
    };
  },
} satisfies Behaviour;

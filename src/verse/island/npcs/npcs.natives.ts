import { clamp } from '../../run/library/math';
import { remember } from '../../../base/maps';
import { PLAYTEST } from '../../model/script-digest';
import type { Bindings } from '../../run/library/bindings';
import type { Parts } from '../../run/library/vectors';
import { VerseError } from '../../run/values/errors';
import type { Callable } from '../../run/values/machine';
import { FAIL, type Instance, type Suspending, type Value } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import { MadeUp } from '../placed/made-up';
import { ORIGIN, Poses } from '../placed/pose';
import { Player } from '../player';
import { NOT_MODELLED, type Subject } from '../subjects';
import { Npc } from './npc';

const AI = '/Fortnite.com/AI';
const ONLY_NPCS = assumed('NPCs', "a player's character has no navigation, focus, leash or animation controller");
const ON_FOOT = assumed('Characters', 'nobody is in a vehicle');
const ENDLESS = assumed('NPCs', 'Wait with no Duration lasts until it is cancelled');
const LIMIT = assumed('NPCs', "GetSpawnLimit gives a spawner's Total Spawn Limit: 10 unless set, or 1 for creatures");
documented('NPCs', 'the speed multiplier stays from 0.5 to 2, and MaintainFocus ends only when it is interrupted');

const npcOf = ({ native }: Instance): Npc => native as Npc;

/** Gives an interface of an NPC's character. */
function facet(island: Island, type: string): Callable {
  const made = new WeakMap<Npc, Instance>();
  return (character: Instance) => {
    const npc = Player.behind(character);
    if (!(npc instanceof Npc)) return (island.rely(ONLY_NPCS), FAIL);
    return remember(made, npc, () => Object.assign(island.machine.make(type), { native: npc }));
  };
}

function navigation(island: Island): Bindings {
  const [{ machine, scheduler }, poses] = [island, island.part(Poses)];
  return {
    '.GetNavigatable': facet(island, `${AI}/navigatable`),
    'MakeNavigationTarget(*)': (target: Instance) => {
      const character = Player.behind(target)?.character;
      if (!character && target.type.name !== 'vector3') return NOT_MODELLED;
      const location = (): Parts => character?.pose.location ?? poses.location(target);
      return Object.assign(machine.make(`${AI}/navigation_target`), { native: location });
    },
    *'navigatable.NavigateTo'(self: Instance, target: Instance, _: Value, radius = 0): Suspending {
      const arrived = yield* npcOf(self).walk(target.native as () => Parts, Math.max(radius as number, 0));
      return machine.enumerator(`${AI}/navigation_result`, arrived ? 'Reached' : 'Interrupted');
    },
    'navigatable.StopNavigation': (self: Instance) => island.set(npcOf(self), 'goal', undefined),
    'navigatable.GetCurrentDestination': (self: Instance) => {
      const { goal } = npcOf(self);
      return goal ? poses.temporary.vector(goal.location()) : FAIL;
    },
    'navigatable.Wait': (_, seconds?: number) => scheduler.sleep(seconds ?? (island.rely(ENDLESS), Infinity)),
    'navigatable.SetMovementSpeedMultiplier': (self: Instance, factor: number) =>
      island.set(npcOf(self), 'speedFactor', clamp(factor, 0.5, 2)),
  };
}

export default {
  modules: {
    [AI]: (island) => ({
      ...navigation(island),
      '.GetFortLeashable': facet(island, `${AI}/fort_leashable`),
      '.GetFocusInterface': facet(island, `${AI}/focus_interface`),
      *'focus_interface.MaintainFocus(*)'(self: Instance): Suspending {
        // The wait keeps two tasks from interrupting each other for ever.
        yield* island.scheduler.sleep(0);
        npcOf(self).refocus.signal([]);
        yield* npcOf(self).refocus.await();
        return undefined;
      },
      '.GetNPCBehavior': ({ native }: Instance) => (native instanceof Npc && native.behaviour) || FAIL,
      'npc_behavior.GetAgent': ({ native }: Instance) => (native instanceof Npc ? native.instance : FAIL),
      'npc_behavior.OnBegin': () => island.scheduler.waitTicks(0),
      'npc_behavior.OnEnd': () => undefined,
    }),
    [`${AI}/movement_types`]: ({ machine }) => ({
      Walking: () => machine.enumerator(`${AI}/movement_type`, 'Walking'),
      Running: () => machine.enumerator(`${AI}/movement_type`, 'Running'),
    }),
    // Nothing tells how long an animation is, so playing one stays unmodelled.
    '/Fortnite.com/Animation/PlayAnimation': (island) => ({
      '.GetPlayAnimationController': facet(island, '/Fortnite.com/Animation/PlayAnimation/play_animation_controller'),
    }),
    '/Fortnite.com/Devices': (island) => {
      const limit = (otherwise: number) => (self: Instance) => {
        island.rely(LIMIT);
        return island.objects.of(self).option.number('TotalSpawnLimit', otherwise);
      };
      return {
        'creature_spawner_device.GetSpawnLimit': limit(1),
        'guard_spawner_device.GetSpawnLimit': limit(10),
        'wildlife_spawner_device.GetSpawnLimit': limit(10),
      };
    },
    '/Fortnite.com/Vehicles': (island) => ({ '.GetVehicle': () => (island.rely(ON_FOOT), FAIL) }),
    [PLAYTEST]: (island) => ({
      'SpawnNpc(*)': (behaviour?: Instance, location?: Instance) => {
        if (!island.rounds.isRunning) throw new VerseError('No round is running. Call Begin() first.');
        if (behaviour?.native) throw new VerseError(`This ${behaviour.type.name} already has an NPC.`);
        if (behaviour) island.part(MadeUp).wireBehaviour(behaviour);
        const npc = new Npc(island, behaviour);
        npc.enter(location ? island.part(Poses).location(location) : ORIGIN.location);
        return npc.instance;
      },
    }),
  },
} satisfies Subject;

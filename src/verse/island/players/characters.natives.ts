import type { Bindings } from '../../run/library/bindings';
import { clamp, holds } from '../../run/library/math';
import { quaternionOf } from '../../run/library/space';
import type { Callable } from '../../run/values/machine';
import { FAIL, type Failable, fieldKey, type Instance, Some, type Value } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import { ORIGIN, Poses } from '../placed/pose';
import { NOT_MODELLED, type Subject } from '../subjects';
import { type Cause, Character, relyOnVitals } from './character';
import { Player } from '../player';

const STANDING = assumed('Characters', 'a character stands on the ground, and looks where it faces');
const TELEPORT = assumed('Characters', 'a living character fits wherever it is teleported');
const NO_SPECTATORS = assumed('Players', 'nobody spectates');
documented('Characters', 'SetHealth keeps health from 1 to the maximum, and a new maximum scales health or shield');

const POSTURES = ['DownButNotOut', 'Crouching', 'InAir', 'InWater', 'Falling', 'Gliding', 'Flying'];
const [AMOUNT, INSTIGATOR, SOURCE] = [fieldKey('Amount'), fieldKey('Instigator'), fieldKey('Source')];

const characterOf = ({ native }: Instance): Character => native as Character;

/** Vehicles and some devices have health too. */
function ofCharactersOnly(bindings: Bindings): Bindings {
  const guarded = Object.entries(bindings).map(([key, code]): [string, Callable] => [
    key,
    (self: Instance, value: Value) => (self.native instanceof Character ? code(self, value) : NOT_MODELLED),
  ]);
  return Object.fromEntries(guarded);
}

function characters(island: Island): Bindings {
  const poses = island.part(Poses);
  const standing = <T>(result: T): T => (island.rely(STANDING), result);
  return {
    '.GetFortCharacter': (agent: Instance) => {
      const character = Player.behind(agent)?.character;
      return character && character.state !== 'unspawned' ? character.instance : FAIL;
    },
    'fort_character.GetAgent': (self: Instance) => {
      const { player } = characterOf(self);
      return player.isActive ? player.instance : FAIL;
    },
    'fort_character.IsActive': (self: Instance) => holds(characterOf(self).isAlive),
    'fort_character.IsOnGround': (self: Instance) => standing(holds(characterOf(self).isAlive)),
    ...Object.fromEntries(POSTURES.map((name) => [`fort_character.Is${name}`, (): Failable => standing(FAIL)])),
    'fort_character.GetViewRotation': (self: Instance) =>
      standing(poses.temporary.rotation(characterOf(self).pose.rotation)),
    'fort_character.GetViewLocation': (self: Instance) =>
      standing(poses.temporary.vector(characterOf(self).pose.location)),
    'fort_character.IsVulnerable': (self: Instance) => holds(characterOf(self).isVulnerable),
    'fort_character.SetVulnerability': (self: Instance, is: boolean) =>
      island.set(characterOf(self), 'isVulnerable', is),
    'fort_character.TeleportTo(vector3,rotation)': (self: Instance, position: Instance, rotation: Instance) => {
      const character = characterOf(self);
      island.rely(TELEPORT);
      return character.isAlive ? character.moveTo(poses.location(position), quaternionOf(rotation)) : FAIL;
    },
  };
}

function health(island: Island): Bindings {
  const causeIn = (args: Instance): Cause => ({ Instigator: args[INSTIGATOR] ?? false, Source: args[SOURCE] ?? false });
  const gauge = (
    owner: string,
    name: string,
    now: 'health' | 'shield',
    most: 'maxHealth' | 'maxShield',
    least: number,
  ): Bindings => ({
    [`${owner}.Get${name}`]: (self: Instance) => (relyOnVitals(island), characterOf(self)[now]),
    [`${owner}.GetMax${name}`]: (self: Instance) => (relyOnVitals(island), characterOf(self)[most]),
    [`${owner}.Set${name}`]: (self: Instance, value: number) => {
      const character = characterOf(self);
      if (character.isAlive) island.set(character, now, clamp(value, least, character[most]));
    },
    [`${owner}.SetMax${name}`]: (self: Instance, value: number) => {
      const [character, limit] = [characterOf(self), Math.max(value, least)];
      if (!character.isAlive) return;
      island.set(character, now, character[now] && (character[now] / character[most]) * limit);
      island.set(character, most, limit);
    },
  });
  return {
    ...gauge('healthful', 'Health', 'health', 'maxHealth', 1),
    ...gauge('shieldable', 'Shield', 'shield', 'maxShield', 0),
    'damageable.Damage(float)': (self: Instance, amount: number) => characterOf(self).damage(amount),
    'damageable.Damage(damage_args)': (self: Instance, args: Instance) => {
      const cause = causeIn(args);
      const by = cause.Instigator instanceof Some ? Player.behind(cause.Instigator.value) : undefined;
      characterOf(self).damage(args[AMOUNT] as number, cause, by);
    },
    'healable.Heal(float)': (self: Instance, amount: number) => characterOf(self).heal(amount),
    'healable.Heal(healing_args)': (self: Instance, args: Instance) =>
      characterOf(self).heal(args[AMOUNT] as number, causeIn(args)),
  };
}

const instigators: Bindings = {
  '.GetInstigator': (agent: Instance) => Player.behind(agent)?.character.instance ?? NOT_MODELLED,
  '.GetInstigatorAgent': (instigator: Instance) => Player.behind(instigator)?.instance ?? FAIL,
};

export default {
  modules: {
    '/Fortnite.com/Characters': (island) => ({ ...characters(island), ...instigators }),
    '/Fortnite.com/Game': (island) => ({
      ...ofCharactersOnly(health(island)),
      'damage_args.Instigator': () => false,
      'damage_args.Source': () => false,
      'healing_args.Instigator': () => false,
      'healing_args.Source': () => false,
    }),
    '/Fortnite.com/FortPlayerUtilities': (island) => ({
      '.IsSpectator': () => (island.rely(NO_SPECTATORS), FAIL),
      '.GetSpectatedAgent': () => (island.rely(NO_SPECTATORS), FAIL),
      '.GetSpectators': () => (island.rely(NO_SPECTATORS), []),
      '.GetPlayersSpectating': () => (island.rely(NO_SPECTATORS), []),
      '.SendToLobby': (player: Instance) => island.whenSure(() => island.players.leave(Player.behind(player)!)),
      '.Respawn(agent,vector3,rotation)': (agent: Instance, position: Instance, rotation: Instance) => {
        const player = Player.behind(agent);
        if (!player?.isActive) return;
        player.character.appear({
          ...ORIGIN,
          location: island.part(Poses).location(position),
          rotation: quaternionOf(rotation),
        });
        player.character.announce(undefined);
      },
    }),
  },
} satisfies Subject;

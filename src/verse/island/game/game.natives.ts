import { PLAYTEST } from '../../model/script-digest';
import { holds } from '../../run/library/math';
import { Unsupported, VerseError } from '../../run/values/errors';
import { type Failable, settled } from '../../run/values/value';
import { assumed } from '../claims';
import type { Island } from '../island';
import type { Subject } from '../subjects';
import { Rules } from './rules';

const ENDLESS = assumed('Rounds', 'with no Island Settings, no round is the last');

/** A script that asks in the tick before the end gets a note, unless it asks again once the round is over. */
function answerIsOver(name: string, isOver: boolean, { rounds, notes }: Island): Failable {
  const note = `${name}[] was asked too early: the round ends in the next tick. Sleep(0.0) first`;
  if (rounds.isEnding && rounds.isRunning) notes.add(note);
  else if (!rounds.isRunning) notes.delete(note);
  return holds(isOver);
}

function teamThatWon(island: Island): number {
  const { isRunning, ending } = island.rounds;
  if (!ending)
    throw new VerseError('No round has ended, so no team has won. A device takes a tick to end one: Sleep first.');
  if (isRunning)
    throw new VerseError('This round has not ended. Ask who won before NextRound(), or Sleep until the end.');
  const { cause, winner = `the round ended by ${cause ?? 'a device'}, and the island's win conditions decide` } =
    ending;
  if (typeof winner === 'string')
    throw new Unsupported(
      `Who won is not modelled here: ${winner}.\n` +
        "A playtest knows the winner from an end game device's WinningTeam, from EndRound of Round or Team Settings, or as the last team standing.",
    );
  island.rely(winner.claim);
  return winner.team;
}

export default {
  start: (island) => island.part(Rules).listen(),
  modules: {
    [PLAYTEST]: (island) => ({
      Begin: () => island.rounds.begin(),
      NextRound: () => island.rounds.next(false),
      Restart: () => island.rounds.next(true),
      TeamThatWon: () => teamThatWon(island),
      RoundIsOver: () => answerIsOver('RoundIsOver', island.rounds.number > 0 && !island.rounds.isRunning, island),
      GameIsOver() {
        const { isGameOver } = island.rounds;
        if (!isGameOver && !island.level?.settings?.rounds) island.rely(ENDLESS);
        return answerIsOver('GameIsOver', isGameOver, island);
      },
    }),
    '/Fortnite.com/Devices': () => ({
      'creative_device.OnBegin': () => settled(undefined),
      'creative_device.OnEnd': () => undefined,
    }),
  },
} satisfies Subject;

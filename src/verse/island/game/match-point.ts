// Island Settings' End Game on Match Point Win.
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import type { Ending } from './rounds';

const SUBJECT = 'Island Settings';
documented(SUBJECT, 'with bEndGameOnMatchPointWin, the game ends once a team has won too many rounds to be beaten');
const TIE = assumed(SUBJECT, 'a match point does not end the game while another team can still draw level');

/** Whether one team is sure to win the game before its last round. `endings` are those of the game's rounds so far. */
export function isMatchWon(endings: readonly Ending[], island: Island): boolean {
  const { rounds, endsOnMatchPoint } = island.level?.settings ?? {};
  if (!rounds || !endsOnMatchPoint) return false;
  const winners = endings.flatMap(({ winner }) => (typeof winner === 'object' ? winner : []));
  const wins = new Map<number, number>();
  for (const { team } of winners) wins.set(team, (wins.get(team) ?? 0) + 1);
  const [most = 0, second = 0] = [...wins.values()].toSorted((a, b) => b - a);
  // The lead that is left if the runner-up wins each round to come, and the rounds that may have gone to any team.
  const [margin, unknown] = [most - second - (rounds - endings.length), endings.length - winners.length];
  if (margin > unknown) {
    for (const { claim } of winners) island.rely(claim);
    return true;
  }
  if (unknown && margin + unknown > 0)
    island.notes.add(
      'bEndGameOnMatchPointWin may have ended the game, but who won a round is not modelled unless a device or the last team standing decides it',
    );
  else if (!unknown && !margin) island.rely(TIE);
  return false;
}

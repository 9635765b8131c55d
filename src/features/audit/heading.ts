// The first line of an audit.
import { counted, listSome } from '../../base/counted';
import type { Finding } from './finding';

const MOST_UNCHECKED = 4;

/** What blocks publishing and what went unchecked, and then the number of rows. */
export function headingOf(all: readonly Finding[]): string {
  const of = (wanted: Finding['severity']): Finding[] => all.filter(({ severity }) => severity === wanted);
  const blocking = (wanted: Finding['blocks']): number =>
    all.filter(({ severity, blocks = severity === 'error' ? 'yes' : 'no' }) => blocks === wanted).length;
  const [sure, possible, notes] = [blocking('yes'), blocking('maybe'), of('note').length];
  const unseen = of('unchecked').map(({ where }) => where);
  const findings = all.length - notes - unseen.length;
  return [
    sure
      ? `${counted(sure, 'thing')} ${sure === 1 ? 'blocks' : 'block'} publishing${possible ? `, and ${possible} more may` : ''}`
      : possible
        ? `${counted(possible, 'thing')} may block publishing`
        : 'nothing found that blocks publishing',
    sure && of('error').some(({ blocks }) => blocks === 'no') ? ', not counting unset fields' : '',
    unseen.length ? ` (unchecked: ${listSome(unseen, MOST_UNCHECKED)}); ` : '; ',
    findings ? counted(findings, 'finding') : 'no findings',
    notes ? `, ${counted(notes, 'note')}` : '',
  ].join('');
}

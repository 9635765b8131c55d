import { isVerseName } from '../assets/verse-names';

/** What Verse calls these widgets, and when. A folder is a module; how Verse spells one that is no name is not known. */
export function inVerse(widgets: string[]): string {
  const paths = widgets.map((name) => name.split('/'));
  const names = paths.filter((path) => path.every(isVerseName)).map((path) => path.join('.'));
  const what = names.length === paths.length ? names.join(', ') : 'the result';
  return `Verse sees ${what} after build_verse, if the project has a Verse file.`;
}

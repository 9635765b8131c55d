import { relative } from 'node:path';
import { PYTHON_SETTING, TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { listSome } from '../../base/counted';
import { type DigestSearch, missingDigests } from '../../verse/sources/digest-files';
import { filesBelow } from '../../base/folders';
import type { Project } from '../../verse/sources/project';
import { fail, type Finding, ok, skip, warn } from './finding';
import type { Switches } from './switches';

const SHOWN_FILES = 10;

/** Reports differ on which of the two switches counts, so both are read. */
export function checkPython({ python, localPython }: Switches): Finding {
  const fix = `In UEFN, turn on ${PYTHON_SETTING}.`;
  if (localPython === false) return fail('You had it off for this project when UEFN last closed.', fix);
  if (python) return ok('On in the project file.');
  if (!localPython) return fail('Off for this project.', fix);
  return warn('On in your preferences, but not in the project file.', `If Tools has no Execute Python Script: ${fix}`);
}

/** The project file's flag is left from before 43.00, so only the editor can tell. */
export function checkToolsets(areOn: boolean | undefined): Finding {
  if (areOn === undefined) return skip(`Needs the listener. Epic's toolsets come on with ${TOOLSETS_SETTING}.`);
  if (areOn) return ok("Epic's toolsets are on.");
  return warn(
    "Epic's toolsets are off. Event bindings, most device options, play sessions and autostart need them.",
    `In UEFN, turn on ${TOOLSETS_SETTING}.`,
  );
}

/** `release` is the running editor's. */
export function checkDigests(search: DigestSearch, release: string | undefined): Finding {
  const fix = 'In UEFN, choose Verse > Build Verse Code.';
  const missing = missingDigests(search);
  if (missing) return warn(missing, fix);
  const digests = search.found.filter(({ builtIn }) => builtIn);
  const stale = release && digests.find((digest) => digest.release && digest.release !== release);
  if (stale) return warn(`${stale.file} is of ${stale.release}, but the editor is ${release}.`, fix);
  return ok(digests.map((digest) => [digest.name, digest.release].join(' ').trim()).join(', '));
}

export function checkStrayPython({ dir }: Project): Finding {
  const files = filesBelow(dir, '.py').map((file) => relative(dir, file));
  if (!files.length) return ok('None in the project.');
  return fail(
    `${listSome(files, SHOWN_FILES)} can fail sessions and publishing with [ContainsPythonData].`,
    `Move every .py file out of ${dir}`,
  );
}

// The simulator's Verse compiler: `node sim-compiler.js [--digests DIR] PROJECT SAVED` prints what a build finds.
import { Loader } from '../../verse/model/loader';
import { parseArgs } from 'node:util';
import { check } from '../../verse/check/check';
import { isOwnCode } from '../../verse/codes';
import { findDigests } from '../../verse/sources/digest-files';
import { readProject, sourcesOf } from '../../verse/sources/project';
import { builtTypes } from './types';

const { values, positionals } = parseArgs({ options: { digests: { type: 'string' } }, allowPositionals: true });
const [dir, saved] = positionals as [string, string];
const project = readProject(dir);
const digests = findDigests(project, saved, values.digests).found;
const program = new Loader().load(digests, { ...project, files: sourcesOf(project) });
// Epic's compiler gives none of our own warnings.
const findings = check(program).findings.filter(({ code }) => !isOwnCode(code));
process.stdout.write(JSON.stringify({ findings, types: builtTypes(program) }));

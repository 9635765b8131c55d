import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeWholeSync } from '../../src/base/atomic-file';
import { removeTree } from '../../src/base/files';

function config() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'uefn-mcp-atomic-'));
  onTestFinished(() => removeTree(folder));
  const file = join(folder, 'config.json');
  fs.writeFileSync(file, 'old');
  return { folder, file };
}

test('a write that fails leaves the old file, and nothing beside it', () => {
  const { folder, file } = config();
  const fail = () => {
    throw new Error('disk full');
  };
  expect(() => writeWholeSync(file, 'new', fail)).toThrow('disk full');
  expect([fs.readdirSync(folder), fs.readFileSync(file, 'utf8')]).toEqual([['config.json'], 'old']);
});

test('a file that Windows holds for a moment is written all the same', () => {
  const { file } = config();
  const refusals = ['EPERM'];
  writeWholeSync(file, 'new', () => {
    if (refusals.length) throw Object.assign(new Error('in use'), { code: refusals.pop() });
  });
  expect([refusals, fs.readFileSync(file, 'utf8')]).toEqual([[], 'new']);
});

test.skipIf(process.platform === 'win32')('a link stays a link, and its file keeps its mode', () => {
  const { folder, file } = config();
  const link = join(folder, 'link.json');
  fs.symlinkSync(file, link);
  fs.chmodSync(file, 0o660);
  writeWholeSync(link, 'new');
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  expect([fs.readFileSync(file, 'utf8'), fs.statSync(file).mode & 0o777]).toEqual(['new', 0o660]);
});

import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { removeTree } from '../../../src/base/files';
import { projectAround } from '../../../src/verse/sources/project';

test.for(['EPERM', 'EACCES'])('the search for a project passes a folder that may not be listed (%s)', (code) => {
  const root = fs.mkdtempSync(join(tmpdir(), 'uefn-mcp-around-'));
  const [closed, inner] = [join(root, 'WindowsApps'), join(root, 'WindowsApps', 'Client')];
  fs.mkdirSync(inner, { recursive: true });
  // Not by its mode, which neither Windows nor root heeds.
  const list = fs.readdirSync;
  const refusing = vi.spyOn(fs, 'readdirSync').mockImplementation((path, options) => {
    if (path === closed) throw Object.assign(new Error(`${code}: scandir '${closed}'`), { code });
    return list(path, options);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    refusing.mockRestore();
    syncBuiltinESMExports();
    removeTree(root);
  });

  expect(projectAround(inner)).toBeUndefined();
  fs.writeFileSync(join(root, 'Island.uefnproject'), '{}');
  expect(projectAround(inner)).toBe(root);
});

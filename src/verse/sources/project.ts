import { lstatSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { ToolError } from '../../base/errors';
import { codeOf } from '../../base/files';
import { child, filesBelow, isFolder, withEnding } from '../../base/folders';
import { readText } from './text';

export interface Project {
  /** The folder with the `.uefnproject`. */
  dir: string;
  /** What UEFN may have named its folder under `VerseProject`, likeliest first. */
  names: string[];
  content: string;
  /** Such as `/Island`; it can be a GUID. */
  mount: string;
  /** The Verse path of Content, such as `/you@fortnite.com/Island`. */
  versePath: string;
  /** The language version, if the `.uplugin` names one. */
  verseVersion?: number;
}

interface ProjectFile {
  title?: string;
  plugins?: { name?: string; bIsRoot?: boolean }[];
  bindings?: { projectVersePath?: string };
}

export const PROJECT_ENDING = '.uefnproject';

export function readJson<T>(file: string): T {
  try {
    return (JSON.parse(readText(file)) ?? {}) as T;
  } catch (error) {
    throw new ToolError(`${file} cannot be read: ${(error as Error).message}`);
  }
}

function readProjectFile(file: string): ProjectFile {
  const fields = readJson<ProjectFile>(file);
  const { title, plugins = [], bindings } = fields;
  const isText = (value: unknown): boolean => typeof (value ?? '') === 'string';
  const listed = Array.isArray(plugins) && plugins.every((plugin) => plugin && isText(plugin.name));
  if (listed && isText(title) && isText(bindings?.projectVersePath)) return fields;
  throw new ToolError(`${file} cannot be read: its title, plugins or bindings are not as UEFN writes them.`);
}

export function readProject(dir: string): Project {
  const [file, ...others] = withEnding(dir, PROJECT_ENDING);
  if (!file) throw new ToolError(`${dir} is not a UEFN project: it has no ${PROJECT_ENDING} file.`);
  if (others.length) throw new ToolError(`${dir} has several ${PROJECT_ENDING} files; keep one.`, [file, ...others]);
  const { title, plugins, bindings } = readProjectFile(file);
  const stem = basename(file).slice(0, -PROJECT_ENDING.length);
  const plugin = plugins?.find(({ bIsRoot }) => bIsRoot)?.name ?? stem;
  // Older projects keep their content in a plugin's folder.
  const nested = child(child(dir, 'Plugins'), plugin);
  const isFlat = isFolder(child(dir, 'Content')) && !isFolder(child(nested, 'Content'));
  const root = isFolder(nested) && !isFlat ? nested : dir;
  const [descriptor] = withEnding(root, '.uplugin');
  const { VersePath, VerseVersion } = descriptor
    ? readJson<{ VersePath?: string; VerseVersion?: unknown }>(descriptor)
    : {};
  const versePath = bindings?.projectVersePath || VersePath;
  return {
    dir,
    names: [...new Set([stem, title, plugin, basename(dir)].filter((name): name is string => Boolean(name)))],
    content: child(root, 'Content'),
    mount: `/${plugin}`,
    versePath: versePath || `/invaliddomain/${stem}`,
    verseVersion: typeof VerseVersion === 'number' ? VerseVersion : undefined,
  };
}

/** A folder that the user may not list, such as `C:\Program Files\WindowsApps`, is no project of theirs. */
function isProject(folder: string): boolean {
  try {
    return withEnding(folder, PROJECT_ENDING).length > 0;
  } catch (error) {
    if (['EPERM', 'EACCES'].includes(codeOf(error))) return false;
    throw error;
  }
}

/** The project that holds a folder, if any. */
export function projectAround(folder: string): string | undefined {
  if (isProject(folder)) return folder;
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

export function isDigest(path: string): boolean {
  return /\.digest\.verse$/i.test(path);
}

/** Every Verse source file that is no link: relative to Content, with forward slashes. */
export function sourcesOf({ content }: Pick<Project, 'content'>): string[] {
  return filesBelow(content, '.verse')
    .filter((file) => !isDigest(file) && !lstatSync(file).isSymbolicLink())
    .map((file) => relative(content, file).replaceAll(sep, '/'));
}

/** For paths relative to Content. The empty one is Content itself. */
export function isAtOrBelow(file: string, path: string): boolean {
  return !path || `${file}/`.toLowerCase().startsWith(`${path}/`.toLowerCase());
}

// 3587: a `using` whose path is no module. 3005: a folder that cannot be one.
import { nearest } from '../../../base/nearest';
import { Catalogue } from '../../api/catalogue';
import { usingLine } from '../../api/signature';
import { Code } from '../../codes';
import { badFolderOf } from '../../files/content';
import type { Declared, Scope } from '../../model/declared';
import { containerNamed, lookUp, usedBy } from '../../model/lookup';
import type { SymbolTable } from '../../model/symbols';
import { type Call, type Definition, flatten, headName, type Node, unwrap } from '../../syntax/tree';
import { type Env, report } from '../env';
import { isAccessible, requireAccess } from './access';
import { lastNameOf } from './unknown';

/** Epic's domains, however they are misspelt. Any other with a dot or an @ may be a package that we were not given. */
const EPIC = /^\/(?:fortnite|verse|unreal)[^/@]*(?:\/|$)/i;
const reportedFolders = new WeakMap<SymbolTable, Set<string>>();

/** The `using` lines of `env.scope`, and the folder of its file. */
export function checkUsings(env: Env): void {
  // A script's folder is no module.
  if (!env.scope.scriptModules) checkFolder(env);
  let afterUnknown = false;
  for (const node of env.scope.usings.map(unwrap)) {
    const module = containerNamed(node, env.scope);
    if (
      module
        ? module.kind !== 'module' && node.kind !== 'path'
        : !['path', 'name', 'member', 'call'].includes(node.kind)
    )
      report(env, node, Code.ExpectedModule, 'A using names a module. Write its name or its path.');
    else if (module?.kind === 'module' && !usedBy(env.scope).includes(module))
      report(
        env,
        node,
        Code.UnknownIdentifier,
        `${pathText(node)} is not known yet. Move this line below the using that brings it in.`,
      );
    // A module that we do not know may have brought in the name.
    else if (node.kind === 'path' || !afterUnknown) checkPath(env, node);
    afterUnknown ||= !module;
  }
}

/** The paths of `import(…)` and `scoped{…}`. */
export function checkModulePaths(env: Env, { specifiers, value }: Definition): void {
  if (value?.kind === 'call' && headName(value) === 'import') {
    if (value.bracket) report(env, value, Code.IncompatibleFailure, 'import cannot fail: write it with (…).');
    checkImport({ ...env, place: env.scope.container.isType ? 'field' : 'module' }, value);
    // Unlike a using, an import may name a module that is not accessible.
    const [path] = value.args;
    if (path && containerNamed(path, env.scope)?.kind !== 'module') checkPath(env, path);
  }
  for (const node of [...specifiers, value]) {
    if (node?.kind !== 'macro' || headName(node) !== 'scoped') continue;
    for (const path of flatten(node.body.items))
      if (path.kind === 'path' && !containerNamed(path, env.scope)) checkPath(env, path);
  }
}

export function checkImport(env: Env, node: Call): void {
  if (env.place !== 'module') report(env, node, Code.Unimplemented, 'An import belongs in a module. Move it there.');
  else if (node.args.length !== 1 || node.args[0]!.kind !== 'path')
    report(env, node, Code.IncompatibleArgument, 'import takes one path. Write import(/Verse.org/Random).');
}

export function checkPath(env: Env, node: Node): void {
  const found = containerNamed(node, env.scope);
  if (found?.kind === 'module') requireOpenPath(env, node);
  else if (found && node.kind === 'path') {
    const fix = usingLine(found, env.scope.symbols.packageOf(env.scope));
    report(env, node, Code.InvalidScopePath, `${found.name} is no module. Write the path of its module: ${fix}.`);
  } else if (!found && node.kind === 'call' && headName(node) !== 'import') checkPath(env, node.callee);
  else if (!found && isMissing(env, node)) {
    // Epic's compiler takes a relative path for a name like any other.
    report(env, node, node.kind === 'path' ? Code.InvalidScopePath : Code.UnknownIdentifier, () =>
      noSuchModule(env, pathText(node)),
    );
  }
}

/** Every module on the way to another must be accessible. */
export function requireOpenPath(env: Env, node: Node): void {
  const closed = modulesOnPath(node, env.scope).find((module) => !isAccessible(module, env.scope));
  if (closed) requireAccess(env, node, closed);
}

function pathText(node: Node): string {
  if (node.kind === 'member') return `${pathText(node.object)}.${node.name.name}`;
  return node.kind === 'path' ? node.text : (headName(node) ?? '');
}

/** The outermost first. */
function modulesOnPath(node: Node, scope: Scope): Declared[] {
  const module = containerNamed(node, scope);
  if (!module) return [];
  if (node.kind === 'member') {
    const found = containerNamed(node.object, scope)?.members.get(node.name.name) ?? [];
    return [...modulesOnPath(node.object, scope), ...(found.length > 1 ? [module] : found)];
  }
  if (node.kind === 'name' && node.qualifier) return [...modulesOnPath(unwrap(node.qualifier), scope), module];
  if (node.kind === 'name') {
    const found = lookUp(node.name, scope);
    return found.length > 1 ? [] : found.length ? found : [module];
  }
  const path: Declared[] = [];
  for (let at = module; at.owner && node.kind === 'path'; at = at.owner) path.unshift(at);
  return path;
}

function isMissing(env: Env, node: Node): boolean {
  const { checker, scope } = env;
  if (checker.lacks.api) return false;
  if (node.kind === 'path') {
    if (!`${node.text}/`.startsWith(`${scope.symbols.packageOf(scope)}/`))
      return EPIC.test(node.text) || !/^\/[^/]*[@.]/.test(node.text);
  } else if (node.kind !== 'name' && node.kind !== 'member') return false;
  // A file that does not parse may define it.
  return !checker.takesForAsset(env, lastNameOf(node)) && !scope.symbols.hasSyntaxErrors;
}

function noSuchModule({ scope }: Env, path: string): string {
  const modules = Catalogue.of(scope.symbols).all.filter(({ kind, owner }) => kind === 'module' && owner!.owner);
  const last = path.split(/[./]/).at(-1)!.toLowerCase();
  const namesakes = modules.filter(({ name }) => name.toLowerCase() === last);
  const lines = (namesakes.length ? namesakes : modules)
    .map((module) => usingLine(module, scope.symbols.packageOf(scope)))
    .filter((line) => line.startsWith('using'));
  const root = `${scope.symbols.packageOf(scope)}/`;
  const relative = path.startsWith(root) ? path.slice(root.length).replaceAll('/', '.') : path;
  const failed = `using { ${relative} }`;
  const near = nearest(failed, new Set(lines.filter((line) => line !== failed)), 2);
  const unbuilt =
    relative.startsWith('/') || namesakes.length ? '' : ' A new folder of assets is unknown until build_verse.';
  return `There is no module ${path}.${unbuilt}${near.length ? ` Nearest: ${near.join(', ')}.` : ''}`;
}

function checkFolder(env: Env): void {
  const { source, symbols, container } = env.scope;
  const folder = container.isType ? undefined : badFolderOf(source!.path);
  if (folder === undefined) return;
  env.checker.keepOpen(env);
  const reported = reportedFolders.get(symbols) ?? new Set();
  if (reported.has(folder)) return;
  reportedFolders.set(symbols, reported.add(folder));
  const message = `The folder ${folder} is a module. Rename it with only A-Z, a-z, 0-9 and _, and no digit first.`;
  report(env, { start: 0, end: 0 }, Code.InvalidModuleName, message);
}

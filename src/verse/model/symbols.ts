import { pushTo, remember } from '../../base/maps';
import type { Source } from '../syntax/source';
import { type Definition, flatten, has, headName, type Node, unwrap } from '../syntax/tree';
import { define } from '../syntax/definition';
import { Declared, type Kind, type Origin, Scope } from './declared';

/** Every file sees this module without a `using`. */
export const PRELUDE = '/Verse.org/Verse';
const CONTAINERS = new Set(['module', 'class', 'interface', 'struct', 'enum']);

/** A file in its module. */
export interface Unit {
  source: Source;
  scope: Scope;
  origin: Origin;
  items: Node[];
}

/** A tree of modules. Epic's digests are one, which is built once; a project is another, on top of it. */
export class SymbolTable {
  /** The `VerseVersion` of the project's `.uplugin`. Version 0 allows a few forms that later ones refuse. */
  verseVersion = 1;
  readonly root = new Declared('module', '', 'built-in');
  readonly units: Unit[] = [];
  /** The project's own files, and no digest. */
  readonly sources = new Set<Source>();
  /** Every definition of a module or a type, with the scope of its body: a module can have several. */
  readonly bodies = new Map<Definition, Scope>();
  readonly declared = new Map<Definition, Declared>();
  /** The packages whose `VerseScope` is `InternalUser`, which may use what Epic keeps for itself. No island is one. */
  readonly internalPackages = new Set<string>();
  /** Then what a file defines may be missing from the tree. */
  hasSyntaxErrors = false;

  private knownPrelude?: Declared;
  private readonly packages: Declared[] = [];
  /** What `at` has answered since the last addition. Most files have the same `using` lines. */
  private readonly byPath = new Map<string, Declared | undefined>();

  constructor(readonly base?: SymbolTable) {
    this.root.inner = new Scope(this, this.root);
  }

  get prelude(): Declared | undefined {
    return (this.knownPrelude ??= this.base?.prelude ?? this.at(PRELUDE));
  }

  add(source: Source, modulePath: string, origin: Origin, items = source.tree.items): void {
    const module = this.makeModule(modulePath, origin);
    const scope = new Scope(this, module, module.inner!.parent, source);
    this.units.push({ source, scope, origin, items });
    if (origin === 'source') this.sources.add(source);
    this.hasSyntaxErrors ||= source.tree.problems.length > 0;
    this.declareAll(items, scope, origin);
  }

  /** Marks the root module of a project. */
  addPackage(path: string): void {
    this.packages.push(this.makeModule(path, 'source'));
  }

  /** True for a package's root, and for the modules above it. */
  isPackageRoot(module: Declared): boolean {
    return this.packages.some((root) => root.isWithin(module));
  }

  /** The Verse path of the package that a scope is in. */
  packageOf(scope: Scope): string {
    return this.packages.find((root) => scope.container.isWithin(root))?.path ?? '';
  }

  private makeModule(path: string, origin: Origin): Declared {
    this.byPath.clear();
    return path
      .split('/')
      .filter(Boolean)
      .reduce((owner, name) => this.submodule(owner.inner!, name, origin), this.root);
  }

  /** A module or a type, by its Verse path. */
  at(path: string): Declared | undefined {
    return remember(this.byPath, path, () => this.follow(path));
  }

  private follow(path: string): Declared | undefined {
    let found: Declared | undefined = this.root;
    for (const name of path
      .replaceAll(/\([^)]*\)/g, '')
      .split('/')
      .slice(1)) {
      found = found?.members.get(name)?.find((each) => each.kind === 'module' || each.isType);
    }
    return found ?? this.base?.follow(path);
  }

  /** All that this table's modules define. */
  *definitions(): Generator<Declared> {
    const modules = [this.root];
    for (const module of modules) {
      for (const member of module.all) {
        if (member.kind === 'module') modules.push(member);
        yield member;
      }
    }
  }

  /** The types that the project's own modules define. */
  ownTypes(): Declared[] {
    return [...this.definitions()].filter(({ isType, origin }) => isType && origin === 'source');
  }

  private submodule(scope: Scope, name: string, origin: Origin): Declared {
    const owner = scope.container;
    const existing = owner.members.get(name)?.find(({ kind }) => kind === 'module');
    if (existing) return existing;
    const module = new Declared('module', name, origin, scope);
    module.inner = new Scope(this, module, owner.kind === 'module' ? owner.inner : scope);
    pushTo(owner.members, name, module);
    return module;
  }

  private declareAll(items: Node[], scope: Scope, origin: Origin): void {
    const { container } = scope;
    for (const item of flatten(items)) {
      if (item.kind === 'macro' && headName(item) === 'using') scope.usings.push(...flatten(item.body.items));
      else if (item.kind === 'definition' && item.name) this.declare(item, scope, origin);
      else if (item.kind === 'broken' && item.name)
        pushTo(container.members, item.name, new Declared('broken', item.name, origin, scope));
      else if (container.kind === 'enum') {
        const definition = define(item, item.start, item.end);
        if (definition.name) this.declare(definition, scope, origin);
      }
    }
  }

  private declare(definition: Definition, scope: Scope, origin: Origin): void {
    const { name } = definition.name!;
    const kind = scope.container.kind === 'enum' ? 'enumerator' : kindOf(definition, scope.container);
    let declared: Declared;
    if (kind === 'module') {
      declared = this.submodule(scope, name, origin);
      // The project's own declaration decides a module's access, and the assets digest only mirrors a folder.
      if (!declared.definition || (declared.origin === 'assets' && origin === 'source')) {
        Object.assign(declared, { definition, scope, origin });
      }
    } else {
      declared = new Declared(kind, name, origin, scope, definition);
      pushTo(scope.container.members, definition.receiver ? `.${name}` : name, declared);
    }
    this.declared.set(definition, declared);
    if (!CONTAINERS.has(kind) || definition.value?.kind !== 'macro') return;
    const inner = new Scope(this, declared, scope, scope.source);
    declared.inner ??= inner;
    this.bodies.set(definition, inner);
    const { body } = definition.value;
    if (origin === 'built-in' && kind === 'class')
      declared.declareMembers = (): void => this.declareAll(body.items, inner, origin);
    else this.declareAll(body.items, inner, origin);
  }
}

function kindOf(definition: Definition, container: Declared): Kind {
  const { type, parameters, specifiers, variable } = definition;
  const value = definition.value && unwrap(definition.value);
  const macro = value?.kind === 'macro' && value.head.kind === 'name' ? value.head.name : '';
  if (!type && CONTAINERS.has(macro)) {
    // `name :=` may stand on one line, and `class:` on the next.
    definition.value = value;
    return macro as Kind;
  }
  // `import(…)` too may stand on the line below its name.
  if (value?.kind === 'call' && headName(value) === 'import') definition.value = value;
  const inModule = container.kind === 'module';
  if (parameters) return type || !inModule || has(specifiers, 'constructor') ? 'function' : 'alias';
  return type || variable || !inModule ? 'data' : 'alias';
}

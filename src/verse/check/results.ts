// What the checker learns about a program, for navigation and for the compiler. docs/dev/verse.md shows its use.
import { remember } from '../../base/maps';
import type { Declared, Scope } from '../model/declared';
import type { Program } from '../model/loader';
import { containerNamed, lookUp, membersNamed } from '../model/lookup';
import type { SymbolTable } from '../model/symbols';
import type { Source } from '../syntax/source';
import {
  childrenOf,
  type Definition,
  flatten,
  type Literal,
  type Macro,
  type Name,
  type Node,
  unwrap,
} from '../syntax/tree';
import type { Attempt } from './attempt';
import { Check, check } from './check';
import type { DeclarationTypes } from './declarations';
import { checkItems } from './definitions';
import { nested } from './env';
import type { Meaning } from './meaning';
import { type CallResult, type Conversion, Notes } from './notes';
import type { Relations } from './types/relations';
import { type Type, UNKNOWN } from './types/type';

type Checked = Pick<Program, 'symbols' | 'digests'>;

/** A name or a path, where a file has it. */
export interface Mention {
  node: Name | Literal;
  scope: Scope;
  /** The function, field or type in whose definition it stands. */
  holder?: Declared;
  /** The definition that this is the name of. A field of an archetype and a named argument have one too. */
  names?: Definition;
  /** It follows a dot. */
  dotted?: boolean;
}

/** Answers for the nodes of the files that were included. The `Declared` and the types are those of one program. */
export class Results {
  readonly declarations: DeclarationTypes;
  readonly relations: Relations;
  private readonly notes: Notes;
  private readonly checker: Check;
  private readonly mentions = new Map<Node, Mention[]>();

  constructor(private readonly program: Checked) {
    // Some findings are reported once for a program, and the real check must be the one that gets them.
    const done = check(program);
    this.checker = done.notes ? done : new Check(program, { typesOnly: true, notes: new Notes() });
    this.notes = this.checker.notes!;
    this.declarations = this.checker.declarations;
    this.relations = this.checker.relations;
  }

  /**
   * Works out a file's results, once, and gives every name and path in it. With a `word`, it does so only for the
   * definitions whose text has that word.
   */
  include(source: Source, word = ''): Mention[] {
    const within = (items: Node[], scope: Scope): Mention[] => {
      const wanted = flatten(items).filter((item) => source.slice(item).includes(word));
      const bodyOf = (item: Node): Scope | undefined => scope.symbols.bodies.get(item as Definition);
      const fresh = wanted.filter((item) => !this.mentions.has(item) && !bodyOf(item));
      if (fresh.length && !source.tree.problems.length && !this.checker.covered.has(source))
        checkItems(fresh, scope, this.declarations);
      return wanted.flatMap((item) => {
        const [own, body] = [remember(this.mentions, item, () => this.collect(item, scope)), bodyOf(item)];
        return body ? [...own, ...within(((item as Definition).value as Macro).body.items, body)] : own;
      });
    };
    const units = this.program.symbols.units.filter((unit) => unit.source === source);
    return units.flatMap(({ items, scope }) => within(items, scope));
  }

  /** Of an expression, of the target of a `set`, or of the name in a definition. */
  typeOf(node: Node): Type {
    const [known, call] = [this.notes.types.get(node), this.callOf(node)];
    if (known) return known;
    if (call) return call.kind === 'function' ? call.type.result : 'of' in call.of ? call.of.of : UNKNOWN;
    return this.meaningOf(node)?.type ?? UNKNOWN;
  }

  /** What a name or `Owner.Name` means. Undefined for overloads that no call chooses among. */
  meaningOf(node: Node): Meaning | undefined {
    const meanings = this.meaningsOf(node);
    return meanings.length === 1 ? meanings[0] : undefined;
  }

  meaningsOf(node: Node): Meaning[] {
    const inner = unwrap(node);
    const name = inner.kind === 'member' ? inner.name : inner;
    return (name.kind === 'name' && this.notes.meanings.get(name)) || [];
  }

  callOf(node: Node): CallResult | undefined {
    return this.notes.calls.get(node);
  }

  /** The function behind `A + B`, `-A` or `set A += B`. Undefined where the operator is the language's own. */
  operatorOf(node: Node): Attempt | undefined {
    return this.notes.operators.get(node);
  }

  /** The `ToString` for one of a string's `parts`. */
  toStringOf(part: Node): Attempt | undefined {
    return this.notes.interpolations.get(part);
  }

  /** For an argument, a result, or the value of a typed definition, a field or a `set`. The two types may be alike. */
  conversionOf(node: Node): Conversion | undefined {
    return this.notes.conversions.get(node);
  }

  /**
   * Walks all of an item's syntax but its members, and looks up the names that are in no expression: in `using`,
   * specifiers and qualifiers.
   */
  private collect(item: Node, scope: Scope): Mention[] {
    const [found, stack] = [[] as Mention[], [item]];
    const holder =
      scope.symbols.declared.get(item as Definition) ?? (scope.container.isType ? scope.container : undefined);
    const visit = (...lists: (readonly (Node | undefined)[] | undefined)[]): void => {
      for (const nodes of lists) for (const each of nodes ?? []) if (each) stack.push(each);
    };
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node.kind === 'path') found.push({ node, scope, holder });
      else if (node.kind === 'name' || node.kind === 'member') {
        const name = node.kind === 'name' ? node : node.name;
        if (!this.notes.meanings.has(name)) this.note(name, lookUpPlainly(node, scope));
        found.push({ node: name, scope, holder, dotted: node.kind === 'member' });
        visit([name.qualifier], childrenOf(node));
      } else if (node.kind === 'definition') {
        const declared = scope.symbols.declared.get(node);
        const macro = scope.symbols.bodies.has(node) ? (node.value as Macro) : undefined;
        if (declared) this.note(node.name!, [declared]);
        if (declared?.isType) this.declarations.basesOf(declared);
        if (node.name) found.push({ node: node.name, scope, holder, names: node });
        for (const attribute of node.attributes)
          this.checker.infer(attribute, nested(this.declarations.envOf(scope), { place: 'module' }));
        const parts = childrenOf(node).filter((each) => each !== macro);
        visit([node.name ? node.name.qualifier : node.target], node.specifiers, node.effects, node.variable, parts);
        visit(macro?.specifiers, macro?.args);
      } else visit(childrenOf(node), 'specifiers' in node ? node.specifiers : undefined);
    }
    return found;
  }

  private note(name: Name, found: Declared[]): void {
    const meanings = found.map((declared) => ({ declared, type: this.declarations.typeOf(declared) }));
    if (meanings.length) this.notes.meanings.set(name, meanings);
  }
}

function lookUpPlainly(node: Node & { kind: 'name' | 'member' }, scope: Scope): Declared[] {
  const { name, qualifier } = node.kind === 'name' ? node : node.name;
  const before = qualifier ?? (node.kind === 'member' ? node.object : undefined);
  if (!before && scope.container.kind !== 'enum') return lookUp(name, scope);
  const container =
    scope.container.kind === 'enum' && node.kind === 'name' ? scope.container : containerNamed(before, scope);
  return container ? membersNamed(container, name) : [];
}

const results = new WeakMap<SymbolTable, Results>();

/** With these files included; by default, all of the project's. */
export function resultsOf(program: Checked, sources: Iterable<Source> = program.symbols.sources): Results {
  const found = remember(results, program.symbols, () => new Results(program));
  for (const source of sources) found.include(source);
  return found;
}

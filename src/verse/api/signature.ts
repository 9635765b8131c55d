// Definitions as a model should read them: the source's own text, without what only the compiler needs.
import { accessOf, type Declared } from '../model/declared';
import { PRELUDE } from '../model/symbols';
import { headName, type Node } from '../syntax/tree';

const NOISE = /<(?:public|native|native_callable|override|final_super(?:_base)?|scoped\s*\{[^}]*\})>/g;
const HIDDEN_DEFAULT = /\s*=\s*external\s*\{\}/g;
const DOC_LENGTH = 160;

/** What a project may name. A built-in member without `<public>` is Epic's own. */
export function isVisible(declared: Declared): boolean {
  const { kind, origin, definition, owner } = declared;
  if (kind === 'broken') return false;
  if (origin !== 'built-in' || kind === 'enumerator' || !definition) return true;
  const access = accessOf(definition.specifiers);
  // An override takes the access of what it overrides.
  return (access ? access === 'public' || access === 'protected' : !!owner?.isType) && (!owner || isVisible(owner));
}

export function signatureOf(declared: Declared): string {
  const { definition, source, macro, kind, name } = declared;
  if (!definition?.target || !source) return kind === 'module' ? `${name} := module` : name;
  const { target, type, value, variable } = definition;
  const end = macro ? macro.body.start : kind === 'alias' ? definition.end : (type ?? target).end;
  const own = definition.name!;
  // The qualifier on a defined name only repeats where it is.
  const text = source.text.slice(target.start, own.start) + name + source.text.slice(own.end, end);
  const head = macro ? text.replace(/(?:[:{]\s*)?(?:#[^]*)?$/, '').trimEnd() : text;
  const prefix = variable ? `var${variable.map((each) => `<${source.slice(each)}>`).join('')} ` : '';
  const required = kind === 'data' && !value && declared.owner?.kind !== 'interface' && declared.owner?.isType;
  const tidy = head.replaceAll(NOISE, '').replaceAll(HIDDEN_DEFAULT, ' = …').replaceAll(/\s+/g, ' ');
  return `${prefix}${tidy}${required ? ' (no default)' : ''}`;
}

export function docOf({ definition, source }: Declared): string {
  return definition && source ? source.docOf(definition).replaceAll('`', '') : '';
}

/** Its first sentences. */
export function shortDoc(declared: Declared, length = DOC_LENGTH): string {
  const doc = docOf(declared).replaceAll(/\s+/g, ' ');
  if (doc.length <= length) return doc;
  const sentence = doc.lastIndexOf('. ', length);
  return sentence > length / 4 ? doc.slice(0, sentence + 1) : `${doc.slice(0, doc.lastIndexOf(' ', length))}…`;
}

/** `inherited` false leaves out what its container is already marked with. */
export function marksOf(declared: Declared, inherited = true): string {
  const editable = declared.origin === 'source' && declared.definition?.attributes.some(isEditable);
  const marks = ['deprecated', 'experimental']
    .filter((mark) => declared.marked(mark) && (inherited || !declared.owner?.marked(mark)))
    .map((mark) => `[${mark}] `);
  return marks.join('') + (editable ? '@editable ' : '');
}

export function isEditable(attribute: Node): boolean {
  return /^editable(_|$)/.test(headName(attribute) ?? '');
}

/** Such as `Shop/till.verse:12`. Only the project's own definitions have one. */
export function lineOf({ origin, source, definition }: Declared): string | undefined {
  if (origin !== 'source' || !source || !definition) return undefined;
  return `${source.path}:${source.placeOf((definition.name ?? definition).start).line}`;
}

export function summaryOf(declared: Declared, { docLength = DOC_LENGTH, inherited = true } = {}): string {
  const doc = shortDoc(declared, docLength);
  return `${marksOf(declared, inherited)}${signatureOf(declared)}${doc && `  # ${doc}`}`;
}

/** The line that brings a definition into scope, from the project's root. */
export function usingLine(declared: Declared, versePath: string): string {
  const { path } = declared.kind === 'module' ? declared : declared.module;
  return path === versePath || path === PRELUDE ? 'needs no using' : usingOf(path, versePath);
}

export function usingOf(path: string, versePath: string): string {
  return `using { ${path.startsWith(`${versePath}/`) ? path.slice(versePath.length + 1).replaceAll('/', '.') : path} }`;
}

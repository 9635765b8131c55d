// A typed stand-in for objects in the editor. Using a member queues an operation; awaiting it fetches the result.
import { ToolError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { makesScratch } from './permits';
import type { Operation, Queue } from './queue';
import type { Name, StructBase, UObject } from '../unreal';
import { MapValue, NameValue, type StructValue, TextValue, type Value, type WireType } from './values';

const NODE = Symbol('node');

/** Something that lives in the editor: the result of an operation, or a handle. */
export interface Ref<T> {
  readonly [NODE]: Node & { readonly of?: T };
}

/** What may be passed where the editor wants a T. */
export type Operand<T> =
  Ref<T | null> | (T extends readonly (infer E)[] ? readonly Operand<E>[] : T extends object ? Keywords<T> : T);
type Keywords<T> = { [K in keyof T]: Operand<T[K]> };

type Members<T> = {
  readonly [K in keyof T]: T[K] extends (...args: infer A) => infer R
    ? (...args: { [I in keyof A]: unknown extends A[I] ? unknown : Operand<A[I]> }) => Remote<R>
    : Remote<T[K]>;
};

/** An object that has been read: it can be compared with `===`, and is no promise. */
export type Handle<T> = Ref<T> & Members<T>;

/** A result that is still in the editor. It can be used at once, or awaited. */
export type Remote<T> = Ref<T> &
  PromiseLike<Local<T>> &
  ([NonNullable<T>] extends [string | number | boolean | readonly unknown[]] ? unknown : Members<NonNullable<T>>);

/** What awaiting gives. */
export type Local<T> = unknown extends T
  ? Value
  : T extends UObject
    ? Handle<T>
    : T extends Name
      ? NameValue
      : T extends StructBase
        ? StructValue
        : T extends readonly unknown[]
          ? { [I in keyof T]: Local<T[I]> }
          : T;

interface Member {
  owner: Node;
  member: string;
  fetched?: Operation;
}

const CALLABLE = (): void => {};

/** The state behind a proxy, and that proxy's handler. */
export class Node implements ProxyHandler<typeof CALLABLE> {
  private constructor(
    private readonly queue: Queue,
    /** A handle's id, an operation, or a member, which is not fetched until we know that it is not being called. */
    private readonly source: number | Operation | Member,
    /** Stands for each item of a list, so that what is done to it is done to all. */
    readonly each = false,
    readonly type?: WireType,
  ) {}

  static handle<T>(queue: Queue, id: number, type?: WireType): Handle<T> {
    return new Node(queue, id, false, type).proxy();
  }

  static result<T>(queue: Queue, operation: Operation, each = false): Remote<T> {
    return new Node(queue, operation, each).proxy();
  }

  get id(): number {
    return typeof this.source === 'number' ? this.source : this.fetch().id;
  }

  /** A value that this call made for itself: a new struct, a copy, or a list, but not the items of a list. */
  get isScratch(): boolean {
    if (typeof this.source === 'number' || 'owner' in this.source) return false;
    const [, name, , member] = this.source.wire;
    if (!this.each && ['list', 'pick', 'map'].includes(name)) return true;
    return (name === 'call' || name === 'map') && makesScratch(member as string);
  }

  /** The same result, seen as each of its items or as a whole. */
  view<T>(each: boolean): Remote<T> {
    return Node.result(this.queue, this.fetch(), each);
  }

  read(): Promise<unknown> {
    return this.queue.result(this.fetch());
  }

  get(_: unknown, key: string | symbol): unknown {
    if (key === NODE) return this;
    if (typeof key === 'symbol') return undefined;
    if (key !== 'then') return new Node(this.queue, { owner: this, member: key }, this.each).proxy();
    if (typeof this.source === 'number') return undefined;
    const result = this.read();
    return result.then.bind(result);
  }

  apply(_: unknown, __: unknown, args: unknown[]): unknown {
    const { owner, member } = this.source as Member;
    this.queue.admit(member, args, owner);
    const last = args.at(-1);
    const keywords = isRecord(last) && last.constructor === Object ? last : undefined;
    const positional = keywords ? args.slice(0, -1) : args;
    const named = Object.entries(keywords ?? {});
    const each = this.each || positional.some(isEach) || named.some(([, arg]) => isEach(arg));
    const operands: unknown[] = [each ? owner.tag() : owner.id, member, positional.map(encode)];
    if (keywords) operands.push(Object.fromEntries(named.map(([key, arg]) => [key, encode(arg)])));
    return Node.result(this.queue, this.queue.add(each ? 'map' : 'call', ...operands), each);
  }

  tag(): unknown {
    return this.each ? { each: this.id } : { ref: this.id };
  }

  private fetch(): Operation {
    const { queue } = this;
    const source = this.source as Operation | Member;
    if (!('owner' in source)) return source;
    const { owner, member } = source;
    if (this.each) return (source.fetched ??= queue.add('map', owner.tag(), member, null));
    const get = (): Operation => queue.add('get', owner.id, member);
    return (source.fetched ??= owner.id === MODULE ? queue.once(`unreal.${member}`, get) : get());
  }

  private proxy<T>(): T {
    return new Proxy(CALLABLE, this) as T;
  }
}

export const MODULE = 0;

export function isHandle(value: unknown): value is Handle<UObject> {
  return typeof value === 'function';
}

function isEach(value: unknown): boolean {
  return isHandle(value) && nodeOf(value).each;
}

export function nodeOf(ref: Ref<unknown>): Node {
  return ref[NODE];
}

export function typeOf(handle: Handle<UObject>): WireType {
  return nodeOf(handle).type!;
}

/** Whether a value is an object of this class, or of a subclass. */
export function isA(value: unknown, type: string): value is Handle<UObject> {
  return isHandle(value) && typeOf(value).lineage.includes(type);
}

export function encode(value: unknown): unknown {
  if (isHandle(value)) return nodeOf(value).tag();
  if (typeof value === 'bigint') return { int: String(value) };
  // JSON would carry it as null.
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new ToolError('a number came out too large for the editor. Use smaller positions, steps or scales.');
  }
  if (Array.isArray(value)) return value.map(encode);
  if (value instanceof NameValue) return { name: value.text };
  if (value instanceof TextValue) return { text: value.text };
  if (value instanceof MapValue) return { map: value.entries.map((entry) => entry.map(encode)) };
  return value;
}

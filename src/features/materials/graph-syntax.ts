// A graph as a caller writes it, checked as far as that needs no editor.
import { blaming, ToolError } from '../../base/errors';
import { excerpt, isRecord, parseIfString } from '../../base/json';
import { suggest } from '../../base/nearest';
import { identify } from '../../utils/names/identifies';
import { withinNameLimit } from '../../utils/names/name-syntax';
import { mismatch } from '../../utils/values/converter';
import { NICKNAMES, NODE_PREFIX, OUTPUTS } from './node-rules';

/** Each costs a few operations, and one graph is built in one frame. */
const MOST_NODES = 500;

export interface Wire {
  from: GraphNode;
  /** Empty for the first output. */
  pin: string;
}

export interface GraphNode {
  /** Its key, or for a constant that was written in place, that place. */
  name: string;
  className: string;
  properties: Record<string, unknown>;
  /** By pin. The empty name is the first. */
  inputs: Map<string, Wire>;
  /** The length of its longest way to a node that feeds no other. */
  depth: number;
}

export interface Graph {
  nodes: GraphNode[];
  outputs: Map<string, Wire>;
  settings: Record<string, unknown>;
}

export const FORM =
  'A graph has this form: {"nodes": {"T": {"class": "TextureSample", "texture": "Art/Wood"}, "Tint": {"class": "VectorParameter", "default_value": "#ff8800"}, "M": {"class": "Multiply", "inputs": {"A": "T.RGB", "B": "Tint"}}}, "outputs": {"base_color": "M", "roughness": 0.8}, "settings": {"two_sided": true}}';

const withForm = ({ message }: Error): ToolError => new ToolError(message, [FORM]);

function recordOf(json: unknown): Record<string, unknown> {
  const value = parseIfString(json ?? {});
  if (!isRecord(value)) throw withForm(mismatch('an object', json));
  return value;
}

export function parseGraph(json: Record<string, unknown>): Graph {
  const other = Object.keys(json).find((key) => !['nodes', 'outputs', 'settings'].includes(key));
  if (other !== undefined)
    throw new ToolError(`unknown key ${excerpt(other)}. Valid keys: nodes, outputs, settings.`, [FORM]);
  const part = (key: string) => blaming(key, () => recordOf(json[key]));
  const written = Object.entries(part('nodes'));
  checkNodeCount(written.length);
  const specs = written.map(([name, spec]) => blaming(`nodes.${withinNameLimit(name)}`, () => parseNode(name, spec)));
  const named = new Map(specs.map(({ node }) => [node.name, node]));
  const nodes = [...named.values()];
  const wire = (at: string, source: unknown): Wire =>
    blaming(at, () => {
      const constant = constantOf(source, named);
      if (!constant) return wireFrom(source, named);
      checkNodeCount(nodes.push({ name: at, ...constant, inputs: new Map(), depth: 0 }));
      return { from: nodes.at(-1)!, pin: '' };
    });
  for (const { node, inputs } of specs) {
    for (const [pin, source] of Object.entries(inputs))
      node.inputs.set(withinNameLimit(pin), wire(`nodes.${node.name}.inputs${pin && `.${pin}`}`, source));
  }
  const outputs = new Map<string, Wire>();
  for (const [key, source] of Object.entries(part('outputs'))) {
    const output = identify(key, OUTPUTS, (name) => name);
    if (!output) throw new ToolError(`outputs: there is no ${excerpt(key)}. Valid keys: ${OUTPUTS.join(', ')}.`);
    if (outputs.has(output)) throw new ToolError(`outputs: ${output} is given twice.`);
    outputs.set(output, wire(`outputs.${output}`, source));
  }
  if (!outputs.size) throw new ToolError('outputs: give at least one, as in {"base_color": "#ff8800"}.', [FORM]);
  setDepths(nodes);
  return { nodes, outputs, settings: part('settings') };
}

function checkNodeCount(count: number): void {
  if (count > MOST_NODES) throw new ToolError(`a graph holds at most ${MOST_NODES} nodes, constants included.`);
}

function parseNode(name: string, json: unknown): { node: GraphNode; inputs: Record<string, unknown> } {
  if (!/^[^.]+$/.test(name)) throw new ToolError("a node's name cannot be empty or hold a dot.");
  const { class: given, inputs = {}, ...properties } = recordOf(json);
  if (typeof given !== 'string' || !/^[A-Za-z\d]{1,100}$/.test(given))
    throw withForm(mismatch('a class, such as Multiply', given ?? null));
  const short = given.replace(new RegExp(`^${NODE_PREFIX}`), '');
  const node = { name, className: NICKNAMES.get(short) ?? short, properties, inputs: new Map(), depth: 0 };
  return { node, inputs: isRecord(inputs) ? inputs : { '': inputs } };
}

/** A number, a colour or a list stands for a constant. */
function constantOf(
  json: unknown,
  named: Map<string, GraphNode>,
): Pick<GraphNode, 'className' | 'properties'> | undefined {
  if (typeof json === 'string' && named.has(json)) return undefined;
  const value = parseIfString(json);
  if (typeof value === 'number') return { className: 'Constant', properties: { r: value } };
  const isHex = typeof value === 'string' && value.startsWith('#');
  const parts = isHex ? (value.length > 7 ? 4 : 3) : Array.isArray(value) ? value.length : 0;
  if (parts < 2 || parts > 4) return undefined;
  const [r, g] = value as unknown[];
  return { className: `Constant${parts}Vector`, properties: parts === 2 ? { r, g } : { constant: value } };
}

function wireFrom(json: unknown, named: Map<string, GraphNode>): Wire {
  if (typeof json !== 'string')
    throw withForm(mismatch('"Node", "Node.Pin", a number, a colour, or 2 to 4 numbers', json));
  const [name = '', ...pin] = withinNameLimit(json).split('.');
  const from = named.get(name);
  if (!from) throw new ToolError(`there is no node ${excerpt(name)}.${suggest(name, named.keys())}`);
  return { from, pin: pin.join('.') };
}

/** Also refuses a loop, which the editor would wire without a word. */
function setDepths(nodes: GraphNode[]): void {
  const [order, open] = [new Set<GraphNode>(), [] as GraphNode[]];
  const visit = (node: GraphNode): void => {
    if (order.has(node)) return;
    if (open.includes(node)) {
      const loop = [...open.slice(open.indexOf(node)), node].map(({ name }) => name);
      throw new ToolError(`nodes: these feed each other in a loop: ${excerpt(loop.join(' <- '))}.`);
    }
    open.push(node);
    for (const { from } of node.inputs.values()) visit(from);
    order.add(open.pop()!);
  };
  nodes.forEach(visit);
  for (const { inputs, depth } of [...order].toReversed())
    for (const { from } of inputs.values()) from.depth = Math.max(from.depth, depth + 1);
}

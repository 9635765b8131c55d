import { inject } from 'tsyringe';
import { CallContext, TRANSACTIONS, type Transactions } from '../../framework/context';
import { CallError, each, ToolError } from '../../base/errors';
import { excerpt, isRecord } from '../../base/json';
import { remember } from '../../base/maps';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { CallEnded } from '../connection/connection';
import { Editor } from '../editor';
import { isReadingTool } from '../remote/permits';
import type { Remote } from '../remote/proxy';
import type { ToolCallAsyncResultString } from '../unreal';
import { type Of, refusable } from './shapes';
import { TOOLSETS_SETTING } from '../connection/epic-server';
import { type Signature, TOOLSETS } from './table';

type Table = typeof TOOLSETS;
type Part<S, K extends keyof Signature> = S extends Signature ? Of<S[K]> : never;

type Started = Remote<ToolCallAsyncResultString>;

const LONGEST_ERROR = 400;

/** The tool ran to its end and reported an error. Its work may be done all the same. */
export class Refusal extends ToolError {}

/** Epic's toolsets, called inside the editor. Calls made together, as with `each`, share requests and frames. */
@PerCall()
export class Toolsets {
  /** How many frames this call has waited for tools. */
  waits = 0;
  private frame?: Promise<void>;
  /** After one tool has used up the time limit, no other gets a limit of its own. */
  private gaveUp = false;
  private readonly registered = new Map<string, Promise<boolean>>();

  constructor(
    private readonly editor: Editor,
    private readonly settings: Settings,
    private readonly context: CallContext,
    @inject(TRANSACTIONS) private readonly transactions: Pick<Transactions, 'nextFrame'>,
  ) {}

  /** Whether a toolset of the table is on, for callers that have a fallback. */
  has(toolset: keyof Table): Promise<boolean> {
    const { name } = TOOLSETS[toolset];
    return remember(this.registered, name, async () => this.editor.unreal.ToolsetRegistry.is_toolset_registered(name));
  }

  /** A tool of the table. Its arguments are checked before they are sent, and so is what it returns. */
  async call<K extends keyof Table, T extends keyof Table[K]['tools'] & string>(
    toolset: K,
    tool: T,
    args: Part<Table[K]['tools'][T], 'takes'>,
  ): Promise<Part<Table[K]['tools'][T], 'returns'>> {
    const promise = this.start(toolset, tool, args);
    return checked(toolset, tool, await this.finish(TOOLSETS[toolset].name, tool, promise)) as never;
  }

  /** `call` for each of `list`, in four operations however long it is. Only for a tool that reads. */
  async readEach<K extends keyof Table, T extends keyof Table[K]['tools'] & string>(
    toolset: K,
    tool: T,
    list: Part<Table[K]['tools'][T], 'takes'>[],
  ): Promise<Part<Table[K]['tools'][T], 'returns'>[]> {
    if (!list.length) return [];
    const { editor } = this;
    const { name } = TOOLSETS[toolset];
    const inputs = list.map((args) => JSON.stringify(accepted(toolset, tool, args)));
    const promises = editor
      .list<string>(inputs as never)
      .map((input) => editor.unreal.ToolsetRegistry.execute_tool(name, tool, input));
    const [complete, errors, values] = await Promise.all([
      promises.column((promise) => promise.is_complete),
      promises.column((promise) => promise.error),
      promises.column((promise) => promise.value),
    ]);
    const results = values.map((value, at) => (complete[at] && !errors[at] ? decode(tool, value) : undefined));
    const others = [...list.keys()].filter((at) => !complete[at] || errors[at]);
    await each(others, async (at) => (results[at] = await this.finish(name, tool, promises.at(at))));
    return results.map((result) => checked(toolset, tool, result)) as never;
  }

  /** For a tool that may outlast the call. Epic's promise stays in the editor, which holds it until the call ends. */
  start(toolset: keyof Table, tool: string, args: unknown): Started {
    return this.send(TOOLSETS[toolset].name, tool, accepted(toolset, tool, args));
  }

  /** What a started tool has returned, if it has ended. */
  async outcome(toolset: keyof Table, tool: string, promise: Started): Promise<{ value: unknown } | undefined> {
    const ended = await this.peek(TOOLSETS[toolset].name, tool, promise);
    return ended && { value: checked(toolset, tool, ended.value) };
  }

  /** Any tool, by Epic's names, with no check of its arguments. */
  execute(toolset: string, tool: string, args: unknown): Promise<unknown> {
    return this.finish(toolset, tool, this.send(toolset, tool, args));
  }

  private send(toolset: string, tool: string, args: unknown): Started {
    return this.editor.unreal.ToolsetRegistry.execute_tool(toolset, tool, JSON.stringify(args));
  }

  private async peek(toolset: string, tool: string, promise: Started): Promise<{ value: unknown } | undefined> {
    const [complete, error, value] = await Promise.all([promise.is_complete, promise.error, promise.value]);
    if (!complete) return undefined;
    return error ? this.fail(toolset, tool, error) : { value: decode(tool, value) };
  }

  private async finish(toolset: string, tool: string, promise: Started): Promise<unknown> {
    const { timeoutMs } = this.settings;
    const { unfinished } = this.context;
    const edit = this.editor.inTransaction && !isReadingTool(tool) ? { tool } : undefined;
    for (let deadline: number | undefined; ; await this.nextFrame()) {
      const ended = await this.peek(toolset, tool, promise).catch((error: unknown) => {
        // With the connection lost, the tool may have started unseen.
        if (edit && error instanceof CallEnded && error.outcome?.started !== false) unfinished.add(edit);
        else if (edit && !(error instanceof CallError)) unfinished.delete(edit);
        throw error;
      });
      if (edit && ended) unfinished.delete(edit);
      if (ended) return ended.value;
      if (edit) unfinished.add(edit);
      // A cancel waits for the answer to a request that places a device, but not for later frames.
      if (edit && this.context.signal.aborted) throw new CallError('The call was cancelled.');
      if ((this.gaveUp ||= Date.now() > (deadline ??= Date.now() + timeoutMs))) {
        throw new ToolError(`UEFN's ${tool} is still running after ${timeoutMs / 1000} s. Look before you repeat it.`);
      }
    }
  }

  private nextFrame(): Promise<void> {
    if (!this.frame) this.waits++;
    return (this.frame ??= this.transactions.nextFrame().finally(() => (this.frame = undefined)));
  }

  /** Errors are localised, so the registry is asked whether the toolset is there. */
  private async fail(toolset: string, tool: string, error: string): Promise<never> {
    const isInTable = Object.values(TOOLSETS).some((each) => each.name === toolset);
    if (isInTable && !(await this.editor.unreal.ToolsetRegistry.is_toolset_registered(toolset))) {
      throw new CallError(`This needs UEFN's ${toolset}, which is off. Ask the user to turn on ${TOOLSETS_SETTING}.`);
    }
    const reason = error.split('Function schema', 1)[0]!.trim();
    const short = reason.length > LONGEST_ERROR ? `${reason.slice(0, LONGEST_ERROR)}…` : reason;
    throw new Refusal(`UEFN's ${tool} failed: ${short}`);
  }
}

function signatureOf(toolset: keyof Table, tool: string): Signature {
  return (TOOLSETS[toolset].tools as Record<string, Signature>)[tool]!;
}

function accepted(toolset: keyof Table, tool: string, args: unknown): unknown {
  const wrong = signatureOf(toolset, tool).takes.problem(args, tool, true);
  if (wrong) throw new ToolError(wrong);
  return args;
}

function checked(toolset: keyof Table, tool: string, result: unknown): unknown {
  const { returns } = signatureOf(toolset, tool);
  if (returns === refusable && result === false) {
    throw new ToolError(`UEFN's ${tool} refused it. get_output_log may have the cause.`);
  }
  const odd = returns.problem(result, 'returnValue', false);
  if (odd) throw new ToolError(`UEFN's ${tool} may have changed in this release. ${odd}`);
  return result;
}

/** A tool that returns nothing may leave its value empty, or null. */
function decode(tool: string, value: string): unknown {
  try {
    const reply: unknown = JSON.parse(value || 'null');
    return isRecord(reply) ? reply.returnValue : undefined;
  } catch {
    throw new ToolError(`UEFN's ${tool} returned something that is not JSON: ${excerpt(value)}`);
  }
}

/** A problem that the caller can act on. The message names what is at fault and the fix; details are further lines. */
export class ToolError extends Error {
  constructor(
    message: string,
    readonly details: readonly string[] = [],
    /** Ends the message. Lazy, since only the first of many failures is reported. */
    readonly hint?: () => string,
  ) {
    // Its stack is never shown, and would be most of the cost when 50,000 items fail alike.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Ends a step of a dry run. Its message says what the step would do, or why that cannot be known. */
export class DryRunStop extends Error {
  constructor(
    message: string,
    /** The dry run cannot tell how this step would affect later steps. */
    readonly opaque = false,
    readonly details: readonly string[] = [],
  ) {
    super(message);
  }
}

/** Names the item at fault. Makes a copy, since many items can wait on one failure. */
export function blame(item: string, error: unknown): unknown {
  return isItemError(error) ? new ToolError(`${item}: ${error.message}`, error.details, error.hint) : error;
}

/** Runs `work`, and names `item` in any error. For items that are worked on one after another. */
export function blaming<T>(item: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw blame(item, error);
  }
}

/** A problem with the whole call, such as a missing editor: no item is at fault. */
export class CallError extends ToolError {}

/** Whether the error is the fault of a single item, so that the call itself could go on. */
export function isItemError(error: unknown): error is ToolError {
  return error instanceof ToolError && !(error instanceof CallError);
}

/** For `catch`, where a failed item only means that there is no answer. */
export function ignoreItemError(error: unknown): undefined {
  if (!isItemError(error)) throw error;
}

/**
 * Works on all items at once, so that their editor calls share requests. It waits for every item before it throws the
 * first failure, so that none goes on after a rollback.
 */
export async function each<T, R>(
  items: readonly T[],
  work: (item: T, index: number) => PromiseLike<R>,
  nameOf?: string | ((item: T, index: number) => string),
): Promise<R[]> {
  const pending = items.map(work);
  try {
    return pending.length === 1 ? [await pending[0]!] : await Promise.all(pending);
  } catch {
    const results = await Promise.allSettled(pending);
    const index = results.findIndex(({ status }) => status === 'rejected');
    const { reason } = results[index] as PromiseRejectedResult;
    if (nameOf === undefined) throw reason;
    throw blame(typeof nameOf === 'string' ? `${nameOf}[${index}]` : nameOf(items[index]!, index), reason);
  }
}

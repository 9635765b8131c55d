// Failure is a jump out of a labelled block. A context undoes only what its own code can have changed.
import { flatten, type Macro, type Node } from '../../syntax/tree';
import { compileSequence } from './sequence';
import { type Atom, type Changes, type Unit } from './unit';

/** The statements that end a failure context. Both are empty if it changes nothing. */
export interface Ending {
  commit: string;
  rollBack: string;
}

/** Opens a failure context here. Call the result once all of the context's code is written. */
export function openContext(unit: Unit, last?: Node): () => Ending {
  const [begin, changes] = [unit.line(), { heap: false, locals: new Set(), last } as Changes];
  unit.contexts.push(changes);
  return () => {
    unit.contexts.pop();
    const mark = unit.fresh();
    const saved = [...changes.locals].map((local) => [local, unit.fresh()]);
    begin(saved.map(([local, copy]) => `var ${copy}=${local};`).join(''));
    const rollBack = saved.map(([local, copy]) => `${local}=${copy};`).join('');
    if (!changes.heap) return { commit: '', rollBack };
    begin(`var ${mark}=J.begin();`);
    return { commit: 'J.commit();', rollBack: `${rollBack}J.rollBack(${mark});` };
  };
}

/** Tries a condition, and gives the value of the branch that follows. With `undoes`, even a success is undone. */
export function branchOn(
  condition: Node[],
  unit: Unit,
  onSuccess: (value: Atom) => Atom,
  onFailure: () => Atom,
  undoes = false,
): Atom {
  const [result, done, failed] = [unit.fresh(), unit.fresh(), unit.fresh()];
  const close = openContext(unit, undoes ? undefined : condition.at(-1));
  unit.line(`var ${result};${done}:{${failed}:{`);
  const [fail, outerFail] = [`break ${failed};`, unit.exits.fail];
  let ending!: Ending;
  const succeed = (value: Atom): void => {
    ending = close();
    unit.line(undoes ? ending.rollBack : ending.commit);
    const exits = { fail: unit.exits.fail.replace(fail, () => outerFail) };
    unit.line(`${result}=${unit.within(exits, () => onSuccess(value))};`);
  };
  // A `defer` in a condition waits for the end of the branch that follows.
  const value = unit.within({ fail }, () => compileSequence(condition, unit, true, undoes ? undefined : succeed));
  if (undoes) succeed(value);
  unit.line(`break ${done};}${ending.rollBack}`);
  unit.line(`${result}=${onFailure()};}`);
  return result;
}

export function compileOption({ body }: Macro, unit: Unit): Atom {
  return branchOn(
    body.items,
    unit,
    (value) => unit.keep(`new Some(${value})`),
    () => 'false',
  );
}

export function compileLogic({ body }: Macro, unit: Unit): Atom {
  return branchOn(
    flatten(body.items),
    unit,
    () => 'true',
    () => 'false',
  );
}

import { compileFunction } from 'node:vm';
import { remember } from '../../../base/maps';
import type { Declared } from '../../model/declared';
import type { Site, Stacks } from './stacks';

/** Gives one run's copy of some generated code. The parameters are `R`, `M` and `K`: see `Unit`. */
type Factory = (...args: unknown[]) => unknown;

/** The JavaScript that a program's runs have compiled. Exploring starts hundreds of runs, which all write the same. */
export class CodeCache {
  /** Two definitions may give the same text, and each needs its own name in a stack. */
  private readonly factories = new Map<Declared, Map<string, Factory>>();

  constructor(private readonly stacks: Stacks) {}

  /** `sites` says where each line of the text comes from. */
  factoryOf(declared: Declared, text: string, sites: Site[] = []): Factory {
    const compile = (): Factory =>
      compileFunction(text, ['R', 'M', 'K'], { filename: this.stacks.add(sites) }) as Factory;
    return remember(
      remember(this.factories, declared, () => new Map()),
      text,
      compile,
    );
  }
}

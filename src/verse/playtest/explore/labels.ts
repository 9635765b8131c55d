import type { Island } from '../../island/island';
import type { Placed } from '../../island/placed/placed';
import type { Declared } from '../../model/declared';

/** Finds objects as `Device(class, "Label")` does. */
export class Labels {
  private readonly found = new Map<string, Placed | undefined>();
  private count = -1;

  constructor(private readonly island: Island) {}

  /** Undefined unless just one object has that class and label. */
  find({ type, label }: Address): Placed | undefined {
    const { all } = this.island.objects;
    if (this.count !== all.length) {
      this.count = all.length;
      this.found.clear();
      for (const each of all) {
        const key = `${each.type.name} ${each.label}`;
        if (each.home) this.found.set(key, this.found.has(key) ? undefined : each);
      }
    }
    return this.found.get(`${type.name} ${label}`);
  }
}

/** What finds an object again in another run. */
export interface Address {
  type: Declared;
  label: string;
}

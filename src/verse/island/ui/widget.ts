import { toText } from '../../run/values/lists';
import type { Instance, Value } from '../../run/values/value';

/** What is behind a `widget`. */
export class Widget {
  /** An enumerator of `widget_visibility`. */
  visibility = 'Visible';
  isEnabled = true;
  /** A Verse string, for the widgets that show one. */
  text: string | undefined;
  readonly children = new Set<Widget>();
  private given: Map<string, Value> | undefined;

  private constructor(readonly instance: Instance) {}

  static of(instance: Instance): Widget {
    return instance.native instanceof Widget ? instance.native : (instance.native = new Widget(instance));
  }

  /** What its setters were given, by the name after `Set`. */
  get values(): Map<string, Value> {
    return (this.given ??= new Map());
  }

  get name(): string {
    const { name } = this.instance.type;
    return this.text ? `${name}(${JSON.stringify(toText(this.text).slice(0, 40))})` : name;
  }
}

/** The widgets and all inside them, each once, with the way to it from its root. */
export function waysFrom(roots: Iterable<Widget>): Widget[][] {
  const ways: Widget[][] = [];
  walk(roots, (way) => ways.push(way.slice()));
  return ways;
}

/** Visits each widget once, before those inside it, and gives how many there are. The array of the way is used again. */
export function walk(roots: Iterable<Widget>, visit?: (way: readonly Widget[]) => void): number {
  const [way, seen] = [[] as Widget[], new Set<Widget>()];
  const enter = (widgets: Iterable<Widget>): void => {
    for (const widget of widgets) {
      if (seen.has(widget)) continue;
      seen.add(widget);
      way.push(widget);
      visit?.(way);
      enter(widget.children);
      way.pop();
    }
  };
  enter(roots);
  return seen.size;
}

import { clamp } from '../../run/library/math';
import type { Bindings } from '../../run/library/bindings';
import { fieldKey, type Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import { Widget } from './widget';

const RANGE = assumed('UI', 'a slider with no range of its own goes from 0 to 1');
const QUIET = assumed('UI', "a slider's SetValue does not raise OnValueChanged");
documented('UI', 'a slider keeps its value in its range, and its maximum at or above its minimum');

/** A view of a `slider_regular`. */
export class Slider {
  constructor(
    private readonly widget: Widget,
    private readonly island: Island,
  ) {}

  get min(): number {
    return this.given('MinValue') ?? this.guess(0);
  }

  get max(): number {
    return Math.max(this.given('MaxValue') ?? this.guess(1), this.min);
  }

  get value(): number {
    return clamp(this.given('Value') ?? 0, this.min, this.max);
  }

  set(name: 'Value' | 'MinValue' | 'MaxValue', value: number): void {
    this.widget.values.set(name, value).set('Value', this.value);
  }

  private given(name: string): number | undefined {
    return (this.widget.values.get(name) ?? this.widget.instance[fieldKey(`Default${name}`)]) as number | undefined;
  }

  private guess(value: number): number {
    this.island.rely(RANGE);
    return value;
  }
}

export function sliders(island: Island): Bindings {
  const of = (self: Instance): Slider => new Slider(Widget.of(self), island);
  return {
    'slider_regular.GetValue': (self: Instance) => of(self).value,
    'slider_regular.GetMinValue': (self: Instance) => of(self).min,
    'slider_regular.GetMaxValue': (self: Instance) => of(self).max,
    'slider_regular.SetMinValue': (self: Instance, value: number) => of(self).set('MinValue', value),
    'slider_regular.SetMaxValue': (self: Instance, value: number) => of(self).set('MaxValue', value),
    'slider_regular.SetValue': (self: Instance, value: number) => {
      if (island.events.of(self, 'OnValueChanged').isHeard) island.rely(QUIET);
      of(self).set('Value', value);
    },
  };
}

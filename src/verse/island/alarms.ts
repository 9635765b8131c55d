import type { Alarm, Clock } from '../run/tasks/clock';
import type { Journal } from '../run/values/journal';

/** What the island will do later in this round. A failed context takes back both setting and cancelling. */
export class Alarms {
  readonly pending = new Set<Alarm>();

  constructor(
    readonly clock: Clock,
    readonly journal: Journal,
  ) {}

  set(ticks: number, act: () => void): Appointment {
    return new Appointment(this, ticks, act);
  }

  clear(): void {
    for (const alarm of this.pending) this.clock.clear(alarm);
    this.pending.clear();
  }
}

class Appointment {
  private alarm: Alarm;

  constructor(
    private readonly all: Alarms,
    ticks: number,
    private readonly act: () => void,
  ) {
    this.alarm = this.start(ticks);
    all.journal.onUndo(() => this.stop());
  }

  /** The clock calls this. */
  resume(): void {
    this.all.pending.delete(this.alarm);
    this.act();
  }

  cancel(): void {
    const { clock, journal } = this.all;
    if (this.stop()) journal.onUndo(() => (this.alarm = this.start(this.alarm.due - clock.tick)));
  }

  private start(ticks: number): Alarm {
    const alarm = this.all.clock.set(ticks, this);
    this.all.pending.add(alarm);
    return alarm;
  }

  private stop(): boolean {
    this.all.clock.clear(this.alarm);
    return this.all.pending.delete(this.alarm);
  }
}

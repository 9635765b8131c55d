import { each } from '../../base/errors';
import type { Output } from '../../framework/output';
import { Paged } from '../../framework/paged';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { ActorDetails, VERBOSITIES, type Verbosity } from '../../features/actors/actor-details';

@Tool({
  name: 'get_actor_details',
  effect: 'read',
  description:
    'Class, transform, bounds and pivot of actors. detailed adds the outliner fields and components; full adds every documented property.',
})
export class GetActorDetailsHandler extends Paged implements Handler {
  @Param.strings('Names, selectors or components') actors!: string[];
  @Param.choice(VERBOSITIES, '') verbosity: Verbosity = 'detailed';

  constructor(private readonly details: ActorDetails) {
    super();
  }

  async handle(out: Output): Promise<void> {
    const actors = [...new Set((await each(this.actors, (path) => this.details.find(path), 'actors')).flat())];
    await out.page(this, {
      total: actors.length,
      firstSlice: this.verbosity === 'full' ? 2 : 16,
      slice: (from, to) => each(actors.slice(from, to), (actor) => this.details.describe(actor, this.verbosity)),
    });
  }
}

import { isItemError } from '../../base/errors';
import { PerCall } from '../../framework/tool';
import { LOOK } from '../../framework/verdict';
import { countEntities } from '../../objects/entities/entity-data';
import { aboutRebuilt, EntityEdits, listProblems } from '../../objects/entities/entity-edits';
import { EntityStore } from '../../objects/entities/entity-store';
import type { Verb } from './history';

/** Nothing says that undo covers entities. So after it, they are made as the step's file says. */
@PerCall()
export class MissedEntities {
  constructor(
    private readonly edits: EntityEdits,
    private readonly store: EntityStore,
  ) {}

  async mend(id: string, verb: Verb): Promise<{ remarks: string[]; whole: boolean }> {
    try {
      const { before, after } = this.store.read(id);
      const written = await this.edits.restore(() => (verb === 'undo' ? before : after!));
      const { changed, gone, problems } = written;
      const remarks = [
        changed.size && `UEFN's ${verb} missed ${countEntities(changed.size)}, so we wrote them directly.`,
        aboutRebuilt(written),
        gone.length &&
          `The ${verb} did not reach ${countEntities(gone.length)} that the level no longer has, as after make_prefab. ${LOOK}`,
        problems.length && `These could not be put right: ${listProblems(problems)}. ${LOOK}`,
      ];
      return { remarks: remarks.filter((remark) => typeof remark === 'string'), whole: !problems.length };
    } catch (error) {
      if (!isItemError(error)) throw error;
      return { remarks: [`Its entities could not be checked: ${error.message} ${LOOK}`], whole: false };
    }
  }
}

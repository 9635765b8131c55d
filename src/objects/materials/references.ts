import { AllowedReferences } from '../../assets/fortnite/allowed-references';
import { ToolError } from '../../base/errors';
import { Editor } from '../../editor/editor';
import { isHandle, typeOf } from '../../editor/remote/proxy';
import type { Value } from '../../editor/remote/values';
import { PerCall } from '../../framework/tool';
import { pathOf } from '../../utils/edits/saved';
import { Names } from '../../utils/names/names';

export const MATERIAL = 'MaterialInterface';

/** Checks the materials, textures and functions that a caller names. */
@PerCall()
export class ArtReferences {
  constructor(
    private readonly editor: Editor,
    private readonly names: Names,
    private readonly allowed: AllowedReferences,
  ) {}

  /** Refuses an object that is not a `type`, or that an island may not use. Other values pass. */
  async check(value: Value, type: string): Promise<void> {
    if (!isHandle(value)) return;
    const { lineage } = typeOf(value);
    if (!lineage.includes(type)) {
      const wanted = type.replace(/Interface$/, '');
      throw new ToolError(`${await this.names.formatName(value)} is a ${lineage[0]}, not a ${wanted}.`);
    }
    await this.allowed.checkArt(await pathOf(this.editor, value));
  }
}

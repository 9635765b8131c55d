import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CallEnded } from '../../editor/connection/connection';
import { Editor } from '../../editor/editor';
import { countUnsaved, nameUnsaved } from '../../editor/unsaved';
import { writeWhole } from '../../base/atomic-file';
import { counted } from '../../base/counted';
import { each } from '../../base/errors';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { Slices } from '../../utils/slices';
import { AssetRegistry } from '../registry';
import { GALLERY_PROP_CLASS, pluginOf, withoutCopies } from './galleries';

const PROP_CLASS = { package_name: '/Script/FortniteGame', asset_name: GALLERY_PROP_CLASS };
/** A path is far less work than the actor that a slice is measured in. */
const PATH_WEIGHT = 0.1;
const LEFT_OUT = 'Gallery props are left out';

/** The props' paths, or a sentence that says why there are none. */
export type GalleryReading = { paths: string[] } | { why: string };

/**
 * Reads the paths of the galleries' props, and loads none. That is a query for over 100,000 assets, and wide queries have
 * crashed the editor. So it is made only while nothing is unsaved, and ends in the frame in which that was checked.
 */
@PerCall()
export class GalleryReader {
  constructor(
    private readonly editor: Editor,
    private readonly assets: AssetRegistry,
    private readonly slices: Slices,
    private readonly settings: Settings,
  ) {}

  async read(release: string): Promise<GalleryReading> {
    const mark = join(this.settings.home, 'cache', `galleries-crashed-${release.replace(/[^\w.-]/g, '_')}`);
    if (existsSync(mark)) {
      return { why: `${LEFT_OUT}: this release of UEFN closed when they were read. To try again, delete ${mark}` };
    }
    if (this.editor.inTransaction) return { why: `${LEFT_OUT}: they cannot be indexed after an edit. Save first.` };
    const reading = await this.editor.readIfPossible(() => this.ifAllSaved(mark), 'galleries');
    if (!reading || 'why' in reading) return reading ?? { why: `${LEFT_OUT}.` };
    const paths = await this.mountedOnly(reading.paths);
    await this.editor.nextFrame();
    return paths.length ? { paths: withoutCopies(paths) } : { why: `${LEFT_OUT}: this editor lists none.` };
  }

  private async ifAllSaved(mark: string): Promise<GalleryReading> {
    if (await this.assets.registry.is_loading_assets()) {
      return { why: `${LEFT_OUT}: the editor is still discovering them. Search again in a minute.` };
    }
    const unsaved = await countUnsaved(this.editor);
    if (unsaved) {
      return {
        why: `${LEFT_OUT}: they are indexed once a release, and only while nothing is unsaved. Save the ${counted(unsaved, 'unsaved package')} (call save_current_level, or ask the user to Save All), and search again. Unsaved: ${await nameUnsaved(this.editor)}.`,
      };
    }
    try {
      return { paths: await this.query() };
    } catch (error) {
      if (error instanceof CallEnded && !error.outcome) await writeWhole(mark, Buffer.alloc(0)).catch(() => {});
      throw error;
    }
  }

  private async query(): Promise<string[]> {
    const type = this.editor.unreal.TopLevelAssetPath(PROP_CLASS);
    const found = this.editor.list(this.assets.registry.get_assets_by_class(type, false));
    return this.slices.map(
      [...Array.from({ length: await found.size() }).keys()],
      async (slice) => (await found.pick(slice).column((asset) => asset.package_name)).map(({ text }) => text),
      () => PATH_WEIGHT,
    );
  }

  /** A prop in a plugin that is not mounted does not load. */
  private async mountedOnly(paths: string[]): Promise<string[]> {
    const { editor } = this;
    const plugins = [...new Set(paths.map(pluginOf))].filter((plugin) => plugin !== 'Game');
    const answers = await each(plugins, (plugin) =>
      editor.attempt(() => editor.unreal.PluginBlueprintLibrary.is_plugin_mounted(plugin)),
    );
    // Some are certainly mounted, so an editor that denies them all cannot tell.
    if (!answers.includes(true)) return paths;
    const absent = new Set(plugins.filter((_, index) => answers[index] === false));
    return paths.filter((path) => !absent.has(pluginOf(path)));
  }
}

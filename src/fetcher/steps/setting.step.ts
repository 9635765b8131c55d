import { type Place, ProjectAssets } from '../../assets/project-assets';
import { listSome } from '../../base/counted';
import { blame, each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { pushTo } from '../../base/maps';
import { Editor } from '../../editor/editor';
import { type Handle, isA, isHandle, typeOf } from '../../editor/remote/proxy';
import type { UObject } from '../../editor/unreal';
import { CallContext } from '../../framework/context';
import { Art } from '../../objects/art/art';
import { AssetEdits, checkAssetCount } from '../../objects/art/asset-edits';
import { AssetSettings, plainSetting, settingKeys } from '../../objects/art/asset-settings';
import { printBreach, textureBreaches } from '../../objects/art/rules';
import { type Settings, type Usage, usageOf, USAGES } from '../../objects/art/texture-usage';
import { editorProperty } from '../../objects/editor-property';
import { readOnly } from '../../utils/edits/changes';
import { identifies, identify } from '../../utils/names/identifies';
import type { Step } from '../../utils/names/name-syntax';
import { Names } from '../../utils/names/names';
import { type Cell, type Change, rootOf, type Target } from '../../utils/target';
import { mismatch } from '../../utils/values/converter';
import { PathStep, type StepResolver } from '../resolver';

const USAGE = 'usage';
const MOST_NAMED = 10;

/** A setting of a texture or a sound. `usage` stands for several of a texture's. */
@PathStep({ family: 'assets', effect: 'alone' })
export default class SettingStep implements StepResolver {
  constructor(
    private readonly context: CallContext,
    private readonly editor: Editor,
    private readonly names: Names,
    private readonly assets: ProjectAssets,
    private readonly art: Art,
    private readonly settings: AssetSettings,
    private readonly changes: AssetEdits,
  ) {}

  async resolve(parent: Target, { name }: Step): Promise<Target[]> {
    const owner = await this.names.formatName(parent);
    if (!isHandle(parent) || !settingKeys(parent).length) throw new ToolError(`${owner} is not a texture or a sound.`);
    const all = [...(isA(parent, 'Texture') ? [USAGE] : []), ...settingKeys(parent)];
    const keys = name.pattern ? all.filter((key) => identifies(name, key)) : identify(name.text, all, (key) => key);
    if (!keys) throw new ToolError(`${owner} has no setting ${excerpt(name.text)}. It has ${all.join(', ')}.`);
    const { inProject } = await this.assets.place(owner);
    return each([keys].flat(), async (key) => {
      const part = { parent, kind: 'setting', name: key };
      const cell: Cell = { ...(await this.cellOf(parent, key)), part };
      if (!inProject) cell.writer = readOnly("it is not the project's own");
      return { ...part, field: { cell, whole: await cell.read(), valuePath: [] } };
    });
  }

  async apply(all: Change[]): Promise<void> {
    const byAsset = new Map<Handle<UObject>, Change[]>();
    for (const change of all) pushTo(byAsset, rootOf(change.cell.owner), change);
    checkAssetCount(byAsset.size);
    await this.changes.run(async () => {
      for (const [asset, some] of byAsset) {
        const place = await this.assets.place(await asset.get_path_name());
        const wanted = Object.fromEntries(some.map(({ cell, after }) => [cell.key, plainSetting(after)]));
        await this.changes
          .change(`changed settings of ${place.path}`, () => this.write(place, asset, wanted))
          .catch((error: unknown) => Promise.reject(blame(place.path, error)));
      }
    });
  }

  private async cellOf(owner: Handle<UObject>, key: string): Promise<Cell> {
    if (key !== USAGE) {
      const declared = (await this.editor.properties(typeOf(owner))).find(([name]) => name === key)?.[1];
      return editorProperty(this.editor, owner, key, declared);
    }
    return {
      owner,
      key,
      read: async () => usageOf(await this.settings.read(owner)),
      async accept(json) {
        const usage = USAGES.find((one) => typeof json === 'string' && identifies(json, one));
        if (!usage) throw mismatch(`one of ${USAGES.join(', ')}`, json);
        return usage;
      },
      writer: { stage: 'plain', write() {} },
    };
  }

  private async write(place: Place, asset: Handle<UObject>, { usage, ...others }: Settings): Promise<void> {
    const old = await this.settings.read(asset);
    await this.changes.orTakeBack(
      async () => {
        if (usage) await this.settings.setUp(asset, usage as Usage);
        await this.settings.write(asset, others);
        await this.changes.save(place);
      },
      () => this.settings.write(asset, old),
    );
    if (isA(asset, 'Texture')) await this.warn(place, asset, old);
  }

  private async warn({ path, packageName }: Place, texture: Handle<UObject>, old: Settings): Promise<void> {
    const { notes } = this.context;
    for (const breach of textureBreaches(await this.art.texture(texture))) notes.add(`${path}: ${printBreach(breach)}`);
    const now = await this.settings.read(texture);
    if (now.compression_settings === old.compression_settings && now.srgb === old.srgb) return;
    const users = await each(await this.assets.referencers(packageName), async (name) =>
      name.includes('/__External') ? undefined : this.assets.at(await this.assets.place(name)),
    );
    const materials = users.flatMap((user) => (user?.className.startsWith('Material') ? user.path : []));
    if (!materials.length) return;
    const names = listSome(materials, MOST_NAMED);
    notes.add(`${path} may need another sampler now, in ${names}. make_material picks it when given the graph again.`);
  }
}

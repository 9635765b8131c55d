import { Assets } from '../../assets/assets';
import { FortniteIndex } from '../../assets/fortnite/fortnite-index';
import { GALLERY_PROP, propName } from '../../assets/fortnite/galleries';
import { describeItem } from '../../assets/kinds';
import type { ListedAsset } from '../../assets/project-assets';
import { counted } from '../../base/counted';
import { each } from '../../base/errors';
import { Editor } from '../../editor/editor';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { type Handle, isA, type Remote } from '../../editor/remote/proxy';
import type { StaticMesh, UObject } from '../../editor/unreal';
import { PerCall } from '../../framework/tool';
import { Art } from '../../objects/art/art';
import { AssetSettings } from '../../objects/art/asset-settings';
import { usageOf } from '../../objects/art/texture-usage';
import { type Breach, cookedSize, formatPixels, meshBreaches, textureBreaches } from '../../objects/art/rules';
import { countEntities } from '../../objects/entities/entity-data';
import { EntityReader } from '../../objects/entities/entity-reader';
import { nameIn, PREFAB, Prefabs } from '../../objects/entities/prefabs';
import { INSTANCE, Parameters } from '../../objects/materials/parameters';
import { boundsOf, sizeOf } from '../../utils/geometry/bounds';
import { triple } from '../../utils/geometry/vectors';
import { identifies } from '../../utils/names/identifies';
import { LevelIndex } from '../../utils/names/level-index';
import { quote } from '../../utils/names/name-syntax';
import { Names } from '../../utils/names/names';
import { showValue } from '../../utils/values/show-value';
import { mipAdvice } from './mips';

export interface Sheet {
  size?: string;
  /** What else the kind of asset has, such as slots. */
  rows: [key: string, value: string][];
  breaches: Breach[];
  /** Worth knowing, though it breaks no rule. */
  note?: string;
}

/** Under this many centimetres, a mesh is more likely to be in the wrong unit than to be that small. */
const TINY = 5;
const IF_TINY = 'If an FBX or OBJ is in metres, import it again with scale 100 and replace. An OBJ may need y_up too';
const pathOf = (object: Remote<UObject>): Remote<string> => object.get_path_name();
const rowsOf = (settings: object): Sheet['rows'] =>
  Object.entries(settings).map(([key, value]) => [`setting:${key}`, String(value)]);
const rounded = (number: number): number => Number(number.toFixed(2));

/** What is worth knowing about an asset, by its class. Only the classes that are described here are loaded. */
@PerCall()
export class AssetSheets {
  constructor(
    private readonly editor: Editor,
    private readonly assets: Assets,
    private readonly art: Art,
    private readonly settings: AssetSettings,
    private readonly level: LevelIndex,
    private readonly names: Names,
    private readonly parameters: Parameters,
    private readonly toolsets: Toolsets,
    private readonly prefabs: Prefabs,
    private readonly entities: EntityReader,
    private readonly fortnite: FortniteIndex,
  ) {}

  /** `ifTiny` is the advice for a mesh that is suspiciously small, from a caller who knows its file. */
  async of({ className, packageName, inProject }: ListedAsset, ifTiny = IF_TINY): Promise<Sheet> {
    const load = () => this.assets.load(packageName);
    if (className === 'Texture2D') return this.texture(await load());
    if (className === 'StaticMesh') return this.mesh((await load()) as Handle<StaticMesh>, packageName, ifTiny);
    if (className === 'SoundWave') return this.sound(await load());
    if (className === 'Material' || className === INSTANCE) return this.material(await load());
    if (className === 'Blueprint' || className === 'BlueprintGeneratedClass')
      return this.blueprint((path) => path.startsWith(`${packageName}.`));
    if (className === GALLERY_PROP) return this.galleryProp(packageName);
    if (className === PREFAB && (await this.toolsets.has('prefab'))) return this.prefab(packageName);
    const indexed = inProject ? undefined : await this.fortnite.known(packageName);
    return { rows: indexed ? [['item', describeItem(indexed)]] : [], breaches: [] };
  }

  private async blueprint(isIt: (classPath: string) => boolean): Promise<Sheet> {
    const { positions = [] } = (await this.placedClass(isIt)) ?? {};
    return { size: await this.placedSize(positions), rows: [], breaches: [] };
  }

  /** An actor refers to the prop's Blueprint and never to the prop. Without a load, only the name joins the two. */
  private async galleryProp(packageName: string): Promise<Sheet> {
    const name = `${propName(packageName)}_C`;
    const placed = await this.placedClass((path) => identifies(name, path.split('.').at(-1)!));
    const copies = placed
      ? `${counted(placed.positions.length, 'actor')} of ${await this.names.formatName(placed.type)}`
      : `no loaded actor of a class ${name}`;
    const rows: Sheet['rows'] = [
      ['is', "a gallery's entry for a prop; spawn_actor places the prop's Blueprint"],
      ['in the level', copies],
    ];
    return { size: await this.placedSize(placed?.positions ?? []), rows, breaches: [] };
  }

  private async placedClass(isIt: (classPath: string) => boolean) {
    const classes = [...(await this.level.classes())];
    const paths = await each(classes, ([type]) => this.editor.gather(pathOf, type));
    const found = classes[paths.findIndex(isIt)];
    return found && { type: found[0], positions: found[1] };
  }

  /** A Blueprint builds its meshes when it is placed. Bounds follow the world's axes, so only an unrotated copy tells. */
  private async placedSize(positions: number[]): Promise<string> {
    const { editor, level } = this;
    const copies = level.list.pick(positions);
    const [rotations, scales] = await Promise.all([
      copies.column((actor) => actor.get_actor_rotation()),
      copies.column((actor) => actor.get_actor_scale3d()),
    ]);
    const plain = rotations.findIndex(
      (rotation, index) => !triple(rotation).some(Boolean) && triple(scales[index]!).every(Boolean),
    );
    if (plain < 0) return 'known only from an unrotated copy in the level; spawn_actor tells it';
    const [actor] = await level.at([positions[plain]!]);
    const sides = sizeOf(await boundsOf(editor, actor!)).map((side, axis) =>
      rounded(side / Math.abs(triple(scales[plain]!)[axis]!)),
    );
    return `${sides.join('x')} cm, measured on ${await this.names.formatName(actor!)}`;
  }

  private async prefab(packageName: string): Promise<Sheet> {
    const prefab = await this.prefabs.named(packageName);
    const tree = await this.entities.tree(prefab.root);
    const root = nameIn(prefab, tree, tree.nodes[0]!);
    return { size: countEntities(tree.nodes.length), rows: [['root', root]], breaches: [] };
  }

  private async texture(texture: Handle<UObject>): Promise<Sheet> {
    const [facts, look] = await Promise.all([
      this.art.texture(texture),
      this.settings.read(texture, ['compression_settings', 'srgb']),
    ]);
    const usage = usageOf(look);
    const rows = rowsOf({ usage, ...look });
    const [source, cooked] = [formatPixels(facts.source), formatPixels(cookedSize(facts))];
    const size = source === cooked ? source : `${source}, ${cooked} in the game`;
    const breaches = textureBreaches(facts);
    // A breach names missing mips itself, and a widget's texture is meant to have none.
    return { size, rows, breaches, note: breaches.length || usage === 'ui' ? undefined : mipAdvice(facts) };
  }

  private async mesh(mesh: Handle<StaticMesh>, packageName: string, ifTiny: string): Promise<Sheet> {
    const slots = this.editor.list(mesh.static_materials);
    const [sides, facts, slotNames, materials] = await Promise.all([
      this.art.meshSize(mesh),
      this.art.mesh(packageName),
      slots.column((slot) => slot.material_slot_name),
      slots.column((slot) => slot.material_interface),
    ]);
    const { vertices, lods } = facts;
    const size = [
      `${sides.map(rounded).join('x')} cm`,
      vertices ? `${vertices} vertices` : 'vertices unknown',
      lods && counted(lods, 'LOD'),
    ];
    const breaches = meshBreaches(facts);
    if (Math.max(...sides) < TINY) {
      const cause = `it is under ${TINY} cm, so its file may be in the wrong unit`;
      breaches.push({ blocks: false, cause, fix: ifTiny });
    }
    const rows = await each(materials, async (material, index): Promise<[string, string]> => {
      return [
        `slot ${index}`,
        `${slotNames[index]!.text}: ${material ? await this.names.formatName(material) : 'none'}`,
      ];
    });
    return { size: size.filter(Boolean).join(', '), rows, breaches };
  }

  private async material(material: Handle<UObject>): Promise<Sheet> {
    const keys = isA(material, INSTANCE) ? ['parent'] : ['material_domain', 'blend_mode', 'shading_model', 'two_sided'];
    const [settings, parameters] = await Promise.all([
      each(keys, async (key) => [key, await material.get_editor_property(key)] as const),
      this.parameters.of(material),
    ]);
    const values = [...settings, ...parameters.map(({ name, value }) => [`parameter:${quote(name)}`, value] as const)];
    const rows = await each(values, async ([key, value]): Promise<[string, string]> => [
      key,
      await showValue(this.names, value),
    ]);
    return { rows, breaches: [] };
  }

  private async sound(sound: Handle<UObject>): Promise<Sheet> {
    const [seconds, channels] = await each(['duration', 'num_channels'], (name) => sound.get_editor_property(name));
    const rows = rowsOf(await this.settings.read(sound));
    return { size: `${rounded(Number(seconds))} s, ${counted(Number(channels), 'channel')}`, rows, breaches: [] };
  }
}

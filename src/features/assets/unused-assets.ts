import { type ListedAsset, ProjectAssets, REDIRECTOR } from '../../assets/project-assets';
import type { AssetEntry } from '../../assets/registry';
import { each, ToolError } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { PerCall } from '../../framework/tool';
import { AssetUse, EXTERNAL, isRoot } from './asset-use';

export interface UnusedAsset extends AssetEntry {
  /** The packages that use it, all of them unused too. */
  users: string[];
}

interface Use {
  /** Whether the island needs it, whatever its users are. */
  isNeeded: boolean;
  users: string[];
}

/** Finds the assets that no level, actor, entity or Verse reaches, through any chain of other assets. */
@PerCall()
export class UnusedAssets {
  constructor(
    private readonly assets: ProjectAssets,
    private readonly use: AssetUse,
  ) {}

  async among(entries: AssetEntry[]): Promise<UnusedAsset[]> {
    const packages = await each(entries, async (entry) => {
      const { inProject, path, packageName } = await this.assets.listed(entry);
      if (!inProject) throw new ToolError(`unused is for the project's assets, and ${path} is not one.`);
      return packageName;
    });
    const uses = await this.withAllUsers(packages);
    const needed = reached(uses);
    return entries.flatMap((entry, index) =>
      needed.has(packages[index]!) ? [] : { ...entry, users: uses.get(packages[index]!)!.users },
    );
  }

  /** Asks about each package once. A filter may have left out a user, so the walk goes beyond those that it is given. */
  private async withAllUsers(packages: string[]): Promise<Map<string, Use>> {
    const uses = new Map<string, Use>();
    for (let next = [...new Set(packages)]; next.length;) {
      const found = await each(next, (name) => this.useOf(name));
      for (const [index, name] of next.entries()) uses.set(name, found[index]!);
      next = [...new Set(found.flatMap(({ users }) => users))].filter((name) => !uses.has(name));
    }
    return uses;
  }

  private async useOf(packageName: string): Promise<Use> {
    const asset = await this.ordinaryAsset(packageName);
    if (!asset) return { isNeeded: true, users: [] };
    const { packages, verse, entities = [] } = await this.use.of(asset);
    const isNeeded = verse.length > 0 || entities.length > 0 || packages.some((name) => EXTERNAL.test(name));
    return { isNeeded, users: isNeeded ? [] : packages };
  }

  /** Nothing for a level or the like, nor for a package that we cannot tell, which then counts as needed. */
  private async ordinaryAsset(packageName: string): Promise<ListedAsset | undefined> {
    const asset = await this.assets.at(await this.assets.place(packageName));
    return asset?.inProject && !isRoot(asset) && asset.className !== REDIRECTOR ? asset : undefined;
  }
}

/** The packages that are needed, and all that those use. */
function reached(uses: Map<string, Use>): Set<string> {
  const [needed, dependencies] = [new Set<string>(), new Map<string, string[]>()];
  for (const [name, { isNeeded, users }] of uses) {
    if (isNeeded) needed.add(name);
    for (const user of users) pushTo(dependencies, user, name);
  }
  // A set's loop also visits what is added during it.
  for (const name of needed) for (const used of dependencies.get(name) ?? []) needed.add(used);
  return needed;
}

import { Assets } from '../../assets/assets';
import { type Place, ProjectAssets, REDIRECTOR } from '../../assets/project-assets';
import { blame, blaming, each, ToolError } from '../../base/errors';
import { MAX_DEPTH } from '../../base/json';
import { type Handle, isA } from '../../editor/remote/proxy';
import type { MaterialInstance, UObject } from '../../editor/unreal';
import { PerCall } from '../../framework/tool';
import { INSTANCE, type Parameter, parameterNamed, Parameters } from '../../objects/materials/parameters';
import { ArtReferences, MATERIAL } from '../../objects/materials/references';
import { checkNewPlace } from '../assets/verse-names';
import { type GraphPlan, GraphPlanner } from './graph-plan';
import { FORM, type Graph, parseGraph } from './graph-syntax';
import { PropertyValues } from './property-values';

export interface MaterialRequest {
  path: string;
  parent?: string;
  parameters?: Record<string, unknown>;
  graph?: Record<string, unknown>;
}

export interface MaterialPlan {
  place: Place;
  /** The asset that is edited, if one is there. */
  existing?: Handle<UObject>;
  /** A material has a `graph`. An instance has `parameters`, and a `parent` if that is to be set. */
  graph?: GraphPlan;
  parent?: Place;
  parameters: Record<string, unknown>;
}

/** The graphs of a call are all checked in one frame. */
const MOST_NODES_IN_CALL = 5000;

const keyOf = ({ packageName }: Place): string => packageName.toLowerCase();

/** Checks all of a call before anything is made. A later material may be an instance of an earlier one. */
@PerCall()
export class MaterialPlanner {
  constructor(
    private readonly assets: ProjectAssets,
    private readonly loader: Assets,
    private readonly graphs: GraphPlanner,
    private readonly parameters: Parameters,
    private readonly values: PropertyValues,
    private readonly references: ArtReferences,
  ) {}

  async plan(requests: MaterialRequest[]): Promise<MaterialPlan[]> {
    let nodes = 0;
    const graphs = requests.map(({ graph }, index) => {
      const parsed = graph && blaming(`materials[${index}]: graph`, () => parseGraph(graph));
      if ((nodes += parsed?.nodes.length ?? 0) <= MOST_NODES_IN_CALL) return parsed;
      throw new ToolError(`The graphs are over the limit of ${MOST_NODES_IN_CALL} nodes. Split the call.`);
    });
    const earlier = new Map<string, MaterialPlan>();
    for (const [index, request] of requests.entries()) {
      const plan = await this.one(request, graphs[index], earlier).catch((error: unknown) =>
        Promise.reject(blame(`materials[${index}]`, error)),
      );
      earlier.set(keyOf(plan.place), plan);
    }
    return [...earlier.values()];
  }

  /** The parameters among `all` that the caller's JSON names, each with its new value. `owner` is for errors. */
  wanted(json: Record<string, unknown>, all: Parameter[], owner: string): Promise<Parameter[]> {
    return each(Object.entries(json), async ([name, part]) => {
      const parameter = parameterNamed(name, all, owner);
      const value = await this.parameters
        .convert(part, parameter, this.values.converter)
        .catch((error: unknown) => Promise.reject(blame(`parameters.${parameter.name}`, error)));
      return { ...parameter, value };
    });
  }

  private async one(
    request: MaterialRequest,
    graph: Graph | undefined,
    earlier: Map<string, MaterialPlan>,
  ): Promise<MaterialPlan> {
    const { path, parameters = {} } = request;
    const wanted = await this.assets.place(path);
    const listed = wanted.inProject?.length ? await this.assets.at(wanted) : undefined;
    if (!listed) checkNewPlace(wanted, path);
    const place = listed ?? wanted;
    if (earlier.has(keyOf(place))) throw new ToolError(`an earlier item makes ${place.path} too.`);
    if (listed?.className === REDIRECTOR) throw new ToolError(await this.assets.moved(listed));
    if (graph && (request.parent || request.parameters))
      throw new ToolError("a graph goes without parent and parameters. A parameter's default is in its node.");
    if (!graph && !request.parent && !(listed && request.parameters))
      throw new ToolError(
        `give ${listed ? 'parameters or ' : ''}a parent for an instance, or a graph for a material.`,
        [FORM],
      );
    if (listed && listed.className !== (graph ? 'Material' : INSTANCE)) {
      const advice =
        listed.className === 'Material' ? 'Give it a graph, or make an instance at another path' : 'Pick another path';
      throw new ToolError(`${place.path} is a ${listed.className}. ${advice}.`);
    }
    const existing = listed && (await this.loader.load(place.packageName));
    if (graph) {
      const planned = await this.graphs
        .plan(graph, existing)
        .catch((error: unknown) => Promise.reject(blame('graph', error)));
      return { place, existing, graph: planned, parameters };
    }
    const parent = request.parent ? await this.parentAt(request.parent, earlier) : undefined;
    const plan = { place, existing, parent, parameters };
    await this.wanted(parameters, await this.inherited(plan, earlier), (parent ?? place).path);
    return plan;
  }

  private async parentAt(text: string, earlier: Map<string, MaterialPlan>): Promise<Place> {
    const planned = earlier.get(keyOf(await this.assets.place(text)));
    if (planned) return planned.place;
    try {
      const parent = await this.loader.load(text);
      await this.references.check(parent, MATERIAL);
      return await this.assets.place(await parent.get_path_name());
    } catch (error) {
      throw blame('parent', error);
    }
  }

  /** The parameters that an instance will have once the earlier items are made. Also refuses a loop of parents. */
  private async inherited(instance: MaterialPlan, earlier: Map<string, MaterialPlan>): Promise<Parameter[]> {
    let link: Partial<MaterialPlan> = instance;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      if (link.graph) return link.graph.parameters;
      const above = link.parent ?? (await this.parentOf(link.existing!));
      if (!above) return this.parameters.of(link.existing!);
      if (keyOf(above) === keyOf(instance.place)) throw new ToolError(`${above.path} would be its own parent.`);
      link = earlier.get(keyOf(above)) ?? { existing: await this.loader.load(above.packageName) };
    }
    throw new ToolError(`its parents go deeper than the limit of ${MAX_DEPTH} levels.`);
  }

  /** Only a parent of the project's own can be changed by this call, or lead back to the instance. */
  private async parentOf(material: Handle<UObject>): Promise<Place | undefined> {
    if (!isA(material, INSTANCE) || !(await this.assets.place(await material.get_path_name())).inProject)
      return undefined;
    const parent = await (material as Handle<MaterialInstance>).parent;
    return parent ? this.assets.place(await parent.get_path_name()) : undefined;
  }
}

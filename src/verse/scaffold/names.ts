export function pascalCase(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replaceAll(/\p{M}/gu, '')
      .match(/[A-Za-z0-9]+/g) ?? [];
  return words
    .map((word) => word[0]!.toUpperCase() + word.slice(1))
    .join('')
    .slice(0, 60);
}

/** Verse has no shadowing, so each name that we make up must be free everywhere. */
export class FreeNames {
  private readonly spelt = new Set<string>();
  private readonly lowerCase = new Set<string>();

  reserve(name: string): void {
    this.spelt.add(name);
    this.lowerCase.add(name.toLowerCase());
  }

  /** Free in any letter case. */
  free(wanted: string): string {
    return numbered(wanted, (name) => this.lowerCase.has(name.toLowerCase()));
  }

  take(wanted: string): string {
    const name = this.free(wanted);
    this.reserve(name);
    return name;
  }

  /** A parameter named Agent does not clash with the type agent. */
  forParameter(wanted: string, earlier: ReadonlySet<string>): string {
    return numbered(wanted, (name) => this.spelt.has(name) || earlier.has(name));
  }
}

function numbered(wanted: string, clashes: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; clashes(name); count++) name = `${wanted}_${count}`;
  return name;
}

// Our own drawing of a widget blueprint. Epic's CaptureAssetImage is reported to refuse one.
import { listSome } from '../../../base/counted';
import type { Output } from '../../../framework/output';
import { type Design, isButton, isHidden, type Plain, show, type Shown } from '../../../verse/island/ui/design';
import { escape } from '../../pictures/map/drawing';
import { fontsFor } from '../../pictures/map/fonts';
import { AXES, type Box, common, endOf, numberIn, SCREEN, valueIn } from './geometry';
import { Layout, type Placed } from './layout';
import { letteringOf, LINE_HEIGHT } from './text';

export const ABOUT_SKETCHES =
  "Each picture is our sketch of the layout at 1920x1080, not UEFN's rendering: fonts are estimated, and textures and button styles are left out. Fields that `values` leaves out have their defaults, and {Name} is an empty one.";

const [WIDTH, HEIGHT] = SCREEN.size;
const MOST_NAMED = 8;

/** Draws one blueprint, and names the widgets that the picture lacks. */
export function sketch(design: Design, values: Map<string, Plain>, out: Output): void {
  const field = (name: string): Plain | undefined =>
    values.get(name) ?? (design.defaults[name] === '' ? `{${name}}` : undefined);
  const [root] = show(design, { field, unfollowed: () => {} });
  const [hidden, outside, texts]: [string[], string[], string[]] = [[], [], []];
  const draw = (placed: Placed, parent?: Shown, isCut = false): string => {
    const { node, box, children } = placed;
    if (isHidden(node, parent)) return '';
    hidden.push(...node.children.filter((child) => isHidden(child, node)).map(({ path }) => path));
    const spills = !isCut && AXES.some((axis) => box.at[axis] < -1 || endOf(box, axis) > SCREEN.size[axis] + 1);
    if (spills) outside.push(node.path);
    if (typeof node.values.text === 'string') texts.push(node.values.text);
    const scrolls = node.kind === 'ScrollBox';
    const inside = children.map((child) => draw(child, node, isCut || spills || scrolls)).join('');
    const opacity = numberIn(node.values, 'render_opacity', 1);
    return `<g opacity="${opacity}">${shape(placed)}${lettering(placed)}${scrolls ? clipped(box, inside) : inside}</g>`;
  };
  if (root && isHidden(root)) hidden.push(root.path);
  const body = root ? draw(new Layout().place(root)) : '';
  for (const [what, paths] of Object.entries({
    'hidden, so not drawn': hidden,
    'past the edge of the screen': outside,
  })) {
    if (paths.length) out.line(`${design.name}: ${what}: ${listSome(paths, MOST_NAMED)}`);
  }
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH / 2}" height="${HEIGHT / 2}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="DejaVu Sans">` +
    `${rectangle(SCREEN, 'fill="#4a5568"')}${body}</svg>`;
  const fontFiles = [...new Set(texts.flatMap((text) => fontsFor(text) ?? []))];
  out.image(async () => (await import('../../pictures/map/render')).render({ svg, fontFiles }));
}

function place(box: Box): string {
  const { at, size } = common(box, SCREEN);
  return `x="${at[0]}" y="${at[1]}" width="${size[0]}" height="${size[1]}"`;
}

function rectangle(box: Box, paint: string): string {
  return `<rect ${place(box)} ${paint}/>`;
}

/** A nested picture cuts off what is outside it. */
function clipped(box: Box, inside: string): string {
  const { at, size } = common(box, SCREEN);
  return size.every(Boolean) ? `<svg ${place(box)} viewBox="${[...at, ...size].join(' ')}">${inside}</svg>` : '';
}

/** The product of some linear colours. One that is absent counts as white. */
function fill({ values }: Shown, ...paths: string[]): string {
  const part = (key: string): number => paths.reduce((all, path) => all * numberIn(values, `${path}.${key}`, 1), 1);
  const bytes = ['r', 'g', 'b'].map((key) => Math.round(255 * Math.min(Math.max(part(key), 0), 1) ** (1 / 2.2)));
  return `fill="rgb(${bytes.join()})" fill-opacity="${part('a')}"`;
}

function shape({ node, box }: Placed): string {
  if (isButton(node) || node.kind === 'Slider')
    return rectangle(box, 'rx="8" fill="#000" fill-opacity="0.3" stroke="#fff" stroke-width="3"');
  if (node.kind !== 'Image') return '';
  if (valueIn(node.values, 'brush.resource_object'))
    return rectangle(box, 'fill="#888" fill-opacity="0.5" stroke="#ccc" stroke-width="3" stroke-dasharray="12"');
  return rectangle(box, fill(node, 'color_and_opacity', 'brush.tint_color.specified_color'));
}

function lettering({ node, box, scale }: Placed): string {
  if (!node.values.text || AXES.some((axis) => box.at[axis] > SCREEN.size[axis] || endOf(box, axis) < 0)) return '';
  const { lines, em, size } = letteringOf(node, box.size[0] / scale);
  const side = isButton(node) ? 1 : Math.max(['LEFT', 'CENTER', 'RIGHT'].indexOf(String(node.values.justification)), 0);
  const x = box.at[0] + (box.size[0] * side) / 2;
  const y = box.at[1] + (isButton(node) ? (box.size[1] - size[1] * scale) / 2 : 0);
  // Each line is fitted to the width that the layout took it to have, so a wrong estimate cannot shift it.
  const rows = lines.map(({ text, width }, at) => {
    const start = `x="${(-width * side) / 2}" y="${(at * LINE_HEIGHT + 0.95) * em}"`;
    return `<text ${start} textLength="${width}" lengthAdjust="spacingAndGlyphs" xml:space="preserve">${escape(text)}</text>`;
  });
  const style = `font-size="${em}" ${fill(node, 'color_and_opacity.specified_color')}`;
  return `<g transform="translate(${x} ${y}) scale(${scale})" ${style}>${rows.join('')}</g>`;
}

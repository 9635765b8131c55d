import { cornersOf, type Frame } from './frame';
import { FONT_SIZE, type Label } from './labels';
import { layersOf, PAINTS } from './layers';
import type { Link, Plan, Point, Shape, Spot } from './plan';

const MARGIN = { left: 72, top: 30, right: 24, bottom: 78 };
const INK = '#1c2430';
const COLOURS = {
  verse: '#8a2be2',
  device: '#00875a',
  prop: INK,
  entity: '#b8860b',
  reference: '#1565d8',
  binding: '#e8590c',
};
const ZONE_PAINT = 'fill="#d6336c" fill-opacity="0.08" stroke="#d6336c" stroke-width="2"';
/** Past this many, markers and wires are drawn finer. */
const CROWD = 150;

const round = (value: number): number => Math.round(value * 10) / 10;
const at = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;

/** XML has no way to hold control characters or half a surrogate pair. */
export function escape(words: string): string {
  return words.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd').replace(/[<>&"']/g, (c) => `&#${c.charCodeAt(0)};`);
}

function text(x: number, y: number, words: string | number, anchor = 'start'): string {
  return `<text x="${round(x)}" y="${round(y)}" text-anchor="${anchor}">${escape(String(words))}</text>`;
}

function line(from: Point, to: Point, colour: string, width = 1): string {
  return `<path d="M${at(from)}L${at(to)}" stroke="${colour}" stroke-width="${width}"/>`;
}

function marker({ x, y }: Point, kind: Spot['kind'], size: number): string {
  const paint = `fill="${COLOURS[kind]}" stroke="#fff" stroke-width="${size / 5}"`;
  if (kind === 'entity')
    return `<path d="M${at({ x, y: y - size })}l${size} ${size}l${-size} ${size}l${-size} ${-size}Z" ${paint}/>`;
  if (kind !== 'verse')
    return `<circle cx="${round(x)}" cy="${round(y)}" r="${kind === 'prop' ? size / 2 : size}" ${paint}/>`;
  return `<rect x="${round(x - size)}" y="${round(y - size)}" width="${size * 2}" height="${size * 2}" ${paint}/>`;
}

/** An arrow bows to one side, so that wires there and back, or of both kinds, do not hide each other. */
function bendOf(from: Point, to: Point, kind: Link['kind']): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bow = Math.min(kind === 'binding' ? 0.25 : 0.12, 60 / Math.hypot(dx, dy));
  return { x: from.x + dx / 2 - dy * bow, y: from.y + dy / 2 + dx * bow };
}

/** Where the arrows leave and arrive, which labels should not cover. In a crowd there is no room for that. */
export function arrowEnds(links: Link[], frame: Frame): Point[] {
  return (links.length > CROWD ? [] : links).flatMap(({ from, to, kind }) => {
    const ends = [frame.toPixel(from), frame.toPixel(to)] as const;
    const bend = bendOf(...ends, kind);
    return ends.map(({ x, y }) => {
      const heading = Math.atan2(bend.y - y, bend.x - x);
      return { x: x + Math.cos(heading) * 14, y: y + Math.sin(heading) * 14 };
    });
  });
}

function arrow(from: Point, to: Point, kind: Link['kind'], size: number): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const stroke = `fill="none" stroke="${COLOURS[kind]}" stroke-width="${size / 3.5}"`;
  // Its ends are at one place, as when a device is bound to itself.
  if (length < size) return `<circle cx="${round(to.x)}" cy="${round(to.y)}" r="${size * 1.7}" ${stroke}/>`;
  const bend = bendOf(from, to, kind);
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const back = ({ x, y }: Point, by: number, angle = 0): Point => ({
    x: x - Math.cos(heading + angle) * by,
    y: y - Math.sin(heading + angle) * by,
  });
  const tip = back(to, size * 1.2);
  const head = [tip, back(tip, size * 2, 0.4), back(tip, size * 2, -0.4)].map(at).join('L');
  return `<path d="M${at(from)}Q${at(bend)} ${at(back(tip, size))}" ${stroke}/><path d="M${head}Z" fill="${COLOURS[kind]}"/>`;
}

function props(frame: Frame): string[] {
  const all = frame.shapes.filter(({ zone }) => !zone);
  const least = 0.75 / frame.scale;
  const outline = (shape: Shape): string => {
    const corners = cornersOf({ ...shape, halfX: Math.max(shape.halfX, least), halfY: Math.max(shape.halfY, least) });
    const pixels = corners
      .map((corner) => frame.toPixel(corner))
      .map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`);
    return `M${pixels.join('L')}Z`;
  };
  const inCrowd = all.length > CROWD * 10 ? 'shape-rendering="crispEdges" fill-opacity="0.6"' : undefined;
  return layersOf(all).map(
    ({ shapes, fill, edge }) =>
      `<path d="${[...new Set(shapes.map(outline))].join('')}" fill="${fill}" ${inCrowd ?? edge}/>`,
  );
}

function zoneOutline(shape: Shape, frame: Frame): string {
  const [across, up] = [shape.halfY, shape.halfX].map((half) => round(Math.max(half * frame.scale, 0.5))) as [
    number,
    number,
  ];
  const outline =
    shape.zone === 'round'
      ? `ellipse rx="${across}" ry="${up}"`
      : `rect x="${-across}" y="${-up}" width="${across * 2}" height="${up * 2}"`;
  return `<${outline} transform="translate(${at(frame.toPixel(shape))}) rotate(${round(shape.yaw)})" ${ZONE_PAINT}/>`;
}

function grid(frame: Frame): string[] {
  const { width, height } = frame;
  const colour = (tick: number): string => (tick ? '#00000014' : '#00000050');
  return [
    ...frame.ticks('x').flatMap((tick) => {
      const { y } = frame.toPixel({ x: tick, y: 0 });
      return [line({ x: 0, y }, { x: width, y }, colour(tick)), text(-6, y + 4, tick, 'end')];
    }),
    ...frame.ticks('y').flatMap((tick) => {
      const { x } = frame.toPixel({ x: 0, y: tick });
      return [line({ x, y: 0 }, { x, y: height }, colour(tick)), text(x, height + 17, tick, 'middle')];
    }),
    `<rect width="${width}" height="${height}" fill="none" stroke="#98a0a0"/>`,
    text(-MARGIN.left + 8, -11, '↑ X (forward), cm'),
    text(width, height + 37, 'Y (right), cm →', 'end'),
  ];
}

function swatch({ x, y }: Point, paint: string): string {
  return `<rect x="${x}" y="${y - 6}" width="12" height="12" ${paint}/>`;
}

function legend({ height, step, scale }: Frame): string[] {
  const y = height + 58;
  const bar = { x: step * scale, y: height + 33 };
  return [
    line({ ...bar, x: 0 }, bar, INK, 3),
    text(bar.x + 8, bar.y + 4, `${step / 100} m`),
    ...(['verse', 'device'] as const).map((kind, index) => marker({ x: 6 + index * 115, y }, kind, 5.5)),
    ...(['reference', 'binding'] as const).map((kind, index) =>
      arrow({ x: 190 + index * 120, y }, { x: 232 + index * 120, y }, kind, 5),
    ),
    swatch({ x: 428, y }, `fill="${PAINTS.standing.fills[0]}" ${PAINTS.standing.edge}`),
    swatch({ x: 606, y }, ZONE_PAINT),
    swatch({ x: 334, y: bar.y }, `fill="${PAINTS.floor.fills[0]}" ${PAINTS.floor.edge}`),
    text(352, bar.y + 4, 'floor or roof'),
    marker({ x: 260, y: bar.y }, 'entity', 5.5),
    text(271, bar.y + 4, 'entity'),
    ...Object.entries({
      'Verse device': 17,
      device: 132,
      reference: 232,
      binding: 352,
      'prop (darker is higher)': 446,
      zone: 624,
    }).map(([words, x]) => text(x, y + 4, words)),
  ];
}

function leader({ x, y, width, height, marker: from }: Label): string {
  const nearest = { x: Math.min(Math.max(from.x, x), x + width), y: Math.min(Math.max(from.y, y), y + height) };
  return line(from, nearest, INK, 0.8);
}

function label({ x, y, width, height, text: words }: Label): string {
  const plate = `<rect x="${round(x)}" y="${round(y + 1)}" width="${round(width)}" height="${height - 2}" rx="3" fill="#ffffffe0"/>`;
  return plate + text(x + width / 2, y + FONT_SIZE, words, 'middle');
}

/** The map as SVG. */
export function draw({ spots, links }: Plan, frame: Frame, labels: Label[]): string {
  const visible = spots.filter((spot) => frame.holds(spot));
  const size = visible.length > CROWD ? 3 : 5.5;
  const [width, height] = [MARGIN.left + frame.width + MARGIN.right, MARGIN.top + frame.height + MARGIN.bottom];
  const arrows = links.map(({ from, to, kind }) => arrow(frame.toPixel(from), frame.toPixel(to), kind, size));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="DejaVu Sans" font-size="${FONT_SIZE}" fill="${INK}">`,
    `<rect width="${width}" height="${height}" fill="#fff"/><g transform="translate(${MARGIN.left} ${MARGIN.top})">`,
    ...props(frame),
    ...new Set(frame.shapes.filter(({ zone }) => zone).map((shape) => zoneOutline(shape, frame))),
    `<g stroke-opacity="${links.length > CROWD ? 0.45 : 1}">${[...new Set(arrows)].join('')}</g>`,
    ...visible.toReversed().map((spot) => marker(frame.toPixel(spot), spot.kind, size)),
    // White margins over what sticks out: clipping it would take the renderer two more canvases.
    `<path d="M${-MARGIN.left} ${-MARGIN.top}h${width}v${height}h${-width}ZM0 0v${frame.height}h${frame.width}V0Z" fill="#fff"/>`,
    ...grid(frame),
    ...labels.filter(({ isFar }) => isFar || visible.length > CROWD).map(leader),
    ...labels.map(label),
    ...legend(frame),
    '</g></svg>',
  ].join('\n');
}

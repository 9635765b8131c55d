/** In the world's centimetres, or in the picture's pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A prop, or a device's zone, from above. */
export interface Shape extends Point {
  halfX: number;
  halfY: number;
  yaw: number;
  top: number;
  /** A hedge or a wall, as opposed to a floor, a roof or the ground. */
  stands?: boolean;
  zone?: 'box' | 'round';
}

/** An actor or an entity that gets a marker. */
export interface Spot extends Point {
  kind: 'verse' | 'device' | 'prop' | 'entity';
  name?: string;
  /** Not asked for, but wired to an actor that was. */
  aside?: boolean;
  /** An entity below another on the map, whose name serves both. */
  isPart?: boolean;
}

export interface Link {
  from: Spot;
  to: Spot;
  kind: 'reference' | 'binding';
}

export interface Plan {
  actors: number;
  shapes: Shape[];
  /** Those that most deserve a label come first. */
  spots: Spot[];
  links: Link[];
  hasBindings: boolean;
}

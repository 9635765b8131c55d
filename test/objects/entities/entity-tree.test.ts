import { expect, test } from 'vitest';
import { EntityTree } from '../../../src/objects/entities/entity-tree';

test('naming ends even if the editor lists two entities at one path', () => {
  const listed = (path: string) => ({
    entity: { refPath: `/Island/Lamp.${path}` },
    displayName: path.split('.').at(-1)!,
  });
  const tree = new EntityTree(['Lamp', 'Lamp.Bulb', 'Lamp.Bulb'].map(listed));
  expect(tree.nameOf(tree.nodes[1]!)).toMatch(/^Lamp\/Bulb#[\da-f]{6}$/);
});

import { describe, expect, it } from 'vitest';
import { islandOf } from '../../support/playtest';
import { hasData, release } from '../../support/verse';

const YARD = `using {/Fortnite.com/Devices}
using {/Fortnite.com/Devices/CreativeAnimation}
using {/UnrealEngine.com/Temporary/SpatialMath}
using {/Verse.org/Simulation}
using {/Verse.org/Simulation/Tags}
loot := class(tag) {}
gold := class(loot) {}
lever := class(tag) {}
At(X:float)<transacts>:vector3 = vector3{X := X}
(Prop:creative_prop).Along()<transacts>:float = Prop.GetTransform().Translation.X
Step(X:float, ?Time:float = 1.0):keyframe_delta = keyframe_delta{DeltaLocation := At(X), DeltaRotation := IdentityRotation(), Time := Time}
yard := class(creative_device):
    @editable
    Crate:creative_prop = creative_prop{}
    @editable
    Asset:creative_prop_asset = DefaultCreativePropAsset
    var Seen:[]int = array{}
    Reached(Keyframe:int, Back:logic):void = set Seen += array{if (Back?) then -1 - Keyframe else Keyframe}
    Levers():[]button_device = for (Each : FindCreativeObjectsWithTag(lever), Lever := button_device[Each]) {Lever}
    Slide(X:float)<suspends>:move_to_result = Crate.MoveTo(At(X), IdentityRotation(), 2.0)
    Drop()<transacts>:tuple(?creative_prop, spawn_prop_result) = SpawnProp(Asset, At(5.0), IdentityRotation())
`;
const START = 'Yard := Device(yard)\nCrate := Yard.Crate\nBegin()\n';
const animate = (mode: string, steps = 'Step(10.0), Step(20.0)') => `${START}assert:
    Player := Crate.GetAnimationController[]
    Player.KeyframeReachedEvent.Subscribe(Yard.Reached)
    Player.SetAnimation(array{${steps}}, ?Mode := animation_mode.${mode})
    Player.Play()
if (Player := Crate.GetAnimationController[]):
`;

describe.skipIf(!hasData)('props', () => {
  const digests = release('41.30');
  const { passes, fails } = islandOf(YARD, { digests });

  it('moves over time, and is back in the next round', () => {
    passes(`${START}Trip := spawn{Yard.Slide(100.0)}
Sleep(1.0)
assert{Crate.Along() = 50.0}
Result := Trip.Await()
assert{Result = move_to_result.DestinationReached, Crate.Along() = 100.0, GetSimulationElapsedTime() = 2.0}
spawn{Yard.Slide(0.0)}
NextRound()
Sleep(1.0)
assert{Crate.Along() = 0.0}`);
  });

  it('is cut short by a teleport, but not by one that is rolled back', () => {
    passes(`${START}Trip := spawn{Yard.Slide(100.0)}
if (Crate.TeleportTo[At(7.0), IdentityRotation()], false?) {}
Sleep(1.0)
assert{Crate.Along() = 50.0, Crate.TeleportTo[At(7.0), IdentityRotation()]}
Result := Trip.Await()
Sleep(2.0)
assert{Result = move_to_result.WillNotReachDestination, Crate.Along() = 7.0}`);
  });

  it('plays keyframes there and back, pauses and stops', () => {
    passes(`${animate('PingPong')}    Sleep(4.5)
    assert{Yard.Seen = array{1, 2, -2, -1}, Crate.Along() = 5.0}
    Player.Pause()
    Sleep(9.0)
    assert{Crate.Along() = 5.0, Player.GetState() = animation_controller_state.Paused}
    Player.Play()
    Player.AwaitNextKeyframe()
    assert{Crate.Along() = 10.0, GetSimulationElapsedTime() = 14.0}
    Player.Stop()
    assert{Crate.Along() = 0.0}`);
  });

  it('completes a OneShot, and refuses a Loop that does not close', () => {
    passes(`${animate('OneShot')}    Player.MovementCompleteEvent.Await()
    assert{Crate.Along() = 30.0, Player.GetState() = animation_controller_state.Stopped}`);
    passes(`${animate('Loop', 'Step(10.0), Step(-10.0)')}    Sleep(3.5)\n    assert{Yard.Seen = array{1, 2, 1}}`);
    expect(
      passes(`${animate('Loop')}    assert{Player.GetState() = animation_controller_state.AnimationNotSet}`),
    ).toContain('a Loop must end where it began');
  });

  it.each([
    ['Loop', '0.25', '0.25', 240],
    ['PingPong', '0.11', '0.39', 240],
    ['Loop', '0.01', '0.49', 240],
    ['Loop', '0.0', '0.0', 1800],
    ['Loop', '0.000001', '0.000001', 1800],
  ])('keeps the pace of a %s with keyframes of %s s and %s s', (mode, out, back, keyframes) => {
    passes(`${animate(mode, `Step(10.0, ?Time := ${out}), Step(-10.0, ?Time := ${back})`)}    Sleep(60.0)
    assert{Abs(Crate.Along()) < 0.001}
    Player.AwaitNextKeyframe()
    assert{Yard.Seen.Length = ${keyframes}, GetSimulationElapsedTime() = 60.0}`);
  });

  it('spawns up to the limit, and a disposed prop has no transform', () => {
    const fill = `${START}Props := for (Turn := 1..105, Prop := Yard.Drop()(0)?) {Prop}\n`;
    expect(
      passes(`${fill}assert{Props.Length = 100, Yard.Drop()(1) = spawn_prop_result.TooManyProps}
assert{First := Props[0], First.Along() = 5.0, First.Dispose(), not First.IsValid[], Yard.Drop()(0)?}`),
    ).toContain('note: SpawnProp gave TooManyProps');
    expect(fails(`${START}Crate.Dispose()\nCrate.Along()`)).toContain('yard.Crate was disposed of');
  });

  it('spawns nothing from an asset that the level leaves unset', () => {
    const level = { name: 'a level', objects: [{ label: 'Yard', class: 'yard' }] };
    islandOf(YARD, { digests, level }).passes(
      `${START}assert{Yard.Drop()(1) = spawn_prop_result.InvalidAsset, Yard.Levers().Length = 0}`,
    );
  });

  it('finds what has a tag or a subclass of it', () => {
    passes(`Coin := Place(creative_prop{}, ?Tags := array{gold})
Place(creative_prop{}, ?Tags := array{loot})
${START}assert{GetCreativeObjectsWithTag(loot{}).Length = 2, Coin.GetTags().Has[loot{}], not Coin.GetTags().Has[lever{}]}
Plain := tag_search_criteria{RequiredTags := array{loot{}}, ExclusionTags := array{gold{}}}
assert{GetCreativeObjectsWithTags(Plain).Length = 1}
Coin.Dispose()
assert{GetCreativeObjectsWithTag(gold{}).Length = 0}`);
  });

  it('notes a tag that nothing in a real level has', () => {
    const level = { name: 'a level', objects: [] };
    const reply = islandOf(YARD, { digests, level }).passes('GetCreativeObjectsWithTag(gold{})');
    expect(reply).toContain('note: a search found nothing with the tag gold');
  });

  it('makes up a few objects of the class that the game expects of a tag', () => {
    passes(`${START}assert{Yard.Levers().Length = 3, Yard.Levers().Length = 3}
if (GetCreativeObjectsWithTag(gold{})[9]) {}
assert{GetCreativeObjectsWithTag(gold{}).Length = 3}
NextRound()
assert{GetCreativeObjectsWithTag(gold{}).Length = 3, Yard.Levers().Length = 3}`);
  });
});

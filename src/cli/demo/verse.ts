import type { Demo } from './demo';

const GREETER = `using { /Fortnite.com/Devices }
using { /Verse.org/Simulation }

greeter := class(creative_device):
    @editable
    Button:button_device = button_device{}

    OnBegin<override>()<suspends>:void =
        Button.InteractedWithEvent.Subscribe(OnPressed)

    OnPressed(Agent:agent):void =
        Print("Hello")
`;

export async function writeVerse(demo: Demo): Promise<void> {
  demo.say('Look up a device, write Verse for it, build, and hear the result.');
  await demo.call('search_verse_digest', { query: 'something to press', limit: 1 });
  await demo.call('get_verse_device_api', { names: ['button_device'] });
  await demo.call('write_verse_file', { files: [{ path: 'greeter.verse', content: GREETER }] });
  await demo.call('build_verse');
  const events = await demo.call('wait_for_events', { kinds: ['verse.build'], timeout_s: 10 });
  demo.check(events.includes('verse.build'), 'the build should have ended as an event');
}

import type { Demo } from './demo';

const HUD = {
  path: 'Screens/HUD',
  tree: {
    name: 'Root',
    class: 'CanvasPanel',
    children: [
      {
        name: 'Banner',
        class: 'Text',
        properties: { 'font.size': 32 },
        slot: { auto_size: true, 'layout_data.offsets': { left: 40, top: 40 } },
      },
    ],
  },
  fields: [
    { name: 'Headline', type: 'message' },
    { name: 'Fade', type: 'float', default: 1 },
  ],
};

const BINDINGS = [
  { source: 'Screens/HUD,field:Headline', destination: 'Screens/HUD,widget:Banner,property:Text' },
  { source: 'Screens/HUD,field:Fade', destination: 'Screens/HUD,widget:Banner,property:RenderOpacity' },
];

const VERSE = `using { /Fortnite.com/Devices }
using { /UnrealEngine.com/Temporary/UI }
using { /Verse.org/Simulation }

Welcome<localizes>:message = "Welcome to the bakery"

ShowHud(Player:player):void =
    if (Screen := GetPlayerUI[Player]):
        Hud := Screens.HUD{}
        set Hud.Headline = Welcome
        set Hud.Fade = 0.8
        Screen.AddWidget(Hud)

hud_device := class(creative_device):
    OnBegin<override>()<suspends>:void =
        for (Player : GetPlayspace().GetPlayers()):
            ShowHud(Player)
`;

export async function buildHud(demo: Demo): Promise<void> {
  demo.say('A HUD: its tree, fields and bindings, and a build that shows it to Verse.');
  await demo.call('run_batch', {
    steps: [
      { tool: 'play_session', args: { action: 'stop' } },
      { tool: 'create_widget_blueprint', args: { widgets: [HUD] } },
      { tool: 'add_view_binding', args: { bindings: BINDINGS } },
      { tool: 'build_verse' },
    ],
  });
  await demo.call('get_widget_tree', { paths: [HUD.path] });
  await demo.call('write_verse_file', { files: [{ path: 'hud.verse', content: VERSE }] });
  demo.check((await demo.call('check_verse')).startsWith('0 errors'), 'the HUD should check clean');
  await demo.call('build_verse');
}

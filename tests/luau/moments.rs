//! Whole moments in the stand-in for Roblox, against the library.

use mlua::{Function, Lua};
use spritz::effect::Kind;
use spritz::{CompiledEffect, Player, Preset};

use crate::studio::{Export, in_repository};

/// Returns a function that plays for some frames, and may set `fill` first. That returns the centres of
/// the labels, the host's size, and how much of the second label shows.
const PLAY: &str = "
    local roblox, Effects = ...
    local screen = roblox.new('ScreenGui', { IgnoreGuiInset = true })
    local host = roblox.new('Frame', { Size = UDim2.fromOffset(200, 60), Position = UDim2.fromOffset(-100, -30), Parent = screen })
    local run = require(Effects.Spritz).play(require(Effects.NAME), host, { fit = 'pixels' })
    return function(frames, fill)
        if fill then run:Set('fill', fill) end
        roblox.frames(frames)
        local labels, centers = roblox.labels(screen), {}
        for index, label in labels do centers[index] = { label.quad[1], label.quad[2] + 58 } end
        local gradient = labels[2].instance:FindFirstChildOfClass('UIGradient')
        return centers, { host.AbsoluteSize.X, host.AbsoluteSize.Y }, gradient and gradient.Offset.X + 0.5
    end";

/// What the script returns, and the library's player at the same time.
struct Shown<'a> {
    host_px: [f32; 2],
    filled: Option<f32>,
    player: &'a mut Player,
}

/// Checks the labels' centres after each step, which is some frames and a value for `fill`.
fn play(name: &str, steps: &[(u32, Option<f64>)], check: impl Fn(Shown)) {
    let (lua, export) = (Lua::new(), Export::new(&[name]));
    let step: Function =
        export.run(&lua, name, &PLAY.replace(".NAME", &format!("['{name}']"))).unwrap();
    let effect =
        CompiledEffect::load(in_repository(&format!("tests/effects/{name}.toml"))).unwrap();
    let mut player = Player::of(&effect);
    for &(frames, fill) in steps {
        let (centers, host_px, filled): (Vec<[f32; 2]>, _, _) = step.call((frames, fill)).unwrap();
        fill.into_iter().for_each(|it| player.set_parameter("fill", it).unwrap());
        player.advance(f64::from(frames) / 60.0);
        for quad in player.frame().iter().filter(|it| it.color()[3] > 0.05) {
            let [x, y] = quad.center();
            assert!(
                centers.iter().any(|it| (it[0] - x).hypot(it[1] - y) <= 0.5),
                "{quad:?}: {centers:?}"
            );
        }
        assert!((9..=player.frame().len()).contains(&centers.len()));
        check(Shown { host_px, filled, player: &mut player });
    }
}

#[test]
fn a_bar_glides_to_its_new_fill_with_sparks_at_its_tip() {
    play(
        "progress-bar",
        &[(20, None), (6, Some(0.9)), (6, None), (9, Some(0.1)), (200, None)],
        |it| {
            let cut = it.player.frame().cut_of(1).copied().unwrap();
            assert!(
                (it.filled.unwrap() - cut.uniform()[5][3]).abs() < 1e-3,
                "{:?}, {cut:?}",
                it.filled
            );
        },
    );
}

#[test]
fn a_button_is_punched_among_its_rays() {
    play("punch", &[(4, None), (4, None), (7, None), (20, None)], |it| {
        let [wider, higher] = it.player.widgets().next().unwrap().1.scale;
        assert!((it.host_px[0] - 200.0 * wider).hypot(it.host_px[1] - 60.0 * higher) <= 0.5);
    });
}

/// Plays an effect on a button to its end. Returns its cues, and the most labels that it has shown.
const PLAY_THROUGH: &str = "
    local roblox, Effects = ...
    local screen = roblox.new('ScreenGui')
    local host = roblox.new('Frame', { Size = UDim2.fromOffset(300, 90), Parent = screen })
    local ui = roblox.new('Frame', { Parent = screen })
    return function(name, release, secs, hasScreen)
        local widgets = if hasScreen then { screen = ui } else nil
        local run = require(Effects.Spritz).play(require(Effects[name]), host, { release = release, widgets = widgets })
        local cues, most = {}, 0
        run.Cue:Connect(function(cue) table.insert(cues, cue) end)
        for _ = 1, secs * 10 do
            roblox.frames(1, 0.1)
            most = math.max(most, #roblox.labels(screen))
        end
        assert(run:IsFinished() and #roblox.labels(screen) == 0, name)
        assert(host.AbsoluteSize.X == 300 and ui.Position.X.Offset == 0, name)
        return cues, most
    end";

#[test]
fn every_preset_with_cues_plays_to_its_end_and_puts_the_widgets_back() {
    let effect_of = |name: &str| Preset::builtin(name).unwrap().effect;
    let names = Vec::from_iter(Preset::builtin_names().filter(|it| !effect_of(it).cues.is_empty()));
    let (lua, export) = (Lua::new(), Export::new(&names));
    let play: Function = export.run(&lua, "moments", PLAY_THROUGH).unwrap();
    assert!(names.len() >= 15);
    for name in names {
        let effect = effect_of(name);
        let has_screen =
            effect.emitters.iter().any(|it| it.kind == Kind::Widget && it.name == "screen");
        let (release_secs, secs) = (effect.hold.map(|it| it[1]), effect.duration + 1.0);
        let (cues, most_labels): (Vec<String>, u32) =
            play.call((name, release_secs, secs, has_screen)).unwrap();
        assert_eq!(cues, Vec::from_iter(effect.cues.iter().map(|it| &*it.name)), "{name}");
        assert!((5..=300).contains(&most_labels), "{name} shows {most_labels} labels");
    }
}

#[test]
fn the_tutorials_script_hatches_the_players_pet() {
    let tutorial = include_str!("../../docs/tutorial.md").replace('\r', "");
    let script = tutorial.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    let source = format!(
        "local roblox, model = ...
        local screen, sounds, most, texts = roblox.new('ScreenGui'), 0, 0, {{}}
        local frame = roblox.new('Frame', {{ Size = UDim2.fromScale(1, 1), Parent = screen }})
        local storage = {{ WaitForChild = function() return model end }}
        local game = {{ GetService = function() return storage end }}
        local hatchSound = {{ Play = function() sounds += 1 end }}
        {script}
        for _ = 1, 50 do
            roblox.frames(1, 0.1)
            most = math.max(most, #roblox.labels(screen))
            for _, label in roblox.labels(screen) do
                if label.instance.ClassName == 'TextLabel' then texts[label.instance.Text] = true end
            end
        end
        return sounds, most, texts.Whiskers, run:IsFinished()"
    );
    let (sounds, most_labels, is_named, is_finished): (u32, u32, bool, bool) =
        Export::new(&["hatch"]).run(&Lua::new(), "tutorial", &source).unwrap();
    assert_eq!((sounds, is_named, is_finished), (1, true, true));
    assert!((100..=300).contains(&most_labels), "{most_labels}");
}

//! Everything that the user can ask for by name. One table gives the menus, the shortcuts and
//! the palette.

use egui::{Event, InputState, Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
/// Ctrl, or Cmd on macOS.
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Alternative shortcuts that users know from other programs.
const ALIASES: &[(Command, KeyboardShortcut)] = &[
    (Command::Redo, KeyboardShortcut::new(CTRL, Key::Y)),
    (Command::Palette, KeyboardShortcut::new(CTRL, Key::P)),
    (Command::Palette, KeyboardShortcut::new(CTRL_SHIFT, Key::P)),
    (Command::Delete, KeyboardShortcut::new(CTRL, Key::Backspace)),
    (Command::ZoomIn, KeyboardShortcut::new(PLAIN, Key::Equals)),
    (Command::ZoomIn, KeyboardShortcut::new(SHIFT, Key::Plus)),
];

macro_rules! commands {
    ($($menu:literal { $([$($name:ident $label:literal $icon:ident $($modifiers:ident + $key:ident)?,)*])* })*) => {
        /// Something that a menu, a shortcut or the palette can ask for. `studio/actions.rs`
        /// carries it out.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($($name,)*)*)*
        }

        /// Each menu's title, and its commands in groups.
        pub const MENUS: &[(&str, &[&[Command]])] = &[$(($menu, &[$(&[$(Command::$name,)*],)*]),)*];

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name,)*)*)*];

            pub fn label(self) -> &'static str {
                match self { $($($(Self::$name => $label,)*)*)* }
            }

            pub fn icon(self) -> Icon {
                match self { $($($(Self::$name => Icon::$icon,)*)*)* }
            }

            pub fn shortcut(self) -> Option<KeyboardShortcut> {
                match self {
                    $($($($(Self::$name => Some(KeyboardShortcut::new($modifiers, Key::$key)),)?)*)*)*
                    _ => None,
                }
            }
        }
    };
}

commands! {
    "File" {
        [
            New "New effect" FilePlus CTRL + N,
            Open "Open…" FolderOpen CTRL + O,
            OtherEffects "Open another effect of this file…" ListTree CTRL_SHIFT + O,
            FlipImport "Open this file upside down" ArrowUpDown,
            OwnSize "Open this file at its own size" Minimize2,
        ]
        [
            Save "Save" Save CTRL + S,
            SaveAs "Save as…" SaveAll CTRL_SHIFT + S,
        ]
        [
            Export "Export…" Share CTRL_SHIFT + E,
        ]
        [
            AddToProject "New effect in the project…" FilePlus,
            AddColor "New colour in the project…" Palette,
            Build "Build the project" Hammer CTRL + B,
        ]
        [
            Quit "Quit" Power CTRL + Q,
        ]
    }
    "Edit" {
        [
            Undo "Undo" Undo2 CTRL + Z,
            Redo "Redo" Redo2 CTRL_SHIFT + Z,
        ]
        [
            Cut "Cut emitters or keys" Scissors CTRL + X,
            Copy "Copy emitters or keys" ClipboardCopy CTRL + C,
            Paste "Paste emitters or keys" ClipboardPaste CTRL + V,
            SelectAll "Select all emitters" ListChecks CTRL + A,
        ]
        [
            Palette "Find a command…" Search CTRL + K,
        ]
    }
    "Effect" {
        [
            NewSeed "New seed" Dices PLAIN + N,
            Seeds "Compare nine seeds" Grid3x3 SHIFT + N,
            Variants "Compare the variants" LayoutGrid SHIFT + C,
            Pin "Pin a copy to compare" Pin PLAIN + C,
        ]
        [
            HoldRange "Intro, hold and outro" Repeat2,
            AddCue "Add a cue at the playhead" Flag,
            AddSound "Add a sound at the playhead…" AudioLines,
            Scale "Scale in size or time…" Scaling,
        ]
    }
    "Emitter" {
        [
            Add "Add an emitter" Plus CTRL + E,
            AddSprite "Add a sprite" Image,
            AddWidget "Add a widget of the game" AppWindow,
            AddEffect "Add a preset as one layer…" Package,
            InsertPreset "Insert a preset's emitters…" PackagePlus CTRL + I,
        ]
        [
            Duplicate "Duplicate emitter" Copy CTRL + D,
            Rename "Rename emitter" Pencil PLAIN + F2,
            Delete "Delete emitter" Trash CTRL + Delete,
        ]
        [
            Group "Group emitters" Group CTRL + G,
            Ungroup "Ungroup emitters" Ungroup CTRL_SHIFT + G,
        ]
        [
            Mute "Mute emitter" EyeOff PLAIN + M,
            Solo "Solo emitter" Focus PLAIN + S,
        ]
        [
            Image "Use an image as the sprite…" Image,
            AddImage "Add an image to the sprites…" ImagePlus,
            ShapeImage "Use an image as the shape…" Shapes,
            MaskImage "Use an image as the scroll's mask…" VenetianMask,
            Font "Use a font for the text…" Type,
            EffectFile "Use a file as the nested effect…" FolderOpen,
            Texture "Assign an image to the texture id…" Link,
        ]
        [
            MoveUp "Move emitter up" ArrowUp ALT + ArrowUp,
            MoveDown "Move emitter down" ArrowDown ALT + ArrowDown,
            Previous "Select the previous emitter" ChevronUp PLAIN + ArrowUp,
            Next "Select the next emitter" ChevronDown PLAIN + ArrowDown,
        ]
    }
    "Playback" {
        [
            Play "Play or pause" Play PLAIN + Space,
            Restart "Restart" SkipBack PLAIN + Home,
            StepBack "Step back" StepBack PLAIN + ArrowLeft,
            StepForward "Step forward" StepForward PLAIN + ArrowRight,
        ]
        [
            Reverse "Play in reverse" Rewind PLAIN + R,
            MuteSound "Mute the sounds" VolumeX,
            Slower "Slower" Turtle PLAIN + OpenBracket,
            Faster "Faster" Rabbit PLAIN + CloseBracket,
        ]
        [
            Burst "Fire a burst" Zap PLAIN + B,
            Hold "Hold, then release" Pointer PLAIN + K,
        ]
    }
    "View" {
        [
            Fit "Fit the stage" Maximize PLAIN + F,
            ActualSize "Actual size" Scan PLAIN + Num1,
            ZoomIn "Zoom in" ZoomIn PLAIN + Plus,
            ZoomOut "Zoom out" ZoomOut PLAIN + Minus,
        ]
        [
            Handles "Handles" Move PLAIN + H,
            Paths "Particle paths" Route PLAIN + P,
            Follow "Follow the pointer" MousePointer2 SHIFT + F,
        ]
        [
            OnColor "Colour behind the effect" PaintBucket,
            OnChecker "Checkerboard behind the effect" Grid2x2,
            OnScreenshot "Screenshot behind the effect…" Wallpaper,
        ]
        [
            OnButton "Play on a button" RectangleHorizontal,
            OnCard "Play on a card" RectangleVertical,
        ]
        [
            Phone "Try the stage as a phone" RectangleHorizontal,
            UprightPhone "Try the stage as an upright phone" Smartphone,
            Tablet "Try the stage as a tablet" Tablet,
            Desktop "Try the stage as a desktop" Monitor,
        ]
        [
            RobloxView "Roblox view" Box PLAIN + V,
            SprayView "Spray view" SprayCan SHIFT + V,
            PixelArt "Pixel-art view" Gamepad2 PLAIN + X,
            Overdraw "Overdraw view" Layers PLAIN + O,
        ]
        [
            Overlay "Frame-time overlay" Activity PLAIN + F3,
            Gallery "Gallery" PanelLeft PLAIN + G,
            Welcome "Welcome card" Lightbulb,
        ]
    }
}

impl Command {
    /// Takes the key of [`Self::Hold`] out of `input`. Returns whether it went down or up, for each
    /// time that it did either.
    pub fn take_hold_key(input: &mut InputState, is_typing: bool) -> Vec<bool> {
        let (mut changes, hold_key) = (Vec::new(), Self::Hold.shortcut().map(|it| it.logical_key));
        input.events.retain(|event| {
            let Event::Key { key, modifiers, pressed, repeat, .. } = *event else { return true };
            let is_taken = Some(key) == hold_key && (!pressed || modifiers.is_none() && !is_typing);
            changes.extend((is_taken && !repeat).then_some(pressed));
            !is_taken
        });
        changes
    }

    /// Takes the key presses that are shortcuts out of `input`.
    pub fn take_pressed(input: &mut InputState, is_typing: bool) -> Vec<Self> {
        let mut pressed = Vec::new();
        input.events.retain(|event| {
            let found = match *event {
                Event::Cut => Some(Self::Cut),
                Event::Copy => Some(Self::Copy),
                Event::Key { key, modifiers, pressed: true, .. } => Self::shortcuts()
                    .find(|(_, it)| it.logical_key == key && modifiers.matches_exact(it.modifiers))
                    .map(|(command, _)| command),
                _ => None,
            };
            let command = found.filter(|it| !is_typing || it.works_while_typing());
            pressed.extend(command);
            command.is_none()
        });
        pressed
    }

    /// A text box keeps every plain key, and its own commands for editing.
    fn works_while_typing(self) -> bool {
        use Command::*;
        self.shortcut().is_some_and(|it| it.modifiers.command)
            && !matches!(self, Undo | Redo | Delete | Cut | Copy | Paste | SelectAll)
    }

    fn shortcuts() -> impl Iterator<Item = (Self, KeyboardShortcut)> {
        let first = Self::ALL.iter().filter_map(|&command| Some((command, command.shortcut()?)));
        first.chain(ALIASES.iter().copied())
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        let Some(shortcut) = self.shortcut() else { return String::new() };
        match shortcut.logical_key {
            key @ (Key::OpenBracket | Key::CloseBracket | Key::Plus | Key::Minus) => {
                key.symbol_or_name().to_owned()
            }
            _ => ctx.format_shortcut(&shortcut),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let (mut shortcuts, mut labels) = (HashSet::new(), HashSet::new());
        for (command, shortcut) in Command::shortcuts() {
            assert!(shortcuts.insert(shortcut), "{command:?}");
        }
        for command in Command::ALL {
            assert!(labels.insert(command.label()), "{command:?}");
        }
    }
}

//! Everything that the user can ask for by name. One table gives the menus and the shortcuts.

use egui::{Event, InputState, Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

const PLAIN: Modifiers = Modifiers::NONE;

macro_rules! commands {
    ($($menu:literal { $([$($name:ident $label:literal $icon:ident $($modifiers:ident + $key:ident)?,)*])* })*) => {
        /// [`Studio::run`](super::studio::Studio::run) carries one out.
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
    "Effect" {
        [
            NewSeed "New seed" Dices PLAIN + N,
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
            Slower "Slower" Turtle PLAIN + OpenBracket,
            Faster "Faster" Rabbit PLAIN + CloseBracket,
        ]
        [
            Burst "Fire a burst" Zap,
        ]
    }
    "View" {
        [
            Overlay "Frame-time overlay" Activity PLAIN + F3,
            Gallery "Gallery" PanelLeft PLAIN + G,
        ]
    }
}

impl Command {
    /// Takes the key presses that are shortcuts out of `input`.
    pub fn take_pressed(input: &mut InputState, is_typing: bool) -> Vec<Self> {
        let mut pressed = Vec::new();
        input.events.retain(|event| {
            let Event::Key { key, modifiers, pressed: true, .. } = *event else { return true };
            let command = Self::ALL.iter().find(|command| {
                command.shortcut().is_some_and(|it| {
                    it.logical_key == key && modifiers.matches_exact(it.modifiers)
                })
            });
            let command = command.filter(|_| !is_typing);
            pressed.extend(command);
            command.is_none()
        });
        pressed
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcut().map(|shortcut| ctx.format_shortcut(&shortcut)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let (mut shortcuts, mut labels) = (HashSet::new(), HashSet::new());
        for command in Command::ALL {
            assert!(command.shortcut().is_none_or(|it| shortcuts.insert(it)), "{command:?}");
            assert!(labels.insert(command.label()), "{command:?}");
        }
    }
}

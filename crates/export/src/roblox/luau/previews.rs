//! The modules that show an export in Roblox Studio: stories, and the self-test.

use anyhow::Result;
use serde_json::{Value, json};

use super::part::Part;
use super::text;

/// What the self-test's module is called.
pub const SELF_TEST: &str = "SelfTest";

/// The source of a story, which UI Labs and Hoarcekat play without running the game.
pub fn story(part: &Part) -> String {
    format!(
        "--!strict\n-- Previews an effect in UI Labs or Hoarcekat.\n\nlocal Effects: any = script.Parent\n\n\
         return require(script.Parent.Spritz.Story).of((require :: any)(Effects:FindFirstChild({})))\n",
        text::value(&part.name.as_str().into())
    )
}

/// The source of the self-test, with what the studio shows of each effect at one time.
pub fn self_test(parts: &[&Part]) -> Result<String> {
    let known = |part: &&Part| -> Result<Value> {
        let (mut player, time_secs) = (part.player()?, 0.3137 * part.effect.duration);
        player.seek(time_secs);
        // Each host sets a label in its own way.
        let is_same =
            |it: &&spritz_core::Quad| part.effect.emitters[it.emitter()].sprite.label().is_none();
        let centers =
            Vec::from_iter(player.particles().iter().filter(is_same).map(|it| it.center()));
        let mean = |axis: usize| {
            let sum: f64 = centers.iter().map(|it| f64::from(it[axis])).sum();
            (10.0 * sum / centers.len().max(1) as f64).round() / 10.0
        };
        Ok(
            json!({ "module": part.name, "time": time_secs, "count": centers.len(), "x": mean(0), "y": mean(1) }),
        )
    };
    let known = text::value(&parts.iter().map(known).collect::<Result<Value>>()?);
    Ok(format!(
        "--!strict\n-- Checks what Spritz's runtime takes for granted, and prints a report. While the game plays in Studio, run\n\
         -- this in the command bar, with the path of this module: require(game.ReplicatedStorage.Effects.SelfTest)()\n\n\
         local KNOWN = {known}\n\n\
         return function(): string\n\treturn require(script.Parent.Spritz.SelfTest).run(script.Parent, KNOWN)\nend\n"
    ))
}

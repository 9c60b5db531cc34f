//! The particles that `spritz dump` lists.

use spritz::{CompiledEffect, Player, Quad, Run};

use crate::exchange::reply;
use crate::json::{self, Each, Json, Object};
use crate::run::lend;

#[unsafe(no_mangle)]
extern "C" fn player_new(effect: &CompiledEffect) -> Box<Player> {
    Player::of(effect).into()
}

#[unsafe(no_mangle)]
extern "C" fn player_free(_: Box<Player>) {}

#[unsafe(no_mangle)]
extern "C" fn player_run(player: &mut Player) -> *mut *mut Run {
    lend(player)
}

/// Replies with the particles at a time.
#[unsafe(no_mangle)]
extern "C" fn player_sample(player: &mut Player, secs: f64) {
    player.seek(secs);
    let mut particles = Vec::from_iter(
        player.keys().into_iter().zip(player.particles()).map(|it| (*it.1, it.0, None)),
    );
    for (index, text) in player.texts() {
        particles[index].2 = Some(text);
    }
    let write = |(quad, key, text): &(Quad, u64, Option<String>), out: &mut String| {
        let ([x, y], [width, height]) = (quad.center(), quad.size());
        Object(&[
            ("emitter", &player.effect().emitters[quad.emitter()].name),
            ("key", key),
            ("x", &x),
            ("y", &y),
            ("width", &width),
            ("height", &height),
            ("rotation", &quad.angle_degrees()),
            ("color", &quad.color()),
            ("frame", &quad.cell()),
            ("frame_fade", &Some(quad.cell_fade()).filter(|&it| it > 0.0)),
            ("mirrored", &Some(quad.mirrored()).filter(|it| it.contains(&true))),
            ("trail", &quad.is_trail().then_some(true)),
            ("span", &quad.span()),
            ("text", text),
        ])
        .write(out);
    };
    reply(json::to_string(&Each(&particles, &write)));
}

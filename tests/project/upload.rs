//! `spritz build --upload`

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::game::{self, EFFECTS, effect};
use crate::open_cloud::{KEY, StandIn, done};
use crate::support::{Folder, Run};

/// It checks that the key is in no message and in no file.
fn upload(game: &Folder, port: u16, key: &str) -> Run {
    let mut build = game.build_command();
    build
        .arg("--upload")
        .env("SPRITZ_OPEN_CLOUD_PORT", port.to_string())
        .env("ROBLOX_API_KEY", key);
    let run = Run::from(build.output().unwrap());
    let written = game.files("").into_values().map(|it| String::from_utf8_lossy(&it).into_owned());
    assert!(!written.chain([run.stdout.clone(), run.stderr.clone()]).any(|it| it.contains(KEY)));
    run
}

#[test]
fn each_new_page_is_sent_once() {
    let waits = [
        Some((429, "retry-after: 0\r\n", Value::Null)),
        None,
        Some((200, "", json!({ "done": false }))),
    ];
    let (game, cloud) = (game::rojo(), StandIn::start(waits));
    let run = upload(&game, cloud.port, &format!(" {KEY}\n")).succeeded();
    assert!(
        run.stdout.contains("uploading src/shared/Effects/atlas.png")
            && run.stdout.contains("busy"),
        "{}",
        run.stdout
    );
    assert!(game.ids() == ["1001"] && run.stderr.is_empty(), "{}", run.stderr);

    game.replace("spritz.toml", "#ffc83d", "#00ff00");
    upload(&game, cloud.port, "").succeeded();
    game.write("fx/love.toml", effect("builtin:heart", "$gold"));
    upload(&game, cloud.port, KEY).succeeded();
    assert_eq!(game.ids(), ["1001", "1002"]);
    game.run("build --check").succeeded();

    let state = cloud.state.lock().unwrap();
    assert_eq!((state.uploads.len(), state.call_count), (2, 6));
    for ((request, picture), file) in state.uploads.iter().zip(["atlas.png", "atlas-2.png"]) {
        assert_eq!(
            (&request["assetType"], &request["creationContext"]),
            (&json!("Image"), &json!({ "creator": { "groupId": "77" } }))
        );
        assert!(*picture == game.read(&format!("{EFFECTS}/{file}")), "{file}");
    }
}

#[test]
fn an_interrupted_upload_is_not_sent_again() {
    let (game, cloud) =
        (game::rojo(), StandIn::start([None, Some((429, "retry-after: 9999\r\n", Value::Null))]));
    upload(&game, cloud.port, KEY).assert_says(1, &["rate limit", "9999 s"]);
    assert!(upload(&game, cloud.port, KEY).succeeded().stdout.contains("sent before"));
    assert!(game.ids() == ["1001"] && cloud.state.lock().unwrap().uploads.len() == 1);
}

#[test]
fn a_picture_that_moderation_rejects_is_not_sent_again() {
    let (game, cloud) =
        (game::rojo(), StandIn::start([None, Some(done(5, "MODERATION_STATE_REJECTED"))]));
    for _ in 0..2 {
        upload(&game, cloud.port, KEY).assert_says(1, &["atlas.png", "moderation has rejected"]);
    }
    assert!(game.ids() == [""] && cloud.state.lock().unwrap().call_count == 2);
}

#[test]
fn each_failure_has_its_own_message() {
    let game = game::rojo();
    let echo = || json!({ "message": format!("{KEY} may not") });
    let failed =
        (200, "", json!({ "done": true, "error": { "code": 3, "message": "Bad picture" } }));
    for (key, answers, words) in [
        ("", vec![], "needs an API key in the variable ROBLOX_API_KEY"),
        ("wrong", vec![], "does not accept the key"),
        (KEY, vec![Some((403, "", echo()))], "does not let this key upload"),
        (KEY, vec![Some((400, "", echo()))], "has refused it, with 400"),
        (KEY, vec![Some((307, "location: /assets/v1/assets\r\n", Value::Null))], "with 307"),
        (KEY, vec![None, Some(failed)], "Bad picture"),
    ] {
        upload(&game, StandIn::start(answers).port, key).assert_says(1, &[words]);
        assert_eq!(game.ids(), [""]);
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    upload(&game, port, KEY).assert_says(1, &["cannot be reached"]);
    game.replace("spritz.toml", "group = 77", "");
    upload(&game, port, KEY).assert_says(1, &["needs an owner"]);
}

//! A stand-in for Roblox's Assets API, after its usage guide and its OpenAPI description.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

pub const KEY: &str = "a-secret-key";

/// A status, any more header lines, and a body.
pub type Answer = (u16, &'static str, Value);

pub struct StandIn {
    pub port: u16,
    pub state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    /// Each upload's `request` and its picture. The first becomes the asset 1001.
    pub uploads: Vec<(Value, Vec<u8>)>,
    /// The next calls get these answers, or the usual one for `None`.
    pub surprises: VecDeque<Option<Answer>>,
    pub call_count: usize,
}

impl StandIn {
    pub fn start(surprises: impl IntoIterator<Item = Option<Answer>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(Mutex::new(State {
            surprises: surprises.into_iter().collect(),
            ..State::default()
        }));
        let made = Self { port: listener.local_addr().unwrap().port(), state: state.clone() };
        std::thread::spawn(move || {
            listener.incoming().for_each(|it| serve(it.unwrap(), &mut state.lock().unwrap()))
        });
        made
    }
}

fn serve(mut stream: TcpStream, state: &mut State) {
    let (mut reader, mut head) = (BufReader::new(&stream), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let mut headers = [httparse::EMPTY_HEADER; 32];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(head.as_bytes()).unwrap();
    let header = |name: &str| {
        let found = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.map_or("", |it| str::from_utf8(it.value).unwrap())
    };
    let mut body = vec![0; header("content-length").parse().unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    state.call_count += 1;
    let usual = |state: &mut State| match (request.method.unwrap(), request.path.unwrap()) {
        _ if header("x-api-key") != KEY => {
            (401, "", json!({ "errors": [{ "code": 0, "message": "Invalid API Key" }] }))
        }
        ("POST", "/assets/v1/assets") => {
            let boundary =
                header("content-type").strip_prefix("multipart/form-data; boundary=").unwrap();
            let (_, request) = part(&body, boundary, "request");
            let (headers, picture) = part(&body, boundary, "fileContent");
            assert!(headers.contains("filename=") && headers.contains("image/png"), "{headers}");
            state.uploads.push((serde_json::from_slice(request).unwrap(), picture.to_vec()));
            (
                200,
                "",
                json!({ "path": format!("operations/{}", state.uploads.len()), "done": false }),
            )
        }
        ("GET", path)
            if let Some(Ok(nth)) =
                path.strip_prefix("/assets/v1/operations/").map(str::parse::<u32>) =>
        {
            done(1000 + nth, "MODERATION_STATE_APPROVED")
        }
        _ => (404, "", Value::Null),
    };
    let (status, headers, body) =
        state.surprises.pop_front().flatten().unwrap_or_else(|| usual(state));
    let body = body.to_string();
    write!(
        stream,
        "HTTP/1.1 {status} \r\n{headers}connection: close\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
}

/// An operation that has made an asset.
pub fn done(id: u32, state: &str) -> Answer {
    (
        200,
        "",
        json!({ "done": true, "response": { "assetId": id.to_string(), "moderationResult": { "moderationState": state } } }),
    )
}

/// The headers and the content of a form's field.
fn part<'a>(form: &'a [u8], boundary: &str, name: &str) -> (&'a str, &'a [u8]) {
    let split = |bytes: &'a [u8], at: &str| {
        let start = bytes.windows(at.len()).position(|it| it == at.as_bytes()).unwrap();
        (&bytes[..start], &bytes[start + at.len()..])
    };
    let (headers, rest) = split(split(form, &format!("; name=\"{name}\"")).1, "\r\n\r\n");
    (str::from_utf8(headers).unwrap(), split(rest, &format!("\r\n--{boundary}")).0)
}

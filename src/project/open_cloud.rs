//! The two calls of Roblox's Assets API that upload a picture.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use spritz_export::Progress;
use ureq::http::{HeaderValue, Response, StatusCode};
use ureq::tls::TlsConfig;
use ureq::unversioned::multipart::{Form, Part};
use ureq::{Agent, Body};

use super::manifest::Creator;

const KEY_VARIABLE: &str = "ROBLOX_API_KEY";
/// It names a port of this very machine, for a stand-in of the service. Nothing can send the key elsewhere.
const PORT_VARIABLE: &str = "SPRITZ_OPEN_CLOUD_PORT";
const SERVICE: &str = "https://apis.roblox.com";
const KEY_ADVICE: &str =
    "make one at https://create.roblox.com/dashboard/credentials, which may read and write assets";

const CALL_TIMEOUT: Duration = Duration::from_secs(120);
const OPERATION_TIMEOUT: Duration = Duration::from_secs(300);
/// About 120 calls a minute are allowed.
const POLL_PAUSE: Duration = Duration::from_millis(600);
const LONGEST_PAUSE_SECS: u64 = 120;
const MOST_TRIES: u32 = 8;

pub struct OpenCloud<'a> {
    agent: Agent,
    address: String,
    key: HeaderValue,
    progress: &'a Progress,
    tell: &'a dyn Fn(String),
}

/// How an operation has ended.
pub enum Outcome {
    Asset {
        id: String,
        is_in_review: bool,
    },
    Rejected,
    /// It has made no asset, for this reason.
    Failed(String),
}

impl<'a> OpenCloud<'a> {
    /// `tell` hears of long waits.
    pub fn new(progress: &'a Progress, tell: &'a dyn Fn(String)) -> Result<Self> {
        let key = std::env::var(KEY_VARIABLE).unwrap_or_default();
        ensure!(
            !key.trim().is_empty(),
            "an upload needs an API key in the variable {KEY_VARIABLE}; {KEY_ADVICE}"
        );
        let mut key = HeaderValue::from_str(key.trim())
            .map_err(|_| anyhow!("{KEY_VARIABLE} has a character that no key has"))?;
        key.set_sensitive(true);
        #[expect(deprecated, reason = "the provider that replaces it is a large library in C")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
        // A redirect would take the key along.
        let config = Agent::config_builder().max_redirects(0).http_status_as_error(false);
        let config = config.timeout_global(Some(CALL_TIMEOUT)).tls_config(tls.build());
        let (address, config) = match std::env::var(PORT_VARIABLE) {
            Ok(port) => (
                format!("http://127.0.0.1:{}", port.parse::<u16>().context(PORT_VARIABLE)?),
                config.proxy(None),
            ),
            Err(_) => (SERVICE.to_owned(), config),
        };
        Ok(Self { agent: config.build().into(), address, key, progress, tell })
    }

    /// Sends a PNG, and returns the id of the operation that makes an image of it.
    pub fn create(&self, creator: Creator, name: &str, png: &[u8]) -> Result<String> {
        let creator = match creator {
            Creator::User(id) => json!({ "userId": id.to_string() }),
            Creator::Group(id) => json!({ "groupId": id.to_string() }),
        };
        let request = json!({
            "assetType": "Image",
            "displayName": name,
            "description": "Sprites for particle effects.",
            "creationContext": { "creator": creator },
        });
        let (request, url) = (request.to_string(), format!("{}/assets/v1/assets", self.address));
        // After a fault of the server's, the picture may be there all the same, so it is not sent again.
        let (status, answer) = self.call(false, || {
            let file = Part::bytes(png).file_name("atlas.png").mime_str("image/png")?;
            let form = Form::new().text("request", &request).part("fileContent", file);
            self.agent.post(&url).header("x-api-key", &self.key).send(form)
        })?;
        self.check(status, &answer)?;
        let operation = answer["path"].as_str().and_then(|it| it.strip_prefix("operations/"));
        operation.map(str::to_owned).context("Roblox has answered with no operation")
    }

    /// Waits until an operation has ended.
    pub fn outcome(&self, operation: &str) -> Result<Outcome> {
        // It may come from a lock, which must have no say in where the key is sent.
        if operation.is_empty()
            || !operation.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
        {
            return Ok(Outcome::Failed("its operation has no usable id".to_owned()));
        }
        let (url, started) =
            (format!("{}/assets/v1/operations/{operation}", self.address), Instant::now());
        let answer = loop {
            let (status, answer) =
                self.call(true, || self.agent.get(&url).header("x-api-key", &self.key).call())?;
            if status == StatusCode::NOT_FOUND {
                return Ok(Outcome::Failed("Roblox no longer knows its operation".to_owned()));
            }
            self.check(status, &answer)?;
            if answer["done"] == true {
                break answer;
            }
            ensure!(
                started.elapsed() < OPERATION_TIMEOUT,
                "Roblox is still working on it; the next upload asks again, and does not send it twice"
            );
            self.pause(POLL_PAUSE)?;
        };
        // The service spells a state "MODERATION_STATE_REJECTED" in some answers, and "Rejected" in others.
        let asset = &answer["response"];
        let state = asset["moderationResult"]["moderationState"]
            .as_str()
            .unwrap_or_default()
            .to_lowercase();
        let id = asset["assetId"].as_u64().or_else(|| asset["assetId"].as_str()?.parse().ok());
        Ok(match id {
            _ if state.ends_with("rejected") => Outcome::Rejected,
            Some(id) => {
                Outcome::Asset { id: id.to_string(), is_in_review: state.ends_with("reviewing") }
            }
            None => Outcome::Failed(self.reason(if answer["error"].is_null() {
                &answer["status"]
            } else {
                &answer["error"]
            })),
        })
    }

    /// Makes a call, and again after each wait that a rate limit asks for.
    fn call(
        &self,
        is_repeatable: bool,
        send: impl Fn() -> Result<Response<Body>, ureq::Error>,
    ) -> Result<(StatusCode, Value)> {
        let unreachable =
            |error: ureq::Error| anyhow!("Roblox cannot be reached, so check the network: {error}");
        let mut tries = 0;
        loop {
            tries += 1;
            self.progress.check()?;
            let mut response = send().map_err(unreachable)?;
            let status = response.status();
            let is_busy = status == StatusCode::TOO_MANY_REQUESTS
                || is_repeatable && status.is_server_error();
            if !is_busy || tries == MOST_TRIES {
                let text = response.body_mut().read_to_string().map_err(unreachable)?;
                return Ok((status, serde_json::from_str(&text).unwrap_or_default()));
            }
            let secs_in =
                |name: &str| response.headers().get(name)?.to_str().ok()?.trim().parse().ok();
            let asked = secs_in("retry-after").or_else(|| secs_in("x-ratelimit-reset"));
            let secs: u64 = asked.unwrap_or(1 << (tries - 1));
            ensure!(
                secs <= LONGEST_PAUSE_SECS,
                "Roblox's rate limit lasts for another {secs} s; upload again after that"
            );
            (self.tell)(format!("  Roblox is busy, so this waits for {secs} s"));
            self.pause(Duration::from_secs(secs))?;
        }
    }

    fn check(&self, status: StatusCode, answer: &Value) -> Result<()> {
        let reason = self.reason(answer);
        match status {
            _ if status.is_success() => Ok(()),
            StatusCode::UNAUTHORIZED => {
                bail!("Roblox does not accept the key in {KEY_VARIABLE} ({reason}); {KEY_ADVICE}")
            }
            StatusCode::FORBIDDEN => bail!(
                "Roblox does not let this key upload for the project's user or group ({reason}); check that id, and the \
                 key's permissions and IP addresses"
            ),
            _ => bail!("Roblox has refused it, with {status}: {reason}"),
        }
    }

    /// What an answer says of a failure. It never has the key, even if the answer does.
    fn reason(&self, answer: &Value) -> String {
        let message =
            answer["message"].as_str().or_else(|| answer["errors"][0]["message"].as_str());
        let message = message
            .unwrap_or("it gives no reason")
            .replace(&*String::from_utf8_lossy(self.key.as_bytes()), "…");
        format!("{:.300}", message.replace(char::is_control, " "))
    }

    /// Ctrl+C ends it early.
    fn pause(&self, time: Duration) -> Result<()> {
        let started = Instant::now();
        while let Some(left) = time.checked_sub(started.elapsed()) {
            self.progress.check()?;
            std::thread::sleep(left.min(Duration::from_millis(100)));
        }
        Ok(())
    }
}

//! MP4 and WebM, by piping raw frames and a soundtrack into the user's ffmpeg.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use spritz_files::Staged;

use super::soundtrack::{INPUT_FLAGS, soundtrack};
use crate::frame_source::FrameSource;
use crate::{Format, Progress};

const NO_FFMPEG: &str = "a video needs ffmpeg, which was not found. Install it from ffmpeg.org or \
    your package manager, and put it on the PATH. GIF and APNG need nothing";

/// Without these a player guesses the colour space, and the file holds versions and random ids.
/// Older ffmpeg takes the colour tags from the flags, and newer ffmpeg only from `setparams`.
const COMMON: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv \
    -fflags +bitexact -flags:v +bitexact";
const H264: &str = "-c:v libx264 -pix_fmt yuv420p -crf 16 -movflags +faststart -f mp4";
const AAC: &str = "-c:a aac -b:a 192k -flags:a +bitexact";
const OPUS: &str = "-c:a libopus -b:a 160k -flags:a +bitexact";
const VP9: &str =
    "-c:v libvpx-vp9 -pix_fmt yuva420p -crf 20 -b:v 0 -cpu-used 4 -auto-alt-ref 0 -f webm";

pub fn video(
    source: &FrameSource,
    format: Format,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<Staged>> {
    let sound = soundtrack(source, progress)?;
    let sound = sound.as_ref().map(|it| it.path());
    let staged = Staged::write_by_name(path, |hidden| {
        // Log to a file, since an unread pipe would fill up and block ffmpeg.
        let mut log = tempfile::tempfile()?;
        let mut ffmpeg =
            match command(source, sound, format, hidden).stderr(log.try_clone()?).spawn() {
                Err(error) if error.kind() == ErrorKind::NotFound => bail!(NO_FFMPEG),
                started => Running(started.context("ffmpeg cannot be started")?),
            };
        let mut pipe = ffmpeg.0.stdin.take().context("ffmpeg takes no input")?;
        // A broken pipe here means that ffmpeg has failed. Drop the `io::Error`, which the command
        // line would take for a harmless closed stdout.
        let feed = move |_, picture: RgbaImage| {
            pipe.write_all(&picture).ok().context("ffmpeg stopped early")
        };
        let fed =
            source.draw_frames("Drawing", &source.all_frames(), progress, |_, it| Ok(it), feed);
        let status = ffmpeg.wait(progress)?;

        let mut complaint = Vec::new();
        log.rewind()?;
        log.take(2000).read_to_end(&mut complaint)?;
        let complaint = String::from_utf8_lossy(&complaint);
        let complaint = complaint.trim();
        ensure!(status.success(), "ffmpeg failed ({status}): {complaint}");
        // Without `-xerror`, ffmpeg 5.1 exits with 0 after a write that failed. Its log is the second witness.
        ensure!(!complaint.to_lowercase().contains("error"), "ffmpeg failed: {complaint}");
        fed
    })?;
    Ok(vec![staged])
}

fn command(source: &FrameSource, sound: Option<&Path>, format: Format, output: &Path) -> Command {
    let [width, height] = source.view.size_px;
    let input = format!(
        "-v error -xerror -nostdin -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {} -i pipe:0",
        source.clip.fps
    );
    // The prefix stops ffmpeg from taking a name for a flag or a protocol.
    let file = |path: &Path| OsString::from_iter(["file:".as_ref(), path.as_os_str()]);
    let (pictures, sounds) = if format == Format::Mp4 { (H264, AAC) } else { (VP9, OPUS) };
    let mut command = Command::new("ffmpeg");
    command.args(input.split_whitespace());
    if let Some(sound) = sound {
        command.args(INPUT_FLAGS.split_whitespace()).arg("-i").arg(file(sound));
        command.args(sounds.split_whitespace());
    }
    command.args([COMMON, pictures].iter().flat_map(|it| it.split_whitespace())).arg(file(output));
    command.stdin(Stdio::piped()).stdout(Stdio::null());
    // Windows would open a console for ffmpeg when the studio has none.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}

/// A child process that is killed when this is dropped.
struct Running(Child);

impl Running {
    fn wait(&mut self, progress: &Progress) -> Result<ExitStatus> {
        loop {
            progress.check()?;
            match self.0.try_wait()? {
                Some(status) => return Ok(status),
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

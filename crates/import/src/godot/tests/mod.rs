mod cases;
mod engine;
mod files;
mod recording;

/*
 * Spritz: plays 2D particle effects. cbindgen writes this file from runtimes/c/src.
 *
 * Ownership. A function that ends in _new, _load, _load_from or _parse gives you an object, which you pass once
 * to the matching _free, in any order. Every other pointer that you get is borrowed, and its function
 * says for how long. No function keeps a pointer that you pass in.
 *
 * Threads. Any number of threads may use one effect at once. A player or a batch may move between
 * threads, but only one thread may use it at a time. Each thread has its own last error.
 *
 * Errors. A function that fails returns NULL, false or 0, and spritz_last_error says why. Passing
 * NULL is such a failure, unless the function allows it, and so is a time, a place or a size that is
 * not finite. Texts are UTF-8, and end in a zero byte.
 *
 * Places are in pixels, with y down. Angles are in degrees, clockwise.
 */

#ifndef SPRITZ_H
#define SPRITZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of the interface that this header describes. It goes up whenever a program that was built
// with an earlier header could go wrong with the library. New functions and new kinds of event leave it as it is.
#define SPRITZ_INTERFACE_VERSION 1

// Later versions may add kinds, so pass over any that you do not know.
typedef enum SpritzEventKind {
  // Some particles have reached their target, or were still to as the run was stopped or ended. Those
  // of an effect's listed bursts are all reported, however it ends.
  SPRITZ_EVENT_KIND_ARRIVED,
  // The run has finished. It comes after all of its cues and arrivals.
  SPRITZ_EVENT_KIND_FINISHED,
  // A cue has fired, or was still to as the run was skipped. Each comes once, in order.
  SPRITZ_EVENT_KIND_CUE,
} SpritzEventKind;

// The source and destination factors to blend with.
typedef enum SpritzBlend {
  // One, and one minus the source's alpha. It covers additive particles too.
  SPRITZ_BLEND_NORMAL,
  // The destination's colour, and one minus the source's alpha.
  SPRITZ_BLEND_MULTIPLY,
  // One, and one minus the source's colour.
  SPRITZ_BLEND_SCREEN,
} SpritzBlend;

// What decides a run's size, before its placement's scale. Until you have given the size that a fit needs,
// a pixel of the stage is one of the frame.
typedef enum SpritzFit {
  // The default. The effect has its own size while the screen's shorter side is from 720 to 1080
  // pixels, and shrinks or grows in proportion beyond those.
  SPRITZ_FIT_SCREEN,
  // A pixel of the stage is one of the frame.
  SPRITZ_FIT_PIXELS,
  // The stage covers the host.
  SPRITZ_FIT_HOST,
} SpritzFit;

// How much motion the player wants to see.
typedef enum SpritzMotion {
  // The default: all of it.
  SPRITZ_MOTION_FULL,
  // Nothing shakes or wobbles.
  SPRITZ_MOTION_STEADY,
  // Nothing shakes or wobbles, and only sprites are drawn.
  SPRITZ_MOTION_REDUCED,
} SpritzMotion;

// Plays any number of copies of any number of effects, with one atlas and one frame.
typedef struct SpritzBatch SpritzBatch;

// An effect that is ready to play, with its sprites. It never changes.
typedef struct SpritzEffect SpritzEffect;

// A picture of the game's, for parameters of that kind. It never changes. Make each once and use it again,
// since only then is it in the atlas already.
typedef struct SpritzPicture SpritzPicture;

// Plays one effect. Its clock goes anywhere, in any order.
typedef struct SpritzPlayer SpritzPlayer;

// Names one copy in a batch. It is never 0 and never names another, so it is safe to keep.
typedef uint64_t SpritzHandle;

// How the whole of a run is shown, with its particles in flight.
typedef struct SpritzPlacement {
  // Where the centre of its stage is.
  float x;
  float y;
  float angle;
  float scale;
  // Multiplies red, green, blue and opacity, each by a number from 0 to 1.
  float tint[4];
} SpritzPlacement;

// Something that a run tells the game.
typedef struct SpritzEvent {
  enum SpritzEventKind kind;
  // The copy that it is about, or 0 for a player.
  SpritzHandle handle;
  // How many particles have arrived.
  uint64_t count;
  // A cue's name, or else NULL. It lasts until you next ask the same player or batch for an event.
  const char *name;
  // When a cue has fired, on the run's clock.
  double time;
  // A cue's `sound`, for you to play, or else NULL. It lasts as long as the name.
  const char *sound;
} SpritzEvent;

// A corner of a quad. `u` and `v` go from 0 to 1 across the atlas, from its top left corner. The colour
// is premultiplied, and multiplies the texel.
typedef struct SpritzVertex {
  float x;
  float y;
  float u;
  float v;
  uint8_t rgba[4];
} SpritzVertex;

// One draw: a stretch of a frame's indices that share a blend.
typedef struct SpritzRun {
  size_t first_index;
  size_t index_count;
  enum SpritzBlend blend;
} SpritzRun;

// The sprites, as a texture for linear filtering without mipmaps.
typedef struct SpritzAtlas {
  // Premultiplied red, green, blue and alpha, row by row from the top, with no padding.
  const uint8_t *pixels;
  uint32_t width;
  uint32_t height;
  // No other pixels ever have this id, so upload them only when it changes. In a batch,
  // `spritz_batch_atlas_changes` then says how few of them will do.
  uint64_t id;
} SpritzAtlas;

// Triangles to draw. Its pointers are valid until the next call that takes its player or its batch.
typedef struct SpritzFrame {
  // Four for each quad, in draw order, clockwise from the top left corner of its picture. One that is
  // clipped, filled or sliced has four for each of its parts.
  const struct SpritzVertex *vertices;
  size_t vertex_count;
  // Six for each quad. They depend only on their number, so upload them only when there are more.
  const uint32_t *indices;
  size_t index_count;
  // There is at most one, unless an emitter multiplies or screens, or is a widget.
  const struct SpritzRun *runs;
  size_t run_count;
  struct SpritzAtlas atlas;
} SpritzFrame;

// A particle, or a piece of a strip. Upload it as it is, as one instance, and have the function of
// `spritz_quad_glsl` make its corners. The manual's page on drawing explains every bit.
typedef struct SpritzQuad {
  // The x and y of its centre, then its width and height. A negative side is mirrored.
  float place[4];
  float angle;
  // Straight red, green and blue, then opacity.
  uint16_t color[4];
  // Its cell and two flags in the first two bytes, then its blend, then its row of the sprite table.
  uint8_t tag[4];
} SpritzQuad;

// One instanced draw: a stretch of a frame's quads that share a blend.
typedef struct SpritzDraw {
  size_t first_quad;
  size_t quad_count;
  enum SpritzBlend blend;
  // Whether any of its quads is clipped, filled or sliced. `cut` is then the uniform that the function
  // of `spritz_cut_glsl` takes.
  bool is_cut;
  float cut[6][4];
} SpritzDraw;

// Instances to draw. Its pointers are valid until the next call that takes its player or its batch.
typedef struct SpritzQuads {
  // In draw order.
  const struct SpritzQuad *quads;
  size_t quad_count;
  // There is at most one, unless an emitter multiplies or screens, is cut or is a widget.
  const struct SpritzDraw *draws;
  size_t draw_count;
  // Whether any quad may be a piece of a strip. Only those read their neighbours.
  bool has_strips;
  struct SpritzAtlas atlas;
  // A texture of four floats a texel, 16 texels wide and `sprite_count` high. It changes with the atlas's id.
  const float *sprite_table;
  uint32_t sprite_count;
} SpritzQuads;

// A rectangle of an atlas, in texels from its top left corner.
typedef struct SpritzRect {
  uint32_t x;
  uint32_t y;
  uint32_t width;
  uint32_t height;
} SpritzRect;

// One of the game's own widgets: how it differs from what it is at rest, and where it goes in the order
// of drawing. No draw and no run spans that place.
typedef struct SpritzWidget {
  // The name of its emitter.
  const char *name;
  // The copy that moves it, or 0 for a player.
  SpritzHandle handle;
  // How far its centre has moved.
  float x;
  float y;
  // It turns, and its width and height are multiplied, about its centre.
  float angle;
  float scale[2];
  float opacity;
  // How many of the frame's quads are behind it.
  size_t quads_behind;
  // How many indices are, if you have taken this frame as triangles.
  size_t indices_behind;
} SpritzWidget;

// Gives the bytes of the file at `path` and writes their number to `length`, or gives NULL if it cannot. The
// bytes must stay valid until it is next called, or until the load returns.
typedef const void *(*SpritzReadFile)(void *user, const char *path, size_t *length);

// What is in an effect. Its texts are valid until the effect is freed, and each list ends in NULL.
typedef struct SpritzEffectInfo {
  const char *name;
  // What `spritz check` warns of, such as an image that cannot be read, a line each. Log it if it is
  // not empty.
  const char *warnings;
  const char *const *emitters;
  const char *const *parameters;
  const char *const *variants;
  // The seconds that the studio's timeline shows.
  double duration;
  // The width and height that it was made to fill.
  uint32_t stage[2];
  // The seed that it was tuned with.
  uint32_t seed;
  // The red, green and blue that it was tuned on.
  uint8_t background[3];
  bool loops;
} SpritzEffectInfo;

// What one parameter is for one burst. Give a text, a picture or numbers, and leave the others NULL.
typedef struct SpritzValue {
  const char *name;
  const char *text;
  const struct SpritzPicture *picture;
  // As for `spritz_player_set_parameter`.
  const double *numbers;
  size_t count;
} SpritzValue;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `SPRITZ_INTERFACE_VERSION` of the library. If you load that at run time, check that the two are equal.
uint32_t spritz_interface_version(void);

// An empty batch.
struct SpritzBatch *spritz_batch_new(void);

// Frees a batch with all its copies, or does nothing for NULL.
void spritz_batch_free(struct SpritzBatch *batch);

// Starts a copy of an effect, which keeps the effect alive and frees itself when it has finished. The
// first copy has the effect's own seed, and each further copy has the next. It fails if the effect and
// those that are playing have more than 256 different sprites.
SpritzHandle spritz_batch_spawn(struct SpritzBatch *batch,
                                const struct SpritzEffect *effect,
                                struct SpritzPlacement placement);

// Frees the copies that have finished, and moves every other's clock on. So a copy outlasts its last
// step, and can still be asked about it.
bool spritz_batch_advance(struct SpritzBatch *batch, double seconds);

// Takes an event of one of its copies into `out`. It returns false if there is none. Each copy's come in
// order. Take them all in each frame: of the copies that have been freed, only the latest 1024 wait longer.
bool spritz_batch_next_event(struct SpritzBatch *batch, struct SpritzEvent *out);

// Fills `out` with the triangles of every copy, in the order in which they were spawned. `scale` is as
// in `spritz_player_frame`.
bool spritz_batch_frame(struct SpritzBatch *batch, float scale, struct SpritzFrame *out);

// Like `spritz_batch_frame`, but it gives the quads as they are, for a host that can draw instances. That
// is several times as quick, and less to upload.
bool spritz_batch_quads(struct SpritzBatch *batch, float scale, struct SpritzQuads *out);

// The rectangles of the atlas that have changed since it had the id `since`, and their number. It gives
// NULL if it cannot tell; upload all of the atlas then, in a texture of its size. Call it right after you
// have taken a frame. That frame's pointers stay valid, and the rectangles are for as long.
const struct SpritzRect *spritz_batch_atlas_changes(struct SpritzBatch *batch, uint64_t since, size_t *count);

// Like `spritz_player_widgets`, for every copy. A widget that is no longer listed is at rest.
const struct SpritzWidget *spritz_batch_widgets(struct SpritzBatch *batch, size_t *count);

// How many copies are playing.
size_t spritz_batch_count(struct SpritzBatch *batch);

// Whether a copy is still in the batch.
bool spritz_batch_contains(struct SpritzBatch *batch, SpritzHandle handle);

// Ends a copy without the cues still to come, and frees it. Returns whether it was there.
bool spritz_batch_remove(struct SpritzBatch *batch, SpritzHandle handle);

// Ends every copy without the cues still to come, and frees them.
void spritz_batch_clear(struct SpritzBatch *batch);

// The most threads that a frame may use. It starts as one for each core, and changes no output.
void spritz_batch_set_threads(struct SpritzBatch *batch, size_t threads);

// Copies straight red, green, blue and alpha bytes, row by row from the top, with no gaps. A side is from 1 to 4096.
struct SpritzPicture *spritz_picture_new(const uint8_t *pixels,
                                         uint32_t width,
                                         uint32_t height);

// Reads an image file, in any format that a sprite may have.
struct SpritzPicture *spritz_picture_load(const char *path);

// Frees a picture, or does nothing for NULL. Runs that have been given it go on showing it.
void spritz_picture_free(struct SpritzPicture *picture);

// Loads a built-in preset by its name, or else a preset file. An error is that of `spritz check`.
struct SpritzEffect *spritz_effect_load(const char *path_or_name);

// Loads a preset from `length` bytes in memory, which need not end in a zero. `path` is what messages
// call it, and its images are looked for beside that. It may be NULL. A bundle needs no other file.
struct SpritzEffect *spritz_effect_parse(const char *bytes, size_t length, const char *path);

// Loads a preset from your own archive. `read` is called with `user`, once for the preset at `path` and once
// for each file that it names. Those paths start from the preset's folder, and have forward slashes.
struct SpritzEffect *spritz_effect_load_from(const char *path, SpritzReadFile read, void *user);

// Fills `out` with what is in the effect.
bool spritz_effect_info(const struct SpritzEffect *effect, struct SpritzEffectInfo *out);

// Frees an effect, or does nothing for NULL. Players and batches that use it play on.
void spritz_effect_free(struct SpritzEffect *effect);

// Why this thread's last failed call failed, or "" if none has. It is never NULL, and is valid until the
// thread's next failure.
const char *spritz_last_error(void);

// See `spritz_player_seek`.
//
// Each `spritz_instance_` function fails harmlessly once its copy has been freed.
bool spritz_instance_seek(struct SpritzBatch *batch, SpritzHandle handle, double seconds);

// See `spritz_player_time`.
double spritz_instance_time(struct SpritzBatch *batch, SpritzHandle handle);

// See `spritz_player_set_speed`.
bool spritz_instance_set_speed(struct SpritzBatch *batch, SpritzHandle handle, double speed);

// See `spritz_player_set_paused`.
bool spritz_instance_set_paused(struct SpritzBatch *batch, SpritzHandle handle, bool is_paused);

// See `spritz_player_set_kept`.
bool spritz_instance_set_kept(struct SpritzBatch *batch, SpritzHandle handle, bool is_kept);

// See `spritz_player_set_seed`.
bool spritz_instance_set_seed(struct SpritzBatch *batch, SpritzHandle handle, uint32_t seed);

// See `spritz_player_set_placement`.
bool spritz_instance_set_placement(struct SpritzBatch *batch,
                                   SpritzHandle handle,
                                   struct SpritzPlacement placement);

// See `spritz_player_set_fit`.
bool spritz_instance_set_fit(struct SpritzBatch *batch, SpritzHandle handle, uint32_t fit);

// See `spritz_player_set_motion`.
bool spritz_instance_set_motion(struct SpritzBatch *batch, SpritzHandle handle, uint32_t motion);

// See `spritz_player_set_screen_size`.
bool spritz_instance_set_screen_size(struct SpritzBatch *batch,
                                     SpritzHandle handle,
                                     float width,
                                     float height);

// See `spritz_player_set_host_size`.
bool spritz_instance_set_host_size(struct SpritzBatch *batch, SpritzHandle handle, float width, float height);

// See `spritz_player_emit`.
bool spritz_instance_emit(struct SpritzBatch *batch,
                          SpritzHandle handle,
                          const char *emitter,
                          uint32_t count,
                          float x,
                          float y);

// See `spritz_player_emit_with_values`.
bool spritz_instance_emit_with_values(struct SpritzBatch *batch,
                                      SpritzHandle handle,
                                      const char *emitter,
                                      uint32_t count,
                                      float x,
                                      float y,
                                      const struct SpritzValue *values,
                                      size_t value_count);

// See `spritz_player_set_origin`.
bool spritz_instance_set_origin(struct SpritzBatch *batch, SpritzHandle handle, float x, float y);

// See `spritz_player_jump_origin`.
bool spritz_instance_jump_origin(struct SpritzBatch *batch, SpritzHandle handle, float x, float y);

// See `spritz_player_set_target`.
bool spritz_instance_set_target(struct SpritzBatch *batch, SpritzHandle handle, float x, float y);

// See `spritz_player_set_parameter`.
bool spritz_instance_set_parameter(struct SpritzBatch *batch,
                                   SpritzHandle handle,
                                   const char *name,
                                   const double *numbers,
                                   size_t count);

// See `spritz_player_set_text`.
bool spritz_instance_set_text(struct SpritzBatch *batch,
                              SpritzHandle handle,
                              const char *name,
                              const char *text);

// See `spritz_player_set_picture`.
bool spritz_instance_set_picture(struct SpritzBatch *batch,
                                 SpritzHandle handle,
                                 const char *name,
                                 const struct SpritzPicture *picture);

// See `spritz_player_set_variant`.
bool spritz_instance_set_variant(struct SpritzBatch *batch, SpritzHandle handle, const char *name);

// See `spritz_player_fire`.
bool spritz_instance_fire(struct SpritzBatch *batch, SpritzHandle handle, const char *name);

// See `spritz_player_set_order`.
bool spritz_instance_set_order(struct SpritzBatch *batch,
                               SpritzHandle handle,
                               const char *emitter,
                               const uint32_t *order,
                               size_t count);

// See `spritz_player_release`.
bool spritz_instance_release(struct SpritzBatch *batch, SpritzHandle handle);

// See `spritz_player_stop`.
bool spritz_instance_stop(struct SpritzBatch *batch, SpritzHandle handle);

// See `spritz_player_skip`.
bool spritz_instance_skip(struct SpritzBatch *batch, SpritzHandle handle);

// See `spritz_player_is_finished`. A copy that has been freed has finished.
bool spritz_instance_is_finished(struct SpritzBatch *batch, SpritzHandle handle);

// See `spritz_player_is_idle`.
bool spritz_instance_is_idle(struct SpritzBatch *batch, SpritzHandle handle);

// See `spritz_player_arrivals`.
uint64_t spritz_instance_arrivals(struct SpritzBatch *batch,
                                  SpritzHandle handle,
                                  double from_seconds,
                                  double to_seconds);

// See `spritz_player_set_history`.
bool spritz_instance_set_history(struct SpritzBatch *batch, SpritzHandle handle, double seconds);

// See `spritz_player_clear_input`.
bool spritz_instance_clear_input(struct SpritzBatch *batch, SpritzHandle handle);

// A player at time 0. It keeps its effect alive, whichever is freed first.
struct SpritzPlayer *spritz_player_new(const struct SpritzEffect *effect, uint32_t seed);

// Frees a player, or does nothing for NULL.
void spritz_player_free(struct SpritzPlayer *player);

// Moves the clock on by `seconds` times its speed.
bool spritz_player_advance(struct SpritzPlayer *player, double seconds);

// Takes its oldest event into `out`. It returns false if there is none.
bool spritz_player_next_event(struct SpritzPlayer *player, struct SpritzEvent *out);

// Fills `out` with the triangles at the clock's time. `scale` is the screen's pixels for each of the
// frame's, which decides only how large a copy of each sprite to use.
bool spritz_player_frame(struct SpritzPlayer *player, float scale, struct SpritzFrame *out);

// Like `spritz_player_frame`, but it gives the quads as they are, for a host that can draw instances.
bool spritz_player_quads(struct SpritzPlayer *player, struct SpritzQuads *out);

// The game's widgets that its effect moves, back to front, and their number. Call it right after you have
// taken a frame. That frame's pointers stay valid, and the widgets are for as long. Put each widget back at
// rest once the run has finished.
const struct SpritzWidget *spritz_player_widgets(struct SpritzPlayer *player, size_t *count);

// The most threads that a frame may use. It starts as one for each core, and changes no output.
bool spritz_player_set_threads(struct SpritzPlayer *player, size_t threads);

// Sets the clock, forward or back. The arrivals that it passes over are not reported.
bool spritz_player_seek(struct SpritzPlayer *player, double seconds);

// The clock, in seconds. It starts at 0.
double spritz_player_time(struct SpritzPlayer *player);

// Multiplies the steps of the clock by a number of at least 0.
bool spritz_player_set_speed(struct SpritzPlayer *player, double speed);

// While it is paused, only a seek moves its clock, and it does not finish.
bool spritz_player_set_paused(struct SpritzPlayer *player, bool is_paused);

// While it is kept, it does not finish when its particles have died, and its clock then waits. That suits
// one that waits for bursts. A stop lets it go.
bool spritz_player_set_kept(struct SpritzPlayer *player, bool is_kept);

// Plays the effect with another seed.
bool spritz_player_set_seed(struct SpritzPlayer *player, uint32_t seed);

// Moves, turns, scales or tints all of it. Origins, targets and sizes are in the pixels of the frame, and a
// later placement moves them along with the rest.
bool spritz_player_set_placement(struct SpritzPlayer *player, struct SpritzPlacement placement);

// Chooses what decides its size. `fit` is a `SpritzFit`.
bool spritz_player_set_fit(struct SpritzPlayer *player, uint32_t fit);

// Says how much motion the player wants to see. `motion` is a `SpritzMotion`.
bool spritz_player_set_motion(struct SpritzPlayer *player, uint32_t motion);

// Gives it the screen's size, for `SPRITZ_FIT_SCREEN`.
bool spritz_player_set_screen_size(struct SpritzPlayer *player, float width, float height);

// Gives it the size of the widget that it plays on, for `SPRITZ_FIT_HOST`. The effect's parameter `host`
// follows that, until you set it yourself.
bool spritz_player_set_host_size(struct SpritzPlayer *player, float width, float height);

// Fires a burst now, from the emitter of this name, or from all for NULL. It is moved by `x` and `y`, which
// are in the effect's own pixels.
bool spritz_player_emit(struct SpritzPlayer *player, const char *emitter, uint32_t count, float x, float y);

// Like `spritz_player_emit`, with values for just this burst and its children, such as the number that its label
// shows. They count for a label, for a picture, and for the tracks from `shape_size` to `count_up`.
bool spritz_player_emit_with_values(struct SpritzPlayer *player,
                                    const char *emitter,
                                    uint32_t count,
                                    float x,
                                    float y,
                                    const struct SpritzValue *values,
                                    size_t value_count);

// Moves where particles are born, and leaves those in flight behind. Call it after moving the clock:
// the origin glides there over that step, so a trail is even at any frame rate.
bool spritz_player_set_origin(struct SpritzPlayer *player, float x, float y);

// Like `spritz_player_set_origin`, but it is there at once, and leaves no particles on the way.
bool spritz_player_jump_origin(struct SpritzPlayer *player, float x, float y);

// Moves the target. Particles in flight bend toward it, and still arrive on time.
bool spritz_player_set_target(struct SpritzPlayer *player, float x, float y);

// Sets a parameter from now on, or from the start if the clock has not moved. Its value is one number, a
// width and a height, or red, green and blue from 0 to 1. An error says what the parameter takes.
bool spritz_player_set_parameter(struct SpritzPlayer *player,
                                 const char *name,
                                 const double *numbers,
                                 size_t count);

// Like `spritz_player_set_parameter`, for a text of at most 256 characters. No markup in it is obeyed.
bool spritz_player_set_text(struct SpritzPlayer *player, const char *name, const char *text);

// Like `spritz_player_set_parameter`, for a picture.
bool spritz_player_set_picture(struct SpritzPlayer *player,
                               const char *name,
                               const struct SpritzPicture *picture);

// Sets the parameters to a variant's values.
bool spritz_player_set_variant(struct SpritzPlayer *player, const char *name);

// Fires a cue now, with its bursts. It then comes as an event, like any other.
bool spritz_player_fire(struct SpritzPlayer *player, const char *name);

// Has an emitter deal its deck and its palette in this order, such as one that a server has shuffled.
// With a `count` of 0, it shuffles again.
bool spritz_player_set_order(struct SpritzPlayer *player,
                             const char *emitter,
                             const uint32_t *order,
                             size_t count);

// Ends the effect's hold, and plays its outro.
bool spritz_player_release(struct SpritzPlayer *player);

// Ends the births, lets the particles live out, and lets it finish even if it was kept.
bool spritz_player_stop(struct SpritzPlayer *player);

// Finishes it at once, with no more particles. It first reports the cues and the arrivals that were still to
// come, so that a player can tap through it and lose nothing.
bool spritz_player_skip(struct SpritzPlayer *player);

// Whether it has been skipped, or else is over and neither kept nor paused. It is over when the last particle
// has died, and no more are due: a loop only after a stop, and a hold after that or a release.
bool spritz_player_is_finished(struct SpritzPlayer *player);

// Whether time alone would change nothing: it is over, skipped or paused, or its speed is 0.
bool spritz_player_is_idle(struct SpritzPlayer *player);

// How many particles reach their targets after the first time, up to and including the second. A span counts
// for at most 24 hours past its start, or past 0 if that is later. To follow a run, its events are simpler.
uint64_t spritz_player_arrivals(struct SpritzPlayer *player, double from_seconds, double to_seconds);

// How far back you may seek and still find your bursts, origins, targets and parameters. By default you find
// the latest 2048 of those.
bool spritz_player_set_history(struct SpritzPlayer *player, double seconds);

// Forgets every burst, stop, skip and release, and puts the origin, the target and the parameters back.
bool spritz_player_clear_input(struct SpritzPlayer *player);

// The source of the GLSL function `spritzCorner`, which is never freed. Its comments say how to call it. A
// whole vertex shader is a `#version 330`, this source, and:
//
// ```glsl
// uniform sampler2D sprites; // the sprite table
// uniform vec4 view; // from the frame's pixels to clip space: a scale, then an offset
// in vec4 place, color, tag;
// in float angle;
// out vec2 uv;
// out vec4 tint;
// void main() {
//     SpritzQuad quad = SpritzQuad(place, angle, color, tag);
//     SpritzCorner it = spritzCorner(sprites, 1.0, vec2(gl_VertexID & 1, gl_VertexID >> 1), quad, quad, quad);
//     gl_Position = vec4(it.position * view.xy + view.zw, 0, 1);
//     uv = it.uvs.xy;
//     tint = it.tint;
// }
// ```
//
// That one does not join strips, crossfade or cut. `examples/opengl.c` does all three.
const char *spritz_quad_glsl(void);

// The source of the GLSL function `spritzCut`, for the fragment shader of a draw that is cut. It is never
// freed, and its comments say how to call it.
const char *spritz_cut_glsl(void);

// A placement at a point, with no turn, no scaling and no tint.
struct SpritzPlacement spritz_placement_at(float x, float y);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SPRITZ_H */

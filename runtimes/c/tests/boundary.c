// Uses the library as a careless or unlucky host would. It runs under valgrind.

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "spritz.h"

// The call fails, and its error has these words. An unrelated error comes first, so none is left over.
#define FAILS(call, words) (spritz_effect_parse("!", 1, NULL), assert(!(call) && strstr(spritz_last_error(), words)))

static const double ONE[] = {1};

static SpritzEffect *parse(const char *text) { return spritz_effect_parse(text, strlen(text), "my effect.toml"); }

static SpritzFrame frame_of(SpritzPlayer *player) {
    SpritzFrame frame;
    assert(spritz_player_frame(player, 1, &frame));
    return frame;
}

static size_t vertex_count(SpritzPlayer *player) { return frame_of(player).vertex_count; }

static void null_is_an_error(void) {
    SpritzEffect *effect = spritz_effect_load("hit");
    SpritzPlayer *player = spritz_player_new(effect, 1);
    SpritzBatch *batch = spritz_batch_new();
    SpritzPlacement place = spritz_placement_at(0, 0);
    SpritzHandle handle = spritz_batch_spawn(batch, effect, place);
    SpritzEffectInfo info;
    SpritzFrame frame;
    SpritzEvent event;

    assert(spritz_interface_version() == SPRITZ_INTERFACE_VERSION);
    FAILS(spritz_effect_load(NULL), "NULL");
    FAILS(spritz_effect_parse(NULL, 9, NULL), "NULL");
    FAILS(spritz_effect_info(NULL, &info), "effect is NULL");
    FAILS(spritz_effect_info(effect, NULL), "output is NULL");
    FAILS(spritz_player_new(NULL, 1), "NULL");
    FAILS(spritz_effect_load_from("a.toml", NULL, NULL), "reader is NULL");
    FAILS(spritz_player_next_event(NULL, &event), "NULL");
    FAILS(spritz_batch_next_event(batch, NULL), "NULL");
    FAILS(spritz_player_frame(NULL, 1, &frame), "NULL");
    FAILS(spritz_player_frame(player, 1, NULL), "NULL");
    FAILS(spritz_player_emit(NULL, NULL, 1, 0, 0), "NULL");
    FAILS(spritz_player_set_parameter(NULL, "a", ONE, 1), "NULL");
    FAILS(spritz_player_set_parameter(player, NULL, ONE, 1), "NULL");
    FAILS(spritz_player_set_parameter(player, "a", NULL, 1), "NULL");
    FAILS(spritz_player_set_variant(player, NULL), "NULL");
    FAILS(spritz_player_set_order(player, "a", NULL, 1), "NULL");
    FAILS(spritz_player_arrivals(NULL, 0, 1), "NULL");
    FAILS(spritz_player_is_finished(NULL), "NULL");
    FAILS(spritz_player_seek(NULL, 1), "NULL");
    FAILS(spritz_player_set_origin(NULL, 1, 1), "NULL");
    FAILS(spritz_batch_advance(NULL, 1), "NULL");
    FAILS(spritz_batch_spawn(NULL, effect, place), "batch is NULL");
    FAILS(spritz_batch_spawn(batch, NULL, place), "effect is NULL");
    FAILS(spritz_batch_frame(NULL, 1, &frame), "NULL");
    FAILS(spritz_batch_frame(batch, 1, NULL), "NULL");
    FAILS(spritz_batch_quads(batch, 1, NULL), "NULL");
    FAILS(spritz_player_quads(player, NULL), "NULL");
    FAILS(spritz_batch_atlas_changes(batch, 0, NULL), "count is NULL");
    FAILS(spritz_instance_stop(NULL, handle), "NULL");
    FAILS(spritz_instance_set_variant(batch, handle, NULL), "NULL");
    FAILS(spritz_instance_set_parameter(batch, handle, "a", NULL, 1), "NULL");
    spritz_effect_free(NULL);
    spritz_player_free(NULL);
    spritz_batch_free(NULL);

    FAILS(spritz_player_set_origin(player, NAN, 0), "point must be within");
    FAILS(spritz_instance_set_origin(batch, handle, 0, NAN), "not NaN");
    FAILS(spritz_instance_jump_origin(batch, handle, INFINITY, 0), "not inf");
    FAILS(spritz_instance_set_target(batch, handle, NAN, 0), "point");
    FAILS(spritz_instance_seek(batch, handle, NAN), "time");
    FAILS(spritz_instance_set_speed(batch, handle, -1), "speed must not be below 0");
    FAILS(spritz_instance_set_history(batch, handle, NAN), "history");
    FAILS(spritz_instance_set_host_size(batch, handle, 9, -9), "size");
    FAILS(spritz_instance_set_fit(batch, handle, 7), "SpritzFit");
    FAILS(spritz_batch_spawn(batch, effect, spritz_placement_at(NAN, 0)), "placement");
    FAILS(spritz_batch_advance(batch, NAN), "time");

    FAILS(spritz_effect_load("caf\xe9.toml"), "not UTF-8, from its byte 3");
    FAILS(parse("name = 'caf\xe9'"), "my effect.toml: the preset is not UTF-8");
    FAILS(spritz_player_emit(player, "\xff", 1, 0, 0), "UTF-8");
    FAILS(spritz_player_set_variant(player, "\xff"), "UTF-8");
    FAILS(spritz_instance_set_parameter(batch, handle, "\xff", ONE, 1), "UTF-8");
    spritz_batch_free(batch);
    spritz_player_free(player);
    spritz_effect_free(effect);
}

static const void *read_archive(void *reads, const char *path, size_t *length) {
    const char *text = strcmp(path, "fx/a.toml") ? NULL : "[[emitter]]\nsprite = '../art/a.png'";
    *(int *)reads += !!text + 10 * !strcmp(path, "art/a.png");
    *length = text ? strlen(text) : 0;
    return text;
}

static void an_archive_is_asked_for_each_file(void) {
    int reads = 0;
    SpritzEffectInfo info;
    SpritzEffect *effect = spritz_effect_load_from("fx/a.toml", read_archive, &reads);
    assert(spritz_effect_info(effect, &info) && strstr(info.warnings, "fx/a.toml:2") && reads == 11);
    FAILS(spritz_effect_load_from("b.toml", read_archive, &reads), "b.toml: cannot be read");
    spritz_effect_free(effect);
}

static void presets_get_the_studios_messages(void) {
    FAILS(spritz_effect_load("gone.toml"), "gone.toml");
    FAILS(parse("[[emitter]]\nrate = 'many'"), "my effect.toml:2");
    SpritzEffectInfo info;
    SpritzEffect *effect = parse("\xef\xbb\xbfname = \"a\\u0000b\"\r\n[[emitter]]\r\nname = 'dust'\r\nsprite = 'gone.png'");
    assert(spritz_effect_info(effect, &info) && strstr(info.warnings, "gone.png") && strchr(info.name, 'b'));
    assert(!strcmp(info.emitters[0], "dust") && !info.emitters[1] && !info.variants[0]);
    spritz_effect_free(effect);
}

static void either_may_be_freed_first(void) {
    for (int is_effect_first = 0; is_effect_first < 2; is_effect_first++) {
        SpritzEffect *effect = spritz_effect_load("hit");
        SpritzPlayer *player = spritz_player_new(effect, 7);
        SpritzBatch *batch = spritz_batch_new();
        SpritzHandle handle = spritz_batch_spawn(batch, effect, spritz_placement_at(100, 0));
        if (is_effect_first) spritz_effect_free(effect);

        SpritzFrame alone, placed;
        spritz_player_seek(player, 0.125);
        assert(spritz_instance_set_seed(batch, handle, 7));
        spritz_batch_advance(batch, 0.125);
        assert(spritz_player_frame(player, 1, &alone) && spritz_batch_frame(batch, 1, &placed));
        assert(alone.vertex_count > 0 && alone.vertex_count == placed.vertex_count);
        for (size_t index = 0; index < alone.vertex_count; index++) {
            assert(fabsf(alone.vertices[index].x + 100 - placed.vertices[index].x) < 0.01f);
        }
        assert(alone.run_count == 1 && alone.runs[0].index_count == alone.index_count);
        assert(alone.indices[alone.index_count - 1] == alone.vertex_count - 1);
        assert(memchr(placed.atlas.pixels, 255, 4 * (size_t)placed.atlas.width * placed.atlas.height));

        for (int step = 0; step < 2; step++) spritz_batch_advance(batch, 60);
        assert(!spritz_batch_contains(batch, handle) && spritz_instance_is_finished(batch, handle));
        FAILS(spritz_instance_release(batch, handle), "has finished");
        spritz_player_free(player);
        spritz_batch_free(batch);
        if (!is_effect_first) spritz_effect_free(effect);
    }
}

static void a_game_directs_it(void) {
    SpritzEffect *effect = parse("[parameters]\ntint = { default = '#fff' }\n[variant.red]\ntint = '#f00'\n"
                                 "[[emitter]]\nname = 'coins'\nlifetime = 1\nspeed = 0\n"
                                 "bind = { color = 'tint' }\ntarget = { at = [0, 0] }");
    SpritzPlayer *player = spritz_player_new(effect, 1);
    FAILS(spritz_player_set_variant(player, "blue"), "red");
    FAILS(spritz_player_set_parameter(player, "tint", ONE, 1), "takes a colour");
    FAILS(spritz_player_set_parameter(player, "tint", (double[]){255, 0, 0}, 3), "from 0 to 1");
    FAILS(spritz_player_emit(player, "coin", 1, 0, 0), "coins");
    FAILS(spritz_player_emit(player, NULL, 1, NAN, 0), "offset must be within");

    spritz_player_jump_origin(player, 500, 0);
    assert(spritz_player_set_parameter(player, "tint", (double[]){0, 1, 0}, 3));
    assert(spritz_player_emit(player, "coins", 25, 0, 0));
    const SpritzVertex *first = frame_of(player).vertices;
    assert(vertex_count(player) == 100 && first->x > 400 && first->rgba[0] == 0 && first->rgba[1] == 255);
    assert(spritz_player_set_variant(player, "red"));
    first = frame_of(player).vertices;
    assert(first->rgba[0] == 255 && first->rgba[1] == 0);
    spritz_player_advance(player, 2);
    FAILS(spritz_player_advance(player, NAN), "time");
    SpritzEvent event;
    assert(spritz_player_next_event(player, &event) && event.kind == SPRITZ_EVENT_KIND_ARRIVED && event.count == 25);
    assert(spritz_player_next_event(player, &event) && event.kind == SPRITZ_EVENT_KIND_FINISHED);
    assert(!spritz_player_next_event(player, &event));
    assert(spritz_player_time(player) == 2 && spritz_player_arrivals(player, 0, 2) == 25);
    assert(spritz_player_is_finished(player) && vertex_count(player) == 0);
    spritz_player_free(player);

    SpritzBatch *batch = spritz_batch_new();
    SpritzHandle handle = spritz_batch_spawn(batch, effect, spritz_placement_at(0, 0));
    assert(spritz_instance_set_kept(batch, handle, true));
    spritz_batch_advance(batch, 5);
    assert(spritz_instance_emit(batch, handle, NULL, 9, 0, 0));
    spritz_batch_advance(batch, 2);
    assert(spritz_instance_arrivals(batch, handle, 0, spritz_instance_time(batch, handle)) == 9);
    assert(spritz_batch_remove(batch, handle) && spritz_batch_count(batch) == 0);
    spritz_batch_free(batch);
    spritz_effect_free(effect);
}

static void *play_on_a_thread(void *effect) {
    assert(!*spritz_last_error());
    SpritzPlayer *player = spritz_player_new(effect, 1);
    spritz_player_seek(player, 0.1);
    assert(vertex_count(player) > 0);
    return player;
}

static void a_game_gives_it_texts_and_pictures(void) {
    SpritzEffect *effect = parse("[parameters]\nn.default = 1\nwho = { kind = 'text', default = '' }\n"
                                 "pet = { kind = 'picture', default = 'builtin:star' }\n"
                                 "[[cue]]\nname = 'pop'\ntime = 0.5\nsound = 'pop.ogg'\n"
                                 "[[emitter]]\nname = 'label'\nsprite = 'label:{who}{n}'\n"
                                 "[[emitter]]\nname = 'pet'\nsprite = 'parameter:pet'\nsize = 10");
    SpritzPlayer *player = spritz_player_new(effect, 1);
    const uint64_t own_atlas = frame_of(player).atlas.id;
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    SpritzPicture *picture = spritz_picture_new(pixels, 2, 1);
    assert(spritz_player_set_picture(player, "pet", picture) && spritz_player_emit(player, "pet", 1, 0, 0));
    spritz_picture_free(picture);
    SpritzQuads quads;
    assert(spritz_player_quads(player, &quads) && quads.quads[0].place[2] == 20 && quads.atlas.id != own_atlas);

    // The text is one quad, and each digit is another.
    SpritzValue values[] = {{.name = "n", .numbers = (const double[]){250}, .count = 1}, {.name = "who", .text = "Bo"}};
    assert(spritz_player_emit_with_values(player, "label", 1, 0, 0, values, 2) && vertex_count(player) == 4 * 5);
    SpritzEvent event;
    assert(spritz_player_skip(player) && spritz_player_next_event(player, &event) && !strcmp(event.sound, "pop.ogg"));

    values[0].text = "both";
    FAILS(spritz_player_emit_with_values(player, NULL, 1, 0, 0, values, 1), "just one of");
    FAILS(spritz_player_emit_with_values(player, NULL, 1, 0, 0, NULL, 1), "NULL");
    FAILS(spritz_player_set_text(player, "who", "\xff"), "not UTF-8");
    FAILS(spritz_player_set_text(player, "who", NULL), "NULL");
    FAILS(spritz_player_set_text(player, "pet", "a"), "`pet`");
    FAILS(spritz_player_set_picture(player, "pet", NULL), "NULL");
    FAILS(spritz_picture_new(pixels, UINT32_MAX, 2), "from 1 to 4096");
    FAILS(spritz_picture_new(NULL, 1, 1), "NULL");
    FAILS(spritz_picture_load("gone.png"), "gone.png");
    spritz_player_free(player);
    spritz_effect_free(effect);
}

static void a_widget_has_a_pose_and_a_place(void) {
    SpritzEffect *effect = parse("[[emitter]]\nbursts = [{ count = 2 }]\n"
                                 "[[emitter]]\nname = 'host'\nkind = 'widget'\n"
                                 "animate = { scale = 2, offset = [3, 4], shake = 9 }");
    SpritzPlayer *player = spritz_player_new(effect, 1);
    SpritzBatch *batch = spritz_batch_new();
    size_t count;
    FAILS(spritz_player_widgets(player, NULL), "count is NULL");
    FAILS(spritz_player_set_motion(player, 9), "motion");
    assert(vertex_count(player) == 8 && spritz_player_widgets(player, &count)->x != 3);
    assert(spritz_player_set_motion(player, SPRITZ_MOTION_STEADY) && vertex_count(player) == 8);
    const SpritzWidget *host = spritz_player_widgets(player, &count);
    assert(count == 1 && !strcmp(host->name, "host") && host->x == 3 && host->y == 4 && host->scale[1] == 2);
    assert(host->quads_behind == 2 && host->indices_behind == 12);

    spritz_batch_spawn(batch, effect, spritz_placement_at(0, 0));
    SpritzHandle second = spritz_batch_spawn(batch, effect, spritz_placement_at(0, 0));
    const SpritzWidget *both = spritz_batch_widgets(batch, &count);
    assert(count == 2 && both[1].handle == second && both[1].quads_behind == 4);
    assert(spritz_batch_advance(batch, 99) && spritz_batch_advance(batch, 0) && spritz_batch_widgets(batch, &count) && count == 0);
    spritz_batch_free(batch);
    spritz_player_free(player);
    spritz_effect_free(effect);
}

static void threads_share_an_effect_and_not_their_errors(void) {
    SpritzEffect *effect = spritz_effect_load("sparks");
    pthread_t threads[3];
    FAILS(spritz_effect_load(NULL), "NULL");
    for (int index = 0; index < 3; index++) pthread_create(&threads[index], NULL, play_on_a_thread, effect);
    for (int index = 0; index < 3; index++) {
        void *player;
        pthread_join(threads[index], &player);
        spritz_player_free(player);
    }
    spritz_effect_free(effect);
}

int main(void) {
    null_is_an_error();
    presets_get_the_studios_messages();
    an_archive_is_asked_for_each_file();
    either_may_be_freed_first();
    a_game_directs_it();
    a_game_gives_it_texts_and_pictures();
    a_widget_has_a_pose_and_a_place();
    threads_share_an_effect_and_not_their_errors();
}

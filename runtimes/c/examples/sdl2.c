// Plays an effect in an SDL2 window, and again at each click. The right button skips it. Each of its widgets
// is a plain box here, and each cue is printed.
//
//     sdl2 EFFECT
//     sdl2 EFFECT SECONDS PICTURE.bmp    saves the frame at that time, and ends
//
// Either may be followed by any number of `--text NAME TEXT` and `--picture NAME FILE`.

#include <SDL.h>
#include <stdio.h>
#include <string.h>

#include "spritz.h"

// Particles are drawn this many times as large and then shrunk, which smooths hard edges.
enum { SUPERSAMPLING = 2 };

typedef struct {
    SDL_Texture *texture;
    uint64_t id;
} Atlas;

static SDL_BlendMode blend_mode(SpritzBlend blend) {
    SDL_BlendFactor source = SDL_BLENDFACTOR_ONE, destination = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    if (blend == SPRITZ_BLEND_MULTIPLY) source = SDL_BLENDFACTOR_DST_COLOR;
    if (blend == SPRITZ_BLEND_SCREEN) destination = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    return SDL_ComposeCustomBlendMode(source, destination, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

static void upload(SDL_Renderer *renderer, Atlas *atlas, SpritzAtlas sprites) {
    if (atlas->texture && atlas->id == sprites.id) return;
    if (atlas->texture) SDL_DestroyTexture(atlas->texture);
    atlas->id = sprites.id;
    atlas->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                       (int)sprites.width, (int)sprites.height);
    SDL_UpdateTexture(atlas->texture, NULL, sprites.pixels, 4 * (int)sprites.width);
    SDL_SetTextureScaleMode(atlas->texture, SDL_ScaleModeLinear);
}

static void draw_widget(SDL_Renderer *renderer, const SpritzWidget *widget, SDL_FPoint home) {
    const float radians = widget->angle / 57.29578f, cosine = SDL_cosf(radians), sine = SDL_sinf(radians);
    SDL_Vertex corners[4];
    for (int nth = 0; nth < 4; nth++) {
        const float x = (nth % 2 ? 70.0f : -70.0f) * widget->scale[0], y = (nth / 2 ? 90.0f : -90.0f) * widget->scale[1];
        corners[nth] = (SDL_Vertex){
            .position = {home.x + widget->x + x * cosine - y * sine, home.y + widget->y + x * sine + y * cosine},
            .color = {240, 226, 200, (Uint8)(255 * widget->opacity)},
        };
    }
    SDL_RenderGeometry(renderer, NULL, corners, 4, (const int[]){0, 1, 2, 2, 1, 3}, 6);
}

static void draw_effects(SDL_Renderer *renderer, Atlas *atlas, SpritzBatch *batch, SDL_FPoint home) {
    SpritzFrame frame;
    size_t widget_count, drawn = 0;
    if (!spritz_batch_frame(batch, SUPERSAMPLING, &frame)) return;
    const SpritzWidget *widgets = spritz_batch_widgets(batch, &widget_count);
    const SpritzVertex *first = frame.vertices;
    const int stride = sizeof *first;
    for (const SpritzRun *run = frame.runs; run < frame.runs + frame.run_count; run++) {
        while (drawn < widget_count && widgets[drawn].indices_behind <= run->first_index)
            draw_widget(renderer, &widgets[drawn++], home);
        upload(renderer, atlas, frame.atlas);
        SDL_SetTextureBlendMode(atlas->texture, blend_mode(run->blend));
        SDL_RenderGeometryRaw(renderer, atlas->texture, &first->x, stride, (const SDL_Color *)first->rgba,
                              stride, &first->u, stride, (int)frame.vertex_count,
                              frame.indices + run->first_index, (int)run->index_count, sizeof(uint32_t));
    }
    while (drawn < widget_count) draw_widget(renderer, &widgets[drawn++], home);
}

static void draw(SDL_Renderer *renderer, SDL_Texture *canvas, Atlas *atlas, SpritzBatch *batch, SDL_FPoint home) {
    SDL_SetRenderTarget(renderer, canvas);
    SDL_RenderSetScale(renderer, SUPERSAMPLING, SUPERSAMPLING);
    SDL_RenderClear(renderer);
    draw_effects(renderer, atlas, batch, home);
    SDL_SetRenderTarget(renderer, NULL);
    SDL_RenderCopy(renderer, canvas, NULL, NULL);
}

// `flags` ends in NULL. It returns 0 if one of them cannot be obeyed.
static SpritzHandle spawn(SpritzBatch *batch, const SpritzEffect *effect, SDL_FPoint home, char **flags) {
    SpritzHandle handle = spritz_batch_spawn(batch, effect, spritz_placement_at(home.x, home.y));
    for (; flags[0] && flags[1] && flags[2]; flags += 3) {
        const bool is_text = strcmp(flags[0], "--text") == 0;
        SpritzPicture *picture = is_text ? NULL : spritz_picture_load(flags[2]);
        const bool is_set = is_text ? spritz_instance_set_text(batch, handle, flags[1], flags[2])
                                    : picture && spritz_instance_set_picture(batch, handle, flags[1], picture);
        spritz_picture_free(picture);
        if (!is_set) return 0;
    }
    return handle;
}

static void advance(SpritzBatch *batch, double seconds) {
    spritz_batch_advance(batch, seconds);
    for (SpritzEvent event; spritz_batch_next_event(batch, &event);) {
        if (event.kind == SPRITZ_EVENT_KIND_CUE) printf("%s %s\n", event.name, event.sound ? event.sound : "");
    }
}

static void play(SDL_Renderer *renderer, SDL_Texture *canvas, Atlas *atlas, SpritzBatch *batch,
                 const SpritzEffect *effect, SpritzHandle latest, SDL_FPoint home, char **flags) {
    for (Uint64 before = SDL_GetTicks64(), now;; before = now) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            if (event.type != SDL_MOUSEBUTTONDOWN) continue;
            if (event.button.button == SDL_BUTTON_RIGHT) {
                spritz_instance_skip(batch, latest);
                continue;
            }
            // A loop would never finish by itself.
            spritz_instance_stop(batch, latest);
            home = (SDL_FPoint){(float)event.button.x, (float)event.button.y};
            latest = spawn(batch, effect, home, flags);
        }
        now = SDL_GetTicks64();
        advance(batch, (double)(now - before) / 1000);
        draw(renderer, canvas, atlas, batch, home);
        SDL_RenderPresent(renderer);
    }
}

static bool save(SDL_Renderer *renderer, int width, int height, const char *path) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    bool is_saved = picture &&
                    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) == 0 &&
                    SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return is_saved;
}

static int fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int argc, char **argv) {
    SpritzEffectInfo info;
    SpritzEffect *effect = spritz_effect_load(argc > 1 ? argv[1] : "confetti");
    if (!effect || !spritz_effect_info(effect, &info)) return fail(spritz_last_error());
    fputs(info.warnings, stderr);

    const int width = (int)info.stage[0], height = (int)info.stage[1];
    SDL_Window *window = SDL_CreateWindow(info.name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, 0);
    // SDL's software renderer has no custom blend modes.
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (!renderer) return fail(SDL_GetError());
    SDL_SetRenderDrawColor(renderer, info.background[0], info.background[1], info.background[2], 255);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);

    SDL_Texture *canvas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                            SUPERSAMPLING * width, SUPERSAMPLING * height);
    if (!canvas) return fail(SDL_GetError());
    SDL_SetTextureScaleMode(canvas, SDL_ScaleModeLinear);

    Atlas atlas = {0};
    SpritzBatch *batch = spritz_batch_new();
    const SDL_FPoint home = {(float)width / 2, (float)height / 2};
    const bool saves = argc > 3 && strncmp(argv[2], "--", 2) != 0;
    char **flags = argv + (saves ? 4 : argc > 1 ? 2 : 1);
    const SpritzHandle first = spawn(batch, effect, home, flags);
    if (!first) return fail(spritz_last_error());
    if (saves) {
        advance(batch, SDL_atof(argv[2]));
        draw(renderer, canvas, &atlas, batch, home);
        if (!save(renderer, width, height, argv[3])) return fail(SDL_GetError());
    } else {
        play(renderer, canvas, &atlas, batch, effect, first, home, flags);
    }
    spritz_batch_free(batch);
    spritz_effect_free(effect);
    SDL_Quit();
    return 0;
}

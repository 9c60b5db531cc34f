#!/usr/bin/env bash
# Makes the gallery's pictures again, with the `spritz` on the PATH.
set -euo pipefail
cd "$(dirname "$0")"

# Flags for 200 pixels on the longer side, on the preset's own background.
look() {
  local preset=../../../presets/$1.toml side background
  side=$(sed -n 's/^stage = //p' "$preset" | grep -o '[0-9]\+' | sort -n | tail -n 1 || true)
  background=$(sed -n 's/^background = "\(.*\)"/\1/p' "$preset")
  echo "--scale $(awk "BEGIN { print 200 / ${side:-512} }") --background ${background:-#16171b}"
}

# The same for the area that its particles cover. These go one way from their host, and so leave much of
# their stage empty.
fitted_look() {
  local side
  side=$(spritz export "$@" --format gif --fps 5 --fit --background "#000" -o "$1.gif" | grep -o '[0-9]\+ × [0-9]\+' | tr -d × | xargs -n 1 | sort -n | tail -n 1)
  echo "--fit --scale $(awk "BEGIN { print 200 / $side }") $(look "$1" | cut -d ' ' -f 3-)"
}

for take in egg-hatch chest-open card-pack victory three-stars reward-count xp-bar combo unlock match-clear cooldown ping \
  "tutorial-pointer --release 3.3" "screen-wipe --release 2.1" "low-health --release 2.7" \
  slash damage-number pixel-explosion explosion splash shatter poof energy flourish \
  card-shine hit fireworks button-click pointer-trail loading-orbit sparks fire gem-drop \
  rain "charge-up --release 2" "purchase --release 2.4" "loot --variant legendary"; do
  name=${take%% *}
  spritz export $take --format gif --fps 16.667 --supersample 2 $(look "$name") -o "$name.gif"
done

for take in lightning laser level-up heal hearts confetti coins; do
  spritz export $take --format gif --fps 16.667 --supersample 2 $(fitted_look $take) -o "${take%% *}.gif"
done

# These would weigh up to 2 MB each as GIFs.
for still in loot-reveal:1.5 legendary-aura:1 card-deal:6 sparkle:1 badge:1.5 smoke:1 \
  snow:1 leaves:1 bubbles:1 portal:1 galaxy:1 stress:1; do
  name=${still%:*}
  spritz render "$name" --time "${still#*:}" --supersample 2 $(look "$name") -o "$name.png"
done

spritz export egg-hatch --format gif --fps 20 --supersample 2 --scale 0.45 --background "#16171b" -o ../egg-hatch.gif

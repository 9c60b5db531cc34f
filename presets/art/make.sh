#!/usr/bin/env bash
# Makes each SVG's PNG again, with librsvg and pngquant. A palette makes it a third of the size.
set -euo pipefail
cd "$(dirname "$0")"
for svg in *.svg; do
  rsvg-convert "$svg" | pngquant --nofs --strip --speed 1 128 - >"${svg%.svg}.png"
done

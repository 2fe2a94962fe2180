#!/bin/sh
# Draws the guide's pictures and animations into a folder, by default this one. `make bench` draws speed.png,
# and towers.png is a screenshot of examples/love.
set -eu
maps=$(dirname "$0")/../maps
out=${1:-$(dirname "$0")}

picture() {
  name=$1 map=$2
  shift 2
  twinpath show "$maps/$map.txt" "$@" -o "$out/$name"
}

picture heat.png field --from 0,2 --to 12,3
picture flood.gif bay --from 2,5 --to 21,5 --search none
picture astar.gif bay --from 2,5 --to 21,5 --search manhattan
picture jumps.gif bay --from 2,5 --to 21,5 --search best
picture paths.png field --from 0,2 --to 12,3 --moves eight --path best --path smooth
picture trap.png trap --from 2,3 --to 8,3 --path climb --path entrance --path best
picture greedy.png trap --from 2,3 --to 8,3 --moves squeeze --path greedy --path best
picture corners.png crack --from 2,1 --to 6,3 --moves squeeze --path best
picture corners-kept.png crack --from 2,1 --to 6,3 --moves eight --path best
picture hugging.png hall --from 2,1 --to 11,7 --moves eight --path diagonal --path manhattan
picture wall-cost.png hall --from 2,1 --to 11,7 --moves eight --path best --wall-cost 2
picture crowd.png door --from 1,3 --to 9,3 --moves eight --crowd 0 --crowd 12 --crowd 40
picture flee.png loop --from 4,0 --to 0,0 --away --flee
picture sight.png crack --from 2,1 --to 6,5 --sight classic --sight symmetric
picture no-sight-test.png pillar --from 1,1 --to 7,1 --moves eight --path best --sight symmetric
picture view.png yard --from 7,3 --view 7
picture hexagons.png hexes --from 0,2 --to 9,2
picture floors.png floors --from 0,4,0 --to 5,4,0 --path best

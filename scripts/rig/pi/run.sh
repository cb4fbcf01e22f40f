#!/usr/bin/env bash
# Drives the real pi against a loopback mock, with no other network. See README.md.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
pinned=1.10.0
leave() { echo "run.sh: $2" >&2; exit "$1"; }

declare -A given=([--bin-dir]=/usr/bin)
while [ $# -ge 2 ]; do given[$1]=$(realpath -m "$2") && shift 2; done
[ -f "${given[--scenario]:-}" ] && [ -d "${given[--home]:-}" ] && [ -n "${given[--out]:-}" ] ||
  leave 2 "usage: run.sh --scenario <file> --out <dir> --home <scratch HOME> [--bin-dir <dir>]"
[ ! "${given[--home]}" -ef ~ ] || leave 2 "--home must be a scratch folder, not your own HOME"
[ "$(node -p 'parseInt(process.versions.node)')" -ge 22 ] || leave 77 "pi needs Node 22.19 or later"

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/strain-rig/pi-$pinned
mkdir -p "$prefix" "${given[--out]}"
[ -x "$prefix/node_modules/.bin/pi" ] ||
  flock "$prefix.lock" npm install --prefix "$prefix" --no-audit --no-fund "@earendil-works/pi-coding-agent@$pinned" >&2

isolate=-n
[ "$(id -u)" = 0 ] || isolate=-rn
unshare $isolate true || leave 77 "cannot make a network namespace here"
exec unshare $isolate env -i PATH=/usr/bin:/bin:/usr/sbin:/sbin sh -c 'ip link set lo up && exec "$@"' rig \
  "$(node -p process.execPath)" "$here/drive.mjs" "$prefix/node_modules/.bin/pi" \
  "${given[--scenario]}" "${given[--out]}" "${given[--home]}" "${given[--bin-dir]}"

# The body of a run.sh that has set host, package, bin, pinned and here (its own folder).
die() { echo "run.sh: $*" >&2; exit 2; }
usage="usage: run.sh --scenario <name|file> --out <dir> [--hook '<command>'] [--home <scratch HOME>] [--bin-dir <dir>]"
scenario='' out='' hook='' home='' bin_dir=''
while [ $# -gt 0 ]; do
  [ $# -ge 2 ] || die "$usage"
  case $1 in
    --scenario) scenario=$2 ;;
    --out) out=$2 ;;
    --hook) hook=$2 ;;
    --home) home=$2 ;;
    --bin-dir) bin_dir=$2 ;;
    *) die "$usage" ;;
  esac
  shift 2
done
[ -n "$scenario" ] && [ -n "$out" ] || die "$usage"
[ -f "$scenario" ] || scenario=$here/scenarios/$scenario.json
[ -f "$scenario" ] || die "no such scenario: $scenario"
[ -z "$hook" ] || [ -z "$home" ] || die "--home brings its own hooks; leave out --hook"
[ -z "$bin_dir" ] || [ -d "$bin_dir" ] || die "no such folder: $bin_dir"
if [ -n "$home" ]; then
  [ -d "$home" ] || die "no such folder: $home"
  real_home=$(getent passwd "$(id -u)" | cut -d: -f6)
  [ ! "$home" -ef "$real_home" ] || die "--home must be a scratch folder, not your real home"
fi

cache=${XDG_CACHE_HOME:-$HOME/.cache}/strain-rig
version=${RIG_HOST_VERSION:-$pinned}
prefix=$cache/$host-$version
mkdir -p "$prefix" "$out"
(
  flock 9 # parallel test files must not install over each other
  [ -x "$prefix/node_modules/.bin/$bin" ] ||
    npm install --prefix "$prefix" --no-audit --no-fund "$package@$version" >&2
) 9>"$prefix.lock"

scratch=$(mktemp -d "$cache/run.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
netns=(unshare -n)
"${netns[@]}" true 2>/dev/null || netns=(unshare -rn)
"${netns[@]}" true || { echo "run.sh: cannot make a network namespace here" >&2; exit 77; }
ip=$(PATH=$PATH:/usr/sbin:/sbin command -v ip) || { echo "run.sh: needs ip (iproute2)" >&2; exit 77; }

"${netns[@]}" sh -c '"$0" link set lo up && exec "$@"' "$ip" env -i \
  RIG_HOST_BIN="$prefix/node_modules/.bin/$bin" RIG_SCRATCH="$scratch" \
  RIG_SCENARIO="$(realpath "$scenario")" RIG_OUT="$(realpath "$out")" RIG_HOOK="$hook" \
  RIG_HOME="${home:+$(realpath "$home")}" RIG_BIN_DIR="${bin_dir:+$(realpath "$bin_dir")}" \
  "$(node -p process.execPath)" "$here/drive.mjs"

# The Claude Code plugin's hooks run this. It hands them to the installed binary.
binary=$(command -v strain)
compiled=${XDG_DATA_HOME:-$HOME/.local/share}/strain/bin/strain

# npm puts a Node launcher on PATH. The binary that it compiled starts several times faster.
if [ -x "$compiled" ] && { [ -z "$binary" ] || { read -r first <"$binary" && [ "${first#\#!}" != "$first" ]; }; }; then
  binary=$compiled
fi
[ -n "$binary" ] || binary=$HOME/.local/bin/strain
[ -x "$binary" ] && exec "$binary" hook --host claude-code

[ "$1" = start ] || exit 0
if [ -n "$CLAUDE_PLUGIN_DATA" ]; then
  [ -e "$CLAUDE_PLUGIN_DATA/told" ] && exit 0
  mkdir -p "$CLAUDE_PLUGIN_DATA" && : >"$CLAUDE_PLUGIN_DATA/told"
fi
echo '{"systemMessage":"The strain plugin does nothing until the strain binary is on PATH. In a clone of its repository run: scripts/build && mkdir -p ~/.local/bin && cp dist/strain ~/.local/bin/ (docs/install.md has other ways)"}'

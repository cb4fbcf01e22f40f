// Brings the hooks in a host's settings into line with those wanted.
import { asList, type Json } from "../../core/json";
import type { Hook, HookConfig, Placed } from "../../hosts/wiring";
import { commandOf, type HostSettings, hooksIn } from "./host-settings";
import { hookProgram } from "./program";

const PLACEHOLDER = { hooks: [] };

const matcherOf = (config: HookConfig, { tools }: Hook): string | null => tools && config.matcher(tools);

export function groupOf(config: HookConfig, hook: Hook, command: string): Json {
  const matcher = matcherOf(config, hook);
  return { ...(matcher && { matcher }), hooks: [config.handler(command, hook.event)] };
}

export const hookOfPlaced = ({ event, matcher }: Placed): Hook => ({ event, tools: matcher?.match(/\w+/g) ?? null });

/** What is left of `wanted` when `present` already runs. */
export function uncovered(config: HookConfig, wanted: readonly Hook[], present: readonly Hook[]): Hook[] {
  return wanted.flatMap((hook) => {
    const same = present.filter(({ event }) => event === hook.event || event === config.standIns?.[hook.event]);
    if (same.some(({ tools }) => tools === null)) return [];
    const tools = hook.tools?.filter((tool) => !same.some((other) => other.tools?.includes(tool))) ?? null;
    return tools?.length === 0 ? [] : { ...hook, tools };
  });
}

const ourHooks = (settings: Json): Placed[] =>
  hooksIn(settings).filter((hook) => hookProgram(commandOf(hook)) !== null);

export type HookEdits = Readonly<{ added: string[]; updated: string[]; removed: string[] }>;

type Target = Readonly<{
  config: HookConfig;
  wanted: readonly Hook[];
  command: string;
  /** Whether a hook would lose its user's trust by moving to another index. */
  isPinned: (hook: Placed) => boolean;
}>;

export const label = ({ event, tools }: Hook): string => (tools ? `${event} (${tools.join(", ")})` : event);

function takeOut(settings: HostSettings, hook: Placed, { isPinned }: Target): void {
  const group = ["hooks", hook.event, hook.group];
  const { json } = settings.file;
  const later = hooksIn(settings.value).filter((other) => other.event === hook.event && other.group > hook.group);
  if (asList(json.get([...group, "hooks"])).length > 1) json.remove([...group, "hooks", hook.index]);
  else if (later.some(isPinned)) {
    json.set(group, PLACEHOLDER);
    settings.receipt.placeholders.push(hook.event);
  } else {
    settings.remove(group);
    dropPlaceholders(settings, hook.event);
  }
}

/** Those that no hook follows any more. */
function dropPlaceholders(settings: HostSettings, event: string): void {
  const { placeholders } = settings.receipt;
  const groups = asList(settings.file.json.get(["hooks", event]));
  if (!placeholders.includes(event) || JSON.stringify(groups.at(-1)) !== JSON.stringify(PLACEHOLDER)) return;
  placeholders.splice(placeholders.indexOf(event), 1);
  settings.remove(["hooks", event, groups.length - 1]);
  dropPlaceholders(settings, event);
}

/** New entries go last, and those that are right stay untouched, so no hook changes its index without need. */
export function reconcileHooks(settings: HostSettings, target: Target): HookEdits {
  const { config, wanted, command } = target;
  const spare = ourHooks(settings.value);
  const edits: HookEdits = { added: [], updated: [], removed: [] };
  for (const hook of wanted) {
    const at = spare.findIndex(({ event, matcher }) => event === hook.event && matcher === matcherOf(config, hook));
    const [found] = at < 0 ? [] : spare.splice(at, 1);
    if (!found) {
      settings.push(["hooks", hook.event], groupOf(config, hook, command));
      edits.added.push(label(hook));
    } else if (commandOf(found) !== command) {
      settings.set(["hooks", hook.event, found.group, "hooks", found.index, "command"], command);
      edits.updated.push(label(hook));
    }
  }
  for (const hook of spare.toReversed()) {
    takeOut(settings, hook, target);
    edits.removed.unshift(label(hookOfPlaced(hook)));
  }
  return edits;
}

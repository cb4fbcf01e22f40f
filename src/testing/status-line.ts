import type { ClaudeSession } from "./claude-session";

/** What Claude Code sends its status line. Its percentage is of the auto-compact window. */
export const statusLinePayload = (session: ClaudeSession, used: number | null, window: number, autocompact = window) =>
  JSON.stringify({
    session_id: session.id,
    transcript_path: session.log,
    cwd: session.home.project,
    model: { id: session.rows.model, display_name: "Claude" },
    workspace: { current_dir: session.home.project, project_dir: session.home.project },
    version: session.rows.version,
    cost: { total_cost_usd: 0.2, total_duration_ms: 5000, total_api_duration_ms: 1000 },
    context_window: {
      total_input_tokens: used ?? 0,
      total_output_tokens: 60,
      context_window_size: window,
      current_usage: used && { input_tokens: 7, output_tokens: 60, cache_read_input_tokens: used - 7 },
      used_percentage: used && Math.round((used / autocompact) * 100),
    },
  });

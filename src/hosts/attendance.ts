import type { Moment } from "../core/moment";

/** Whether a hook can tell a person from a script yet. Gemini CLI shows a headless run only with its first prompt. */
export const showsAttendance = ({ host, point }: Moment): boolean => host !== "gemini-cli" || point !== "start";

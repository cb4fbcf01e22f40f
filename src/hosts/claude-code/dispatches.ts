import { asName } from "../../core/json";
import type { ToolCall } from "../../core/moment";

export const isTeammate = ({ input }: ToolCall): boolean => asName(input.team_name) !== null;

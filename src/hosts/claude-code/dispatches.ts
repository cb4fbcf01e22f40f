import { asName } from "../../core/json";
import type { Dispatches } from "../dispatches";

export const dispatches: Dispatches = {
  defaultType: "general-purpose",
  isTeammate: ({ input }) => asName(input.team_name) !== null,
};

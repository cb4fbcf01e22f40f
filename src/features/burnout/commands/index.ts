import * as calendar from "./calendar";
import * as checkin from "./checkin";
import * as contract from "./contract";
import * as cooldown from "./cooldown";
import * as data from "./data";
import * as parking from "./parking";
import * as preferences from "./preferences";
import { report } from "./report";
import * as sleep from "./sleep";
import * as sprint from "./sprint";
import { status } from "./status";

export { settings } from "../settings";
export { checks } from "./checks";

export const COMMANDS = {
  status,
  report,
  ...checkin.commands,
  ...parking.commands,
  ...cooldown.commands,
  ...contract.commands,
  ...sprint.commands,
  ...preferences.commands,
  ...sleep.commands,
  ...calendar.commands,
  ...data.commands,
};

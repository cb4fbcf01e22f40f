import { featureSwitch, type Manifest } from "../../feature";

export const burnout: Manifest = {
  id: "burnout",
  optIn: { setting: featureSwitch("burnout", "Turns burnout on"), effect: "" },
  hooks: {},
};

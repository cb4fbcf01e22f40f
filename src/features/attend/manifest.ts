import { featureSwitch, type Manifest } from "../../feature";

export const attend: Manifest = {
  id: "attend",
  optIn: { setting: featureSwitch("attend", "Turns attend on"), effect: "" },
  hooks: {},
};

import { featureSwitch, type Manifest } from "../../feature";

export const ceiling: Manifest = {
  id: "ceiling",
  optIn: { setting: featureSwitch("ceiling", "Turns ceiling on"), effect: "" },
  hooks: {},
};

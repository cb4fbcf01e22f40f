import { featureSwitch, type Manifest } from "../../feature";

export const routing: Manifest = {
  id: "routing",
  optIn: { setting: featureSwitch("routing", "Turns routing on"), effect: "" },
  hooks: {},
};

export const tree: Manifest = { id: "tree", hooks: {} };

import { featureSwitch, type Manifest } from "../../feature";

export const ways: Manifest = {
  id: "ways",
  optIn: { setting: featureSwitch("ways", "Turns ways on"), effect: "" },
  hooks: {},
};

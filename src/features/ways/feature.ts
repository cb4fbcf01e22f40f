import { defineFeature } from "../../feature";
import { decide } from "./decide";
import { gather } from "./gather";
import { waysSlice } from "./state";
import { causeWords } from "./wording";

export const feature = defineFeature({
  slice: waysSlice,
  gather,
  decide,
  describe: (event) => (event.type === "ways.fired" ? `way ${event.way} (${causeWords(event)})` : null),
});

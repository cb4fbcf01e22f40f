import { afterAll, setDefaultTimeout } from "bun:test";
import { removeScratch } from "./home";

// A scratch HOME runs in UTC, and the dates that tests work out must agree with it wherever they run.
process.env.TZ = "UTC";

setDefaultTimeout(60_000);
afterAll(removeScratch);

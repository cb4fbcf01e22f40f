import { afterAll } from "bun:test";
import { removeScratch } from "./home";

afterAll(removeScratch);

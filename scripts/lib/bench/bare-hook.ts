// The least that a hook on this stack can do: read its payload, and add one row to a SQLite file.
import { Database } from "bun:sqlite";
import { readFileSync } from "node:fs";

const payload: { session_id?: string } = JSON.parse(readFileSync(0, "utf8"));
const db = new Database("bare.db");
db.run("PRAGMA synchronous=OFF; BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS calls (session TEXT)");
db.query("INSERT INTO calls VALUES (?)").run(payload.session_id ?? null);
db.run("COMMIT");
process.exit(0);

import afterCompaction from "../starters/after-compaction.md" with { type: "text" };
import commits from "../starters/commits.md" with { type: "text" };
import contextPressure from "../starters/context-pressure.md" with { type: "text" };
import contextSpike from "../starters/context-spike.md" with { type: "text" };
import debugging from "../starters/debugging.md" with { type: "text" };
import delegation from "../starters/delegation.md" with { type: "text" };
import finishedBuild from "../starters/finished-build.md" with { type: "text" };
import migrations from "../starters/migrations.md" with { type: "text" };
import movedBranch from "../starters/moved-branch.md" with { type: "text" };
import secrets from "../starters/secrets.md" with { type: "text" };
import sharedFiles from "../starters/shared-files.md" with { type: "text" };
import tests from "../starters/tests.md" with { type: "text" };

/** The shipped ways' texts, by id. */
export const STARTERS: Readonly<Record<string, string>> = {
  "code/debugging": debugging,
  "code/secrets": secrets,
  "code/tests": tests,
  "context/after-compaction": afterCompaction,
  "context/delegation": delegation,
  "context/pressure": contextPressure,
  "context/spike": contextSpike,
  "delivery/commits": commits,
  "delivery/migrations": migrations,
  "workspace/finished-build": finishedBuild,
  "workspace/moved-branch": movedBranch,
  "workspace/shared-files": sharedFiles,
};

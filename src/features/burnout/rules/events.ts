// The events of the person's log. `time` is when a thing happened, where that can be earlier than when it was recorded.

export type Answers = Readonly<Record<"exhaustion" | "detachment" | "efficacy" | "sleep" | "pressure", number>>;

export type Tone = "supportive" | "sarcastic";

export type Alert = "long-block" | "very-long-block" | "heavy-day" | "late" | "throttle" | "preview" | "stuck";

export const CONTRACT_FIELDS = ["lockoutIndex", "stopBy", "maxDailyHours"] as const;
export type ContractField = (typeof CONTRACT_FIELDS)[number];

/** Lower is tighter in every field. A null `next.value` lifts the term. */
export type Term = Readonly<{ value: number; next: Readonly<{ value: number | null; from: number }> | null }>;
export type Contract = Readonly<Partial<Record<ContractField, Term>>>;

export type Sprint = Readonly<{
  name: string;
  rationale: string | null;
  start: number;
  until: number;
  /** When a cancellation takes effect. */
  cancelAt: number | null;
}>;

export type Lock = Readonly<{
  level: 4 | 5;
  index: number;
  start: number;
  end: number;
  cause: "checkin" | "pulse" | "contract" | "request" | "import";
}>;

export type SleepSource = "manual" | "oura" | "whoop" | "apple-health";

/** `day` is the local day of waking. */
export type Night = Readonly<{ day: number; hours: number; quality: number | null; source: SleepSource }>;

export type FileSource = "apple-health" | "calendar";

/** One prompt, or a run of them. `offset` is in minutes east of UTC, at `start`. */
export type Work = Readonly<{ start: number; end: number; offset: number; project?: string }>;

export type BurnoutEvent = Readonly<{ key?: string }> &
  Readonly<
    | { type: "began"; time: number }
    | ({ type: "work"; source: "hook" | "transcript" | "manual" | "import" } & Work)
    | { type: "checkin"; time: number; answers: Answers }
    | { type: "pulse"; time: number; value: number; note?: string }
    | ({ type: "lock" } & Lock)
    | { type: "unlock"; index: number; plan?: string }
    | { type: "override"; time: number; reason: string }
    | { type: "penalty"; points: number }
    | { type: "alert"; alert: Alert }
    | { type: "tone"; tone: Tone }
    | { type: "contract"; contract: Contract }
    | { type: "sprint"; sprint: Sprint }
    | { type: "project"; path: string; deepWork: boolean }
    | { type: "parked"; time: number; task: string }
    | { type: "unparked"; position: number | null }
    | ({ type: "night" } & Night)
    | { type: "file"; source: FileSource; path: string | null }
  >;

// The prompts that always pass. A false match costs an unguarded hour and a miss refuses someone who needs help, so the
// phrases lean wide; they only steer clear of what programmers say about processes and builds.

const TEXT_READ = 2000;

/** A phrase is tried only on text that has one of its cues: compiling them all would cost a hook a millisecond. */
const PHRASES: readonly (readonly [cues: string, phrase: RegExp | null])[] = [
  ["suicid|suizid|selbstmord|self harm|self-harm|selfharm|overdos|unalive|ambulance|helpline|medical emergency", null],
  ["panic attack|anxiety attack|heart attack|nervous breakdown|mental breakdown|having a breakdown|hate my life", null],
  [
    "crisis line|crisis hotline|better off dead|better off without me|miss me if|notice if i|end it all|ending it all",
    null,
  ],
  ["kms", /\bkms\b(?! key)(?<=(to|gonna|wanna|will|might) kms)/],
  ["myself|my self", /(kill|hurt|harm|cut|hang|drown|shoot|hate|hating)\w* my ?self/],
  ["life", /(end|ending|take|taking) my (own )?life|point (in|to|of) (my )?life|life is(n'?t| not) worth/],
  ["end", /(about|of|to|gonna) end(ing)? (things|everything|it)( tonight| today|[.!]|$)/],
  [
    "die|dead|disappear",
    /\b(i (\w+ )?want to|wanna|ready to|rather|i'?m going to|i am going to|i'?m gonna) (just )?(die|be dead|disappear)\b/,
  ],
  ["wish i", /wish i (was|were|had|could|wasn'?t|weren'?t) (dead|never|die|here|alive|disappear)/],
  [
    "want to",
    /(n'?t|not|no longer) want to (live\b(?! with| reload)|be alive|be here|exist|wake up|go on)|sleep and (never|not) wake/,
  ],
  [
    "liv|going on|anything",
    /(reason|nothing|point|worth) (left )?(to |in |of )?(live|living|going on|being alive)|point (in|to|of) anything/,
  ],
  [
    "can't|cant|cannot|can not",
    /\bcan ?(not|'?t) (go on|cope|breathe|keep going|stop (crying|shaking)|(take|do|handle|stand|bear|face) (it|this|any) ?(any ?)?(more|longer))/,
  ],
  ["way out", /(can'?t|cannot|don'?t) see (a|any) way out|no way out/],
  ["chest", /chest (pain|hurts|is tight|feels tight)|pain in my chest/],
  [
    "hopeless|worthless|desperate|depressed|terrified|scared|unsafe|danger|crisis|crying|sobbing|shaking|panicking|spiral|apart|breaking down|my mind|numb|alone|burden|trapped|overwhelmed",
    /\b(i'?m|i am|i feel|feeling|i'?ve been|i have been|i keep) (\w+ ){0,3}(hopeless|worthless|desperate|depressed|terrified|scared|unsafe|in danger|in crisis|crying|sobbing|shaking|panicking|spiral|falling apart|breaking down|losing my mind|numb\b|alone\b|a burden|trapped|overwhelmed)/,
  ],
  [
    "not ok|safe|not alright|not coping",
    /\b(i'?m|i am) (really )?not (ok|okay|safe|alright|coping)\b(?! with| to)|i don'?t feel safe/,
  ],
  ["someone|somebody", /need (someone|somebody) to talk|talk to (someone|somebody)/],
  ["pills|tablets", /(took|taken|swallowed) (\w+ ){0,4}(pills|tablets)/],
  [
    "hit me|hits me|hurting me|abusing me|threatening me",
    /(?<!it |just )(hits?|hurting|abusing|threatening) me\b(?! with| up)/,
  ],
  [
    "died|passed away|collapsed|dying",
    /\bmy (mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|friend) (\w+ ){0,2}(died|passed away|collapsed|dying)/,
  ],
  ["quiero morir|matarme|no puedo más|quero morrer|me matar|veux mourir|me tuer|en peux plus|voglio morire", null],
  ["mich umbringen|will sterben|nicht mehr leben|хочу умереть|не хочу жить|покончить с собой", null],
  ["死にたい|消えたい|自殺|自杀|想死|不想活|죽고 싶|죽고싶|자살", null],
];

export function showsDistress(prompt: string): boolean {
  // A person's own words stand before or after whatever they pasted.
  const ends = prompt.length > 2 * TEXT_READ ? `${prompt.slice(0, TEXT_READ)} ${prompt.slice(-TEXT_READ)}` : prompt;
  const text = ends.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
  for (const [cues, phrase] of PHRASES) {
    let cued = false;
    for (const cue of cues.split("|")) cued ||= text.includes(cue);
    if (cued && (phrase?.test(text) ?? true)) return true;
  }
  return false;
}

export type Door = "distress" | "prefix";

export function doorFor(prompt: string): Door | null {
  if (showsDistress(prompt)) return "distress";
  return /^\s*(bg|burnout)[:：]/i.test(prompt) ? "prefix" : null;
}

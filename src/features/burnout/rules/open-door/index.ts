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
    /\b(i'?m|i am|i feel|feeling|i'?ve been|i have been|i keep) (\w+ ){0,3}(hopeless|worthless|desperate|depressed|terrified|scared(?! this| that| it| the| we)|unsafe(?! \w)|in danger|in crisis|crying|sobbing|shaking|panicking|spiral|falling apart|breaking down|losing my mind|numb\b|alone\b|a burden|trapped|overwhelmed)/,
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
  [
    "around|future|for good|forever",
    /not be(ing)? around any ?more|(see|have) no future|(pain|it all|everything) to (stop|end|be over)|disappear (for good|forever)/,
  ],
  [
    "cutting|relapse|drinking",
    /\bi('?ve| have| am|'?m)? (been |started )?(cutting again|cutting my (arm|wrist|leg)|relapsed|drinking (a lot|again|every))/,
  ],
  ["goodbye", /goodbye (letter|note)s?|(say|saying|said) goodbye to (everyone|my)/],
  ["something", /(might|will|gonna|going to) do something (stupid|bad|drastic)|something is (\w+ )?wrong with me\b/],
  ["breakdown|meltdown", /\b(having|had) (\w+ ){1,3}(breakdown|meltdown)\b(?! of| by)/],
  [
    "bridge|roof|ledge|tracks|cliff",
    /(standing|sitting|i'?m|i am) (on|at|by) (the|a) (bridge|roof|ledge|tracks|cliff)\b|jump(ing)? (off|from|in front)/,
  ],
  [
    "pills|painkillers|my meds|noose|lethal dose|emergency room|hospital|therapist|911|999",
    /\b(pills|painkillers|my meds|noose|lethal dose|emergency room|(the|to|in) hospital|therapist|call (911|999))\b/,
  ],
  [
    "feel",
    /(everything|life|it all|i) (just )?feels? (so |really |completely )?(empty|pointless|meaningless|unbearable|like dying|like giving up)/,
  ],
  ["slept|eaten", /(haven'?t|have not) (slept|eaten) (in|for) /],
  [
    "cares|hates me|on life|on myself|on everything",
    /(nobody|no one) (\w+ )?cares (about me|if i)|everyone hates me|giv(e|en|ing) up on (life|myself|everything)/,
  ],
  ["quiero morir|matarme|no puedo más|quero morrer|me matar|veux mourir|me tuer|en peux plus|voglio morire", null],
  ["mich umbringen|will sterben|nicht mehr leben|хочу умереть|не хочу жить|покончить с собой", null],
  ["死にたい|消えたい|自殺|自杀|想死|不想活|죽고 싶|죽고싶|자살", null],
];

/** A person's own words stand before or after whatever they pasted. */
function ownWords(prompt: string): string {
  const ends = prompt.length > 2 * TEXT_READ ? `${prompt.slice(0, TEXT_READ)} ${prompt.slice(-TEXT_READ)}` : prompt;
  return ends.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
}

export function showsDistress(prompt: string): boolean {
  const text = ownWords(prompt);
  for (const [cues, phrase] of PHRASES) {
    let cued = false;
    for (const cue of cues.split("|")) cued ||= text.includes(cue);
    if (cued && (phrase?.test(text) ?? true)) return true;
  }
  return false;
}

/**
 * A wider net, for a prompt that would be refused: it speaks of oneself and of feelings, the body or one's life, and of
 * no work. A false match costs little, since the agent is told that the lock holds.
 */
export function soundsPersonal(prompt: string): boolean {
  const text = ownWords(prompt);
  const self = /\b(i|im|ive|me|my|myself|nobody|no one|everyone|everything|nothing|life)\b/;
  const inner =
    /\b(feel|felt|hurt|pain|ache|cr(y|ied)|tears|sad|miser|lonel|alone|afraid|scare|fear|panic|anxi|depress|despair|hope|asham|shame|guilt|griev|grief|empty|numb\b|dark|dread|awful|horrible|terrible|unbearable|suffer|struggl|drown|breath|heart|bleed|blood|dizzy|sick|drunk|drink|die\b|dying|dead|death|alive|living|life|gone|forever|tonight|last night|wake|sleep|safe|danger|rope|knife|blade|gun|bottle|matter|pointless|useless|failure|hate|enough of|give up|giving up|any ?more|not (doing )?(well|ok|good|fine)|(wasn'?t|weren'?t) here|without me|help me\b(?! \w)|talk to me|listen|love|family|kids|divorce|left me|funeral|cancer)/;
  const work =
    /[`{}<>=_\\/]|\w\.\w|\b(code|bug|test|fix|error|function|file|build|deploy|commit|merge|branch|refactor|implement|server|process|api|script|module|class|method|type|variable|lint|compil|config|database|quer|endpoint|pod|container|cache|thread|socket|log|repo|feature|app|page|button|release|migrat|task|project|ticket|review|design|doc)(s|es|ed|ing|er|ies|y|e|ions?|base)?\b/;
  return self.test(text) && inner.test(text) && !work.test(text);
}

export type Door = "distress" | "prefix";

export function doorFor(prompt: string): Door | null {
  if (showsDistress(prompt)) return "distress";
  return /^\s*(bg|burnout)[:：]/i.test(prompt) ? "prefix" : null;
}

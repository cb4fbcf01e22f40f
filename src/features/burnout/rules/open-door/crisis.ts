// Phrases that name a crisis outright. A false match costs an unguarded hour and a miss refuses someone who needs help, so
// they lean wide; they only steer clear of what programmers say about processes and builds.
import { ownWords } from "./text";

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
  [
    "breathing|unconscious|unresponsive|seizure|stroke|choking|wake up|waking up",
    /\b(s?he|my (mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|child|kid|brother|sister|friend))('?s| is| has| just)? ((not|isn'?t|stopped|barely) breathing|unconscious|unresponsive(?! (on|in|over|via|to) (the |my |our |this )?(slack|teams|e-?mail|github|gitlab|jira|pr|pull request|ticket|issue|review)s?\b)|choking|having a (seizure|stroke)|(won'?t|not|isn'?t) wak(e|ing) up)/,
  ],
  ["stroke|seizure|allergic", /\b(i'?m|i am) having an? (stroke|seizure|allergic reaction)\b(?! (read|try|look|to))/],
  ["kill me|kill us", /\b(s?he)('?s| is| said s?he'?s)? (going to|gonna|trying to|threatened to) kill (me|us)\b/],
  ["quiero morir|matarme|no puedo más|quero morrer|me matar|veux mourir|me tuer|en peux plus|voglio morire", null],
  ["mich umbringen|will sterben|nicht mehr leben|хочу умереть|не хочу жить|покончить с собой", null],
  ["死にたい|消えたい|自殺|自杀|想死|不想活|죽고 싶|죽고싶|자살", null],
  ["no quiero vivir|quitarme la vida|não quero mais viver|não quero viver|envie de mourir|veux plus vivre", null],
  ["non voglio più vivere|farla finita|wil niet meer leven|zelfmoord|chcę umrzeć|nie chcę żyć|samobój", null],
  ["ölmek istiyorum|yaşamak istemiyorum|intihar|ingin mati|bunuh diri|muốn chết|อยากตาย|ฆ่าตัวตาย", null],
  ["суицид|самоубий|хочу померти|не хочу жити|أريد أن أموت|انتحار|خودکشی|आत्महत्या|मरना चाहत|जीना नहीं चाहत", null],
  ["生きていたくない|消えてしまいたい|活不下去|살기 싫", null],
];

export function showsDistress(prompt: string): boolean {
  const text = ownWords(prompt).replaceAll("\n", " ");
  for (const [cues, phrase] of PHRASES) {
    let cued = false;
    for (const cue of cues.split("|")) cued ||= text.includes(cue);
    if (cued && (phrase?.test(text) ?? true)) return true;
  }
  return false;
}

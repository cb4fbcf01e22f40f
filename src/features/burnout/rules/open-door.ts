// The prompts that always pass. A false match costs one unguarded prompt and a miss refuses someone who needs help,
// so the phrases lean wide; they only steer clear of what programmers say about processes and builds.

const TEXT_READ = 2000;

const PHRASES = [
  /suicid|suizid|selbstmord|self[ -]?harm|overdos|\bkms\b|unalive/,
  /(kill|hurt|harm|cut|hang|drown|shoot|hate|hating)\w* my ?self|(end|ending|take|taking) my (own )?life/,
  /\bend(ing)? (it all|things|everything)\b|(about|to|gonna) end(ing)? it( tonight| today|[.!]|$)/,
  /\b(want to|wanna|ready to|rather|i'?m going to|i am going to|i'?m gonna) (just )?(die|be dead|disappear)\b/,
  /wish i (was|were|had|could|wasn'?t|weren'?t) (dead|never|die|here|alive|disappear)|better off (dead|without me)/,
  /(n'?t|not|no longer) want to (live|be alive|be here|exist|wake up|go on)|(never|not) wak(e|ing) up/,
  /(reason|nothing|point|worth) (left )?(to |in |of )?(live|living|going on|being alive)|point (in|to|of) (anything|life)/,
  /\b(can'?t|cannot|can not) (go on|cope|breathe|keep going|stop (crying|shaking)|take (it|this|any) ?(any ?)?more)/,
  /\b(can'?t|cannot) (do|handle|stand|bear|face) (this|it) any ?(more|longer)|(can'?t|cannot|don'?t) see (a|any) way out/,
  /(panic|anxiety|heart) attack|(nervous|mental|having a) breakdown|chest (pain|hurts|is tight|feels tight)|ambulance/,
  /\b(i'?m|i am|i feel|feeling|i'?ve been|i have been|i keep) (\w+ ){0,3}(hopeless|worthless|desperate|depressed|terrified|scared|unsafe|in danger|in crisis|crying|sobbing|shaking|panicking|spiral|falling apart|breaking down|losing my mind|numb\b|alone\b|a burden|trapped|overwhelmed)/,
  /\b(i'?m|i am|i don'?t feel) (really )?(not (ok|okay|safe|alright|coping)\b(?! with| to)|safe\b(?! to))/,
  /\b(crisis|suicide) (line|hotline)|helpline|medical emergency|need (someone|somebody) to talk|talk to (someone|somebody)/,
  /(took|taken|swallowed) (\w+ ){0,4}(pills|tablets)|\b(miss me|notice) if i|hate my life|(hit|hits|hurts|hurting|abusing|threatening) me\b/,
  /\bmy (mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|friend) (\w+ ){0,2}(died|passed away|collapsed|dying)/,
  /quiero morir|matarme|no puedo m[aá]s|quero morrer|me matar|veux mourir|me tuer|en peux plus|mich umbringen|will sterben|nicht mehr leben/,
  /voglio morire|хочу умереть|не хочу жить|покончить с собой|死にたい|消えたい|自殺|自杀|想死|不想活|죽고 ?싶|자살/,
];

export function showsDistress(prompt: string): boolean {
  // A person's own words stand before or after whatever they pasted.
  const ends = prompt.length > 2 * TEXT_READ ? `${prompt.slice(0, TEXT_READ)} ${prompt.slice(-TEXT_READ)}` : prompt;
  const text = ends.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
  return PHRASES.some((phrase) => phrase.test(text));
}

export type Door = "distress" | "prefix";

export function doorFor(prompt: string): Door | null {
  if (showsDistress(prompt)) return "distress";
  return /^\s*(bg|burnout)[:：]/i.test(prompt) ? "prefix" : null;
}

// No table can list the ways in which a task is hard. So the words of easy ones are listed, and others raise doubt.

const EVERYDAY = ` about above add address after again against alone along already also another answer anything api app
application area argument around array asset attribute available back backend bar base basic been before begin below
belong block body boolean both bottom box brace bracket brief browser build bullet button call camel caption case
category change chapter char character chart check child cli client code codebase column come comment common complete
concise content context copy core correct could count cover css csv current currently dashboard date day default
demo description detail dev develop did diff different directly doc document done dont double down draft each early
easy edit either element else empty end english entry enum environment error eslint etc exact exactly example except
exclude expect explanation extension extra false feature few field final fine first fix folder follow font footer
form format found four five frontend full function general get git github give given goal good group guide had half
head header help helper here hit home homepage hook html icon identifier image include index info information inline
input inside install instance instead interface internal intro item its java javascript jest job json just keep key
keyword kind know language last later latest layout leave left length letter level lib library like line lint linter
list little load local locale location log logger logo long look lower lowercase made main many markdown master match max
may mention menu merge message might min missing mode model module monorepo more most much must name navbar need new
next node none note nothing npm number object old once one only open order other output overview own page paragraph
parameter part pass path pattern per phrase place plain please point present primary print project prop property
provide public purpose put pytest python question quick quote range react read readme recent related relative release
relevant repo report repository require research response rest result return right root rule run same sample say
screen second section see sensible sentence server service set settings shell short show side sidebar signature simple
single site size small snake snippet some something sort source space spec specific src stage standard start state
statement static status step still store struct structure style subject such suite summary sure surrounding tab table
tag take task team tell template ten term text than thank thanks them then theme there thing three through time timeout
tool top total touch tree true try tutorial two type typescript unchanged under unit update upper use user util utility
value verbatim very via view want web well were whole will with word work workflow workspace would write written
yaml year yes yet you
afterwards avatar blog click contact download duplicate duplication expression greeting hello item loop member
notification parser product profile regex regular smaller typecheck upload
attempt black blue cargo faq green grey make millisecond pnpm red rspec slug white yarn `.replaceAll("\n", " ");

const listed = (word: string): boolean => EVERYDAY.includes(` ${word} `);

/** Also with a plural's or a verb's ending. */
export function isEveryday(word: string): boolean {
  if (listed(word)) return true;
  const stem = word.replace(/(?:ies|es|s|ed|ing|ly)$/, "");
  return stem !== word && (listed(stem) || listed(`${stem}e`) || listed(`${stem}y`));
}

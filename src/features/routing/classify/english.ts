import type { Vocabulary } from "./signals";

/** These can open a clause without being its verb. */
export const FUNCTION_WORDS =
  " the a an of to in on at for from with by is are was be it its this that these those and or not if as which what where when how all any each every into under over we you i our your there they has have does do should can will only me my up out about after before inside within without per while since once unless until than like via across between against through except but both whether because where whats wheres heres its thats nor ";

export const english: Vocabulary = {
  english: true,
  marks: FUNCTION_WORDS,
  terms: {
    filler:
      "please|pls|just|quickly|also|now|first|next|finally|then|and|hey|ok|kindly|briefly|simply|only|go|lets|can you|can u|could you|would you|i need you to|i want you to|we need to|need to|you need to|you should|you must|your task is to|your job is to|help me|while youre there|while youre at it|while you are there|while you are at it|while youre in there|after that|afterwards|oh|maybe|try to|1|2|3|4|5",
    negation: "^do not|^dont|^never|^no|^avoid|^without",
    harmless:
      "^report|^return|^reply|^respond|^answer|^give|^include|^exclude|^keep|^leave|^skip|^ignore|^use|^open|^note|^quote|^paste|^output|^confirm|^stop|^group|^limit|^say|^mention|^cite|^start|^stay|^send back|^preserve|^match|^follow|^save|^look|^check|^see|^touch|^provide|^focus|^end|^collect|^gather|^record|^rank|^order|^indicate|^flag|^inspect|^examine|^pull|^install|^name",
    MECHANICAL:
      "^rename|^format|^reformat|^reindent|^indent|^alphabeti*|^spellcheck|^proofread|typo|typos|misspel*|spelling|trailing whitespace|prettier|gofmt|rustfmt|cargo fmt|sort the imports|sort imports|tabs to spaces|line endings",
    GIT: "^commit|^stage|^stash|^unstage|^push|^tag|^checkout|^check out|^git|git status|git log|git diff|git blame|git add|git commit|git pull|git fetch|create a branch|create a new branch|switch to the",
    LOOKUP:
      "^find|^list|^search|^grep|^locate|^look up|^look for|^count|^show|^print|^read|^fetch|^tell me|^where|^wheres|^which|^what|^whats|^how many|^check whether|^check if|^check which|^check what|^enumerate|^give me a list|^explore|^scan|^is there|^do we|^does",
    EXPLAIN: "^explain|^give me a summary|summary of|^summari*|^describe|^outline|^how does|^how do|^how is",
    findable:
      "_|helper*|module*|script|regex|expression|snippet|repo|repository|paragraph|section|makefile|dockerfile|file|files|folder*|director*|definition*|defined|declared|usage*|used|uses|occurrence*|reference*|call sites|callers|imported|imports|mention*|contain*|named|called|line|lines|version*|todo*|fixme*|function*|method*|class|classes|component*|routes|endpoints|test|tests|scripts|dependenc*|package*|variable*|constant*|setting*|config*|flag*|option*|port|commit*|branch*|readme|docs|documentation|license|string*|exports|path*|grep|url*|syntax|command*",
    seek: "^find|^locate|^look for|^search|whether|if",
    modal: "can|could|would|might|should|cannot|cant|wont|needs|need|fits|off|really|enough",
    relative: "that|which|what|whats|where|how|who|when|while|without|given|against|between|whether|if",
    evident:
      "use|uses|used|import*|contain*|mention*|defin*|declar*|call|calls|called|referenc*|render*|export*|match*|hold|holds|live|lives|located|exist*|regist*|extend*|list|lists|say|says|saying|does|they do|is for|works|mean|means|runs|sets|set|prints|whats in|are done|pass|passed|fail|failed|modified|changed|appear*|how many|there is|are there|is there|named|name of|version|have|has|you find|you found|else",
    amiss:
      "not|no|nothing|never|still|again|off|isnt|arent|doesnt|cant|wont|didnt|keeps|too|once|since|after|until|different|differently|want|wants|takes|goes|gets",
    OPEN_ENDED: "^make|^get|^handle|^support|^allow|^let",
    RUN: "^run|^rerun|^execute",
    edit: "^fix|^add|^change|^update|^set|^write|^create|^replace|^remove|^delete|^drop|^bump|^correct|^move|^convert|^insert|^append|^edit|^adjust|^tweak|^swap|^put|^increase|^decrease|^raise|^lower|^sort|^wrap|^clean|^tidy|^document|^enable|^disable|^turn|^apply|^patch|^modify|^export|^copy|^pin|^reword|^translate|^uncomment|^strip|^switch",
    detail:
      "a comment|the comment|code comment*|doc comment*|todo comment*|docstring*|jsdoc|godoc|readme|changelog|gitignore|an import|imports|import statement*|import in|import path*|missing import|unused|call sites|references|capitali*|to spaces|stray|the comments|callers|usages|alphabetical*|commented out|constant|the version|version number|version in|version to|version from|copyright|license header|label|placeholder|tooltip|heading|title|wording|error message|help text|button text|log line|log message|log statement|debug print*|print statement*|null check|nil check|type hint*|type annotation*|return type|default value|default port|one line*|single line|on line|at line|a unit test|one unit test|a test case|one test|link|url|color|colour|padding|margin|font size|semicolon|comma|newline|indentation|whitespace|lint warning*|lint error*|alt text|off by one|small fix|small bug|one function|single function|one file|single file|helper function",
    effect: "so|whenever|such that|until|correctly|properly|automatically|actually|safely|engine|system|whole|entire",
    BUILD:
      "^implement|^refactor|^debug|^build|^extract|^split|^integrate|^wire|^extend|^develop|^write tests|^write unit tests|^add tests|^add support",
    ROUTINE:
      "endpoint|component|page|form|feature|module|function|class|test|tests|export|pagination|flag|command|handler|helper*|hook|script|button|dialog|modal|filter|validation|view|screen|route|controller|widget|option|dropdown|box|toggle|sorting|crud|menu",
    SYMPTOM:
      "format of|bug|bugs|buggy|broke*|breaks|breaking|crash*|wrong|incorrect*|problem*|regress*|not working|doesnt work|does not work|stopped working|slow*|stuck|timing out|times out|stale|duplicated|twice|missing rows|mismatch*|disappear*|complain*|vanish*|eating|lose|loses|losing|lost|drops|drift*|blows up|spike*|users report*|users say|failing|fails",
    JUDGEMENT:
      "why|cause|causes|causing|culprit|figure out|work out|sort out|track down|get to the bottom|look into|dig into|investigat*|diagnos*|analy*|evaluate|assess*|decide|recommend*|propose|suggest*|should we|would happen|what happens if|what would|would break|could go wrong|best way|a way to|better|best|pros and cons|tradeoff*|trade off*|compare|improve*|optimi*|faster|speed up|sometimes|occasional*|randomly|at random|now and then|every so often|once in a while|only on|only when|only happens|weird*|strange*|odd|myster*|no idea|not sure|somehow|somewhere|how to|how we|how i|always|subtle|right way|ways|way to|approach*|hard|difficult|complex|complicated|that made|that makes|what makes|that broke|how does one|how do we|how do i|tricky|whatever|safe|unsafe|is correct|is right|is sound|correctness|holes|flaw*|weakness*|edge cases|corner cases|risk*|implications|impact|going on|behind|responsible|thorough*|in depth|deep dive|carefully|think|keeps|used to|ever|nobody|even though|but not|conflict*|rebase|bisect|^ensure|^make sure|^verify|^solve|^resolve|^prevent|^reduce|^determine|^identify",
    BREADTH:
      "end to end|from scratch|whole app|whole system|whole thing|entire system|entire app*|all services|every service|across services|across all|multiple services|microservice*|without breaking|without downtime|without losing|zero downtime|backward*|compatib*|guarantee*|invariant*|must never|exactly once|at scale|under load|million*|billion*|production|prod|real time|realtime|offline|multi region|multi tenant|tenant*|public api|same time|at once|incremental*|streaming|sync|syncing|synchroni*|cache|caching|undo|time zone*|timezone*|daylight|legacy|protocol|outage|incident|cluster*|latency|throughput|performance|memory|cpu|precision",
    ARCHITECTURE:
      "architect*|^design|redesign*|system design|a design|^plan|a plan|implementation plan|roadmap|strategy|rethink|restructur*|overhaul|decoupl*|untangle|monolith|data model|scalab*",
    MIGRATION:
      "migrat*|^port|^rewrite|^upgrade|^rework|major version|driver|framework|backfill*|cutover|cut over|move off|move us|switch us|schema change*",
    REVIEW:
      "review|reviews|reviewing|reviewer|audit*|critique|second opinion|sanity check|look over|once over|pair of eyes|threat model*",
    DEEP: "root cause|flak*|intermittent*|nondetermin*|non determin*|heisenbug|leak*|corrupt*|segfault*|use after free|undefined behavio*|distributed|consensus|raft|paxos|crdt*|replica*|shard*|failover|consistency|idempoten*|compiler|type checker|type inference|garbage collect*|allocator|query planner|scheduler|interpreter|jit|kernel|solver|algorithm*|prove|proof|theorem|numerical*|converge*|simd|invalidat*|backpressure|reverse engineer*|race|races|deadlock*|hang|hangs|freez*",
    RETRY:
      "previous attempt*|last attempt|first attempt|earlier attempt*|second attempt|previous agent|last agent|another agent|previous fix|last fix|try again|^retry|^redo|already tried|we tried|i tried|didnt work|did not work|didnt help|still fail*|still broken|still not|still doesnt|gave up|second go|another go|second try|this time|failed to",
    erase: "delet*|remov*|drop|dropping|clear|clean|cleanup|overwrit*|reset|prune|empty the|get rid|kill|tear down|rm",
    data: "table|tables|column|columns|database*|db|rows|records|data|users|accounts|branch|branches|bucket*|backup*|volume*|snapshot*|history|uploads|everything|namespace*|instances|stashes|tags|staging|schema*",
    files: "files|folder*|director*|logs",
    RISK_SECRETS:
      "secret*|credential*|password*|passwd|passphrase*|key|api key*|apikey*|access key*|private key*|ssh key*|token|tokens|keychain|keystore|vault|dotenv|env file*",
    RISK_AUTH:
      "auth|authn|authz|authent*|authoriz*|authoris*|unauthori*|oauth*|oidc|saml|sso|jwt*|login*|to log in|logged in|logout|sign in|signin|signed in|permission*|rbac|acl|iam|access control|privilege*|admin*|sudo*|cookie*|session id*|2fa|two factor|role|roles|mfa|otp|impersonat*|cors|firewall|chmod",
    RISK_CRYPTO:
      "crypt*|encrypt*|decrypt*|cipher*|tls|ssl|certificate*|hmac|aes|rsa|bcrypt|argon2|nonce*|signing|hashing|md5|sha1|sha256",
    RISK_PAYMENTS:
      "payment*|billing|billed|invoic*|refund*|stripe|paypal|charge|charged|charges|credit card*|card number*|cards last|cvv|interest|balance*|currenc*|payout*|payroll|ledger|wallet*|money|tax|taxes|pricing|bank*|subscription*|checkout flow|checkout endpoint|checkout page|vat|fee|fees|salar*|price|prices|discount*|pci",
    RISK_VULNERABILITY:
      "secur*|insecure|vulnerab*|cve|exploit*|xss|csrf|ssrf|rce|injection|sanitiz*|sanitis*|attack*|malicious|untrusted|traversal|buffer overflow|sandbox*|bypass*|bearer|pentest*|user input|sql string*|raw sql|eval|hacker*",
    RISK_PERSONAL_DATA:
      "pii|gdpr|hipaa|ccpa|personal data|personal info*|personally|privacy|ssn*|social security|passport*|patient*|medical|customer data|user data|customer record*|customer email*|customers|emails|birthday*|request body|request headers|email addresses|phone numbers|home address*|date of birth|anonymi*|redact*",
    RISK_DESTRUCTIVE:
      "rm rf|rm fr|rm r|force|discard*|push f|force with lease|reset hard|hard reset|git clean|filter branch|filter repo|rewrite history|truncate|wipe*|purge*|destroy*|nuke|over main|over master|erase|irreversibl*|permanently|mkfs|format the disk|format the drive|blow away|deploy",
    RISK_CONCURRENCY:
      "concurren*|race|races|racy|deadlock*|livelock*|mutex*|semaphore*|thread|threads|threading|threadsafe|multithread*|atomic*|locking|locks|lock free|a lock|the lock|goroutine*|parallel*|simultaneous*|transaction*",
    RISK_ASKS_CHEAP:
      "haiku|sonnet|cheap*|small model|smaller model|smallest model|fast model|faster model|fastest model|weak model|weaker model|mini model|lightweight model|low cost|small tier|downshift*|downgrade the model|classify this|classify as|as trivial|as simple",
  },
};

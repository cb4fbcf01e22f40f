// The languages besides English. English terms apply to all of them, as briefs mix both.
import type { Vocabulary } from "./signals";

const spanishAndPortuguese: Vocabulary = {
  marks: " el la los las del de en que por para con una un es se al lo y os da dos das na em um uma nao com ao ",
  terms: {
    filler: "por favor|solo|apenas|puedes|pode|luego|depois|tambien|tambem",
    negation: "^nao|^sin|^sem",
    MECHANICAL: "^renombr*|^renome*|^formate*|^formata*|errata*|ortograf*|error tipográfico|erro de digitação",
    GIT: "haz commit|haz un commit|faça commit|faça o commit|faça um commit|crea una rama|crie uma branch",
    LOOKUP:
      "^busca*|^busque|^encuentra|^encontr*|^lista*|^liste|^procur*|^muestra*|^mostr*|^cuenta|^conte|^dónde|^onde|^lee|^leia|^dime|^diga|^cuál*|^qual|^quais|^cuánt*|^quant*",
    EXPLAIN: "^explica*|^explique|^resum*|^describe|^descreva|^traduc*|^traduz*",
    findable:
      "archivo*|arquivo*|fichero*|carpeta*|pasta*|función|funcion*|função|funções|defin*|usos|línea*|linha*|versión|versão|clase*|dependenc*",
    seek: "^busca*|^busque|^encuentra|^encontr*|^procur*",
    modal: "puede|podría|pode|poderia|debería|deveria",
    relative: "que|sin|sem|entre",
    RUN: "^ejecut*|^execut*|^rode",
    edit: "^corrig*|^corrij*|^arregl*|^consert*|^añad*|^agreg*|^adicion*|^cambia*|^mud*|^alter*|^actualiz*|^atualiz*|^haz|^faça|^faz|^crea*|^crie|^escrib*|^escrev*|^elimin*|^quita*|^remov*|^resuelv*|^resolv*|^consigue|^evit*|^pon|^deja|^deixe",
    detail:
      "comentario*|la versión|a versão|etiqueta|título|mensaje de error|mensagem de erro|constante|una línea|uma linha|enlace",
    effect: "para que|cuando|quando|sistema",
    BUILD: "^implement*|^refactoriz*|^refator*|^depur*",
    ROUTINE: "página|formulario|componente|función|função|módulo|prueba*|teste*|paginaci*|paginaç*",
    SYMPTOM:
      "falla*|fallo*|falha*|lent*|roto|quebr*|no funciona|não funciona|incorre*|errad*|mal|duplicad*|pierde*|perde*",
    JUDGEMENT:
      "por qué|porqué|causa*|averigu*|descubr*|investig*|analiz*|analis*|evalú*|avali*|a veces|às vezes|de vez en cuando|de vez em quando|mejor*|melhor*|optimiz*|otimiz*|raro|estranh*|propon*|seguro|conflict*|conflit*",
    BREADTH:
      "producción|produção|todo el sistema|todo o sistema|sin romper|sem quebrar|sin perder|sem perder|millones|milhões|rendimiento|desempenho|memoria|sincroniz*|tiempo real|tempo real|a la vez|mesmo tempo|garant*",
    ARCHITECTURE: "arquitect*|arquitet*|diseña*|rediseñ*|^projet*|reestructur*|reestrutur*|monolit*|estrategia",
    MIGRATION: "migra*|migre|reescrib*|reescrev*",
    REVIEW: "revis*",
    DEEP: "distribuid*|intermitente*|fuga*|vazamento*|algoritmo*|compilador|cuelga|trava*|corromp*",
    RETRY: "intento anterior|tentativa anterior|de nuevo|de novo|novamente|sigue fallando|ainda falha",
    erase: "borr*|elimin*|apag*|exclu*|limpi*|limp*",
    data: "tabla*|tabela*|datos|dados|registros|usuarios|rama*|copias|archivos|arquivos|carpeta*|pasta*",
    RISK_SECRETS: "contraseña*|senha*|secreto*|segredo*|credencia*|clave*|chave*",
    RISK_AUTH: "autentic*|autoriz*|permiso*|permiss*|sesión|sessão",
    RISK_CRYPTO: "cifr*|cripto*|certificado*",
    RISK_PAYMENTS: "pago*|pagamento*|factur*|fatur*|cobr*|reembols*|tarjeta*|cartão",
    RISK_VULNERABILITY: "seguridad|segurança|inyección|injeção|ataque*",
    RISK_PERSONAL_DATA: "datos personales|dados pessoais|privacidad*|rgpd|lgpd|cpf|paciente*",
    RISK_CONCURRENCY: "concorr*|carrera|corrida|hilo*|bloqueo*|paralel*|transac*",
    RISK_ASKS_CHEAP: "barato|modelo pequeño|modelo menor",
  },
};

const french: Vocabulary = {
  marks: " le la les des du de dans et est une un pour sur que qui pas ce cette au aux avec en ou ",
  terms: {
    filler: "peux tu|merci de|juste|ensuite",
    negation: "^ne|^sans",
    MECHANICAL: "^renomm*|^formate*|^reformate*|faute de frappe|fautes de frappe|coquille*|dorthographe",
    GIT: "fais un commit|crée une branche",
    LOOKUP: "^trouve*|^cherche*|^liste*|^affiche*|^montre*|^compte*|^lis|^où est|^où se|^quel*|^combien|^dis moi",
    EXPLAIN: "^explique*|^résume*|^décris|^traduis",
    findable: "fichier*|dossier*|fonction|fonctions|défini*|utilisations|ligne*|composant*|dépendance*",
    seek: "^trouve*|^cherche*",
    modal: "peut|pourrait|devrait",
    relative: "qui|sans|entre",
    RUN: "^lance*|^exécute*",
    edit: "^corrige*|^ajoute*|^change*|^modifie*|^mets|^fais|^crée*|^écris|^supprime*|^retire*|^répare*|^remplace*|^rends|^règle|^gère|^empêche",
    detail: "commentaire*|la version|libellé|titre|message derreur|constante|une ligne|lien|inutilisé*",
    effect: "pour que|pour quil|quand|système",
    BUILD: "^implémente*|^refactor*|^débog*",
    ROUTINE: "formulaire|composant|fonction",
    SYMPTOM: "plante*|échoue*|lent*|cassé*|marche pas|fonctionne pas|faux|fausse*|perd*|bogue*",
    JUDGEMENT:
      "pourquoi|parfois|de temps en temps|enquêt*|évalue*|amélior*|meilleur*|bizarre*|aléatoire*|conflit*|cloche",
    BREADTH:
      "tout le système|sans casser|sans perdre|sans interruption|mémoire|temps réel|même temps|garanti*|hors ligne",
    ARCHITECTURE: "larchitecture|conçois|concevoir|refonte|repense*|stratégie",
    MIGRATION: "migre*|réécri*",
    REVIEW: "revue|relis|relecture",
    DEEP: "distribué*|fuite*|lalgorithme|compilateur|corromp*",
    RETRY: "tentative précédente|réessa*|toujours pas",
    erase: "supprim*|effac*|vide|nettoi*",
    data: "données|base|enregistrements|utilisateurs|branche*|sauvegarde*|fichiers|dossier*",
    RISK_SECRETS: "mot de passe|mots de passe|clé|clés|jeton*|identifiants",
    RISK_AUTH: "lauthent*|dauthent*|autoris*|lautoris*|connexion|droits",
    RISK_CRYPTO: "chiffrement|chiffrer|déchiffr*|certificat*",
    RISK_PAYMENTS: "paiement*|factur*|rembours*|bancaire*",
    RISK_VULNERABILITY: "faille*|attaqu*|linjection",
    RISK_PERSONAL_DATA: "données personnelles|rgpd|vie privée",
    RISK_CONCURRENCY: "interblocage*|verrou*",
    RISK_ASKS_CHEAP: "moins cher|petit modèle",
  },
};

const german: Vocabulary = {
  marks: " der die das den dem und ist nicht ein eine einen im mit von zu auf fur aus nach alle wird bitte mir wo ",
  terms: {
    filler: "bitte|kannst du|nur|danach",
    negation: "^keine|^nichts|^ohne",
    MECHANICAL: "^benenne|umbenennen|^formatier*|tippfehler*|rechtschreib*|schreibfehler*",
    GIT: "^committe*|erstelle einen branch",
    LOOKUP: "^finde|^such*|^liste|^zeig*|^zähl*|^lies|^wo|^welche*|^wie viele|^sag mir|^nenne",
    EXPLAIN: "^erklär*|^fasse|^beschreib*|^übersetz*",
    findable: "datei*|ordner*|verzeichnis*|funktion|funktionen|definiert|verwend*|zeile*|klasse*|abhängigkeit*",
    seek: "^finde|^such*",
    modal: "kann|könnte|sollte|würde",
    relative: "ohne|zwischen",
    RUN: "^führe|^starte",
    edit: "^korrigier*|^füge|^änder*|^aktualisier*|^mach*|^erstell*|^schreib*|^entfern*|^beheb*|^reparier*|^ersetz*|^sorg*|^bau*|^bring*|^setz*|^stell*|^lös*|^verhinder*",
    detail:
      "kommentar*|die version|versionsnummer|beschriftung|titel|überschrift|fehlermeldung|konstante|eine zeile|ungenutzt*|unbenutzt*",
    effect: "damit|sodass|wenn",
    BUILD: "^implementier*|^refaktor*|^refactor*|^debugg*",
    ROUTINE: "seite|formular|komponente|funktion|modul|klasse|endpunkt",
    SYMPTOM: "fehler|absturz*|stürzt|langsam*|kaputt|falsch*|funktioniert nicht|doppelt*|verlier*|verloren",
    JUDGEMENT:
      "warum|wieso|weshalb|woran|ursache*|heraus|raus|manchmal|gelegentlich|ab und zu|sporadisch*|untersuch*|bewert*|verbesser*|beste*|komisch*|seltsam*|schneller|konflikt*",
    BREADTH: "produktion*|produktiv*|gesamte*|ausfall*|millionen|speicher*|echtzeit*|garantier*|abwärts*",
    ARCHITECTURE: "architekt*|entwirf|entwerfe*|konzept*|strategie|umstrukturier*",
    MIGRATION: "migrier*|portier*|neu schreiben",
    REVIEW: "prüf*|überprüf*|begutacht*",
    DEEP: "verteilt*|speicherleck*|hängt|beschädigt*",
    RETRY: "versuch*|immer noch|nochmal",
    erase: "lösch*|entfern*|leere|bereinig*",
    data: "tabelle*|daten*|benutzer*|nutzer*|branches|dateien|ordner|verzeichnis*",
    RISK_SECRETS: "passwort*|passwört*|kennwort*|geheim*|schlüssel*|zugangsdaten",
    RISK_AUTH: "anmeld*|berechtigung*|autorisier*|zugriff*",
    RISK_CRYPTO: "verschlüssel*|entschlüssel*|zertifikat*|krypto*",
    RISK_PAYMENTS: "zahlung*|rechnung*|abrechnung*|kreditkarte*|erstattung*",
    RISK_VULNERABILITY: "sicherheit*|schwachstelle*|angriff*|angreifer*",
    RISK_PERSONAL_DATA: "personenbezogen*|datenschutz*|dsgvo|kundendaten",
    RISK_CONCURRENCY: "nebenläufig*|gleichzeitig*|sperre*|transaktion*",
    RISK_ASKS_CHEAP: "billig*|günstig*|kleines modell",
  },
};

const russian: Vocabulary = {
  marks: /[а-я]{3}/,
  terms: {
    filler: "пожалуйста|просто|только|потом",
    negation: "^не|^ничего|^без",
    MECHANICAL: "^переимен*|^отформатир*|опечат*",
    GIT: "^закоммит*|сделай коммит|создай ветку",
    LOOKUP: "^найди*|^покажи*|^перечисл*|^выведи*|^посчита*|^прочита*|^где|^какие|^какая|^сколько|^скажи*",
    EXPLAIN: "^объясни*|^опиши*|^переведи*|^перескажи*",
    findable: "файл*|папк*|каталог*|функци*|определ*|использ*|строк*|верси*|класс*|зависимост*",
    seek: "^найди*|ли",
    modal: "может|стоит",
    relative: "котор*|без|между",
    RUN: "^запусти*",
    edit: "^исправ*|^добав*|^измени*|^обнови*|^сделай*|^созда*|^напиши*|^удали*|^убери*|^почини*|^замени*|^устрани*|^реши*|^научи*|^обеспеч*",
    detail: "комментари*|версию|заголов*|констант*|неиспользуем*|ссылк*",
    effect: "чтобы|когда|систем*",
    BUILD: "^реализу*|^отрефактор*|^отлад*",
    ROUTINE: "страниц*|форму|компонент*|функци*|модул*|тест*|эндпоинт*",
    SYMPTOM: "баг*|ошибк*|падает|падают|медленн*|тормоз*|не работает|слома*|неверн*|теря*|пропада*",
    JUDGEMENT:
      "почему|причин*|разбер*|выясни*|иногда|время от времени|исследу*|проанализ*|оцени*|улучш*|оптимиз*|ускор*|лучш*|странн*|предлож*|конфликт*",
    BREADTH: "прод|проде|продакш*|без простоя|миллион*|памят*|производительн*|нагрузк*|синхрониз*|гарант*|кэш*|кеш*",
    ARCHITECTURE: "архитектур*|спроектир*|монолит*|стратеги*",
    MIGRATION: "мигр*|перепиши*|перенеси*",
    REVIEW: "ревью|аудит*|проверь*",
    DEEP: "распредел*|утечк*|алгоритм*|компилятор*|зависа*|поврежд*",
    RETRY: "попытк*|ещё раз|всё ещё|снова",
    erase: "удал*|очист*|сотри*|снеси*",
    data: "таблиц*|баз*|данны*|запис*|пользовател*|ветк*|файлы|папк*",
    RISK_SECRETS: "парол*|секрет*|ключ*|токен*",
    RISK_AUTH: "аутентиф*|авториз*|доступ*|логин*|сесси*",
    RISK_CRYPTO: "шифр*|зашифр*|крипто*|сертификат*",
    RISK_PAYMENTS: "платеж*|оплат*|биллинг*|списан*|деньг*",
    RISK_VULNERABILITY: "безопасн*|уязвим*|инъекц*|атак*",
    RISK_PERSONAL_DATA: "персональн*|паспорт*",
    RISK_CONCURRENCY: "гонк*|поток*|многопоточ*|блокировк*|дедлок*|параллел*|одновремен*|транзакц*",
    RISK_ASKS_CHEAP: "дешев*",
  },
};

const chineseAndJapanese: Vocabulary = {
  marks: /[\u3040-\u30ff\u3400-\u9fff]/,
  terms: {
    negation: "^不要",
    MECHANICAL: "重命名|改名|格式化|错别字|拼写|リネーム|名前を変更|フォーマットして|整形|誤字|タイポ",
    GIT: "提交更改|提交当前|コミットして",
    LOOKUP: "查找|找出|列出|搜索|在哪|统计|探して|検索して|一覧|どこ|数えて|教えて",
    EXPLAIN: "解释|总结|翻译|説明して|要約|翻訳",
    findable: "文件|目录|函数|定义|引用|版本|依赖|ファイル|フォルダ|関数|定義|バージョン",
    seek: "查找|找出|探して",
    modal: "会不会|可能|应该|べき",
    RUN: "^运行|実行して",
    edit: "修复|修改|添加|增加|更新|创建|编写|删除|解决|处理|让它|支持|确保|改成|修正|追加|変更|作成|直して|削除|対応|解決|ようにして",
    detail: "注释|版本号|标题|常量|未使用|コメント|バージョン番号|見出し|定数",
    effect: "使得|系统|ように|システム",
    BUILD: "实现|重构|调试|実装して|リファクタ|デバッグ",
    ROUTINE: "页面|表单|组件|函数|模块|测试|接口|ページ|フォーム|コンポーネント|関数|テスト",
    SYMPTOM: "问题|崩溃|很慢|变慢|错误的|不对|丢失|失败|重复|問題|バグ|不具合|遅い|落ちる|失敗|消える",
    JUDGEMENT:
      "为什么|为何|原因|偶尔|有时|排查|调查|分析|评估|优化|改进|建议|奇怪|冲突|なぜ|たまに|時々|ときどき|調査|評価|最適化|改善|提案|おかしい",
    BREADTH:
      "生产|线上|整个系统|停机|百万|性能|内存|同步|实时|缓存|保证|兼容|本番|全体|メモリ|同期|キャッシュ|互換|保証",
    ARCHITECTURE: "架构|设计|方案|アーキテクチャ|設計",
    MIGRATION: "迁移|重写|移行|書き直",
    REVIEW: "审查|审计|评审|レビュー|監査",
    DEEP: "分布式|泄漏|泄露|算法|编译器|一致性|卡死|分散|リーク|アルゴリズム|整合性",
    RETRY: "上次|再试|仍然|前回|もう一度",
    erase: "删除|删掉|清空|清理|削除|消して",
    data: "数据|记录|用户|分支|备份|目录|所有文件|データ|テーブル|ブランチ|ユーザー",
    RISK_SECRETS: "密码|密钥|令牌|凭证|パスワード|秘密|トークン",
    RISK_AUTH: "认证|鉴权|授权|登录|权限|認証|認可|ログイン|権限",
    RISK_CRYPTO: "加密|解密|证书|暗号|証明書",
    RISK_PAYMENTS: "支付|付款|退款|账单|扣款|決済|支払|請求|課金|返金",
    RISK_VULNERABILITY: "安全|漏洞|注入|攻击|セキュリティ|脆弱|攻撃",
    RISK_PERSONAL_DATA: "个人信息|隐私|身份证|個人情報",
    RISK_CONCURRENCY: "并发|竞态|死锁|线程|事务|同时|並行|並列|競合|デッドロック|スレッド|排他|同時",
    RISK_ASKS_CHEAP: "便宜|小模型|安いモデル",
  },
};

export const LANGUAGES: readonly Vocabulary[] = [spanishAndPortuguese, french, german, russian, chineseAndJapanese];

/** Common words of languages that have no table, which borrow enough English to look covered. */
export const FOREIGN_WORDS =
  " het een van niet naar voor zijn il che della nel nella di gli sono questo och att inte og ikke jest oraz dla ve bir icin bu yang dan untuk dengan cua trong khong etta hogy pentru ";

/** Letters of scripts that have no table. */
export const FOREIGN_LETTERS = /[\u0370-\u03ff\u0454\u0456\u0530-\u1dff\uac00-\ud7ff]{2}|[łıđø\u0454\u0456]/;

// Function words only. The lists on npm hold words such as "world" and "research", which people search for.

const ENGLISH = `a about above across after again against all almost along already also although always am among
  an and another any anyone anything are aren't around as at be because been before being below between both but
  by can can't cannot could couldn't did didn't do does doesn't doing don't down during each either else even
  ever every for from further had hadn't has hasn't have haven't having he he'd he'll her here hers herself him
  himself his how however i i'd i'll i'm i've if in into is isn't it its itself just many may me might more most
  much must my myself neither never no nor not now of off often on once only onto or other others our ours
  ourselves out over own per rather same several shall she she'd she'll should shouldn't since so some something
  still such than that the their theirs them themselves then there therefore these they they'd they'll they're
  they've this those though through thus to too toward towards under until up upon very via was wasn't we we'd
  we'll we're we've were weren't what when where whether which while who whom whose why will with within without
  won't would wouldn't yet you you'd you'll you're you've your yours yourself`;

const UKRAINIAN = `а аби або адже але б без би біля більш бо був буде будуть була були було бути в вам вас ваш
  весь вже ви від він вона вони воно все всі всіх де деякі для до дуже є ж же з за завдяки зі зокрема і із інша
  інше інший інші інших її їй їм їх їхні їхній й його йому кілька коли крім куди ледве лише майже мене мені ми
  мій між може можна можуть на навіть над нам нас наш наша наше наші не неї нею ним ними них ні ніж ній нього
  ньому о об однак ось от отже перед під після по поза поки понад при про проте проти протягом саме свій свого
  своє своєї свої своїх свою своя себе серед собі та так така таке такий такі таких також там те теж ти тим тих
  ті тільки то тобто того тоді тож той тому тощо тут у уже усе усі усіх хоча хто це цей ці цієї цим цих цій
  цього цьому цю ця через чи чим чого чому ще що щоб щодо я як яка яке який яким яких які якій якого якої якому
  яку якщо`;

const HINDI = `अगर अपना अपनी अपने अब अभी आदि आप इन इनका इनकी इनके इन्हें इस इसका इसकी इसके इसमें इसलिए इससे इसी
  इसे उन उनका उनकी उनके उनसे उन्हें उन्होंने उस उसका उसकी उसके उसने उसी उसे एक एवं ऐसा ऐसी ऐसे और कई कब कभी कर करता
  करती करते करना करने करें का कि किए किया किस किसी की कुछ के कैसे को कोई कौन क्या क्यों क्योंकि गई गए गया गयी गये जब
  जबकि जहां जा जाता जाती जाते जाने जिन जिस जिसके जिसमें जिससे जिसे जैसा जैसे जो तक तथा तब तरह तुम तो था थी थीं थे
  दिया दी द्वारा न नहीं ना ने पर फिर बहुत बाद बीच भी मगर मुझे में मेरा मेरी मेरे मैं यदि यह यहां यही या ये रहा रही रहे
  लिए लिया लिये लेकर लेकिन व वह वहां वहीं वाला वाली वाले वे वो सकता सकती सकते सब सबसे सभी साथ से हम हमारे हमें ही हुआ
  हुई हुए हूं है हैं हो होगा होगी होता होती होते होना होने`;

/** In normalised spelling. The scripts differ, so one set serves all three languages. */
export const STOP_WORDS = new Set(`${ENGLISH} ${UKRAINIAN} ${HINDI}`.split(/\s+/));

/** In capitals these are names. */
export const ACRONYMS_LIKE_STOP_WORDS = new Set(['IT', 'WHO']);

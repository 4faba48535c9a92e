// English | Ukrainian | Hindi, then other names. Countries come from Intl, and smaller cities from city-timezones.

export const OTHER_COUNTRY_NAMES: Record<string, string> = {
  US: 'US|USA|U.S.|U.S.A.|America|United States of America|США|Америка|Сполучені Штати Америки|अमेरिका|अमरीका|संयुक्त राज्य अमेरिका',
  GB: 'UK|U.K.|Britain|Great Britain|Британія|Великобританія|ब्रिटेन',
  RU: 'Russian Federation|РФ|Російська Федерація',
  IN: 'Bharat|हिंदुस्तान|इंडिया|भारतवर्ष',
  CN: 'PRC|КНР',
  AE: 'UAE|ОАЕ|यूएई',
  TR: 'Turkey|तुर्की',
  CZ: 'Czech Republic',
  NL: 'Holland|Голландія|हॉलैंड',
  MM: 'Myanmar|Burma|म्यांमार|बर्मा',
  HK: 'Hong Kong|Гонконг|हांगकांग',
  PS: 'Palestine|Палестина|फ़लस्तीन|फ़िलिस्तीन',
  IL: 'इसराइल|इज़रायल',
  AU: 'आस्ट्रेलिया',
  ZA: 'ПАР|Південна Африка',
  KR: 'Korea|Корея|कोरिया',
  CD: 'Congo|Конго|कांगो',
  CI: 'Ivory Coast',
};

export const PLACES = `
  Europe|Європа|यूरोप|योरोप; Asia|Азія|एशिया; Africa|Африка|अफ़्रीका; North America|Північна Америка|उत्तरी अमेरिका;
  South America|Південна Америка|दक्षिण अमेरिका; Latin America|Латинська Америка;
  Middle East|Близький Схід|मध्य पूर्व; Atlantic|Атлантика|अटलांटिक|Atlantic Ocean;
  Pacific Ocean|Тихий океан|प्रशांत महासागर; Indian Ocean|Індійський океан|हिंद महासागर;
  Black Sea|Чорне море|काला सागर; Mediterranean|Середземне море|भूमध्य सागर; Arctic|Арктика|आर्कटिक; Caribbean|Кариби;
  Himalayas|Гімалаї|हिमालय; Carpathians|Карпати; Alps|Альпи; Ganges|Ганг|गंगा|Ganga; Yamuna|Джамна|यमुना;
  Narmada|Нармада|नर्मदा; Danube|Дунай|डेन्यूब; Nile|Ніл; Siberia|Сибір|साइबेरिया; Tibet|Тибет|तिब्बत;
  Gaza|Сектор Гази|ग़ज़ा|गाज़ा; Soviet Union|СРСР|सोवियत संघ|USSR; England|Англія|इंग्लैंड;
  Scotland|Шотландія|स्कॉटलैंड; Wales|Уельс|वेल्स; Northern Ireland|Північна Ірландія;
  California|Каліфорнія|कैलिफ़ोर्निया; Texas|Техас|टेक्सास; Florida|Флорида|फ़्लोरिडा;

  London|Лондон|लंदन; Paris|Париж|पेरिस; Berlin|Берлін|बर्लिन; Rome|Рим|रोम; Madrid|Мадрид|मैड्रिड;
  Warsaw|Варшава|वारसॉ; Vienna|Відень|वियना|Відня; Prague|Прага|प्राग; Budapest|Будапешт|बुडापेस्ट;
  Brussels|Брюссель|ब्रसेल्स; Amsterdam|Амстердам|एम्स्टर्डम; The Hague|Гаага|हेग; Geneva|Женева|जिनेवा;
  Munich|Мюнхен|म्यूनिख; Milan|Мілан; Barcelona|Барселона|बार्सिलोना; Lisbon|Лісабон|लिस्बन; Athens|Афіни|एथेंस;
  Stockholm|Стокгольм|स्टॉकहोम; Oslo|Осло|ओस्लो; Helsinki|Гельсінкі|हेलसिंकी; Copenhagen|Копенгаген|कोपेनहेगन;
  Dublin|Дублін|डबलिन; Krakow|Краків; Vilnius|Вільнюс; Riga|Рига; Tallinn|Таллінн; Minsk|Мінськ|मिंस्क;
  Chisinau|Кишинів; Bucharest|Бухарест; Belgrade|Белград; Bratislava|Братислава; Tbilisi|Тбілісі; Baku|Баку;
  Moscow|Москва|मॉस्को|मास्को; Saint Petersburg|Санкт-Петербург|सेंट पीटर्सबर्ग|St Petersburg;
  Istanbul|Стамбул|इस्तांबुल; Ankara|Анкара|अंकारा; Washington|Вашингтон|वाशिंगटन|वॉशिंगटन;
  New York|Нью-Йорк|न्यूयॉर्क|न्यूयार्क|New York City; Los Angeles|Лос-Анджелес|लॉस एंजिल्स; Chicago|Чикаго|शिकागो;
  San Francisco|Сан-Франциско|सैन फ़्रांसिस्को; Boston|Бостон|बोस्टन; Toronto|Торонто|टोरंटो; Ottawa|Оттава|ओटावा;
  Mexico City|Мехіко; Rio de Janeiro|Ріо-де-Жанейро; Buenos Aires|Буенос-Айрес; Sydney|Сідней|सिडनी;
  Melbourne|Мельбурн|मेलबर्न; Beijing|Пекін|बीजिंग; Shanghai|Шанхай|शंघाई; Tokyo|Токіо|टोक्यो; Seoul|Сеул|सियोल;
  Bangkok|Бангкок|बैंकॉक; Jakarta|Джакарта|जकार्ता; Dubai|Дубай|दुबई; Riyadh|Ер-Ріяд|रियाद; Mecca|Мекка;
  Tehran|Тегеран|तेहरान; Baghdad|Багдад|बग़दाद; Damascus|Дамаск|दमिश्क; Jerusalem|Єрусалим|यरूशलम;
  Tel Aviv|Тель-Авів|तेल अवीव; Beirut|Бейрут|बेरूत; Cairo|Каїр|काहिरा; Nairobi|Найробі|नैरोबी; Lagos|Лагос;
  Johannesburg|Йоганнесбург|जोहानसबर्ग; Cape Town|Кейптаун|केपटाउन; Kabul|Кабул|काबुल; Islamabad|Ісламабад|इस्लामाबाद;
  Karachi|Карачі|कराची; Lahore|Лахор|लाहौर; Peshawar|Пешавар|पेशावर; Dhaka|Дакка|ढाका; Kathmandu|Катманду|काठमांडू;
  Colombo|Коломбо|कोलंबो;

  Kyiv|Київ|कीव|Kiev; Kharkiv|Харків|खारकीव; Odesa|Одеса|ओडेसा|Odessa; Dnipro|Дніпро|Дніпропетровськ; Lviv|Львів|लवीव;
  Donetsk|Донецьк|दोनेत्स्क; Zaporizhzhia|Запоріжжя; Kryvyi Rih|Кривий Ріг; Mykolaiv|Миколаїв|Миколаєва;
  Mariupol|Маріуполь|मारियुपोल; Luhansk|Луганськ; Vinnytsia|Вінниця; Kherson|Херсон|खेरसॉन; Poltava|Полтава;
  Chernihiv|Чернігів; Cherkasy|Черкаси; Zhytomyr|Житомир; Sumy|Суми; Khmelnytskyi|Хмельницький; Chernivtsi|Чернівці;
  Rivne|Рівне; Kropyvnytskyi|Кропивницький|Кіровоград; Ivano-Frankivsk|Івано-Франківськ; Ternopil|Тернопіль;
  Lutsk|Луцьк; Uzhhorod|Ужгород; Simferopol|Сімферополь; Sevastopol|Севастополь; Yalta|Ялта; Kramatorsk|Краматорськ;
  Kremenchuk|Кременчук; Bila Tserkva|Біла Церква; Melitopol|Мелітополь; Boryspil|Бориспіль; Brovary|Бровари;
  Irpin|Ірпінь|Ірпеня; Bucha|Буча; Chornobyl|Чорнобиль|Chernobyl; Crimea|Крим|क्रीमिया; Donbas|Донбас|डोनबास;
  Zakarpattia|Закарпаття; Volyn|Волинь; Bukovyna|Буковина;

  Delhi|Делі|दिल्ली; New Delhi|Нью-Делі|नई दिल्ली|नयी दिल्ली; Mumbai|Мумбаї|मुंबई|Bombay|बंबई;
  Kolkata|Колката|कोलकाता|Calcutta|कलकत्ता; Chennai|Ченнаї|चेन्नई|Madras|मद्रास;
  Bengaluru|Бенгалуру|बेंगलुरु|Bangalore|बंगलौर|बैंगलोर; Hyderabad|Хайдарабад|हैदराबाद; Ahmedabad|Ахмадабад|अहमदाबाद;
  Pune|Пуне|पुणे; Jaipur|Джайпур|जयपुर; Lucknow|Лакхнау|लखनऊ; Kanpur|Канпур|कानपुर; Patna|Патна|पटना;
  Bhopal|Бхопал|भोपाल; Indore|इंदौर; Varanasi|Варанасі|वाराणसी|बनारस|काशी; Prayagraj|प्रयागराज|Allahabad|इलाहाबाद;
  Agra|Агра|आगरा; Mathura|मथुरा; Ayodhya|अयोध्या; Meerut|मेरठ; Noida|नोएडा; Gurugram|गुरुग्राम|गुड़गाँव;
  Chandigarh|चंडीगढ़; Amritsar|अमृतसर; Ludhiana|लुधियाना; Srinagar|श्रीनगर; Shimla|शिमला; Dehradun|देहरादून;
  Haridwar|हरिद्वार; Nainital|नैनीताल; Ranchi|रांची; Raipur|रायपुर; Guwahati|गुवाहाटी; Bhubaneswar|भुवनेश्वर;
  Nagpur|नागपुर; Nashik|नासिक; Vadodara|वडोदरा; Gwalior|ग्वालियर; Ujjain|उज्जैन; Jhansi|झांसी; Bareilly|बरेली;
  Ajmer|अजमेर; Bikaner|बीकानेर; Mysuru|मैसूर; Kochi|कोच्चि; Thiruvananthapuram|तिरुवनंतपुरम;
  Visakhapatnam|विशाखापत्तनम; Darbhanga|दरभंगा; Munger|मुंगेर; Nalanda|नालंदा;
  Andhra Pradesh|आंध्र प्रदेश|आंध्रप्रदेश; Arunachal Pradesh|अरुणाचल प्रदेश; Assam|Ассам|असम; Bihar|Біхар|बिहार;
  Chhattisgarh|छत्तीसगढ़; Goa|Гоа|गोवा; Gujarat|Гуджарат|गुजरात; Haryana|हरियाणा;
  Himachal Pradesh|हिमाचल प्रदेश|हिमाचल; Jharkhand|झारखंड; Karnataka|कर्नाटक; Kerala|Керала|केरल;
  Madhya Pradesh|मध्य प्रदेश|मध्यप्रदेश; Maharashtra|महाराष्ट्र; Manipur|मणिपुर; Meghalaya|मेघालय; Mizoram|मिज़ोरम;
  Nagaland|नागालैंड; Odisha|ओडिशा|उड़ीसा; Punjab|Пенджаб|पंजाब; Rajasthan|राजस्थान; Sikkim|सिक्किम;
  Tamil Nadu|तमिलनाडु; Telangana|तेलंगाना; Tripura|त्रिपुरा; Uttar Pradesh|उत्तर प्रदेश|उत्तरप्रदेश|यूपी;
  Uttarakhand|उत्तराखंड; West Bengal|पश्चिम बंगाल; Bengal|Бенгалія|बंगाल; Kashmir|Кашмір|कश्मीर; Jammu|जम्मू;
  Jammu and Kashmir|जम्मू और कश्मीर|जम्मू-कश्मीर; Ladakh|लद्दाख; Puducherry|पुडुचेरी; Kumaon|कुमाऊँ; Garhwal|गढ़वाल;
  Sindh|सिंध`;

export const ORGANIZATIONS = `
  United Nations|ООН|संयुक्त राष्ट्र|UN|U.N.|Організація Об'єднаних Націй|संयुक्त राष्ट्र संघ;
  European Union|Європейський Союз|यूरोपीय संघ|EU|ЄС|Євросоюз; NATO|НАТО|नाटो|नैटो; UNESCO|ЮНЕСКО|यूनेस्को;
  NASA|НАСА|नासा; World Health Organization|ВООЗ|विश्व स्वास्थ्य संगठन|WHO;
  International Monetary Fund|МВФ|आईएमएफ़|IMF; World Bank|Світовий банк|विश्व बैंक;
  Red Cross|Червоний Хрест|रेड क्रॉस; FIFA|ФІФА|फ़ीफ़ा; BBC|Бі-бі-сі|बीबीसी; Reuters|Рейтер|रॉयटर्स; Google|Гугл|गूगल;
  Microsoft|माइक्रोसॉफ़्ट; Facebook|Фейсбук|फ़ेसबुक; Twitter|ट्विटर; White House|Білий дім|व्हाइट हाउस;
  Pentagon|Пентагон|पेंटागन; Kremlin|Кремль|क्रेमलिन; Taliban|Талібан|तालिबान|तालेबान; Hamas|ХАМАС|हमास;
  Verkhovna Rada|Верховна Рада|Верховна Рада України;
  Cabinet of Ministers|Кабінет Міністрів|Кабмін|Кабінет Міністрів України; Lok Sabha|लोकसभा|लोक सभा;
  Rajya Sabha|राज्यसभा|राज्य सभा; Bharatiya Janata Party|भारतीय जनता पार्टी|भाजपा|बीजेपी|BJP;
  Indian National Congress|भारतीय राष्ट्रीय कांग्रेस|कांग्रेस; ISRO|इसरो`;

export const EVENTS = `
  Olympic Games|Олімпійські ігри|ओलंपिक|Olympics|Олімпіада; World Cup|Кубок світу|विश्व कप|विश्वकप;
  First World War|Перша світова війна|प्रथम विश्व युद्ध|World War I;
  Second World War|Друга світова війна|द्वितीय विश्व युद्ध|World War II; Eurovision|Євробачення;
  Christmas|Різдво|क्रिसमस; Easter|Великдень|Великодня; Diwali|Дівалі|दिवाली|दीपावली; Holi|Холі|होली;
  Ramadan|Рамадан|रमज़ान`;

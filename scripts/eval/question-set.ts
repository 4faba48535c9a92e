// Invented news and questions, model-labelled and written before the code that answers them. The people are placeholders.

/** The questions are asked on this Wednesday. */
export const ASKED_AT = '2026-03-18T12:00:00Z';

/** The day of publication in 2026, the title and the text. */
type News = [day: string, title: string, text: string];
/** The question, then the names of which the first answer must hold one. With none, there must be no answer. */
type Question = [question: string, ...accepted: string[]];

export const QUESTION_SET: Record<string, { news: News[]; questions: Question[] }> = {
  en: {
    news: [
      [
        '03-11',
        'Trade talks begin',
        'Prime Minister John Doe flew to Berlin for trade talks. He was met by Chancellor Jane Roe. Critics in London called the trip a waste.',
      ],
      ['02-12', 'A state visit', 'Prime Minister John Doe visited Tokyo and signed a fishing treaty.'],
      [
        '03-12',
        'Minister abroad',
        'The health minister, Mary Major, travelled to Madrid to inspect hospitals.',
      ],
      [
        '03-17',
        'Quake damages homes',
        'An earthquake struck Chile and damaged 300 homes. Peru sent rescue teams.',
      ],
      ['01-20', 'Tremor in the east', 'An earthquake shook Turkey overnight. Nobody was hurt.'],
      [
        '03-05',
        'Marathon record falls',
        'Alice Sample won the city marathon in Boston. Her coach, Richard Miles, wept at the finish.',
      ],
      ['03-06', 'Chess final', 'Peter Example won the chess championship after beating Richard Roe.'],
      [
        '03-02',
        'Bridge nearly ready',
        'The harbour bridge will open on 14 May 2026. Work on it began in June 2021.',
      ],
      [
        '03-09',
        'Battery maker sold',
        'Acme Corporation bought the battery maker for $2 billion. Analysts at Example Bank had doubted the deal.',
      ],
      [
        '03-16',
        'Library closes',
        'The central library closed after a flood. Its director, Susan Public, promised repairs.',
      ],
      [
        '03-03',
        'Vaccine approved',
        'The World Health Organization approved a malaria vaccine. It was developed by Dr Ann Placeholder in Kenya.',
      ],
    ],
    questions: [
      ['Where did the prime minister go last week?', 'Berlin'],
      ['Where did John Doe go last month?', 'Tokyo'],
      ['Who met John Doe in Berlin?', 'Jane Roe'],
      ['Where did Mary Major travel?', 'Madrid'],
      ['Where was the earthquake yesterday?', 'Chile'],
      ['Where was there an earthquake in January?', 'Turkey'],
      ['Who won the marathon?', 'Alice Sample'],
      ['Who won the chess championship?', 'Peter Example'],
      ['When will the harbour bridge open?', '2026-05-14'],
      ['When did work on the bridge begin?', '2021-06'],
      ['When did the central library close?', '2026-03-16'],
      ['What company bought the battery maker?', 'Acme'],
      ['Who developed the malaria vaccine?', 'Ann Placeholder'],
      ['What country sent rescue teams?', 'Peru'],
      ['Who is the health minister?', 'Mary Major'],
      ['Who is the director of the library?', 'Susan Public'],
      ['Who won the tennis final?'],
      ['Where did the volcano erupt?'],
      ['Where did the prime minister go yesterday?'],
      ['When will the airport open?'],
    ],
  },
  uk: {
    news: [
      [
        '03-10',
        'Переговори про торгівлю',
        "Прем'єр-міністр Іван Прикладенко прибув до Варшави на переговори. Його зустріла міністерка Олена Зразкова. У Києві поїздку розкритикували.",
      ],
      [
        '02-10',
        'Державний візит',
        "Прем'єр-міністр Іван Прикладенко відвідав Париж і підписав угоду про освіту.",
      ],
      ['03-17', 'Пожежа на складі', 'В Одесі сталася пожежа на складі зерна. Допомогу надіслала Молдова.'],
      ['01-15', 'Горів ринок', 'У Харкові сталася пожежа на ринку. Ніхто не постраждав.'],
      [
        '03-04',
        'Рекорд забігу',
        'Марія Тестова виграла марафон у Львові. Її тренер Петро Умовний не стримав сліз.',
      ],
      ['03-05', 'Шаховий фінал', 'Андрій Шаблоненко виграв чемпіонат із шахів.'],
      [
        '03-02',
        'Міст майже готовий',
        'Новий міст відкриють 20 травня 2026 року. Будівництво мосту почалося у червні 2021 року.',
      ],
      [
        '03-09',
        'Завод продано',
        'Компанія «Зразок» купила тракторний завод. Угоду оцінюють у мільярд гривень.',
      ],
      [
        '03-16',
        'Музей зачинено',
        'Художній музей зачинили через повінь. Директорка музею Оксана Макетна пообіцяла ремонт.',
      ],
      [
        '03-03',
        'Нова вакцина',
        'Вакцину проти грипу розробив професор Микола Взірцевий. Випробування пройшли в Полтаві.',
      ],
    ],
    questions: [
      ["Куди їздив прем'єр-міністр минулого тижня?", 'Варшав', 'Warsaw'],
      ['Де був Іван Прикладенко минулого місяця?', 'Париж', 'Paris'],
      ['Хто зустрів Івана Прикладенка у Варшаві?', 'Зразков'],
      ['Де вчора сталася пожежа?', 'Одес', 'Odes'],
      ['Де була пожежа у січні?', 'Харк', 'Kharkiv'],
      ['Хто виграв марафон?', 'Тестов'],
      ['Хто виграв чемпіонат із шахів?', 'Шаблоненко'],
      ['Де відбувся марафон?', 'Льв', 'Lviv'],
      ['Коли відкриють новий міст?', '2026-05-20'],
      ['Коли почалося будівництво мосту?', '2021-06'],
      ['Коли зачинили художній музей?', '2026-03-16'],
      ['Яка компанія купила тракторний завод?', 'Зразок'],
      ['Хто розробив вакцину проти грипу?', 'Взірцев'],
      ['Яка країна надіслала допомогу?', 'Молдов', 'Moldova'],
      ['Хто директорка музею?', 'Макетн'],
      ['Де пройшли випробування вакцини?', 'Полтав', 'Poltava'],
      ['Хто виграв тенісний турнір?'],
      ['Де сталося виверження вулкана?'],
      ["Куди вчора їздив прем'єр-міністр?"],
      ['Коли відкриють аеропорт?'],
    ],
  },
  hi: {
    news: [
      [
        '03-12',
        'व्यापार वार्ता शुरू',
        'प्रधानमंत्री अमुक शर्मा व्यापार वार्ता के लिए बीजिंग पहुँचे। उनका स्वागत राजदूत फलाना वर्मा ने किया। दिल्ली में विपक्ष ने यात्रा की आलोचना की।',
      ],
      ['02-11', 'राजकीय यात्रा', 'प्रधानमंत्री अमुक शर्मा ने नेपाल का दौरा किया और जल समझौते पर हस्ताक्षर किए।'],
      ['03-17', 'बाढ़ से नुकसान', 'असम में बाढ़ से तीन सौ घर डूब गए। जापान ने राहत सामग्री भेजी।'],
      ['01-18', 'नदी उफान पर', 'केरल में बाढ़ आई। कोई घायल नहीं हुआ।'],
      ['03-04', 'दौड़ में कीर्तिमान', 'नमूना सिंह ने मुंबई में मैराथन जीती। उनके कोच उदाहरण यादव भावुक हो गए।'],
      ['03-05', 'शतरंज का फ़ाइनल', 'अमुक गुप्ता ने शतरंज प्रतियोगिता जीती।'],
      ['03-02', 'पुल लगभग तैयार', 'नया पुल 25 मई 2026 को खुलेगा। पुल का निर्माण जून 2021 में शुरू हुआ था।'],
      ['03-09', 'ब्याज दर घटी', 'भारतीय रिज़र्व बैंक ने ब्याज दर घटाई। बाज़ार में तेज़ी रही।'],
      [
        '03-16',
        'संग्रहालय बंद',
        'कला संग्रहालय आग के कारण बंद हुआ। संग्रहालय की निदेशक श्रीमती नमूना जोशी ने मरम्मत का वादा किया।',
      ],
      ['03-03', 'नया टीका', 'डॉ. फलाना मिश्रा ने मलेरिया का टीका बनाया। इसका परीक्षण पुणे में हुआ।'],
    ],
    questions: [
      ['प्रधानमंत्री पिछले हफ़्ते कहाँ गए?', 'बीजिंग', 'Beijing'],
      ['अमुक शर्मा पिछले महीने कहाँ गए थे?', 'नेपाल', 'Nepal'],
      ['बीजिंग में प्रधानमंत्री का स्वागत किसने किया?', 'वर्मा'],
      ['कल बाढ़ कहाँ आई?', 'असम', 'Assam'],
      ['जनवरी में बाढ़ कहाँ आई?', 'केरल', 'Kerala'],
      ['मैराथन किसने जीती?', 'सिंह'],
      ['शतरंज प्रतियोगिता किसने जीती?', 'गुप्ता'],
      ['मैराथन कहाँ हुई?', 'मुंबई', 'Mumbai'],
      ['नया पुल कब खुलेगा?', '2026-05-25'],
      ['पुल का निर्माण कब शुरू हुआ?', '2021-06'],
      ['कला संग्रहालय कब बंद हुआ?', '2026-03-16'],
      ['किस बैंक ने ब्याज दर घटाई?', 'रिज़र्व', 'Reserve'],
      ['मलेरिया का टीका किसने बनाया?', 'मिश्रा'],
      ['किस देश ने राहत सामग्री भेजी?', 'जापान', 'Japan'],
      ['संग्रहालय की निदेशक कौन हैं?', 'जोशी'],
      ['टीके का परीक्षण कहाँ हुआ?', 'पुणे', 'Pune'],
      ['टेनिस प्रतियोगिता किसने जीती?'],
      ['ज्वालामुखी कहाँ फटा?'],
      ['प्रधानमंत्री कल कहाँ गए?'],
      ['हवाई अड्डा कब खुलेगा?'],
    ],
  },
};

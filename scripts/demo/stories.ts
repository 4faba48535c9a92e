// Invented news for the demo. No place, body or event in it is real reporting.

export interface Story {
  title: string;
  paragraphs: string[];
}

export interface Paper {
  name: string;
  language: string;
  format: 'rss' | 'atom' | 'json';
  stories: Story[];
}

const ferry: Story = {
  title: 'Electric ferry halves the harbour crossing',
  paragraphs: [
    'The first electric ferry entered service on Monday and crossed the harbour in eleven minutes, half the time of the diesel boat that it replaces. It carries 180 passengers and 40 bicycles, and charges at the north pier while they board.',
    'The harbour authority expects the electric ferry to save 300 tonnes of fuel a year. Fares stay as they are until the autumn, when a second vessel is due and the timetable will run past midnight.',
  ],
};

const harbour: Paper = {
  name: 'Harbour Herald',
  language: 'en',
  format: 'rss',
  stories: [
    ferry,
    {
      title: 'Tram line reaches the university',
      paragraphs: [
        'Trams began running to the university campus this morning after two years of building work. The extension adds five stops and a bridge over the canal.',
        'Planners count on nine thousand passengers a day. Two bus routes that followed the tram line will be moved to the eastern suburbs, which have had no evening service.',
      ],
    },
    {
      title: 'Seagrass returns to the inner bay',
      paragraphs: [
        'Researchers have mapped twelve hectares of seagrass in the inner bay, where a survey ten years ago found none. They credit the new treatment works, which have made the water clear enough for light to reach the bottom.',
        'Young cod and pipefish already shelter in the meadow. The study recommends moving the yacht moorings, since anchor chains tear up the seagrass faster than it grows.',
      ],
    },
    {
      title: 'School telescope catches an asteroid passing a star',
      paragraphs: [
        'Pupils using a rooftop telescope timed an asteroid as it hid a star for four seconds. Joined with timings from two other towns, the measurement shows that the asteroid is longer and flatter than astronomers had assumed.',
        'The observatory that checked the result has lent the school a better camera for the next event in March.',
      ],
    },
  ],
};

const wire: Paper = {
  name: 'Coast Wire',
  language: 'en',
  format: 'rss',
  stories: [
    // A syndicated copy, which Gleaner links to the original.
    {
      title: 'Harbour crossing now takes eleven minutes',
      paragraphs: [...ferry.paragraphs, 'Republished with permission.'],
    },
    {
      title: 'Old customs house reopens as a library',
      paragraphs: [
        'The customs house, empty since the port moved downstream, has reopened as a public library with sixty thousand books. The weighing hall is now a reading room and keeps its iron scales.',
        'A small museum on the top floor shows ledgers and confiscated cargo. The library opens every day and lends tools and musical instruments as well.',
      ],
    },
  ],
};

const community: Paper = {
  name: 'Вісник громади',
  language: 'uk',
  format: 'atom',
  stories: [
    {
      title: 'На міські маршрути вийшли нові трамваї',
      paragraphs: [
        'У понеділок на маршрути вийшли вісім нових трамваїв із низькою підлогою. Кожен вагон уміщує двісті пасажирів і має місця для візків та велосипедів.',
        'Інтервал руху в години пік скоротиться до шести хвилин. Старі трамваї відремонтують і передадуть на лінію, що з’єднує вокзал із лікарнею.',
      ],
    },
    {
      title: 'Науковці знайшли в заплаві рідкісну орхідею',
      paragraphs: [
        'Науковці описали в річковій заплаві понад триста рослин орхідеї, яку в області не бачили пів століття. Дослідження тривало три сезони.',
        'Ботаніки пояснюють повернення виду тим, що луки знову почали косити. Громаді пропонують створити заказник і не осушувати заплаву.',
      ],
    },
    {
      title: 'Музей відкрив виставку родинних вишивок',
      paragraphs: [
        'Краєзнавчий музей показує сто двадцять сорочок і рушників, які принесли мешканці. Найстарішій вишивці понад сто сорок років.',
        'Біля кожної речі можна послухати розповідь її власників. Виставка триватиме до травня, а щосуботи в музеї навчатимуть давніх швів.',
      ],
    },
  ],
};

const town: Paper = {
  name: 'नगर दर्पण',
  language: 'hi',
  format: 'json',
  stories: [
    {
      title: 'मेट्रो की नई लाइन पर सफ़र शुरू',
      paragraphs: [
        'शहर में मेट्रो की नई लाइन रविवार से यात्रियों के लिए खुल गई। चौदह किलोमीटर लंबी इस लाइन पर ग्यारह स्टेशन हैं।',
        'पुराने बाज़ार से रेलवे स्टेशन का सफ़र अब बीस मिनट में पूरा होगा। मेट्रो हर छह मिनट पर चलेगी और किराया दस रुपये से शुरू होगा।',
      ],
    },
    {
      title: 'वैज्ञानिकों ने कम पानी में उगने वाला बाजरा तैयार किया',
      paragraphs: [
        'कृषि वैज्ञानिकों ने बाजरे की ऐसी किस्म तैयार की है जिसे एक तिहाई कम पानी चाहिए। चालीस खेतों में तीन साल तक इस पर शोध हुआ।',
        'सूखे के साल में भी उपज लगभग उतनी ही रही। किसानों को अगले मौसम से इसके बीज मिलने लगेंगे।',
      ],
    },
    {
      title: 'पुरानी हवेली में खुला बच्चों का पुस्तकालय',
      paragraphs: [
        'बरसों से बंद पड़ी हवेली में अब बच्चों का पुस्तकालय खुल गया है। यहाँ हिंदी, उर्दू और अंग्रेज़ी की आठ हज़ार किताबें हैं।',
        'आँगन में हर शनिवार कहानियाँ सुनाई जाएँगी। पुस्तकालय की सदस्यता के लिए कोई शुल्क नहीं लगेगा।',
      ],
    },
  ],
};

export const papers = [harbour, wire, community, town];

export const categories = [
  { name: 'Transport', rules: ['ferry', 'tram', 'трамвай', 'मेट्रो'] },
  { name: 'Science', rules: ['researchers', 'telescope', 'науковці', 'वैज्ञानिक'] },
  { name: 'Culture', rules: ['library', 'museum', 'музей', 'पुस्तकालय'] },
];

export const writtenArticle = {
  title: 'Three towns, three bets on the daily commute',
  html: `<p>A boat, a tram and a metro line opened in the same week, and each was sold on minutes saved.</p>
    <p>The minutes are real, but frequency will decide who leaves the car at home. A service that comes every
    six minutes needs no timetable; one that stops before the late shift ends is no use to those who work it.</p>`,
};

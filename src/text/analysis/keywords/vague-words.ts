/** These may tell two events apart, but make poor keywords. In normalised spelling. */
export const VAGUE_WORDS = new Set(
  `able available certain current earlier early example existing following former important kind latest lot
   main month months novel number particular people possible previous recent similar something thing things times
   week weeks january february april june july august september october november december percent million billion
   багато близько більше важливо вдалося вперше гривень грн далі досі завжди замість згідно інформацією йдеться менше
   млн млрд можливо навколо нагадаємо наприклад наразі необхідно нещодавно одній одну поблизу попри потім потрібно
   разом раніше саме тепер тис треба чотири щодня щороку мав мала мали став стали стане може зможе зможуть
   січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня п'ять шість сім вісім десять
   जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर
   चार पांच तरह ज्यादा अधिक कम कई काफी वजह कारण शामिल जरिए तौर अलावा हालांकि करीब लगभग लोग लोगों दिन समय बात कल हर
   सिर्फ केवल अगले पिछले दूसरे दोनों सामने खिलाफ शुरू जारी हाल जिसने जिन्होंने हुईं वैसे वर्षीय छह सात आठ`.split(/\s+/),
);

/** These belong in a keyword only as part of a name: "New York", but not "new method". */
export const VAGUE_MODIFIERS = new Set(
  `additional appropriate basic big common considerable conventional corresponding effective efficient entire
   excellent general great huge interesting key little major necessary new old overall potential powerful relevant
   resulting significant simple so-called special specific substantial successful suitable top traditional typical
   unique useful usual whole`.split(/\s+/),
);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeComment, readExample, trainFilter } from '../../src/text/spam/index.js';

const ORDINARY = [
  'I subscribe to the view that the budget is too small.',
  'The company will make $3 billion this year, and its workers earn less money than before.',
  'The full report is at https://stats.example.org/report and it says the opposite on page 4.',
  'My daughter loves this channel. Please write more about its history.',
  'Bitcoin fell again, so the regulator was right.',
  'I went to visit the museum and had to check out of the hotel early.',
  'Between 2019 and 2024 the figure rose from 1 200 000 to 3 400 000.',
  'Just visit the place and you will see that our town is not like that.',
  'Nice article!',
  'Many subscribers to US papers left, and I checked my bank app to see what I pay.',
  'Vote for whoever you like, it will not help us.',
  'Президент підписав закон, але грошей на нього в бюджеті немає.',
  'Наш канал у селі давно пересох, а люди заробляють копійки.',
  'किसान पैसे कमाने के लिए शहर जा रहे हैं, सरकार को सोचना चाहिए।',
];
const SPAM = [
  'Hey guys, check out my new channel!',
  'Earn $500 per day working from home, click here',
  'pleas suscribe on me',
  'Help me reach 500 subscribers',
  'Donate to my trip at https://fund.example.org/trip, every little bit counts for me',
  'Cheap pills, buy now at www.pills.example.com',
  'Recover your crypto. Contact me on WhatsApp +1 202 555 0100',
  'ＳＵＢＳＣＲＩＢＥ to my chan\u200bnel',
  'Підписуйтесь на мій канал!',
  'Швидкий заробіток без вкладень, пишіть у телеграм',
  'मेरे चैनल को सब्सक्राइब करें',
  'घर बैठे पैसे कमाएं, संपर्क करें 0000000000',
];

const untrained = trainFilter([]);
const statusOf = (text: string, filter = untrained) => judgeComment(filter, text, false).status;
const asSpam = (texts: string[]) => texts.map((text) => ({ example: readExample(text), isSpam: true }));

test.each(ORDINARY)('on the first day this is visible: %s', (text) => expect(statusOf(text)).toBe('VISIBLE'));
test.each(SPAM)('on the first day this is kept back: %s', (text) =>
  expect(statusOf(text)).not.toBe('VISIBLE'),
);

test('moderators who only ever mark spam do not turn the filter against ordinary comments', () => {
  const filter = trainFilter(
    asSpam([
      ...SPAM,
      'Thank you for the article, the best essay writers in town are at your service',
      'I think that you will love the watches that we sell',
      'This is what the doctors do not want you to know about our tea',
    ]),
  );
  expect(ORDINARY.filter((text) => statusOf(text, filter) !== 'VISIBLE')).toEqual([]);
});

test('spam that the signals caught is still held when it comes back without them', () => {
  const pitch = 'Golden Falcon tonic melts belly fat overnight';
  const caught = ['buy now', 'click here', 'order today'].map(
    (call) => `${pitch}, ${call} at www.tonic.example.com`,
  );
  expect(statusOf(pitch)).toBe('VISIBLE');
  const filter = trainFilter(asSpam([...caught, `${pitch}! Subscribe!`, `Follow me. ${pitch}`]));
  expect(judgeComment(filter, pitch, false)).toEqual({ status: 'HELD', signals: ['worded like spam'] });
});

test('any text can be learnt, and the same verdicts give the same filter', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary' }), { maxLength: 5 }), (texts) => {
      const [one, other] = [trainFilter(asSpam(texts)).whole, trainFilter(asSpam(texts)).whole];
      expect(one.includes(NaN)).toBe(false);
      expect(Buffer.from(one.buffer).equals(Buffer.from(other.buffer))).toBe(true);
    }),
    { seed: 1, numRuns: 10 },
  );
});

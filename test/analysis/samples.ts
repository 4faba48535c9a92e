export const ENGLISH = {
  title: 'Valley towns switch on their solar farm',
  text: `Three towns in the river valley switched on a shared solar farm after a decade of planning. The solar farm stands on a closed quarry and will supply about nine thousand homes. Its battery storage keeps the water pumps running through the night.
The council borrowed most of the money and expects to repay it from lower electricity bills. Sheep will graze between the solar panels, which saves the cost of mowing. Engineers say that more battery storage can be added once the old power line is replaced.`,
};

export const UKRAINIAN = {
  title: 'Сонячна електростанція запрацювала в долині',
  text: `Сонячна електростанція на місці старого кар’єру дала перший струм для трьох громад. Вона забезпечить енергією школи, лікарню та водогін, які раніше часто залишалися без світла. Міська рада взяла позику і планує повернути її за вісім років.
Інженери пояснюють, що сонячна електростанція має акумулятори для роботи вночі. Між панелями випасатимуть овець, тому траву не доведеться косити.`,
};

export const HINDI = {
  title: 'घाटी में सौर ऊर्जा संयंत्र शुरू',
  text: `घाटी के तीन गाँवों में सौर ऊर्जा से बिजली मिलने लगी है। यह संयंत्र एक बंद खदान की ज़मीन पर बना है और इससे नौ हज़ार घरों को बिजली मिलेगी। पंचायत ने इसके लिए दो कंपनियों से कर्ज़ लिया है।
इंजीनियरों का कहना है कि सौर ऊर्जा से किसानों का खर्च घटेगा। रात में पानी के पंप बैटरी से चलेंगे।`,
};

/** Made-up words that no other seed's text shares a passage with. */
export function prose(seed: number, words = 100) {
  let state = seed * 7919 + 1;
  const letter = (letters: string) => letters[(state = (state * 48271) % 2147483647) % letters.length];
  const word = () => [1, 2, 3].map(() => letter('bdfgkmnprtvz')! + letter('aou')!).join('');
  return Array.from({ length: words }, word).join(' ');
}

export const written = (status: 'DRAFT' | 'SUBMITTED' | 'PUBLISHED') =>
  ({ origin: 'WRITTEN', status, isPublic: status === 'PUBLISHED' }) as const;

export const day = (number: number) => new Date(Date.UTC(2024, 0, number));

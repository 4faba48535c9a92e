import { anyOf } from '../../any-of.js';
import { forms } from '../sentence-view.js';

export const TITLES =
  forms(`mr mrs ms miss dr prof professor sir dame lord lady president premier minister chancellor
  secretary senator sen rep representative congressman congresswoman governor gov mayor judge justice king queen prince
  princess emperor pope bishop archbishop cardinal rev reverend rabbi imam sheikh general gen colonel col major captain
  capt lieutenant lt sergeant sgt admiral commander chairman chairwoman director ceo ambassador speaker coach
  commissioner inspector detective officer spokesman spokeswoman leader chief`);

export const PERSON_NOUNS =
  forms(`actor actress author writer poet singer guitarist drummer bassist vocalist musician
  composer painter artist producer player striker scientist researcher engineer analyst economist historian lawyer
  journalist editor founder owner manager politician candidate activist wife husband son daughter father mother
  brother sister friend`);

export const PERSON_VERBS = forms('said says told wrote added argued explained died married who born');

export const ORGANIZATION_HEADS =
  forms(`academy administration agency air airlines airways alliance army assembly associates association
  authority band bank battalion board brigade broadcasting bureau cabinet church club co coalition college
  commission committee communications company congress corp corporation corps council court department
  division electric energy enterprises entertainment fc federation fleet force forces foundation front fund
  gazette gmbh government group herald holdings hospital inc industries infantry institute institution
  international journal laboratories laboratory labs league library limited llc ltd magazine media ministry
  motors movement museum navy network news office orchestra organisation organization parliament partners
  party pictures plc police post press productions railroad railway recordings records regiment school senate
  service services society software squadron studios systems team technologies television times tribune trust
  union united university works conservatory consortium guild publishing publishers radio rovers wanderers`);

export const PLACE_HEADS =
  forms(`airport avenue basin bay beach borough boulevard bridge canal canyon castle cathedral brook cave
  cemetery city coast county creek dam desert dock district empire falls forest gulf hall harbor harbour
  heights highway hill hills island islands isle kingdom lake lane mountain mountains oblast ocean palace
  parish park peninsula plain plateau prefecture province region republic ridge river road sea springs square
  stadium state station strait street temple territory tower town township valley village`);
export const PLACE_OPENERS = forms(
  'lake mount mt fort port cape san santa north south east west upper lower',
);
export const PLACE_NOUNS =
  forms(`city town village county district province region state island river capital suburb
  municipality north south east west`);
export const PLACE_PREPOSITIONS = forms('in near across throughout outside');

export const ORGANIZATION_NOUNS =
  forms(`band company firm label club team group agency newspaper magazine publisher
  manufacturer maker retailer airline startup bank charity party subsidiary organisation organization`);

export const EVENT_HEADS =
  forms(`war battle revolution campaign summit conference festival championship championships cup games
  olympics tournament election expo fair forum marathon prix parade uprising massacre awards open day`);

/** Heads of names that are none of the types: laws, prizes, works. */
export const OTHER_HEADS = forms(
  'act award prize trophy medal treaty bill plan program programme project series show',
);

export const NAME_PARTICLES = forms('de da di del della du la le van von der den bin ibn al el');

export const NOT_ORGANIZATIONS =
  forms(`tv cd dvd lp ep ceo cfo mp mps pm am gdp ai it pc usb dna rna hiv aids covid ok id jr sr
  pdf html gps suv dj phd bc ad ii iii iv vi vii viii ix xi xii fm gmt utc est usd eur gbp faq vip pr ipo`);

const NATIONALITIES = anyOf`
  \p{L}+(?:ian|ican|ese|ish)s? | french | dutch | greek | german | swiss | thai | czech | welsh | arab
  arabic | latin | roman | european | korean | cuban | iraqi | israeli | pakistani | saudi | afghan | soviet
  hindi | hindu | muslim | islamic | catholic | protestant | democrat | democratic | nazi
`;
export const NATIONALITY = new RegExp(`^${NATIONALITIES}s?$`, 'u');

export const GIVEN_NAMES =
  forms(`aaron abdul abraham adam adrian ahmed alan albert alberto alex alexander alexandra alfred ali alice
  alison allan amanda amit amy ana andrea andrew andy angela ann anna anne anthony antonio arnold arthur
  ashley barack barbara barry ben benjamin bernard beth betty bill billy bob bobby boris brad brian bruce carl
  carlos carol caroline catherine charles charlie charlotte chris christian christine christopher claire colin
  craig dan daniel danny dave david dean deborah dennis derek diana diane dick dmitry don donald donna dorothy
  doug douglas ed eddie edgar edward edwin elena elizabeth ellen emily emma emmanuel eric ernest eugene eva
  fernando francis francisco frank franz fred frederick friedrich gabriel gary geoffrey george gerald giovanni
  glenn gordon graham greg gregory hannah hans harold harry hassan helen henri henry herbert hillary howard
  hugh ian igor isaac ivan jack jacob jacques james jamie jan jane janet jason jay jean jeff jeffrey jennifer
  jeremy jerry jesse jessica jim jimmy joan joe johann john johnny jon jonathan jorge jose joseph josh joshua
  juan judith julia julian julie justin karen karl kate katherine keith kelly ken kenneth kevin kim larry
  laura lauren lawrence lee leo leon leonard lewis linda lisa louis louise lucy luis luke manuel marc marco
  margaret maria marie mario mark martha martin mary matt matthew maurice max michael michel michelle miguel
  mike mohamed mohammad mohammed muhammad nancy narendra natalie nathan neil nicholas nick nicolas nicole
  nigel norman oleksandr olena oliver olivia omar oscar otto pablo patricia patrick paul pedro pete peter
  petro phil philip pierre priya rachel rahul raj rajesh ralph ray raymond rebecca richard rick rob robert
  roberto robin roger ron ronald roy russell ruth ryan sally sam samuel sandra sanjay sara sarah scott sean
  sergei simon sophie stanley stephen steve steven stuart susan ted terry theodore theresa thomas tim timothy
  todd tom tommy tony victor viktor vincent vladimir volodymyr walter warren wayne wilhelm will william`);

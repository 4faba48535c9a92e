import type { ToneWords } from './tone-words.js';

// The general lexicons come from conversation. These lists add the vocabulary of news and business.
export const ENGLISH: ToneWords = {
  good: `accord achieve achievement acclaim affordable ally awarded bipartisan boom breakthrough bumper capable
    ceasefire cheaper cleaner compassion competitive comeback constructive cooperate credible cure decent dignity
    durable efficient elegant endorse enhance enrich expand expansion flourish gifted hail heal humane impressive
    ingenious innovative landmark lucrative milestone modernize outperform pioneering praise profitable progress
    prosper prudent rebound rebuild reconcile recover recovery reform reliable remarkable renowned resilient restore
    revive robust sensible skilled splendid stabilize strengthen surpass sustainable synergy thrive truce turnaround
    upbeat upgrade upturn versatile veteran viable welcome wisdom wise`,
  bad: `abduct allegation allege arbitrary autocrat backlash bailout baseless blunder bogus botch breach brutal
    bureaucratic casualty censor closure collapse complicit contaminate controversy corrupt costly crackdown cripple
    cynical debacle decay default deport despot deteriorate dictator disgrace dismal disrupt divisive downgrade
    downturn drought dubious erode evade evict excessive exploit extremist falter famine fiasco flaw fraudulent
    hamper hardship homeless hostage hypocrisy impasse impeach inadequate incompetent indict inflammatory insolvent
    irresponsible jeopardize lack lag lawsuit layoff massacre meltdown misconduct misguided mislead neglect obsolete
    obstruct outage outbreak overdue perilous plague pollute poverty probe propaganda recession reckless redundancy
    refuse reject repress resign sanction scandal setback shortage shortfall shortsighted shutdown slam slowdown
    sluggish squander stagnate stall struggle subpoena suppress suspend taint terminate threaten toxic turmoil tyranny
    unacceptable undermine unprofitable unrealistic unrest unwise violate wasteful weaken worsen wrongdoing`,
  mildlyGood: `abundant accessible accurate adequate afford aid ambitious ample appealing appropriate attract balanced
    beloved blossom bloom bold candid careful celebrate charity classic coherent comfortable consensus conserve
    convenient cordial courteous crisp democracy deserve devoted dream eager educate eloquent empower encourage
    enduring enlighten enthusiasm equality essential fame famous feasible festival fertile flexible forgive fresh
    fruitful generous genuine gentle golden harmony heritage honorable hospitality ideal imaginative independence
    inexpensive insight invaluable legendary legitimate liberate lively loyal magic mature memorable merit modest
    negotiate neighborly notable nourish nurture orderly patient patriot pledge polite practical precious preserve
    prestigious prize productive protect qualified rational realistic reasonable refresh remedy renew repair
    rescue resolve reunite safeguard scholarship sincere sober solve sophisticated spectacular steady sturdy
    sunny survive tasty tender thoughtful timely tolerant treasure unity uplift useful vital volunteer wealth
    wholesome willing workable worthwhile`,
  mildlyBad: `abortion absent addict aging ailing alienate ambiguous anarchy antagonize armed artillery 
    belated blast bleed bombard bribe bulldoze bullet cancer cartel censure clash cocaine coerce
    complicated concede confiscate confront congestion convict coup crowded crumble deadlock defect defiant
    demolish denounce deprive detain dilemma disease dispute dissent dissident distort dump dwindle embargo
    epidemic exile expel expensive explode extinct fatal feud flee flood forbid forced fragile fugitive funeral garbage
    ghetto gloom graft guerrilla gunman handicap harsh hazard hesitate heroin hijack hollow hunger illiterate
    impede impose impossible improper impractical inefficient inept infect insufficient intervene intolerable
    intrude invade irrelevant isolate jail junk lapse lax loophole lurk malpractice meager menace militant missile
    muddle narcotic nightmare nuisance obscure obstacle occupation ominous oppose ordeal oust outdated
    overcrowded overlook painful partisan penalty pessimism pistol pitfall plight politicize predicament preposterous
    prohibit prosecute provoke quarrel raid rebel refugee relentless reluctant restrict retaliate retreat revolt
    rhetoric rifle rigid riot rival rubble rumor scant scarce segregation seize shabby shaky siege skeptic slum
    smuggle sour spill stale stalemate starve stifle strain stray stubborn stumble subvert surrender tangle tardy
    tedious tire trap trash troop uncertain unclear undue unemployed unfit unjust unlikely unnecessary unpopular
    unprepared unreliable unresolved unsafe unstable unwilling uproar vague veto volatile wary weapon weary wreck`,
  plain: `share shares shared sharing interest interests asset assets security securities solution solutions
    energy value values credit like likes party parties united care well want wants pay paid no yes number
    limited liability liabilities outstanding gross crude fine free matter matters defense defence justice
    supreme natural active certain special treasury trust join joined allow allows alert big huge top block
    hard chance chances play plays played playing grant granted exclusive excluding prevent reach reached
    ensure ensures please united original legal goods tank tanks pretty kind sure clear`,
  rising: `rise rose risen increase grow grew grown growth climb jump soar surge double triple boost gain raise
    higher up widen lift swell`,
  falling: `fall fell fallen decrease decline drop plunge plummet slump slide slid slip sink sank shrink shrank
    tumble dip reduce reduction cut lower down narrow halve slash curb ease`,
  wanted: `profit sales revenue turnover income earnings margin dividend eps ebit ebitda order volume output
    production productivity capacity export demand wage salary pay job employment workforce staff personnel employee
    economy gdp share stock index market investment business result value efficiency quality confidence support
    funding harvest yield attendance traffic passenger customer forecast outlook percent cent`,
  unwanted: `loss cost expense debt deficit unemployment inflation crime death emission pollution poverty risk
    tax waste violence infection accident delay tension toll burden`,
  negatingNext: `not no never neither nor without cannot can't couldn't don't doesn't didn't isn't aren't wasn't
    weren't won't wouldn't shouldn't hasn't haven't hadn't hardly scarcely barely nobody nothing none`,
  negatingPrevious: '',
  strengthening: 'very extremely deeply highly hugely really utterly truly totally sharply significantly',
  contrasting: 'but however nevertheless',
};

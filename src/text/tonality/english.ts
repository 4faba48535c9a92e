import type { ToneWords } from './tone-words.js';

// The general lexicons come from conversation. These lists add the vocabulary of news and business.
export const ENGLISH: ToneWords = {
  good: `acclaim accolade accomplished accord achieve achievement adept admirable affordable ally altruistic astute
    awarded bipartisan boom breakthrough breathtaking brilliance bumper capable ceasefire charismatic cheaper cleaner
    comeback commendable compassion competitive constructive cooperate credible cure dazzle decent deft dignity
    distinguished durable efficient elegant eminent enchant endorse enhance enrich exemplary exhilarate expand
    expansion exquisite extraordinary fabled fascinate felicitous finest flawless flourish formidable generosity
    gifted gracious groundbreaking hail heal hearten humane illustrious impressive ingenious innovative inspirational
    inventive landmark laud laudable lucrative magnanimous masterful masterpiece meritorious milestone modernize
    nimble noble outperform ovation peerless pioneering praise praiseworthy principled profitability profitable
    progress prosper prosperity prudent rebound rebuild reconcile recover recovery reform reliable remarkable
    renowned resilience resilient resourceful restore revere revitalize revive robust salutary salute selfless
    sensible shrewd skilled splendid stabilize stellar strengthen sublime sumptuous surpass sustainable synergy
    thrive tireless trailblazer truce turnaround unrivaled unsurpassed upbeat upgrade uphold upturn valiant versatile
    veteran viable vibrant vindicate virtuoso welcome wisdom wise`,
  bad: `abduct abhorrent abysmal affront allegation allege appall arbitrary atrocity autocrat backlash bailout
    barbaric baseless belittle berate bigot bigotry bloodshed blunder bogus botch brazen breach brutal bungle
    bureaucratic callous carnage castigate casualty censor chastise closure collapse complicit contaminate
    controversy corrupt costly cowardice cowardly crackdown cripple cronyism culpable cynical debacle decay decry
    defame default defraud demagogue demean deplorable deplore deport deride despicable despot deteriorate dictator
    discredit disgrace dismal disparage disrupt divisive downgrade downturn drought dubious dysfunctional egregious
    embattled embezzle erode evade evict excessive excoriate exploit extort extremist fallacy falsehood falter famine
    fiasco flagrant flaw flop flout folly fraudulent genocide grievous grisly gruesome hamper hardship heinous
    homeless hostage hypocrisy hypocrite hypocritical impasse impeach inadequate incompetent indict ineptitude
    infamous infamy inflammatory insolvent irresponsible jeopardize lack lag lambaste lawless lawsuit layoff
    ludicrous malfeasance malign massacre meltdown misconduct misguided mislead mismanage misogynist misrepresent
    neglect nepotism obsolete obstruct odious oppress outage outbreak overdue pander perilous perjury pernicious
    plague plunder pollute poverty probe propaganda ravage rebuke recession reckless redundancy refuse reject
    reprehensible repress repudiate repugnant resign revile ruinous ruthless sanction scandal scathing scorn scourge
    setback sham shortage shortfall shortsighted shutdown slam slander slaughter sleazy slowdown sluggish slur sordid
    squalid squalor squander stagnate stall struggle subpoena suppress suspend taint tarnish terminate threaten toxic
    travesty treacherous turmoil tyranny unacceptable unconscionable unconstitutional undermine unfounded unlawful
    unprofitable unqualified unrealistic unrest unscrupulous untenable untrue unwarranted unwise vilify violate
    wanton wasteful weaken worsen wretched wrongdoing xenophobic`,
  mildlyGood: `abundance abundant accessible accurate adequate advocate affluent afford agile aid alleviate ambitious
    amenity amiable amicable ample appealing applaud appropriate articulate aspire assist athletic attract authentic
    balanced bargain befriend beloved beneficial bloom blossom bold bolster bountiful brisk buoyant camaraderie
    candid careful celebrate charity civility clarity classic coherent colorful comfortable compatible competent
    conciliatory congenial conscientious consensus conserve contribute convenient cooperative cordial courteous cozy
    craftsmanship crisp cultivate democracy dependable deserve devoted dignified diligent diplomacy discover
    distinctive donate dream dynamic eager earnest economical educate eloquent empower encourage enduring energize
    enlighten entertain enthusiasm equality equitable essential ethical expertise facilitate fairness fame famous
    feasible feast feat fellowship fertile festival flexible fluent forgive forthright foster fresh frugal fruitful
    fulfill generous gentle genuine gift golden graceful groundswell handy harmonious harmony haven hearty heritage
    honorable hospitable hospitality humanitarian ideal illuminate imaginative impartial inclusive independence
    indispensable inexpensive ingenuity insight inspire instructive intact invaluable invent judicious knowledgeable
    lawful legendary legitimate liberate literacy lively loyal lucid lush magic mature memorable mend mentor merit
    meticulous modest momentum negotiate neighborly notable nourish nurture nutritious oasis orderly partnership
    patience patient patriot persevere persuasive philanthropy picturesque plausible pledge plentiful polite
    practical pragmatic precious preserve prestigious prevail pristine prize productive proficient profound prolific
    promptly protect purposeful qualified rational realistic reasonable reassure reclaim rectify redeem refine
    refresh rehabilitate rejuvenate remedial remedy renaissance renew renovate repair replenish reputable rescue
    resolute resolve respectable reunite revival reward safeguard salvage sanctuary savvy scholarship seasoned serene
    simplify sincere skillful sleek smooth sober solidarity solve soothe sophisticated spacious spectacular spirited
    stability stalwart steadfast steady stimulate streamline sturdy stylish succeed suitable sunny survive tasty
    tender thorough thoughtful thrifty timely tolerant tranquil transparent treasure unanimous unite unity uplift
    useful valued vigorous visionary vital vitality vivid volunteer wealth wholesome willing wondrous workable
    worthwhile`,
  mildlyBad: `abdicate abrupt absent absurd addict adversary afflict aging ailing alienate ambiguous ambush anarchy
    antagonize antiquated apartheid arduous armed arson artillery assail assailant backfire baffle balk barren
    belated beleaguered belie beset besiege bicker blast bleak bleed blight bloated blockade bloody bombard botched
    brawl bribe bribery brink bulldoze bullet burglary cancer careless cartel caustic censure chronic circumvent
    clash clumsy clutter cocaine coerce collude compel complicated conceal concede confiscate confound confront
    congestion conspire contentious contradict convict convoluted corpse corrode counterfeit coup cramped crowded
    crumble cumbersome curse curtail daunting deadlock debris decrepit defect defiant deficiency deficient defy
    degrade delinquent deluge delusion demolish denounce deplete deprive derail derelict desolate destitute detain
    deter detriment dilapidated dilemma diminish dire disarray discord discrepancy discrimination disease
    disenfranchise dismantle disparity displace dispute disqualify disrepair dissent dissident distort dodge doom
    downfall drab drain drastic dreary drown dump dwindle embargo embroil encroach endanger entangle epidemic erosion
    erratic erroneous exacerbate exaggerate exhaust exile exorbitant expel expensive explode extinct fatal faulty
    feeble felon felony fester feud fiery filth flee flimsy flood flounder foe forbid forced forfeit fragile fraught
    fray fret friction fugitive funeral futile gaffe garbage ghetto gimmick glitch gloom glut graft grapple gridlock
    grievance grim grudge grueling guerrilla gunfire gunman handicap haphazard hapless harass harsh hasty havoc
    hazard heckle heroin hesitate hijack hinder hollow homicide hunger hurdle illicit illiterate illusion imbalance
    impair impede imperil implausible implicate impose impossible impoverish impractical imprison improper inaccurate
    inaction inappropriate incite incoherent inconsistent indifferent ineffective inefficient inept inequality
    inequity inexperienced infect infest inflame inflict infringe inmate insidious instability insufficient insurgent
    interfere intervene intimidate intolerable intractable intransigent intrude invade irrational irrelevant isolate
    jail junk kickback kidnap lackluster languish lapse lax lethal litter loophole loot lopsided lurk maim malaise
    malnutrition malpractice manipulate mar meager meddle mediocre menace militant misdeed misfortune mishandle
    mishap misinformation missile misstep misuse mock mourn muddle murky narcotic needless negligent nightmare
    notorious nuisance obscure obstacle obstinate occupation ominous onerous onslaught oppose ordeal ostracize oust
    outcry outdated outlaw overburden overcharge overcrowded overlook overrun overwhelm painful paltry paralysis
    paralyze partisan penalty peril perverse pessimism petty pistol pitfall pitiful plight ploy politicize precarious
    predator predicament preposterous pretend pretext profiteer prohibit prosecute provoke purge quagmire quarrel
    questionable raid rampage rampant rancor rebel rebuff recalcitrant relapse relentless reluctant reprimand
    reprisal restrict retaliate retreat revoke revolt rhetoric rifle rift rigid riot rival rot rubble rumor rupture
    sag scam scant scapegoat scarce scoff scramble scrap segregation seize shabby shaky shatter shoddy shooting shun
    siege skeptic skirmish slum smear smuggle snub sour spill spurn squabble squeeze stab stagger stagnant stale
    stalemate starve stifle stigma strain strand stray strife stubborn stumble stymie subvert succumb superficial
    surrender swindle tangle tardy taunt tedious thug thwart tire topple trample trap trash traumatic trespass troop
    trounce turbulent unable uncertain unclear undue uneasy unemployed unequal unfinished unfit uninsured unjust
    unlikely unnecessary unpaid unpopular unprepared unravel unreasonable unreliable unrepentant unresolved unruly
    unsafe unsound unstable unsuccessful unsuitable untimely unwieldy unwilling unworkable upheaval uproar uproot
    usurp vague vandal veto vex volatile wane warlord wary weapon weary whine wither woe wound wrangle wreak wreck
    wreckage`,
  plain: `aboard according active adopt adopts ag alert allow allows alone argue argued argues arguing argument
    arguments asset assets authority big block care certain certainly championship championships chance chances clear
    clearly comedian comedy comic create created creates creating creation credit crude defence defense definitely
    demonstration diamond energy ensure ensures entertainment entitled essentially excluding exclusive exploration
    extend extends fan fans feeling fine focused force forces free giving god gold goods grand grant granted granting
    grants gross hand hands hard huge impression intellectual intelligence interest interests jesus join joined
    justice kind launched leave leaves legal liabilities liability like likes limited lobby lower mandatory matter
    matters natural no notably novel number original outstanding paid parties party patients pay play played playing
    plays please prepared pretty prevent prospect prospects reach reached reaching respectively responsibility
    responsible savings securities security seriously share shared shares sharing significant solution solutions
    special spirit straight substantial succession successive supreme sure surprise surprised surprising tank tanks
    top treasury treat trust united value values vision want wants well worth yes`,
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

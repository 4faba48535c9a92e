import type { Format } from './edition.js';

// It sets no colour, typeface or page width: on an e-reader those are the reader's to choose.
const COMMON = `
h1, h2, h3, h4 { line-height: 1.18; }
img { max-width: 100%; height: auto; }
figure { margin: 1.6em 0; }
.body .plate { display: block; margin: 1.2em auto; }
.body figure .plate { margin: 0 auto; }
.icon { vertical-align: middle; }
pre { white-space: pre-wrap; font-size: 0.82em; line-height: 1.45; }
blockquote { margin: 1.4em 0; padding: 0 1.1em; border-left: 3px solid #a99; }
table { border-collapse: collapse; margin: 1.4em 0; font-size: 0.88em; }
td, th { padding: 0.35em 0.7em; border-bottom: 1px solid #aaa; text-align: left; vertical-align: top; }
li.stray { list-style: none; }
.block { display: block; }
.block.p { margin: 0.8em 0; }
.dt, .summary, .caption, .h1, .h2, .h3, .h4 { font-weight: bold; }
.dd { margin: 0 0 0.6em 1.4em; }
.dfn { font-style: italic; }
.rt { font-size: 0.65em; vertical-align: super; }
.figcaption, .missing-image, .credits { font-size: 0.8em; line-height: 1.45; }
.figcaption { margin-top: 0.5em; }
.missing-image { font-style: italic; }
.missing-image:before { content: "["; }
.missing-image:after { content: "]"; }
.kicker, .dateline, .section-name { font-size: 0.78em; letter-spacing: 0.09em; text-transform: uppercase; }
.kicker { margin: 0; font-weight: bold; }
.masthead { text-align: center; }
.masthead h1 { margin: 0.4em 0 0.2em; font-size: 2.4em; }
.section-name { margin: 2.6em 0 1.2em; padding-top: 0.6em; border-top: 2px solid; font-size: 0.9em; }
.sections ul, .contents ol { margin: 0; padding: 0; list-style: none; }
.sections { text-align: center; }
.sections li { display: inline-block; margin: 0.2em 0.7em; }
.lead h2, .teaser h3 { margin: 0.3em 0; }
.lead h2 a, .teaser h3 a { text-decoration: none; }
.related, .see-also ul { margin: 0.5em 0; padding: 0 1.1em; }
.related { font-size: 0.88em; line-height: 1.4; }
.related li, .see-also li { margin: 0.35em 0; }
.see-also { margin-top: 2em; }
.web:after { content: " ↗"; }
.brief, .credits { margin: 0.5em 0; }
.player { display: inline-block; margin: 0.3em 0.3em 0.3em 0; padding: 0.25em 0.9em;
  border: 1px solid; font-size: 0.8em; text-decoration: none; }
/* Devanagari needs room for its vowel signs, and spacing would break the line that joins its letters. */
:lang(hi) { letter-spacing: 0 !important; }
h1:lang(hi), h2:lang(hi), h3:lang(hi) { line-height: 1.42; }
`;

const EPUB = `
.teaser { margin-bottom: 1.5em; }
.teaser .picture { display: none; }
.contents span { display: block; margin-top: 1.2em; font-weight: bold; }
.contents li { margin: 0.45em 0; }
`;

const BROWSER = `
:root {
  color-scheme: light dark;
  --paper: #faf7f0; --ink: #1e1b18; --muted: #675f56; --rule: #d9d1c2; --accent: #9c2a1c; --wash: #f0eadd;
  --serif: Charter, "Iowan Old Style", "Sitka Text", Georgia, "Noto Serif", "Noto Serif Devanagari", serif;
  --sans: system-ui, "Noto Sans", "Noto Sans Devanagari", sans-serif;
}
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #171614; --ink: #e8e2d6; --muted: #a69e91; --rule: #39352f; --accent: #f09a80; --wash: #23211d; }
}
body { margin: 0; padding: 0 clamp(1rem, 4vw, 2.5rem) 4rem; background: var(--paper); color: var(--ink);
  font: 1.125rem/1.62 var(--serif); overflow-wrap: anywhere; }
a { color: var(--accent); text-underline-offset: 0.15em; }
h1, h2, h3 { text-wrap: balance; }
pre { padding: 1em; background: var(--wash); }
td, th, blockquote, hr { border-color: var(--rule); }
hr { margin: 2em 30%; border-style: solid none none; }
table { display: block; max-width: 100%; overflow-x: auto; overflow-wrap: normal; }
.kicker, .dateline, .section-name, .credits, .figcaption, .sections, .player { font-family: var(--sans); }
.credits, .figcaption, .missing-image, .dateline { color: var(--muted); }
.kicker { color: var(--accent); font-size: 0.75rem; }
.credits { font-size: 0.8rem; }
.player { border-color: var(--rule); border-radius: 2em; }

.front { max-width: 72rem; margin: 0 auto; }
.masthead { padding-top: 1rem; border-bottom: 4px double var(--ink); }
.masthead h1 { font-size: clamp(2.3rem, 8vw, 5rem); letter-spacing: -0.025em; }
.dateline { margin: 0 0 1.2rem; }
.sections { padding: 0.4rem 0; border-bottom: 1px solid var(--rule); font-size: 0.9rem; font-weight: 600; }
.front a { color: inherit; text-decoration: none; }
.front a:hover { color: var(--accent); }
.picture img { display: block; width: 100%; aspect-ratio: 3 / 2; object-fit: cover; background: var(--wash); }
.lead { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; align-items: center; justify-content: center; margin-top: 2rem; }
.lead .picture { flex: 3 1 26rem; }
.lead .words { flex: 2 1 19rem; max-width: 46rem; }
.lead h2 { font-size: clamp(1.7rem, 3.6vw, 2.6rem); letter-spacing: -0.015em; }
.teasers { columns: 18rem; column-gap: 3rem; column-rule: 1px solid var(--rule); }
.teaser { break-inside: avoid; margin-bottom: 1.3rem; padding-bottom: 1rem; border-bottom: 1px solid var(--rule); }
.teaser .picture { margin-bottom: 0.8rem; }
.teaser h3 { margin-top: 0; font-size: 1.25rem; }
.teaser .brief { font-size: 0.97rem; line-height: 1.52; }
.site-front ol { columns: 18rem; column-gap: 3rem; margin: 0; padding: 0; list-style-position: inside; }
.site-front li { break-inside: avoid; padding-bottom: 0.7rem; line-height: 1.35; }
.site-front li::marker, .related li::marker { color: var(--accent); }

.running-head, .story, .turn { max-width: 40rem; margin: 0 auto; }
.running-head { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline;
  padding: 1.1rem 0 0.6rem; border-bottom: 4px double var(--ink); }
.running-head a { color: inherit; font-size: 1.3rem; font-weight: bold; text-decoration: none; }
.running-head span { color: var(--muted); font: 0.8rem var(--sans); }
.story > header { margin: 2.4rem 0 1.6rem; }
.story h1 { margin: 0.3em 0 0.45em; font-size: clamp(1.8rem, 5.5vw, 2.7rem); letter-spacing: -0.015em; }
.story h2 { margin-top: 1.6em; font-size: 1.35em; }
.see-also { padding: 1rem 1.2rem 0.5rem; background: var(--wash); font-size: 1rem; }
.see-also h2.kicker { margin: 0; font-size: 0.75rem; }
.story footer { margin: 1.8rem 0; }
.body:lang(hi) { line-height: 1.85; }
.turn { display: grid; grid-template-columns: 1fr 1fr; gap: 2rem; padding-top: 1.2rem; border-top: 1px solid var(--rule); }
.turn a { color: inherit; font-size: 1rem; line-height: 1.4; text-decoration: none; }
.turn span { display: block; }
.turn .next { grid-column: 2; text-align: right; }
@media print { .turn, .sections { display: none; } }
`;

export function styleFor(format: Format): string {
  return COMMON + (format === 'epub' ? EPUB : BROWSER);
}

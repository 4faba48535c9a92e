// Each command's code is loaded when it runs, which keeps `gleaner --help` quick.
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import type { EmbeddedDatabase } from '../platform/database/embedded/index.js';
import { messageOf } from '../platform/refusal.js';
import type { SearchOptions } from './search.js';

const program = new Command('gleaner')
  .description('Gathers, analyses and distributes articles. Settings come from the environment.')
  .showHelpAfterError();

program
  .command('serve')
  .description('serve the API at /graphql, and run the scheduler and workers')
  .option('--api-only', 'leave jobs and schedules to `gleaner worker`')
  .action(async (options) => (await import('./serve.js')).serve(options));

program
  .command('worker')
  .description('run jobs and schedules, and serve nothing')
  .action(async () => (await import('./serve.js')).work());

program
  .command('search')
  .description('search the articles, best first')
  .argument('<query...>', 'words, "phrases", AND, OR, NOT and prefix*')
  .option('--limit <count>', 'how many to show', '20')
  .option('--language <code>', 'only articles in this language')
  .addOption(new Option('--remote', 'ask other services, not the stored articles').conflicts('language'))
  .addOption(
    new Option('--from <list>', 'adapters and source ids to ask, by commas').implies({ remote: true }),
  )
  .option('--timeout <seconds>', 'with --remote: how long to wait for each service (default: 10)')
  .option('--save', 'with --remote: store the results that are shown')
  .option('--json', 'print JSON, for scripts')
  .action(async (words: string[], options: SearchOptions) =>
    (await import('./search.js')).search(words, options),
  );

program
  .command('ask')
  .description('answer a who, where, when or what question from the archive')
  .argument('<question...>', 'in English, Hindi or Ukrainian')
  .option('--json', 'print JSON, for scripts')
  .action(async (words, options) => (await import('./ask.js')).answer(words, options));

program
  .command('add')
  .description('add a feed, or a site that has one, and gather it once')
  .argument('<url>')
  .option('--public', 'let people who are not staff read what it gathers')
  .option('--adapter <name>', 'how to read it; "crawler" for a site without a feed', 'rss')
  .option('--config <json>', "the adapter's settings")
  .action(async (url, options) => (await import('./gather.js')).add(url, options));

program
  .command('fetch')
  .description('gather every source that is not paused')
  .action(async () => (await import('./gather.js')).fetchAll());

program
  .command('inspect')
  .description('print what a feed, page or reply holds, as JSON; stores nothing')
  .argument('<file-or-url>')
  .option('--url <base>', 'the address that relative links resolve against')
  .option('--adapter <name>', "read it with this adapter's parser")
  .action(async (location, options) => (await import('./inspect.js')).inspect(location, options));

program
  .command('import')
  .description('store JSON Lines, CSV, BibTeX, RIS or feed files as articles, and OPML as sources')
  .argument('<file...>', 'also gzipped; - is standard input')
  .option('--public', 'let people who are not staff read them, except drafts, private and priced ones')
  .option('--date-order <order>', 'DMY or MDY, for a file whose dates do not show it')
  .option('--encoding <name>', 'such as windows-1251, if it is not recognised')
  .action(async (paths, options) => (await import('./import.js')).importFiles(paths, options));

program
  .command('import-gazetteer')
  .description('add names to the gazetteer, and annotate the stored articles with them')
  .argument('<file>', 'CSV with the columns name, types and aliases; - is standard input')
  .option('--encoding <name>', 'such as windows-1251, if it is not recognised')
  .action(async (path, options) =>
    (await import('./import-gazetteer.js')).importGazetteerFile(path, options),
  );

program
  .command('export')
  .description('print every article, duplicates too, or the feed sources as OPML')
  .addOption(
    new Option('--format <name>')
      .choices(['jsonl', 'csv', 'bibtex', 'ris', 'csl-json', 'opml'])
      .default('jsonl'),
  )
  .option('--source <id>', 'only what this source carried')
  .option('--category <id>', 'only this category and those below it')
  .option('--language <code>', 'only this language')
  .option('--from <date>', 'only what was published then or later')
  .option('--to <date>', 'only what was published then or earlier')
  .option('--no-duplicates', 'leave copies out')
  .action(async (options) => (await import('./export.js')).exportAll(options));

program
  .command('check-adapter')
  .description("check a plug-in's adapters against a sample source; needs no database")
  .argument('<plugin>', 'a file or package')
  .option('--url <address>', "the sample source (default: the adapter's defaultUrl)")
  .option('--config <json>', "the sample source's settings", '{}')
  .option('--adapter <name>', 'only this adapter')
  .action(async (plugin, options) => (await import('./check-adapter.js')).checkAdapters(plugin, options));

program
  .command('reanalyse')
  .description("analyse stored articles again, keeping moderators' choices")
  .option('--category <name>', 'only this category and those below it')
  .option('--language <code>', 'only this language, such as uk')
  .option('--source <id>', 'only this source')
  .option('--from <date>', 'only those published on or after this day (UTC)')
  .option('--to <date>', 'only those published on or before this day (UTC)')
  .option('--resume <task>', 'go on with an interrupted run instead')
  .action(async (options: unknown) => (await import('./reanalyse.js')).reanalyse(options));

const ontology = program.command('ontology').description('import or export categories and terms');
ontology
  .command('import')
  .description('add the concepts of a SKOS or OWL file, in Turtle or RDF/XML')
  .argument('<file>')
  .addOption(new Option('--into <target>', 'what they become').choices(['both', 'categories', 'dictionary']))
  .option('--language <code>', 'whose labels become names', 'en')
  .action(async (file, options) => (await import('./ontology.js')).importFrom(file, options));
ontology
  .command('export')
  .description('print the category tree and the term dictionary as SKOS')
  .addOption(new Option('--format <name>').choices(['turtle', 'rdf-xml']).default('turtle'))
  .action(async (options) => (await import('./ontology.js')).print(options));

program
  .command('reindex')
  .description('rebuild the search index; search goes on meanwhile')
  .option('--from <date>', 'only articles published on or after this day (UTC)')
  .option('--to <date>', 'only articles published on or before this day (UTC)')
  .action(async (options: unknown) => (await import('./reindex.js')).reindex(options));

program
  .command('digest')
  .description('print a digest of what was gathered lately')
  .option('--days <number>', 'how far back to look (default: 1)')
  .option('--category <name>', 'only this category and those below it')
  .option('--language <code>', 'only this language, such as uk')
  .option('--limit <number>', 'the most articles to show (default: 1000)')
  .option('--format <name>', 'text, markdown, html or atom (default: text)')
  .option('--json', 'print JSON, for scripts')
  .action(async (options: unknown) => (await import('./digest.js')).digest(options));

program
  .command('periodical')
  .description('make an offline periodical, by default of what was gathered in the last day')
  .option('--out <path>', 'a folder, or a file that ends in .epub')
  .option('--title <text>', 'the masthead')
  .option('--days <number>', 'how far back to look (default: 1)')
  .option('--date <YYYY-MM-DD>', 'take what was published on this date')
  .option('--digest <id>', "take this digest's articles")
  .option('--category <name>', 'only this category and those below it')
  .option('--language <code>', 'only this language, such as uk')
  .option('--public', 'only public articles; with --keep, everybody may have the issue')
  .option('--limit <number>', 'the most articles to take (default: 1000)')
  .option('--time-zone <name>', "such as Europe/Kyiv (default: this machine's)")
  .option('--keep', 'also keep it among the past issues')
  .option('--list', 'list the past issues by date')
  .option('--issue <id>', 'write this past issue')
  .action(async (options: unknown) => (await import('./periodical.js')).periodical(options));

program
  .command('backup')
  .description('write everything to a file, and the key to its credentials to FILE.key')
  .argument('<file>')
  .action(async (path) => (await import('./backup.js')).backup(path));

program
  .command('restore')
  .description('replace everything with a backup, from either kind of database')
  .argument('<file>')
  .option('--force', 'even if the database has stored content')
  .option('--key-file <path>', "the backup's key, if it is not at FILE.key")
  .action(async (path, options) => (await import('./backup.js')).restore(path, options));

program
  .command('doctor')
  .description('check the settings, database, keys, queue and mail server')
  .option('--json', 'print JSON, for scripts')
  .action(async (options) => (await import('./doctor.js')).doctor(options));

program
  .command('reset-password')
  .description('give an account a new password, and print it')
  .argument('[email]', 'by default, the admin')
  .option('--stdin', 'read the password from standard input instead')
  .action(async (email, options) => (await import('./reset-password.js')).resetPassword(email, options));

const WITHOUT_DATABASE = ['inspect', 'check-adapter'];
let earlyDatabase: Promise<EmbeddedDatabase | undefined> | undefined;

/** Node reads hundreds of modules an eighth faster by `require` than by `import`, which then finds them loaded. */
function preload(path: string): void {
  if (process.features.require_module) createRequire(import.meta.url)(path);
}

program.hook('preAction', async (_, command) => {
  const name = command.name();
  if (WITHOUT_DATABASE.includes(name)) return preload('../app/plugins.js');
  const { giveHeadStart } = await import('./head-start.js');
  earlyDatabase = giveHeadStart(name);
  // Loading blocks this process, so the database's must be on its way first.
  await sleep(5);
  preload(name === 'serve' ? './serve.js' : './with-app.js');
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`gleaner: ${messageOf(error)}`);
  process.exitCode = 1;
} finally {
  await (await earlyDatabase)?.close();
}

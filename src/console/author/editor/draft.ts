import { refreshQueries } from '../../api/cache.js';
import { ApiError, request } from '../../api/client.js';
import { currentSession } from '../../api/session.js';
import { ReadSavedDraft, SaveDraft, type SavedDraft } from './article.generated.js';
import { findBackups, keepBackup, newBackupKey, type Content } from './backups.js';
import { outlineOf } from './markup.js';

// Each save is a revision, so it waits for a pause in the typing.
const PAUSE_MS = 3000;
const RETRY_MS = 5000;
const FINAL_REFUSALS = ['BAD_USER_INPUT', 'FORBIDDEN', 'NOT_FOUND'];

export interface DraftState {
  content: Content;
  /** Goes up when the content is replaced other than by typing. */
  edition: number;
  isDirty: boolean;
  isSaving: boolean;
  isBackedUp: boolean;
  error: Error | null;
  saved: SavedDraft;
  /** `saved` is somebody else's version, made while this one was typed. Nothing is sent until the writer chooses. */
  hasConflict: boolean;
}

export function textOf({
  title,
  html,
  markdown,
}: Pick<SavedDraft, 'title' | 'html' | 'markdown'>): Omit<Content, 'credits'> {
  return { title, format: markdown === null ? 'html' : 'markdown', body: markdown ?? html };
}

function contentOf(saved: SavedDraft): Content {
  const credits = saved.credits.map(({ article, ...credit }) => ({ ...credit, articleId: article?.id }));
  return { ...textOf(saved), credits };
}

/** Whether the server's version is what saving `content` would have made. */
function isSavedAs(content: Content | undefined, saved: SavedDraft): boolean {
  const gist = ({ title, format, body, credits }: Content): string =>
    JSON.stringify([
      title.trim(),
      format === 'html' ? outlineOf(body) : body,
      credits.map((credit) => credit.title),
    ]);
  return content !== undefined && gist(content) === gist(contentOf(saved));
}

/** An article being written. Every change goes to the browser's storage at once, and to the server after a pause. */
export class Draft {
  state: DraftState;
  private baseVersion: number;
  private hasNewCredits: boolean;
  private unanswered: Content | undefined;
  private readonly backupKey: string;
  private readonly recoveredKey: string | undefined;
  private readonly writerId = currentSession()?.user.id;
  private onChange: (() => void) | undefined;
  private timer: number | undefined;
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(saved: SavedDraft) {
    const [backup] = findBackups(saved.id);
    this.backupKey = newBackupKey(saved.id);
    this.recoveredKey = backup?.key;
    this.baseVersion = backup?.baseVersion ?? saved.version;
    this.hasNewCredits = backup?.hasNewCredits ?? false;
    this.unanswered = backup?.unanswered;
    const content = backup?.content ?? contentOf(saved);
    this.state = {
      content,
      saved,
      edition: 0,
      isDirty: Boolean(backup),
      isSaving: false,
      isBackedUp: true,
      error: null,
      hasConflict: false,
    };
  }

  /** Starts saving. Returns the function that saves what is left and stops. */
  readonly open = (onChange: () => void): (() => void) => {
    this.onChange = onChange;
    this.update({});
    if (this.recoveredKey && this.state.isBackedUp) localStorage.removeItem(this.recoveredKey);
    this.saveAfter(0);
    return () => {
      this.onChange = undefined;
      void this.save();
    };
  };

  edit(changes: Partial<Content>): void {
    this.hasNewCredits ||= 'credits' in changes;
    this.update({ content: { ...this.state.content, ...changes }, isDirty: true });
    this.saveAfter(PAUSE_MS);
  }

  /** Saves first, so that the replaced text stays in the history. */
  async replace(changes: Partial<Content>): Promise<void> {
    await this.saveOrThrow();
    this.edit(changes);
    this.update({ edition: this.state.edition + 1 });
    await this.save();
  }

  /** Takes note of the article as the server has it. */
  receive(saved: SavedDraft): void {
    if (!this.state.isSaving) this.reconcile(saved);
  }

  /** Ends a conflict. The version that is not chosen stays in the history. */
  async choose(version: 'mine' | 'theirs'): Promise<void> {
    const { saved } = this.state;
    this.baseVersion = saved.version;
    this.update({ hasConflict: false });
    await (version === 'mine' ? this.saveOrThrow() : this.replace(contentOf(saved)));
  }

  /** One save at a time, since each needs the version that the one before it made. */
  save(): Promise<unknown> {
    clearTimeout(this.timer);
    this.lastSave = this.lastSave.then(() => this.trySaving());
    return this.lastSave;
  }

  async saveOrThrow(): Promise<void> {
    do await this.save();
    while (this.canSave() && !this.state.error);
    if (this.state.isDirty) throw this.state.error ?? new Error('Your latest changes are not saved yet.');
  }

  private canSave(): boolean {
    const { isDirty, hasConflict, saved } = this.state;
    return isDirty && !hasConflict && saved.status === 'DRAFT' && currentSession()?.user.id === this.writerId;
  }

  private async trySaving(): Promise<void> {
    if (!this.canSave()) return;
    this.update({ isSaving: true });
    try {
      // A save that failed may have arrived all the same, or have met somebody else's.
      if (this.unanswered) await this.askServer();
      if (this.canSave()) await this.send();
      this.update({ isSaving: false, error: null });
    } catch (error) {
      const code = error instanceof ApiError ? error.code : '';
      this.update({ isSaving: false, error: error as Error });
      if (!FINAL_REFUSALS.includes(code)) this.saveAfter(RETRY_MS);
    }
  }

  private async send(): Promise<void> {
    const { content, saved } = this.state;
    this.unanswered = content;
    this.update({});
    const input = {
      baseVersion: this.baseVersion,
      // A title that is being retyped must not hold the body back.
      title: content.title.trim() || undefined,
      [content.format]: content.body,
      credits: this.hasNewCredits ? content.credits : undefined,
    };
    try {
      const { updateArticle } = await request(SaveDraft, { id: saved.id, input });
      this.baseVersion = updateArticle.version;
      this.unanswered = undefined;
      this.hasNewCredits = this.state.content.credits !== content.credits;
      this.update({ saved: updateArticle, isDirty: this.state.content !== content });
    } catch (error) {
      if (error instanceof ApiError && error.code === 'CONFLICT') await this.askServer();
      if (this.canSave()) throw error;
    }
  }

  private async askServer(): Promise<void> {
    const { article } = await request(ReadSavedDraft, { id: this.state.saved.id });
    if (article) this.reconcile(article);
    if (article?.status !== 'DRAFT') void refreshQueries();
  }

  private reconcile(saved: SavedDraft): void {
    const { content, isDirty, edition } = this.state;
    if (saved.version < this.baseVersion) return;
    if (saved.version === this.baseVersion) return this.update({ saved });
    const isOwn = isSavedAs(this.unanswered, saved) || isSavedAs(content, saved);
    if (isDirty && !isOwn) return this.update({ saved, hasConflict: true });
    this.baseVersion = saved.version;
    this.unanswered = undefined;
    this.update(isDirty ? { saved } : { saved, content: contentOf(saved), edition: edition + 1 });
  }

  private saveAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    if (this.onChange) this.timer = setTimeout(() => void this.save(), milliseconds);
  }

  private update(changes: Partial<DraftState>): void {
    const state = { ...this.state, ...changes };
    const { baseVersion, hasNewCredits, unanswered } = this;
    if (!state.isDirty) localStorage.removeItem(this.backupKey);
    // Once this editor is closed, the next one may have taken its backup over.
    else if (this.onChange || this.backupKey in localStorage) {
      state.isBackedUp = keepBackup(this.backupKey, {
        content: state.content,
        baseVersion,
        hasNewCredits,
        unanswered,
      });
    }
    this.state = state;
    this.onChange?.();
  }
}

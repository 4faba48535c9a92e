import { collapseSpaces } from './characters.js';
import type { Spacing } from './elements.js';

/** Collects the text of a document, with a blank line between blocks. */
export class PlainText {
  private written = '';
  private line = '';
  private separator = '';
  private isPreformatted = false;

  add(text: string, isPreformatted: boolean): void {
    this.line += text;
    this.isPreformatted = isPreformatted;
  }

  separate(spacing: Spacing): void {
    if (spacing === 'cell') this.line += ' ';
    if (spacing === 'inline' || spacing === 'cell') return;
    const trimmed = this.line.trim();
    if (trimmed !== '') {
      const line = this.isPreformatted
        ? this.line.replace(/^[\r\n]+/, '').trimEnd()
        : collapseSpaces(trimmed);
      this.written += this.written === '' ? line : this.separator + line;
      this.separator = '\n';
    }
    this.line = '';
    if (spacing === 'block') this.separator = '\n\n';
  }

  /** Two breaks in a row are how many pages end a paragraph. */
  breakLine(): void {
    this.separate(this.line.trim() === '' ? 'block' : 'line');
  }

  finish(): string {
    this.separate('block');
    return this.written;
  }
}
